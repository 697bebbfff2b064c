import pytest

from judge.grading import interactive, recording
from tests.grading.kit import PLAYER, REFEREE


@pytest.mark.parametrize(
    ("source", "verdict"),
    [
        (PLAYER, "AC"),
        (PLAYER + "\nprint('x' * 200_000)", "AC"),
        (PLAYER + "\nexit(3)", "RTE"),
    ],
)
def test_after_a_good_game_the_programs_own_end_decides(kit, game, source, verdict):
    result = kit.result(game(), source)
    assert (result.verdict, result.score) == (verdict, 5 if verdict == "AC" else None)


def test_a_missing_flush_is_named_without_waiting_for_the_limit(kit, game):
    source = "import os\nos.read(0, 99); print('move'); os.read(0, 99)"
    result = kit.result(game(seconds=1000), source)
    assert result.verdict == "TLE"
    assert "waiting for input: did you flush" in result.explanation


def test_a_thread_that_reads_while_another_thinks_is_no_deadlock(kit, game, monkeypatch):
    monkeypatch.setattr(interactive, "STALL_SECONDS", 0.01)
    source = """
        import threading, time
        threading.Thread(target=open(0).read).start()
        for _ in range(3): time.sleep(0.1); print("move", flush=True)
    """
    assert kit.result(game(), source).verdict == "AC"


def test_a_quick_exchange_is_no_deadlock(kit, game, monkeypatch):
    monkeypatch.setattr(interactive, "STALL_SECONDS", 0.001)
    judge = "for n in range(3000): print(n, flush=True); input()\nexit(42)"
    assert kit.result(game(judge), "for n in open(0): print(n, end='', flush=True)").verdict == "AC"


def test_a_stuck_interactor_is_a_judge_error(kit, monkeypatch):
    monkeypatch.setattr(interactive, "GRACE_SECONDS", 0.2)
    stuck = kit.validator("for _ in range(10**10): pass")
    assert kit.result(kit.problem(seconds=0.1, interactor=stuck), PLAYER).verdict == "JE"


def test_a_crashed_interactor_is_a_judge_error(kit, game):
    assert kit.result(game("1 / 0"), PLAYER).verdict == "JE"


def test_both_sides_may_write_more_than_a_pipe_holds(kit, game):
    judge = "print('a' * 300_000, flush=True); exit(42 if input() == 'A' * 300_000 else 43)"
    assert kit.result(game(judge), "print(input().upper())").verdict == "AC"


def test_a_watcher_sees_lines_while_the_game_runs(kit):
    test = kit.test("0.12", name="sample/1")
    seen = []
    problem = kit.problem(test, interactor=kit.validator(REFEREE))
    result = kit.result(problem, PLAYER, watch=seen.append)
    assert kit.store.read(result.transcript) == b"<0\n>move\n<1\n>move\n<2\n>move\n"
    assert seen[0].lines[0] == "<0" and len(seen[0].lines) < 6
    for stream, stored in (("transcript", result.transcript), ("trace", result.trace)):
        lines = []
        for batch in (batch for batch in seen if batch.stream == stream):
            assert batch.start == len(lines)
            lines += batch.lines
        assert lines == kit.store.read(stored).decode().splitlines()


def test_a_secret_game_has_a_trace_but_no_transcript(kit):
    result = kit.result(kit.problem(interactor=kit.validator(REFEREE)), PLAYER)
    assert result.transcript is None
    assert kit.store.read(result.trace).count(b"turn") == 3


def test_the_transcript_is_capped_without_harming_the_game(kit, monkeypatch):
    monkeypatch.setattr(recording, "TRANSCRIPT_BYTES", 12)
    problem = kit.problem(interactor=kit.validator(REFEREE))
    result = kit.result(problem, PLAYER, detailed=True)
    assert result.verdict == "AC"
    assert kit.store.read(result.transcript) == b"<0\n>move\n<1\n" + recording.CUT_MARK


def test_passes_are_parted_in_the_transcript(kit):
    judge = kit.validator("""
        print(given.read_text(), flush=True)
        if input() == "one":
            write("nextpass.in", "two")
        exit(42)
    """)
    problem = kit.problem(kit.test("one", name="sample/1"), interactor=judge, multi_pass=True)
    result = kit.result(problem, "print(input())")
    assert kit.store.read(result.transcript) == b"<one\n>one\n---\n<two\n>two\n"


@pytest.mark.parametrize(("move", "verdict"), [("good", "AC"), ("poor", "WA")])
def test_a_testlib_checker_judges_what_the_interactor_wrote(kit, move, verdict):
    interactor = kit.validator("Path(sys.argv[2]).write_text(input())", protocol="testlib")
    checker = kit.validator("exit(Path(sys.argv[2]).read_text() != 'good')", protocol="testlib")
    problem = kit.problem(interactor=interactor, output_validators=(checker,))
    assert kit.result(problem, f"print({move!r})").verdict == verdict
