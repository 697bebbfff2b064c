from decimal import Decimal

import pytest
from msgspec.structs import replace

from judge.problem import Group, LegacyScoring, Program, Scoring, Validator

ECHO = "print(input())"


def test_results_come_in_order_and_stop_at_the_first_failure(kit):
    tests = [kit.test(given, "a", f"secret/{n}") for n, given in enumerate("aba")]
    problem = kit.problem(*tests)
    assert [r.verdict for r in kit.grade(problem, ECHO)] == ["AC", "WA"]
    assert [r.verdict for r in kit.grade(problem, ECHO, skip=False)] == ["AC", "WA", "AC"]


def test_a_failure_skips_only_the_rest_of_its_group(kit):
    names = ["secret/a/1", "secret/a/2", "secret/b/1"]
    problem = kit.problem(*(kit.test("x", "y", name) for name in names), scoring=Scoring("sum"))
    problem = replace(problem, groups=(*problem.groups, Group("secret/a"), Group("secret/b")))
    assert [r.test_id for r in kit.grade(problem, ECHO)] == ["secret/a/1", "secret/b/1"]


def test_a_compile_error_is_all_that_is_reported(kit):
    problem = kit.problem()
    [compilation] = kit.engine.grade(problem, kit.program("int main() { x; }", "c"), problem.tests)
    assert not compilation.succeeded
    assert "undeclared" in compilation.message


def test_a_sample_shows_the_first_difference_and_keeps_the_bytes(kit):
    problem = kit.problem(kit.test("", "1\n2\n", "sample/1"))
    result = kit.result(problem, r"open(1, 'wb').write(b'1\n3 \xe4\xbd')")
    assert result.judge_message == "Line 2: expected '2', but found '3'."
    assert kit.store.read(result.output) == result.output_preview == b"1\n3 \xe4\xbd"


def test_a_secret_test_is_not_given_away_by_the_explanation(kit):
    result = kit.result(kit.problem(kit.test("77")), "exit(int(input()))")
    assert (result.verdict, result.output) == ("RTE", None)
    assert "77" in result.judge_message
    assert "77" not in result.explanation + result.team_message


@pytest.mark.parametrize(
    ("language", "source", "verdict", "words"),
    [
        ("python3", "for _ in range(10**9): pass", "TLE", "more than 0.2 s of CPU time"),
        ("python3", "import time; time.sleep(60)", "TLE", "on the clock"),
        ("python3", "x = b'x' * (300 << 20)", "MLE", "128 MiB of memory"),
        ("c", "int main() { return *(volatile int *)0; }", "RTE", "invalid memory access"),
    ],
)
def test_a_verdict_explains_itself(kit, language, source, verdict, words):
    result = kit.result(kit.problem(seconds=0.2 if verdict == "TLE" else 5), source, language)
    assert result.verdict == verdict
    assert words in result.explanation


def test_included_files_arguments_and_test_files_reach_the_program(kit):
    test = kit.test("", "lib arg file", args=("arg",), files={"extra.txt": kit.put("file")})
    problem = kit.problem(test, included_files={"python3": {"lib.py": kit.put("NAME = 'lib'")}})
    source = "import lib, sys; print(lib.NAME, sys.argv[1], open('extra.txt').read())"
    assert kit.result(problem, source).verdict == "AC"


def test_a_validator_gets_its_files_and_flags_and_gives_feedback(kit):
    validator = kit.validator("""
        seen = given.read_text(), answer.read_text(), input(), *sys.argv[4:], sys.argv[3][-1]
        write("judgemessage.txt", " ".join(seen))
        write("teammessage.txt", "Well done")
        write("score.txt", "2.5e1\\n")
        exit(42)
    """)
    test = kit.test("in", "ans", output_validator_args=("flag",))
    result = kit.result(kit.problem(test, output_validators=(validator,)), "print('out')")
    assert (result.verdict, result.score) == ("AC", 25)
    assert (result.judge_message, result.team_message) == ("in ans out flag /", "Well done")


