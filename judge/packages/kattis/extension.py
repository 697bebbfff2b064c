"""arena.yaml, which holds what the format lacks."""

from decimal import Decimal
from pathlib import PurePosixPath
from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from judge.packages.kattis.metadata import Metadata, words
from judge.packages.package import Package, convert
from judge.packages.programs import read_program
from judge.packages.report import PackageError
from judge.problem import (
    Baseline,
    Generator,
    LegacyScoring,
    Phase,
    Problem,
    Program,
    Recipe,
    Validator,
)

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
    args: list[str | bool] = []
    count: Annotated[int, Meta(ge=1)] = 1
    phase: Phase | None = None


class ValidatorKeys(Strict):
    program: str
    name: str = ""
    protocol: Literal["kattis", "testlib"] = "kattis"
    points_scale: Annotated[float, Meta(gt=0, le=1e18)] = 100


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
    # Names of stored tests that count in one phase only.
    provisional: frozenset[str] = frozenset()
    final: frozenset[str] = frozenset()
    # These take the place of what the package itself says.
    input_validators: list[ValidatorKeys] | None = None
    output_validators: list[ValidatorKeys] | None = None
    interactor: ValidatorKeys | None = None
    grader: str | None = None
    minimise: bool = False
    strict_margins: bool = True
    legacy_scoring: dict[str, LegacyScoring] = {}


def read_extension(package: Package) -> Extension:
    return convert(FILE, package.yaml(FILE), Extension)


def apply_extension(
    package: Package, metadata: Metadata, keys: Extension, problem: Problem
) -> Problem:
    _check_names(keys, problem)

    def program(path: str) -> Program:
        return read_program(package, path.rstrip("/"), edit=metadata.substitute)

    def validators(
        given: list[ValidatorKeys] | None, found: tuple[Validator, ...]
    ) -> tuple[Validator, ...]:
        return found if given is None else tuple(map(validator, given))

    def validator(given: ValidatorKeys) -> Validator:
        name = given.name or PurePosixPath(given.program).stem
        scale = Decimal(f"{given.points_scale:.15g}")
        return Validator(program(given.program), name, given.protocol, scale)

    def recipe(given: RecipeKeys) -> Recipe:
        if given.generator not in keys.generators:
            raise PackageError(FILE, f"the generator {given.generator} is not under `generators`")
        name = given.name or given.generator
        return Recipe(
            given.generator, name, given.size, words(given.args), given.count, given.phase
        )

    limits = (
        problem.limits if keys.strict_margins else replace(problem.limits, strict_margins=False)
    )
    problem = replace(
        problem,
        reference=keys.reference or _first_accepted(problem),
        baselines=keys.baselines,
        limits=limits,
        input_validators=validators(keys.input_validators, problem.input_validators),
        output_validators=validators(keys.output_validators, problem.output_validators),
        interactor=validator(keys.interactor) if keys.interactor else problem.interactor,
        grader=program(keys.grader) if keys.grader else problem.grader,
        minimise=keys.minimise or problem.minimise,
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
