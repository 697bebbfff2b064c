"""Finding a small input on which a program fails.

Each recipe at each size gets an equal share of the time, smallest first, so quick little inputs
are tried most often. After a failure the search goes on for a moment, among sizes no larger.
"""

import time
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count

from msgspec.structs import replace

from judge.authoring.errors import AuthoringError
from judge.authoring.generate import PlannedTest, blaming, check_generated, generate_input
from judge.authoring.inputs import write_answer
from judge.grading.engine import Engine
from judge.problem import Problem, Program, Recipe, Record, Test
from judge.results import Compilation, TestResult, Verdict
from judge.store import Hash

GROWTH = 1.4
SHRINKING_SECONDS = 1.0
# The CPU time that making one small input, or its answer, may take.
MAKING_SECONDS = 2
# The rest is kept for compiling, for the try that is under way, and for showing the failure.
SEARCHING_SHARE = 0.75


class BugSearch(Record, frozen=True):
    """With no `test`, nothing was found. The expected output is `test.answer`."""

    compilation: Compilation
    tried: int = 0
    test: Test | None = None
    result: TestResult | None = None


@dataclass(slots=True, eq=False)
class _Source:
    recipe: Recipe
    size: int
    seconds: float = 0


def find_failing_input(
    engine: Engine, problem: Problem, program: Program, seconds: float = 10
) -> BugSearch:
    if not problem.small_inputs:
        raise AuthoringError(f"{problem.name} has no generator of small inputs.")
    compilation = engine.compile(problem, program)
    if not compilation.succeeded:
        return BugSearch(compilation)

    search = _Search(engine, problem, program)
    sources = list(_sources(problem))
    deadline = time.monotonic() + SEARCHING_SHARE * seconds
    for seed in count():
        started = time.monotonic()
        if not sources or (started > deadline and search.seen):
            break
        source = min(sources, key=lambda each: (each.seconds, each.size))
        try:
            if search.improves(PlannedTest("small input", source.recipe, seed)):
                sources = [each for each in sources if each.size <= source.size]
                deadline = min(deadline, started + SHRINKING_SECONDS)
        except AuthoringError:
            # Not every kind of input can be made at every size.
            sources.remove(source)
            if not search.smallest and (not sources or (started > deadline and not search.seen)):
                raise
        source.seconds += time.monotonic() - started
    return BugSearch(compilation, len(search.seen), *(search.smallest or (None, None)))


class _Search:
    def __init__(self, engine: Engine, problem: Problem, program: Program) -> None:
        self.engine = engine
        self.problem = problem
        self.program = program
        self.hasty = replace(
            problem, limits=replace(problem.limits, validation_seconds=MAKING_SECONDS)
        )
        self.seen: set[Hash] = set()
        self.smallest: tuple[Test, TestResult] | None = None

    def improves(self, planned: PlannedTest) -> bool:
        """Whether the program fails on this input, and it is the smallest so far."""
        engine, size = self.engine, self.engine.store.size
        with blaming(self.problem, planned):
            test, answer = generate_input(engine, self.hasty, planned)
            if test.input in self.seen or (
                self.smallest and size(test.input) >= size(self.smallest[0].input)
            ):
                return False
            test = replace(test, answer=answer or write_answer(engine, self.hasty, test))
            result = engine.run(self.problem, self.program, test, whole=True)
            if result.verdict == Verdict.JE:
                raise AuthoringError(f"The problem's validator failed: {result.judge_message}")
            if result.verdict != Verdict.AC:
                # Only an input that is to be shown need be validated.
                check_generated(engine, self.hasty, test)
                self.smallest = test, result
        self.seen.add(test.input)
        return result.verdict != Verdict.AC


def _sources(problem: Problem) -> Iterator[_Source]:
    for recipe in problem.small_inputs:
        generator = problem.generators[recipe.generator]
        size, largest = generator.min_size, recipe.size or generator.max_size
        while size < largest:
            yield _Source(replace(recipe, size=size), size)
            size = max(size + 1, round(size * GROWTH))
        yield _Source(replace(recipe, size=largest), largest)
