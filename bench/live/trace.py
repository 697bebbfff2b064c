"""Secret bandit tests, traced and watched, beside the same with nothing traced."""

import tempfile
import time
from pathlib import Path

from msgspec.structs import replace

from bench._report import duration, met, print_table
from judge.authoring.generate import generate_test, plan_tests
from judge.grading.engine import Engine
from judge.packages import read_package
from judge.problem import Problem, Program
from judge.results import LiveLines
from judge.store import Store

ROUNDS = 7
TESTS = ("0020x2", "1000x10", "longest")
NO_RECORDER = b"""
import io
class Recorder:
    def __init__(self, *_): self.file = io.StringIO()
    flush = episode = frame = reveal = end = lambda *_: None
"""


def untraced(problem: Problem, store: Store) -> Problem:
    assert problem.interactor
    program = problem.interactor.program
    files = program.files | {"recorder.py": store.put(NO_RECORDER)}
    interactor = replace(problem.interactor, program=replace(program, files=files))
    return replace(problem, interactor=interactor)


def measure() -> None:
    with tempfile.TemporaryDirectory() as folder, Engine(Store(Path(folder)), core=0) as engine:
        traced, _ = read_package("bandit", engine.store)
        plain = untraced(traced, engine.store)
        programs: dict[str, Program] = {each.name: each.program for each in traced.submissions}
        rows, added = [], []
        for planned in plan_tests(traced, b"bench"):
            if not ("provisional" in planned.name and planned.name.endswith(TESTS)):
                continue
            test = generate_test(engine, traced, planned)
            for name in "accepted/thompson.py", "accepted/thompson_prior.cpp":
                heard: list[LiveLines] = []
                runs: list[list[tuple[float, float]]] = [[], []]
                outcomes = set()
                for _ in range(ROUNDS):
                    for times, problem in zip(runs, (plain, traced), strict=True):
                        watch = heard.append if problem is traced else None
                        began = time.perf_counter()
                        result = engine.run(problem, programs[name], test, watch=watch)
                        times.append((time.perf_counter() - began, result.cpu_seconds))
                        outcomes.add((result.verdict, result.score))
                assert heard
                assert len(outcomes) == 1
                (wall, cpu), (traced_wall, traced_cpu) = (
                    map(min, zip(*times, strict=True)) for times in runs
                )
                added.append(traced_wall / wall - 1)
                changes = f"{added[-1]:+.1%}", f"{traced_cpu / cpu - 1:+.1%}"
                rows.append([planned.name, name, duration(wall), *changes])
    headings = ["Test", "Program", "Untraced", "Traced and watched", "Charged time"]
    print_table(f"What the trace costs, best of {ROUNDS}", headings, rows)
    print("\n" + met("The trace adds under 10%", max(added) < 0.1))
