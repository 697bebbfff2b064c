"""Kinds of fault that other judges have had with checkers and scores."""

from decimal import Decimal

import pytest

from judge.authoring.errors import InvalidInputError
from judge.authoring.inputs import complete_input
from judge.grading.attempt import PREVIEW_BYTES
from judge.grading.sources import clean_source
from judge.problem import Limits, Scoring

FLOATS = ("float_tolerance", "0.1")
HUNDRED = Scoring("sum", Decimal(100))
ECHO = "print(input())"


def verdict_for(kit, output, answer, flags=()):
    test = kit.test(output, answer, output_validator_args=flags)
    return kit.result(kit.problem(test), ECHO).verdict


@pytest.mark.parametrize(
    ("output", "verdict"), [("nan", "WA"), ("inf", "WA"), ("1_0", "WA"), ("1.001e1", "AC")]
)
def test_fault_17_only_a_number_is_near_a_number(kit, output, verdict):
    assert verdict_for(kit, output, "10", FLOATS) == verdict


@pytest.mark.parametrize(("output", "verdict"), [("inf", "AC"), ("0", "WA"), ("1e999", "WA")])
def test_fault_18_inf_in_the_answer_is_a_word(kit, output, verdict):
    assert verdict_for(kit, output, "inf", FLOATS) == verdict


def test_fault_19_an_answer_may_have_crlf_and_is_refused_by_name_in_utf_16(kit):
    assert verdict_for(kit, "1 2", "1\r\n2\r\n") == "AC"
    with pytest.raises(InvalidInputError, match=r"The answer.*UTF-8"):
        complete_input(kit.engine, kit.problem(), kit.test("1", "1".encode("utf-16")))


def test_fault_20_the_line_ends_of_an_input_are_normalised(kit):
    test = complete_input(kit.engine, kit.problem(), kit.test("ab\r\ncd\r\n", "b"))
    assert kit.result(kit.problem(test), "print(input()[-1])").verdict == "AC"


def test_fault_21_a_preview_may_end_inside_a_character_and_a_source_keeps_its_bytes(kit):
    result = kit.result(kit.problem(kit.test("", "x")), "print('你' * 999)")
    assert result.verdict == "WA"
    assert result.output_preview == ("你" * 999).encode()[:PREVIEW_BYTES]
    source = '// 你好\nint puts(); int main() { puts("好"); }\n'.encode("gbk")
    problem = kit.problem(kit.test("", "好".encode("gbk")))
    assert kit.result(problem, clean_source(source, 999), "c").verdict == "AC"


@pytest.mark.parametrize("interactive", [False, True])
@pytest.mark.parametrize(
    ("ending", "verdict"), [("exit(1)", "RTE"), ("for _ in range(10**9): pass", "TLE")]
)
def test_fault_22_a_crashed_or_slow_run_keeps_no_score(kit, interactive, ending, verdict):
    judge = kit.validator("input(); write('score.txt', 9); exit(42)")
    role = {"interactor": judge} if interactive else {"output_validators": (judge,)}
    problem = kit.problem(seconds=0.1, scoring=HUNDRED, **role)
    result = kit.result(problem, f"print(1, flush=True)\n{ending}")
    assert (result.verdict, result.score) == (verdict, None)
    assert kit.engine.outcome(problem, {result.test_id: result}).score == 0


@pytest.mark.parametrize(
    ("file", "values", "total"),
    [
        ("score_multiplier.txt", ["0.58"] * 3, "58"),
        ("score_multiplier.txt", ["1", "1", "0"], "66.666667"),
        ("score.txt", ["33.333333333333336"] * 3, "100"),
    ],
)
def test_fault_23_scores_are_exact_and_rounded_once(kit, file, values, total):
    validator = kit.validator("write(answer.read_text(), input()); exit(42)")
    tests = [kit.test(value, file, f"secret/{n}") for n, value in enumerate(values)]
    problem = kit.problem(*tests, scoring=HUNDRED, output_validators=(validator,))
    results = {result.test_id: result for result in kit.grade(problem, ECHO)}
    assert str(kit.engine.outcome(problem, results).score) == total


@pytest.mark.parametrize(("said", "code"), [("points 50.0", 7), ("partially correct (50) ", 50)])
@pytest.mark.parametrize(("scale", "score"), [(100, 50), (200, 25)])
def test_fault_24_testlib_points_are_out_of_a_stated_scale(kit, said, code, scale, score):
    source = f"print({said!r}, file=sys.stderr); exit({code})"
    checker = kit.validator(source, protocol="testlib", points_scale=Decimal(scale))
    problem = kit.problem(scoring=HUNDRED, output_validators=(checker,))
    result = kit.result(problem, "pass")
    assert kit.engine.outcome(problem, {result.test_id: result}).score == score


@pytest.mark.parametrize(
    ("source", "cause"), [("for _ in range(10**9): pass", "0.3 s"), ("b'x' * (1 << 28)", "64 MiB")]
)
def test_fault_25_a_runaway_checker_is_a_judge_error_and_is_not_run_again(kit, source, cause):
    seconds = 0.3 if cause.endswith("s") else 60
    problem = kit.problem(
        kit.test(),
        kit.test(name="secret/2"),
        scoring=HUNDRED,
        output_validators=(kit.validator(source),),
        limits=Limits(5, validation_seconds=seconds, validation_memory_bytes=64 << 20),
    )
    [result] = kit.grade(problem, "pass")
    assert result.verdict == "JE"
    assert cause in result.judge_message or "on the clock" in result.judge_message
