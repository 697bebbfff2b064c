"""Making tests from a package's recipes."""

from collections.abc import Iterable

from msgspec.structs import replace

from judge.authoring.errors import AuthoringError
from judge.authoring.helpers import TEST_FILE_BYTES, keep_output, last_words, run_helper
from judge.authoring.inputs import input_refusal, write_answer
from judge.authoring.seeds import PUBLIC_SEEDS, derive_seed
from judge.grading.engine import Engine
from judge.problem import Problem, Recipe, Record, Test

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
    recipe = planned.recipe
    generator = problem.generators[recipe.generator]
    size = generator.max_size if recipe.size is None else recipe.size
    arguments = (str(planned.seed), str(size), *recipe.args)
    try:
        with run_helper(engine, problem, generator.program, "generator", args=arguments) as run:
            if not run.wait().succeeded:
                raise AuthoringError(f"The generator failed: {last_words(run)}")
            test = problem.new_test(planned.name, keep_output(engine, run))
            written = run.folder.read(ANSWER_FILE, TEST_FILE_BYTES)
        if refusal := input_refusal(engine, problem, test):
            raise AuthoringError(f"The generator made an invalid input: {refusal}")
        answer = (
            write_answer(engine, problem, test) if written is None else engine.store.put(written)
        )
    except AuthoringError as error:
        call = " ".join((recipe.generator, *arguments))
        raise AuthoringError(f"{planned.name} ({call}): {error}") from error
    return replace(test, answer=answer, phase=recipe.phase)


def with_tests(problem: Problem, tests: Iterable[Test]) -> Problem:
    """The problem with its recipes carried out."""
    return replace(problem, tests=(*problem.tests, *tests), recipes=())
