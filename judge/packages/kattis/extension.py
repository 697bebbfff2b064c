"""arena.yaml, which holds what the format lacks."""

from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from judge.packages.kattis.metadata import Metadata, words
from judge.packages.package import Package, convert
from judge.packages.programs import read_program
from judge.packages.report import PackageError
from judge.problem import Baseline, Generator, Phase, Problem, Program, Recipe

FILE = "arena.yaml"
MAX_GENERATED_TESTS = 10_000


class Strict(Struct, forbid_unknown_fields=True):
    """The file is our own, so an unknown key is a mistake."""


class GeneratorKeys(Strict):
    program: str
    min_size: int = 1
    max_size: int | None = None


class RecipeKeys(Strict):
    generator: str
    name: Annotated[str, Meta(pattern=r"^(\w[\w.-]*)?$")] = ""
    size: int | None = None
    args: list[str | int | float] = []
    count: Annotated[int, Meta(ge=1)] = 1
    phase: Phase | None = None


class Extension(Strict):
    reference: str | None = None
    baselines: tuple[Baseline, ...] = ()
    all_tests_must_pass: bool = False
    answers: str = "reference"
    generators: dict[str, GeneratorKeys] = {}
    tests: list[RecipeKeys] = []
    public_inputs: RecipeKeys | None = None
    small_inputs: list[RecipeKeys] = []
    play: RecipeKeys | None = None


def apply_extension(package: Package, metadata: Metadata, problem: Problem) -> Problem:
    keys = convert(FILE, package.yaml(FILE), Extension)
    _check_names(keys, problem)

    def program(path: str) -> Program:
        return read_program(package, path.rstrip("/"), edit=metadata.substitute)

    def recipe(given: RecipeKeys) -> Recipe:
        if given.generator not in keys.generators:
            raise PackageError(FILE, f"the generator {given.generator} is not under `generators`")
        name = given.name or given.generator
        return Recipe(
            given.generator, name, given.size, words(given.args), given.count, given.phase
        )

    problem = replace(
        problem,
        reference=keys.reference or _first_accepted(problem),
        baselines=keys.baselines,
        all_tests_must_pass=keys.all_tests_must_pass,
        generators={
            name: Generator(program(each.program), each.min_size, each.max_size or each.min_size)
            for name, each in keys.generators.items()
        },
        recipes=tuple(map(recipe, keys.tests)),
        public_inputs=keys.public_inputs and recipe(keys.public_inputs),
        small_inputs=tuple(map(recipe, keys.small_inputs)),
        play=keys.play and recipe(keys.play),
    )
    if keys.answers == "reference":
        return problem
    return replace(problem, answers="none" if keys.answers == "none" else program(keys.answers))


def _first_accepted(problem: Problem) -> str | None:
    """A package that names no reference still has a solver to write new answers."""
    accepted = [
        each
        for each in problem.submissions
        if each.name.startswith("accepted/") and len(each.program.files) == 1
    ]
    # C++ and Python are the likeliest to be installed.
    accepted.sort(key=lambda each: each.program.language not in {"cpp", "python3"})
    return accepted[0].name if accepted else None


def _check_names(keys: Extension, problem: Problem) -> None:
    submissions = {submission.name for submission in problem.submissions}
    for name in (keys.reference, *(baseline.submission for baseline in keys.baselines)):
        if name and name not in submissions:
            raise PackageError(FILE, f"submissions/{name} is missing")
    seen = set()
    for name in (test.name or test.generator for test in keys.tests):
        if name in seen:
            raise PackageError(FILE, f"two entries under `tests` are named {name}")
        seen.add(name)
    if sum(test.count for test in keys.tests) > MAX_GENERATED_TESTS:
        raise PackageError(FILE, f"at most {MAX_GENERATED_TESTS:,} tests can be generated")
