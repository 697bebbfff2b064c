from decimal import Decimal

import pytest

from judge.authoring.summary import make_report
from judge.authoring.time_limit import round_up, with_time_limit
from judge.authoring.verify import verify
from judge.problem import (
    Expectation,
    JurySubmission,
    Limits,
    Program,
    Scoring,
    Validator,
    ValidatorCheck,
)
from judge.results import TestResult, Verdict

ACCEPTED = Expectation(permitted=("AC",))
TOO_SLOW = Expectation(permitted=("AC", "TLE"), required=("TLE",))


@pytest.mark.parametrize(
    ("slowest", "resolution", "limit"), [(0, 1, 1), (0.5, 1, 1), (0.51, 1, 2), (0.15, 0.1, 0.3)]
)
def test_the_limit_is_the_next_multiple_of_the_resolution(slowest, resolution, limit):
    assert round_up(Limits(time_resolution=resolution), slowest) == limit


@pytest.mark.parametrize(
    ("expectation", "verdicts", "complaint"),
    [
        (ACCEPTED, "AC WA", "WA on secret/hard; it must get AC."),
        (Expectation("*/easy", ("AC",)), "AC WA", None),
        (TOO_SLOW, "AC AC", "No test gets TLE."),
        (Expectation(required=("RTE",)), "AC MLE", None),
        (Expectation(message="odd"), "AC WA", "No judge message contains 'odd'."),
        (Expectation(score_range=(Decimal(50), Decimal(50))), "AC WA", None),
        (Expectation("secret", score_range=(Decimal(60), Decimal(70))), "AC WA", "secret is 50"),
        (Expectation(), "AC JE", "Judge error on secret/hard"),
    ],
)
def test_expectations(kit, expectation, verdicts, complaint):
    tests = kit.test(name="secret/easy"), kit.test(name="secret/hard")
    submission = JurySubmission("s", Program({}, "c"), (expectation,))
    problem = kit.problem(*tests, scoring=Scoring("sum", Decimal(100)), submissions=(submission,))
    pairs = zip(tests, verdicts.split(), strict=True)
    report = make_report(problem, {"s": {t.id: TestResult(t.id, Verdict(v)) for t, v in pairs}})
    assert report.ok == (complaint is None)
    assert (complaint or "") in "".join(report.rows[0].unmet)


@pytest.mark.parametrize(("cpu_seconds", "verdict"), [(0, Verdict.TLE), (1, Verdict.WA)])
def test_a_sleeper_that_was_allowed_longer_still_times_out(kit, cpu_seconds, verdict):
    submission = JurySubmission("s", Program({}, "c"), (TOO_SLOW,))
    problem = kit.problem(kit.test(name="secret/1"), submissions=(submission,))
    result = TestResult("secret/1", Verdict.WA, cpu_seconds=cpu_seconds, wall_seconds=15)
    report = make_report(with_time_limit(problem, 2), {"s": {"secret/1": result}})
    assert report.rows[0].results["secret/1"].verdict == verdict


def test_narrow_margins_are_pointed_out(kit):
    submissions = (
        JurySubmission("quick", Program({}, "c"), (ACCEPTED,)),
        JurySubmission("slow", Program({}, "c"), (TOO_SLOW,)),
    )
    grid = {
        name: {"secret/1": TestResult("secret/1", Verdict.AC, cpu_seconds=seconds)}
        for name, seconds in (("quick", 1.5), ("slow", 2.2))
    }
    report = make_report(kit.problem(submissions=submissions, seconds=2), grid)
    assert report.ok
    assert [row.outcome.verdict for row in report.rows] == ["AC", "TLE"]
    assert report.time_used(report.rows[0]) == 0.75
    assert [warning.split()[0] for warning in report.warnings[-2:]] == ["quick", "slow"]


def test_the_time_limit_is_inferred_and_then_applied(kit):
    submissions = (
        JurySubmission("quick", kit.program("pass"), (ACCEPTED,)),
        JurySubmission("slow", kit.program("for _ in range(10**9): pass"), (TOO_SLOW,)),
        JurySubmission("exotic", Program({"a.cob": kit.put("")}, "cobol"), (ACCEPTED,)),
    )
    problem = kit.problem(submissions=submissions, limits=Limits(time_resolution=0.25))
    report = verify([kit.engine], problem)
    assert (report.ok, report.time_limit, report.time_limit_inferred) == (True, 0.25, True)
    assert [row.outcome.verdict for row in report.rows] == ["AC", "TLE"]
    assert any("exotic is left out" in warning for warning in report.warnings)


def test_tests_and_validators_are_checked(kit):
    problem = kit.problem(
        kit.test("bad"),
        input_validators=(Validator(kit.program("exit(42 if input() == 'good' else 43)")),),
        validator_checks=(
            ValidatorCheck(kit.test("bad", name="invalid_input/refused")),
            ValidatorCheck(kit.test("good", name="invalid_input/taken")),
            ValidatorCheck(kit.test("good", "1", "invalid_output/rejected"), kit.put("2")),
            ValidatorCheck(kit.test("good", "1", "valid_output/rejected"), kit.put("2"), True),
        ),
        submissions=(JurySubmission("broken", kit.program("oops", "c")),),
    )
    report = verify([kit.engine], problem)
    named = [error.split()[0] for error in report.errors]
    assert named == ["invalid_input/taken", "secret/1", "valid_output/rejected"]
    assert "does not compile" in report.rows[0].unmet[0]


@pytest.mark.parametrize("strict", [True, False])
def test_it_is_an_error_if_no_time_limit_leaves_both_margins(kit, strict):
    submissions = (
        JurySubmission("quick", Program({}, "c"), (ACCEPTED,)),
        JurySubmission("slow", Program({}, "c"), (TOO_SLOW,)),
    )
    grid = {
        name: {"secret/1": TestResult("secret/1", Verdict.AC, cpu_seconds=seconds)}
        for name, seconds in (("quick", 0.4), ("slow", 1.2))
    }
    problem = kit.problem(submissions=submissions, limits=Limits(strict_margins=strict))
    report = make_report(problem, grid)
    assert (report.time_limit, report.ok) == (1, not strict)
    assert "slow takes only" in (report.errors if strict else report.warnings)[-1]


def test_an_input_validator_gets_its_own_arguments_and_then_the_tests(kit):
    validator = Validator(kit.program("import sys; exit(42 + (sys.argv[1:] != ['own', 'test']))"))
    test = kit.test(input_validator_args=("own",), args=("test",))
    assert not verify([kit.engine], kit.problem(test, input_validators=(validator,))).errors
