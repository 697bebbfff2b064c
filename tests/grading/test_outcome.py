import random
from decimal import Decimal
from fractions import Fraction

import pytest
from msgspec.structs import replace

from judge.grading.groups import GraderError, round_score
from judge.grading.outcome import (
    counted_results,
    failure_ends_group,
    in_phase,
    needed_tests,
    outcome,
)
from judge.grading.reuse import result_keys
from judge.problem import Group, LegacyScoring, Limits, Problem, Program, Scoring, Test
from judge.results import TestResult, Verdict

D = Decimal


def make(groups, scored=True):
    """`groups` maps a name to its rule and its number of tests."""
    tests = [
        Test(f"{name}/{number}", f"{name}/{number}", "input", group=name)
        for name, (_, count) in groups.items()
        for number in range(count)
    ]
    rules = tuple(Group(name, rule) for name, (rule, _) in groups.items())
    return Problem("p", "P", scored=scored, groups=rules, tests=tuple(tests))


def results(problem, spec):
    """A word for each test: `-` for none yet, `WA`, `AC=3` for points, `AC*0.5` for a share."""
    found = {}
    for test, word in zip(problem.tests, spec.split(), strict=True):
        if word != "-":
            word, _, share = word.partition("*")
            verdict, _, points = word.partition("=")
            scores = (D(points) if points else None, D(share) if share else None)
            found[test.id] = TestResult(test.id, Verdict(verdict), *scores)
    return found


def judged(problem, spec):
    final = outcome(problem, results(problem, spec))
    return final and (final.verdict, final.score)


SUBTASKS = make(
    {
        "sample": (Scoring(), 1),
        "secret": (Scoring("sum", D(100)), 0),
        "secret/a": (Scoring("pass-fail", D(20)), 2),
        "secret/b": (Scoring("min", D(30), ("secret/a",)), 2),
        "secret/c": (Scoring("sum", D(50)), 2),
    }
)
OLYMPIAD = make(
    {
        "": (LegacyScoring("continue", grader_flags=("ignore_sample",), max_score=D(100)), 0),
        "sample": (LegacyScoring("continue", accept_score=D(0)), 1),
        "secret": (LegacyScoring("continue", False, ("first_error", "accept_if_any_accepted")), 0),
        "secret/a": (LegacyScoring(grader_flags=("min",), accept_score=D(40)), 2),
        "secret/b": (LegacyScoring(grader_flags=("min",), accept_score=D(60)), 2),
    }
)


def test_the_first_failing_test_in_package_order_decides():
    problem = make({"secret": (Scoring(), 4)}, scored=False)
    assert judged(problem, "AC - TLE -") is None
    assert needed_tests(problem, results(problem, "AC - TLE -")) == [problem.tests[1]]
    assert judged(problem, "AC WA TLE JE") == ("WA", None)
    assert judged(problem, "AC JE WA -") == ("JE", None)


@pytest.mark.parametrize(
    ("spec", "expected"),
    [
        ("AC AC AC AC AC AC AC", ("AC", 100)),
        ("WA AC AC AC AC AC AC", ("WA", 100)),
        ("AC TLE - - - AC WA", ("TLE", 25)),
        ("AC AC AC AC*0.5 AC=20 AC=1.5 AC*0", ("AC", D("36.5"))),
        ("AC AC AC RTE - AC AC", ("RTE", 70)),
        ("AC AC AC AC AC WA -", None),
    ],
)
def test_2025_scores(spec, expected):
    assert judged(SUBTASKS, spec) == expected


@pytest.mark.parametrize(
    ("spec", "cause"),
    [
        ("AC AC=1 AC AC AC AC AC", "pass-fail group"),
        ("AC AC AC AC=31 AC AC AC", "above the test's maximum of 30"),
        ("AC AC AC AC*1.5 AC AC AC", "not between 0 and 1"),
        ("AC AC AC AC=-1 AC AC AC", "negative"),
        ("AC AC AC AC=1*1 AC AC AC", "both"),
        ("AC AC AC WA=1 AC AC AC", "rejected the output"),
    ],
)
def test_a_score_that_breaks_the_rules_is_a_judge_error(spec, cause):
    final = outcome(SUBTASKS, results(SUBTASKS, spec))
    assert (final.verdict, final.score) == ("JE", None)
    assert cause in final.judge_message


def test_unbounded_tests_need_a_score():
    problem = make({"secret": (Scoring("sum"), 3)})
    final = outcome(problem, results(problem, "AC=5 TLE AC=7"))
    assert (final.score, final.failed_tests) == (12, 1)
    assert final.test_scores == {"secret/0": 5, "secret/2": 7}
    assert judged(problem, "AC=5 AC AC=7") == ("JE", None)


@pytest.mark.parametrize(("score", "text"), [("5e-7", "0.000001"), ("-25e-7", "-0.000003")])
def test_halves_round_away_from_zero(score, text):
    assert str(round_score(Fraction(score))) == text


