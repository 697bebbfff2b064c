"""problem.yaml, arena.yaml, and what participants read."""

import uuid

import msgspec

from judge.languages.detection import source_name
from judge.languages.registry import languages
from judge.packages.export.draft import Draft, Keys, file_name, given, number
from judge.problem import KIB, MIB, Document, Limits, Program, Recipe


def write_metadata(draft: Draft) -> None:
    problem = draft.problem
    traits = given(
        scoring=problem.scored,
        interactive=problem.interactive,
        **{"multi-pass": problem.multi_pass},
    )
    titles = {statement.language: problem.title for statement in problem.statements}
    keys = given(
        problem_format_version="2025-09",
        name=titles if titles.keys() - {"en"} else problem.title,
        uuid=problem.uuid or uuid.uuid5(uuid.NAMESPACE_URL, problem.name),
        type=list(traits),
        credits=problem.authors,
        source=problem.source,
        license=problem.license,
        rights_owner=problem.rights_owner,
        limits=_changed_limits(problem.limits, problem.multi_pass),
        languages=problem.languages + ("python3numpy",) * ("python3" in problem.languages),
    )
    draft.add_yaml("problem.yaml", keys)


def _changed_limits(limits: Limits, multi_pass: bool) -> Keys:
    usual = _limit_keys(Limits())
    keys = {key: value for key, value in _limit_keys(limits).items() if value != usual[key]}
    return keys | given(validation_passes=multi_pass and limits.validation_passes)


def _limit_keys(limits: Limits) -> Keys:
    seconds, resolution = limits.time_seconds, limits.time_resolution
    # The format wants a limit that is a multiple of the resolution.
    if seconds and round(seconds / resolution, 6) % 1:
        resolution = seconds
    return {
        "time_limit": seconds,
        "time_resolution": float(resolution),
        "time_multipliers": {
            "ac_to_time_limit": float(limits.accepted_to_time_limit),
            "time_limit_to_tle": float(limits.time_limit_to_exceeded),
        },
        "memory": number(limits.memory_bytes / MIB),
        "output": number(limits.output_bytes / MIB),
        "code": number(limits.code_bytes / KIB),
        "compilation_time": number(limits.compilation_seconds),
        "compilation_memory": number(limits.compilation_memory_bytes / MIB),
        "validation_time": number(limits.validation_seconds),
        "validation_memory": number(limits.validation_memory_bytes / MIB),
        "validation_output": number(limits.validation_output_bytes / MIB),
    }


def write_documents(draft: Draft) -> None:
    problem = draft.problem
    for statement in problem.statements:
        _write_document(draft, "statement", "problem", statement)
    if problem.editorial:
        _write_document(draft, "solution", "solution", problem.editorial)
    draft.add_folder("attachments", problem.attachments)
    for language, digest in problem.starter_code.items():
        known = language in languages()
        name = source_name(language, draft.store.read(digest)) if known else "main"
        draft.files[f"attachments/templates/{language}/{name}"] = digest
    for language, files in problem.included_files.items():
        draft.add_folder(f"include/{language}", files)


def _write_document(draft: Draft, folder: str, stem: str, document: Document) -> None:
    draft.add_folder(folder, document.files)
    draft.files[f"{folder}/{stem}.{document.language}.{document.format}"] = document.source


def write_extension(draft: Draft) -> None:
    problem = draft.problem
    answers = problem.answers
    generators = {
        name: {
            "program": draft.add_program(f"generators/{file_name(name)}", each.program),
            "min_size": each.min_size,
            "max_size": each.max_size,
        }
        for name, each in problem.generators.items()
    }
    keys = given(
        reference=problem.reference,
        baselines=problem.baselines,
        all_tests_must_pass=problem.all_tests_must_pass,
        minimise=problem.minimise,
        answers=draft.add_program("generators/_answers", answers)
        if isinstance(answers, Program)
        else answers,
        generators=generators,
        tests=list(map(_recipe_keys, problem.recipes)),
        public_inputs=problem.public_inputs and _recipe_keys(problem.public_inputs),
        small_inputs=list(map(_recipe_keys, problem.small_inputs)),
        play=problem.play and _recipe_keys(problem.play),
    )
    if not problem.limits.strict_margins:
        keys["strict_margins"] = False
    draft.add_yaml("arena.yaml", keys | draft.extension)


def _recipe_keys(recipe: Recipe) -> Keys:
    keys: Keys = msgspec.to_builtins(recipe)
    return keys