def test_every_validator_must_accept(kit):
    validators = kit.validator("exit(42)"), kit.validator("exit(43)")
    assert kit.result(kit.problem(output_validators=validators), "pass").verdict == "WA"


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("exit(0)", "exited with 0"),
        ("1 / 0", "ZeroDivisionError"),
        ("write('score.txt', 'nan'); exit(42)", "score.txt is not a number"),
        ("write('score.txt', '1e999999999'); exit(42)", "score.txt is not a number"),
        ("write('nextpass.in', 1); exit(42)", "at most 1"),
    ],
)
def test_a_faulty_validator_is_a_judge_error_and_is_not_run_again(kit, source, cause):
    problem = kit.problem(
        kit.test(),
        kit.test(name="secret/2"),
        scoring=Scoring("sum", Decimal(100)),
        output_validators=(kit.validator(source),),
    )
    result = kit.result(problem, "pass")
    assert result.verdict == "JE"
    assert cause in result.judge_message


def test_a_validator_that_does_not_compile_is_a_judge_error(kit):
    problem = kit.problem(output_validators=(Validator(kit.program("oops", "c")),))
    assert "does not compile" in kit.result(problem, "pass").judge_message


def test_passes_share_the_feedback_folder_and_nothing_else(kit):
    validator = kit.validator("""
        with open(feedback / "judgemessage.txt", "a") as log:
            log.write(f"{given.read_text()}>{input()};")
        if given.read_text() == "first":
            write("nextpass.in", "second")
        exit(42)
    """)
    problem = kit.problem(kit.test("first"), output_validators=(validator,), multi_pass=True)
    source = "import os; print(input(), os.path.exists('memo')); open('memo', 'w')"
    result = kit.result(problem, source)
    assert (result.verdict, result.judge_message) == (
        "AC",
        "first>first False;second>second False;",
    )


@pytest.mark.parametrize(
    ("said", "code", "scale", "expected"),
    [
        ("ok fine", 0, 100, ("AC", None)),
        ("wrong answer found", 1, 100, ("WA", None)),
        ("wrong output format x\\npoints 100", 2, 100, ("WA", None)),
        ("FAIL jury", 3, 100, ("JE", None)),
        ("partially correct (1) ", 1, 100, ("AC", Decimal("0.01"))),
        ("points 0", 7, 100, ("WA", None)),
        ("points 101", 7, 100, ("JE", None)),
    ],
)
def test_testlib_checkers(kit, said, code, scale, expected):
    source = """
        assert Path(sys.argv[2]).read_text() == "out\\n"
        print(given.read_text().replace("\\\\n", "\\n"), file=sys.stderr)
        exit(int(Path(sys.argv[3]).read_text()))
    """
    checker = kit.validator(source, protocol="testlib", points_scale=Decimal(scale))
    test, scoring = kit.test(said, str(code)), Scoring("sum", Decimal(100))
    result = kit.result(
        kit.problem(test, scoring=scoring, output_validators=(checker,)), "print('out')"
    )
    assert (result.verdict, result.score_multiplier) == expected


def test_pictures_are_drawn_for_samples_or_on_request(kit):
    visualiser = kit.validator("write('teamimage.svg', input()); write('other.svg', 1); exit(1)")
    tests = kit.test("a", "a", "sample/1"), kit.test("b", "b")
    problem = kit.problem(*tests, visualizer=visualiser.program)
    sample, secret = kit.grade(problem, ECHO)
    assert (sample.verdict, sample.pictures) == ("AC", {"teamimage.svg": kit.put("a")})
    assert secret.pictures == {}
    assert kit.grade(problem, ECHO, detailed=True)[1].pictures == {"teamimage.svg": kit.put("b")}


@pytest.mark.parametrize(
    ("source", "expected"),
    [("print('AC', len(open(0).read().split()) * 1.5)", ("AC", 6)), ("print('?')", ("JE", None))],
)
def test_a_custom_grader_runs_in_the_sandbox(kit, source, expected):
    problem = kit.problem(
        kit.test("a", "a"),
        kit.test("a", "b", "secret/2"),
        scoring=LegacyScoring("continue", custom_grader=True),
        grader=kit.program(source),
    )
    outcome = kit.engine.outcome(problem, {r.test_id: r for r in kit.grade(problem, ECHO)})
    assert (outcome.verdict, outcome.score) == expected


def test_a_validator_may_be_built_and_run_by_scripts(kit):
    files = {
        "build": kit.put("#!/bin/sh\nprintf '#!/bin/sh\\nexit 42\\n' > run; chmod +x run\n"),
    }
    problem = kit.problem(output_validators=(Validator(Program(files, "script")),))
    assert kit.result(problem, "print(1)").verdict == "AC"
