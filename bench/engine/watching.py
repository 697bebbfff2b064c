"""What a trace, and a watcher, add to a game of the bandit problem."""

import statistics
import time
from collections.abc import Iterator

from msgspec.structs import replace

from bench._report import duration, met, print_table
from bench.engine.options import Options
from judge.authoring.generate import PlannedTest, generate_test, plan_tests
from judge.grading.engine import Engine
from judge.packages import read_package
from judge.problem import Problem, Program, Test
from judge.results import LiveLines, Verdict

ROUNDS = 15
TARGET = 0.1
# The quickest program, beside which the trace weighs most.
PLAYER = "accepted/thompson_prior.cpp"
NO_RECORDER = b"""
import contextlib
class Recorder:
    file = contextlib.nullcontext()
    def __init__(self, *_, **__): pass
    flush = episode = frame = reveal = end = __init__
"""


def report(engine: Engine, _options: Options) -> None:
    headings = ["Test", "Way", "On the clock", "Added", "Charged", "Added", "First lines", "Target"]
    print_table("Tracing and watching", headings, _rows(engine))


def _rows(engine: Engine) -> Iterator[list[str]]:
    problem = read_package("bandit", engine.store)[0]
    program = next(each.program for each in problem.submissions if each.name == PLAYER)
    assert problem.interactor
    traced = problem.interactor.program
    assert "recorder.py" in traced.files
    silent = replace(traced, files=traced.files | {"recorder.py": engine.store.put(NO_RECORDER)})
    untraced = replace(problem, interactor=replace(problem.interactor, program=silent))
    plans = [plan for plan in plan_tests(problem, b"") if plan.recipe.phase == "provisional"]
    for plan in (min(plans, key=_size), max(plans, key=_size)):
        test = generate_test(engine, problem, plan)
        ways = {
            "no trace": (untraced, False),
            "trace": (problem, False),
            "watched": (problem, True),
        }
        yield from _compare(engine, program, test, ways)
    ways = {"not watched": (problem, False), "watched": (problem, True)}
    yield from _compare(engine, program, problem.samples[0], ways)


def _size(plan: PlannedTest) -> int:
    return plan.recipe.size or 0


def _compare(
    engine: Engine, program: Program, test: Test, ways: dict[str, tuple[Problem, bool]]
) -> Iterator[list[str]]:
    """The ways take turns, so that a change in the machine's speed meets them all."""
    rounds = [[_play(engine, program, test, *way) for way in ways.values()] for _ in range(ROUNDS)]
    assert len({play[3] for plays in rounds for play in plays}) == 1, "Watching changed the score."
    for place, name in enumerate(ways):
        clock, charged, first = (statistics.median(r[place][n] for r in rounds) for n in range(3))
        added = [statistics.median(r[place][n] / r[0][n] - 1 for r in rounds) for n in range(2)]
        yield [
            test.name,
            name,
            duration(clock),
            f"{added[0]:+.1%}",
            duration(charged),
            f"{added[1]:+.1%}",
            duration(first or None),
            met("10%", max(added) < TARGET) if place else "",
        ]


def _play(
    engine: Engine, program: Program, test: Test, problem: Problem, watched: bool
) -> tuple[float, float, float, object]:
    """Seconds on the clock, charged, and until the watcher first heard; then the score."""
    heard = []

    def watch(_lines: LiveLines) -> None:
        heard.append(time.perf_counter() - start)

    start = time.perf_counter()
    result = engine.run(
        problem, program, test, whole=test.is_sample, watch=watch if watched else None
    )
    assert result.verdict == Verdict.AC, result
    return time.perf_counter() - start, result.cpu_seconds, min(heard, default=0), result.score
