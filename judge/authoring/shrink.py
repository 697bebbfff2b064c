"""Finding a small input on which a program fails.

Each recipe at each size gets an equal share of the time, smallest first, so quick little inputs
are tried most often. After a failure the search goes on for a moment, among sizes no larger.
"""

import time
from collections.abc import Iterator
from dataclasses import dataclass

from msgspec.structs import replace

from judge.authoring.errors import AuthoringError
from judge.authoring.generate import PlannedTest, generate_test
from judge.grading.engine import Engine
from judge.problem import Problem, Program, Recipe, Record, Test
from judge.results import Compilation, TestResult, Verdict

GROWTH = 1.4
SHRINKING_SECONDS = 1.0
# Part of the time is kept for the try that is under way, and for showing the failure.
SEARCHING_SHARE = 0.85


class BugSearch(Record, frozen=True):
    """With no `test`, nothing was found. The expected output is `test.answer`."""

    compilation: Compilation
    tried: int = 0
    test: Test | None = None
    result: TestResult | None = None


@dataclass(slots=True)
class _Source:
    recipe: Recipe
    size: int
    seconds: float = 0


def find_failing_input(
    engine: Engine, problem: Problem, program: Program, seconds: float = 10
) -> BugSearch:
    if not problem.small_inputs:
        raise AuthoringError(f"{problem.name} has no generator of small inputs.")
    deadline = time.monotonic() + SEARCHING_SHARE * seconds
    compilation = engine.compile(problem, program)
    if not compilation.succeeded:
        return BugSearch(compilation)

    sources = list(_sources(problem))
    smallest: tuple[Test, TestResult] | None = None
    tried, passed = 0, set()
    while (started := time.monotonic()) < deadline or not tried:
        source = min(sources, key=lambda each: (each.seconds, each.size))
        test = generate_test(engine, problem, PlannedTest("small input", source.recipe, tried))
        tried += 1
        size = engine.store.size(test.input)
        if test.input not in passed and (
            not smallest or size < engine.store.size(smallest[0].input)
        ):
            result = engine.run(problem, program, test, whole=True)
            if result.verdict == Verdict.JE:
                raise AuthoringError(f"The problem's validator failed: {result.judge_message}")
            if result.verdict == Verdict.AC:
                passed.add(test.input)
            else:
                smallest = test, result
                sources = [each for each in sources if each.size <= source.size]
                deadline = min(deadline, time.monotonic() + SHRINKING_SECONDS)
        source.seconds += time.monotonic() - started
    return BugSearch(compilation, tried, *(smallest or (None, None)))


def _sources(problem: Problem) -> Iterator[_Source]:
    for recipe in problem.small_inputs:
        generator = problem.generators[recipe.generator]
        size, largest = generator.min_size, recipe.size or generator.max_size
        while size < largest:
            yield _Source(replace(recipe, size=size), size)
            size = max(size + 1, round(size * GROWTH))
        yield _Source(replace(recipe, size=largest), largest)
