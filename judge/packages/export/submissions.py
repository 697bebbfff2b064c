"""The jury's submissions, and what is expected of them."""

from msgspec.structs import replace

from judge.languages.detection import detect_language
from judge.packages.export.draft import Draft, Keys, given, number
from judge.packages.kattis.submissions import FILE, FOLDER_RULES, folder_expectation
from judge.problem import Expectation, JurySubmission

ANY_VERDICT = Expectation().permitted


def write_submissions(draft: Draft, test_names: dict[str, str]) -> None:
    submissions = draft.problem.submissions
    # A folder's own rule has to be lifted if any submission in it follows another.
    lifted = {
        _folder(each)
        for each in submissions
        if _folder(each) in FOLDER_RULES and _usual(each) not in each.expectations
    }
    rules: Keys = {
        folder: {"permitted": ANY_VERDICT, "required": ANY_VERDICT} for folder in sorted(lifted)
    }
    for submission in submissions:
        keys = _write_program(draft, submission)
        for expectation in submission.expectations:
            if _folder(submission) in lifted or expectation != _usual(submission):
                _add_rule(keys, _renamed(expectation, test_names))
        if keys:
            rules[submission.name] = keys
    if rules:
        draft.add_yaml(FILE, rules)


def _folder(submission: JurySubmission) -> str:
    return submission.name.partition("/")[0]


def _usual(submission: JurySubmission) -> Expectation | None:
    return folder_expectation(_folder(submission)) if _folder(submission) in FOLDER_RULES else None


def _write_program(draft: Draft, submission: JurySubmission) -> Keys:
    program, path = submission.program, f"submissions/{submission.name}"
    folder, _, name = path.rpartition("/")
    draft.add_folder(folder if list(program.files) == [name] else path, program.files)
    language = "python3numpy" if draft.uses_numpy(program) else program.language
    return given(
        language=language != detect_language(program.files) and language,
        entrypoint=program.entry_point,
    )


def _renamed(expectation: Expectation, test_names: dict[str, str]) -> Expectation:
    if all(expectation.covers(old) == expectation.covers(new) for old, new in test_names.items()):
        return expectation
    covered = [new for old, new in test_names.items() if expectation.covers(old)]
    return replace(expectation, tests="{" + ",".join(covered) + "}")


def _add_rule(keys: Keys, expectation: Expectation) -> None:
    scores = expectation.score_range
    rule = given(
        permitted=expectation.permitted != ANY_VERDICT and expectation.permitted,
        required=expectation.required,
        score=scores and [number(bound) for bound in scores],
        message=expectation.message,
    )
    if not expectation.use_for_time_limit:
        rule["use_for_time_limit"] = False
    if expectation.tests == "*" and not rule.keys() & keys.keys():
        keys |= rule
        return
    pattern = expectation.tests
    # Braces make another spelling of the same pattern.
    while pattern in keys:
        pattern = "{" + pattern + "}"
    keys[pattern] = rule
