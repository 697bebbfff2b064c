"""Scores by the rules of the legacy package format, where a grader combines each group."""

from collections.abc import Callable, Sequence
from fractions import Fraction

from judge.grading.groups import Graded, GraderError, Tally, Walk, round_score
from judge.problem import LegacyScoring, Test
from judge.results import Verdict

WORST_FIRST = [Verdict(code) for code in ("JE", "RTE", "MLE", "TLE", "OLE", "WA", "AC")]
VERDICT_MODES: dict[str, Callable[[list[Verdict]], Verdict]] = {
    "worst_error": lambda verdicts: min(verdicts, key=WORST_FIRST.index),
    "no_errors": lambda verdicts: min(verdicts, key=WORST_FIRST.index),
    "first_error": lambda verdicts: next((v for v in verdicts if v != Verdict.AC), Verdict.AC),
    "always_accept": lambda _: Verdict.AC,
}
SCORE_MODES: dict[str, Callable[[list[Fraction]], Fraction]] = {
    "sum": lambda scores: sum(scores, Fraction(0)),
    "avg": lambda scores: sum(scores, Fraction(0)) / len(scores),
    "min": min,
    "max": max,
}


def score_legacy(walk: Walk) -> Tally:
    tally = _group(walk, "")
    if tally.verdict != Verdict.AC and walk.problem.minimise:
        # Zero would be the best score of all.
        return Tally(tally.verdict, None, tally.deciding)
    return tally


def default_grader(flags: Sequence[str], members: Sequence[Graded]) -> Graded:
    if "ignore_sample" in flags:
        members = members[-1:]
    verdicts = [verdict for verdict, _ in members]
    verdict_mode = next((f for f in reversed(flags) if f in VERDICT_MODES), "worst_error")
    score_mode = next((f for f in reversed(flags) if f in SCORE_MODES), "sum")
    accepted = "accept_if_any_accepted" in flags and Verdict.AC in verdicts
    verdict = Verdict.AC if accepted else VERDICT_MODES[verdict_mode](verdicts)
    return verdict, SCORE_MODES[score_mode]([score for _, score in members])


def _group(walk: Walk, name: str) -> Tally:
    rule = _rule(walk, name)
    tallies = []
    for member in walk.members[name]:
        tally = _group(walk, member) if isinstance(member, str) else _test(walk, member, rule)
        tallies.append(tally)
        ignored = member == "sample" and "ignore_sample" in rule.grader_flags
        if tally.verdict != Verdict.AC and rule.on_reject == "break" and not ignored:
            break

    verdict, score = _grade(walk, name, rule, tallies)
    if verdict == Verdict.AC:
        _check_range(walk, name, rule, score)
        total = Tally(verdict, score)
    else:
        counted = tallies[-1:] if "ignore_sample" in rule.grader_flags else tallies
        deciding = next((tally.deciding for tally in counted if tally.verdict == verdict), None)
        total = Tally(verdict, Fraction(rule.reject_score), deciding)
    walk.record(name, total, rule.max_score)
    return total


def _rule(walk: Walk, name: str) -> LegacyScoring:
    rule = walk.rules.get(name)
    if isinstance(rule, LegacyScoring):
        return rule
    return _rule(walk, name.rpartition("/")[0]) if name else LegacyScoring()


def _grade(walk: Walk, name: str, rule: LegacyScoring, tallies: list[Tally]) -> Graded:
    members = [(tally.verdict, tally.score or Fraction(0)) for tally in tallies]
    if not rule.custom_grader:
        flags = [flag for flag in rule.grader_flags if flag != "ignore_sample" or not name]
        return default_grader(flags, members)
    if walk.grader and walk.certain:
        try:
            return walk.grader(rule.grader_flags, members)
        except GraderError as error:
            walk.fault(f"{name or 'data'}: {error}")
    # Without the grader's word, nothing that follows this group may be skipped.
    walk.certain = False
    return Verdict.AC, Fraction(0)


def _check_range(walk: Walk, name: str, rule: LegacyScoring, score: Fraction) -> None:
    rounded = round_score(score)
    if (rule.min_score is not None and rounded < rule.min_score) or (
        rule.max_score is not None and rounded > rule.max_score
    ):
        walk.fault(f"{name or 'data'} scores {rounded}, outside the range in its testdata.yaml.")


def _test(walk: Walk, test: Test, rule: LegacyScoring) -> Tally:
    result = walk.visit(test)
    if result is None:
        return Tally(Verdict.AC)
    score = Fraction(rule.accept_score if result.verdict == Verdict.AC else rule.reject_score)
    if result.score is not None:
        score = Fraction(result.score)
    elif result.score_multiplier is not None:
        score *= Fraction(result.score_multiplier)
    walk.test_scores[test.id] = score
    return Tally(result.verdict, score, result)
