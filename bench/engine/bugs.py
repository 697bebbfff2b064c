"""How soon "Find my bug" finds an input for each wrong answer of the built-in problems."""

import time
from collections.abc import Iterator

from bench._report import duration, print_table
from bench.engine.options import Options
from judge.authoring.shrink import find_failing_input
from judge.grading.engine import Engine
from judge.packages import builtin_names, read_package


def report(engine: Engine, options: Options) -> None:
    headings = ["Submission", "Time", "Inputs tried", "Failing input"]
    print_table("Finding a failing input, compiling included", headings, _rows(engine, options))


def _rows(engine: Engine, options: Options) -> Iterator[list[str]]:
    for name in builtin_names():
        problem = read_package(name, engine.store)[0]
        for submission in problem.submissions if problem.small_inputs else ():
            label = f"{name}/{submission.name}"
            if submission.name.startswith("wrong_answer/") and options.only in label:
                start = time.perf_counter()
                search = find_failing_input(engine, problem, submission.program)
                found = f"{engine.store.size(search.test.input)} bytes" if search.test else "none"
                yield [label, duration(time.perf_counter() - start), str(search.tried), found]
