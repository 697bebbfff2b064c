"""Making tests from a package's recipes."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from msgspec.structs import replace

from judge.authoring.errors import AuthoringError
from judge.authoring.helpers import TEST_FILE_BYTES, keep_output, last_words, run_helper
from judge.authoring.inputs import input_refusal, write_answer
from judge.authoring.seeds import PUBLIC_SEEDS, derive_seed
from judge.grading.engine import Engine
from judge.problem import Problem, Recipe, Record, Test
from judge.store import EMPTY, Hash

ANSWER_FILE = "testcase.ans"


class PlannedTest(Record, frozen=True):
    name: str
    recipe: Recipe
    seed: int


def plan_tests(problem: Problem, secret: bytes, scope: str = "") -> list[PlannedTest]:
    """A seed for each test still to be made. Another `scope`, such as a contest, draws afresh."""
    planned = []
    for recipe in problem.recipes:
        digits = max(3, len(str(recipe.count)))
        for number in range(1, recipe.count + 1):
            name = f"secret/{recipe.name}" + (f"-{number:0{digits}}" if recipe.count > 1 else "")
            name = recipe.test.name if recipe.test else name
            planned.append(
                PlannedTest(name, recipe, derive_seed(secret, problem.name, scope, name))
            )
    return planned


def plan_public_test(problem: Problem, seed: int) -> PlannedTest:
    if problem.public_inputs is None:
        raise AuthoringError(f"{problem.name} has no inputs by public seed.")
    if seed not in PUBLIC_SEEDS:
        raise AuthoringError(f"A public seed is a number from 0 to {PUBLIC_SEEDS[-1]}.")
    return PlannedTest(f"seed {seed}", problem.public_inputs, seed)


def public_test(engine: Engine, problem: Problem, seed: int) -> Test:
    return generate_test(engine, problem, plan_public_test(problem, seed))


def generate_test(engine: Engine, problem: Problem, planned: PlannedTest) -> Test:
    """Runs the generator, the input validators, and whatever writes the answer."""
    if planned.recipe.test:
        return _complete_listed(engine, problem, planned, planned.recipe.test)
    with blaming(problem, planned):
        test, answer = generate_input(engine, problem, planned)
        check_generated(engine, problem, test)
        return replace(test, answer=answer or write_answer(engine, problem, test))


def generate_input(
    engine: Engine, problem: Problem, planned: PlannedTest
) -> tuple[Test, Hash | None]:
    """A test not yet validated, and its answer if the generator wrote one."""
    program = problem.generators[planned.recipe.generator].program
    with run_helper(engine, problem, program, "generator", args=_call(problem, planned)) as run:
        if not run.wait().succeeded:
            raise AuthoringError(f"The generator failed: {last_words(run)}")
        test = problem.new_test(planned.name, keep_output(engine, run))
        written = run.folder.read(ANSWER_FILE, TEST_FILE_BYTES)
    answer = None if written is None else engine.store.put(written)
    return replace(test, phase=planned.recipe.phase), answer


def check_generated(engine: Engine, problem: Problem, test: Test) -> None:
    if refusal := input_refusal(engine, problem, test):
        raise AuthoringError(f"The generator made an invalid input: {refusal}")


@contextmanager
def blaming(problem: Problem, planned: PlannedTest) -> Iterator[None]:
    """Adds to an error the generator's call, so that its author can repeat it."""
    try:
        yield
    except AuthoringError as error:
        call = " ".join((planned.recipe.generator, *_call(problem, planned)))
        raise AuthoringError(f"{planned.name} ({call}): {error}") from error


def _call(problem: Problem, planned: PlannedTest) -> tuple[str, ...]:
    recipe = planned.recipe
    if recipe.test:
        return recipe.args
    size = problem.generators[recipe.generator].max_size if recipe.size is None else recipe.size
    return str(planned.seed), str(size), *recipe.args


def _complete_listed(engine: Engine, problem: Problem, planned: PlannedTest, test: Test) -> Test:
    """Its input is validated later, with the package's stored ones."""
    recipe, file = planned.recipe, planned.recipe.output_file
    with blaming(problem, planned):
        if generator := problem.generators.get(recipe.generator):
            program = generator.program
            with run_helper(engine, problem, program, "generator", args=recipe.args) as run:
                written = run.folder.read(file, TEST_FILE_BYTES) if file else b""
                if not run.wait().succeeded or written is None:
                    raise AuthoringError(f"The generator failed: {last_words(run)}")
                input = engine.store.put(written) if file else keep_output(engine, run)
            test = replace(test, input=input)
        if test.answer != EMPTY:
            return test
        return replace(test, answer=write_answer(engine, problem, test))


def with_tests(problem: Problem, tests: Iterable[Test]) -> Problem:
    """The problem with its recipes carried out."""
    return replace(problem, tests=(*problem.tests, *tests), recipes=())
