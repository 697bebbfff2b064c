"""Kinds of fault that other judges have had with interactive problems."""

import pytest

SPIN = "for _ in range(10**9): pass"


@pytest.mark.parametrize("afterwards", ["while True: int(input())", SPIN])
def test_fault_01_a_crash_or_a_hang_after_a_rejection_is_a_wrong_answer(kit, game, afterwards):
    assert kit.result(game(), f"print('bad', flush=True)\n{afterwards}").verdict == "WA"


@pytest.mark.parametrize(("judge_delay", "own_delay"), [(0, 0), (0.1, 0), (0, 0.1)])
def test_fault_02_a_bad_move_then_a_crash_is_wrong_whoever_ends_first(
    kit, game, judge_delay, own_delay
):
    source = f"import time; print('bad', flush=True); time.sleep({own_delay}); exit(1)"
    assert kit.result(game(given=str(judge_delay)), source).verdict == "WA"


@pytest.mark.parametrize(("code", "verdict"), [(0, "WA"), (1, "RTE")])
def test_fault_03_a_program_that_leaves_early_does_not_break_the_interactor(
    kit, game, code, verdict
):
    source = f"print('move', flush=True); exit({code})"
    assert kit.result(game(given="0.05"), source).verdict == verdict


def test_fault_04_an_end_of_input_that_we_caused_does_not_count(kit, game):
    assert kit.result(game(seconds=0.1), SPIN).verdict == "TLE"


def test_fault_05_endless_queries_to_a_slow_interactor_come_to_an_end(kit):
    slow = kit.validator("while input(): time.sleep(0.1); print(1, flush=True)")
    result = kit.result(kit.problem(seconds=0.1, interactor=slow), "while True: input('?\\n')")
    assert result.verdict == "TLE"


def test_fault_06_a_next_pass_together_with_a_rejection_is_a_judge_error(kit):
    validator = kit.validator("write('nextpass.in', 1); exit(43)")
    result = kit.result(kit.problem(output_validators=(validator,), multi_pass=True), "pass")
    assert result.verdict == "JE"
    assert "nextpass.in" in result.judge_message