@pytest.mark.parametrize(
    ("spec", "expected"),
    [
        ("WA AC AC AC AC", ("AC", 100)),
        ("AC AC AC TLE -", ("AC", 40)),
        ("AC AC WA RTE -", ("WA", 0)),
        ("AC AC=10 AC AC*0.5 AC", ("AC", 40)),
        ("AC AC=50 AC=50 AC AC", ("JE", None)),
    ],
)
def test_legacy_scores(spec, expected):
    assert judged(OLYMPIAD, spec) == expected


@pytest.mark.parametrize(
    ("flags", "spec", "expected"),
    [
        ("", "WA RTE TLE", ("RTE", 0)),
        ("no_errors", "WA TLE AC", ("TLE", 0)),
        ("first_error", "WA RTE TLE", ("WA", 0)),
        ("first_error always_accept min avg", "AC=1 WA AC=1", ("AC", D("0.666667"))),
        ("max", "AC=1 AC=3 AC=2", ("AC", 3)),
    ],
)
def test_legacy_grader_flags(flags, spec, expected):
    problem = make({"secret": (LegacyScoring("continue", False, tuple(flags.split())), 3)})
    problem = replace(problem, groups=(Group("", LegacyScoring()), *problem.groups))
    assert judged(problem, spec) == expected


def test_a_rejection_has_no_score_when_less_is_better():
    assert judged(replace(OLYMPIAD, minimise=True), "AC WA - WA -") == ("WA", None)


def test_a_custom_grader_is_asked_once_every_result_is_in():
    rule = LegacyScoring("continue", True, ("x",))
    problem = make({"": (LegacyScoring(), 0), "secret": (rule, 2)})
    known = results(problem, "AC=2 WA")
    calls = []

    def grader(flags, members):
        calls.append((flags, members))
        return Verdict.AC, Fraction(7)

    def broken(flags, members):
        raise GraderError("it crashed")

    assert outcome(problem, results(problem, "AC=2 -"), grader) is None
    assert outcome(problem, known, grader).score == 7
    assert calls == [(("x",), [("AC", 2), ("WA", 0)])]
    assert outcome(problem, known, broken).judge_message == "secret: it crashed"
    with pytest.raises(ValueError, match="sandbox"):
        outcome(problem, known)


def random_problem(rng):
    names = ["", "sample", "secret", "secret/a", "secret/b", "secret/c"]
    counts = [0, rng.randrange(3), 0, *(rng.randint(1, 3) for _ in range(3))]
    modes = ["min", "avg", "first_error", "always_accept", "accept_if_any_accepted"]
    if rng.random() < 0.5:
        rules = [
            LegacyScoring(rng.choice(["break", "continue"]), False, tuple(rng.sample(modes, 2)))
            for _ in names
        ]
    else:
        rules = [Scoring(), Scoring(), Scoring(rng.choice(["sum", "min", "pass-fail"]), D(90))]
        for place in range(3, 6):
            required = tuple(rng.sample(["sample", *names[3:place]], rng.randrange(2)))
            rules.append(Scoring(rng.choice(["sum", "min", "pass-fail"]), D(30), required))
    return make(dict(zip(names, zip(rules, counts, strict=True), strict=True)), rng.random() < 0.9)


def test_neither_skipping_nor_the_order_of_arrival_changes_the_outcome():
    rng = random.Random(1)
    for _ in range(300):
        problem = random_problem(rng)
        words = rng.choices(["AC", "WA", "TLE", "JE"], [30, 5, 3, 1], k=len(problem.tests))
        everything = results(problem, " ".join(words))
        known = {}
        while needed := needed_tests(problem, known):
            assert outcome(problem, known) is None
            test = rng.choice(needed)
            known[test.id] = everything[test.id]
            after = needed_tests(problem, known)
            assert {t.id for t in after} < {t.id for t in needed}
            if known[test.id].verdict != "AC" and failure_ends_group(problem, test):
                assert not [t for t in after if t.group == test.group and t.id > test.id]
        assert outcome(problem, known) == outcome(problem, everything)
        assert counted_results(problem, known) == counted_results(problem, everything)


def test_each_phase_shares_the_points_among_its_own_tests():
    problem = make({"secret": (Scoring("sum", D(100)), 3)})
    phases = zip(problem.tests, [None, "provisional", "final"], strict=True)
    problem = replace(problem, tests=tuple(replace(test, phase=phase) for test, phase in phases))
    known = results(problem, "AC AC WA")
    assert outcome(in_phase(problem, "provisional"), known).score == 100
    assert outcome(in_phase(problem, "final"), known).score == 50


def test_a_result_is_reused_only_when_all_that_it_depends_on_is_the_same():
    program, test = Program({"a.py": "1"}, "python3"), SUBTASKS.tests[-1]

    def key(problem=SUBTASKS, program=program, test=test):
        return result_keys(problem, program, [test])[test.id]

    assert key() == key(replace(SUBTASKS, title="New"), test=replace(test, id="x", name="y"))
    changed = [
        key(),
        key(replace(SUBTASKS, limits=Limits(time_seconds=2))),
        key(replace(SUBTASKS, included_files={"default": {"lib.py": "2"}})),
        key(program=replace(program, language="pypy3")),
        key(test=replace(test, answer="2")),
        key(test=replace(test, output_validator_args=("case_sensitive",))),
        key(test=replace(test, group="sample")),
    ]
    assert len(set(changed)) == len(changed)
