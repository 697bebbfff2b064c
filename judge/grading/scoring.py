"""Scores by the rules of the 2025-09 package format."""

from decimal import Decimal
from fractions import Fraction

from judge.grading.groups import Tally, Walk, round_score
from judge.problem import Scoring, Test
from judge.results import TestResult, Verdict

ZERO = Fraction(0)


def score_2025(walk: Walk) -> Tally:
    """The score is the secret group's, and the verdict is that of the first failing test."""
    tallies = {}
    for member in walk.members[""]:
        if isinstance(member, str):
            tallies[member] = _samples(walk) if member == "sample" else _group(walk, member)
    secret = tallies.get("secret")
    failed = next((t for t in tallies.values() if t and t.verdict != Verdict.AC), Tally(Verdict.AC))
    return Tally(failed.verdict, secret.score if secret else ZERO, failed.deciding)


def _samples(walk: Walk) -> Tally:
    results = [walk.visit(test) for test in walk.problem.tests if test.is_sample]
    failed = next((r for r in results if r and r.verdict != Verdict.AC), None)
    tally = Tally(failed.verdict if failed else Verdict.AC, deciding=failed)
    walk.record("sample", tally, None)
    return tally


def _group(walk: Walk, name: str) -> Tally | None:
    """None if the group is not run."""
    rule = _rule(walk, name)
    required = (walk.groups.get(other) for other in rule.require_pass)
    if any(group and group.verdict != Verdict.AC for group in required):
        walk.record(name, None, rule.max_score)
        return None

    tallies: list[Tally | None] = []
    for member in walk.members[name]:
        tally = _group(walk, member) if isinstance(member, str) else _test(walk, member, rule)
        tallies.append(tally)
        if (tally is None or tally.verdict != Verdict.AC) and _is_decided(walk, rule, member):
            break

    failed = next((t for t in tallies if t and t.verdict != Verdict.AC), Tally(Verdict.AC))
    scores = [(tally and tally.score) or ZERO for tally in tallies]
    if rule.aggregation == "pass-fail":
        passed = all(tally and tally.verdict == Verdict.AC for tally in tallies)
        score = Fraction(rule.max_score or 0) if passed else ZERO
    else:
        score = sum(scores, ZERO) if rule.aggregation == "sum" else min(scores)
    if rule.max_score is not None and round_score(score) > rule.max_score:
        walk.fault(f"{name} scores {round_score(score)}, above its maximum of {rule.max_score}.")
    total = Tally(failed.verdict, score, failed.deciding)
    walk.record(name, total, rule.max_score)
    return total


def _rule(walk: Walk, name: str) -> Scoring:
    rule = walk.rules.get(name)
    return rule if isinstance(rule, Scoring) else Scoring()


def _is_decided(walk: Walk, rule: Scoring, failed: Test | str) -> bool:
    """Whether this member's failure leaves the group with 0, whatever the later ones get."""
    if rule.aggregation == "min" and isinstance(failed, str):
        return _rule(walk, failed).aggregation != "sum"
    return rule.aggregation != "sum"


def _test(walk: Walk, test: Test, rule: Scoring) -> Tally:
    result = walk.visit(test)
    if result is None:
        return Tally(Verdict.AC)
    maximum = _test_maximum(walk, test, rule)
    if fault := _score_fault(result, rule, maximum):
        walk.fault(f"{test.name}: the validator {fault}.", result)
        return Tally(result.verdict, deciding=result)
    if rule.aggregation == "pass-fail":
        return Tally(result.verdict, deciding=result)
    score = walk.test_scores[test.id] = _test_score(result, maximum)
    return Tally(result.verdict, score, result)


def _test_maximum(walk: Walk, test: Test, rule: Scoring) -> Fraction | None:
    if test.static:
        return Fraction(rule.static_score)
    if rule.max_score is None:
        return None
    if rule.aggregation != "sum":
        return Fraction(rule.max_score)
    return Fraction(rule.max_score - rule.static_score) / walk.run_counts[test.group]


def _test_score(result: TestResult, maximum: Fraction | None) -> Fraction:
    if result.verdict != Verdict.AC:
        return ZERO
    if maximum is None:
        return Fraction(result.score or 0)
    if result.score is None:
        return maximum * Fraction(1 if result.score_multiplier is None else result.score_multiplier)
    # A third of 100 cannot be printed, so whatever rounds to the maximum is the maximum.
    score = Fraction(result.score)
    return maximum if round_score(score) == round_score(maximum) else score


def _score_fault(result: TestResult, rule: Scoring, maximum: Fraction | None) -> str:
    score, multiplier = result.score, result.score_multiplier
    reported = score is not None or multiplier is not None
    if result.verdict != Verdict.AC:
        return "rejected the output but gave it a score" if reported else ""
    if rule.aggregation == "pass-fail":
        return "gave a score in a pass-fail group" if reported else ""
    if score is not None and multiplier is not None:
        return "wrote both score.txt and score_multiplier.txt"
    if score is None and maximum is None:
        return "wrote no score.txt, which a test without a maximum score needs"
    if multiplier is not None and not 0 <= multiplier <= 1:
        return f"gave the multiplier {multiplier}, which is not between 0 and 1"
    return "" if score is None else _range_fault(score, maximum)


def _range_fault(score: Decimal, maximum: Fraction | None) -> str:
    if score < 0:
        return f"gave the negative score {score}"
    if maximum is not None and round_score(Fraction(score)) > round_score(maximum):
        return f"gave {score}, above the test's maximum of {round_score(maximum)}"
    return ""
