"""The tests. A standard package lacks answers and generated inputs, so its tests become recipes."""

import re
from decimal import Decimal
from pathlib import PurePosixPath
from xml.etree.ElementTree import Element

from msgspec.structs import replace

from judge.packages.package import Package
from judge.packages.polygon.programs import read_helper
from judge.packages.polygon.subtasks import FILE, Listed, arrange, points_of
from judge.packages.report import PackageError
from judge.problem import Generator, Problem, Recipe, Test, ValidatorCheck
from judge.store import EMPTY, Hash

__all__ = ["FILE", "read_tests"]

MAX_TESTS = 10_000
PATH_PATTERN = re.compile(r"[^%]*%(?:0\d)?d[^%]*")
GIVES_POINTS = re.compile(rb"quitp|_points\b")
GIVES_PERCENT = re.compile(rb"\b_pc\s*\(")
AS_PERCENT = "treat-points-from-checker-as-percent"


def read_tests(package: Package, root: Element, testset: Element, problem: Problem) -> Problem:
    elements = testset.findall("tests/test")
    if not 0 < len(elements) <= MAX_TESTS:
        raise PackageError(FILE, f"the testset must list between 1 and {MAX_TESTS:,} tests")
    width = max(2, len(str(len(elements))))
    listed, recipes, samples = [], {}, 0
    for number, element in enumerate(elements, 1):
        input, answer = (_path(testset, kind, number) for kind in ("input", "answer"))
        group = element.get("group", "")
        test = Test(
            id=f"{number:0{width}}",
            name="",
            input=package.put_text(input)
            if input in package or "cmd" not in element.attrib
            else EMPTY,
            answer=package.put_text(answer) if answer in package else EMPTY,
            input_validator_args=("--testset", "tests", "--group", group) if group else (),
        )
        if input not in package:
            generator, *arguments = element.get("cmd", "").split() or [""]
            output_file = element.get("from-file", "")
            recipes[test.id] = Recipe(generator, args=tuple(arguments), output_file=output_file)
        elif answer not in package:
            recipes[test.id] = Recipe("")
        sample = None
        if element.get("sample") == "true":
            samples += 1
            sample = _as_shown(package, root, test, samples)
        listed.append(Listed(test, sample, group, points_of(element)))
    problem = arrange(package, testset, listed, _with_scale(package, root, listed, problem))
    problem = replace(problem, validator_checks=tuple(_checks(package, root)))
    return _with_recipes(package, root, problem, recipes) if recipes else problem


def _path(testset: Element, kind: str, number: int) -> str:
    pattern = testset.findtext(f"{kind}-path-pattern", "").strip()
    if not PATH_PATTERN.fullmatch(pattern):
        raise PackageError(FILE, f"<{kind}-path-pattern> must be like tests/%02d, not {pattern!r}")
    return pattern % number


def _as_shown(package: Package, root: Element, test: Test, number: int) -> Test:
    """An author may type what the statement shows in place of a sample's own files."""
    paths = (each.get("path", "") for each in root.findall("statements/statement"))
    stems = [f"{PurePosixPath(path).parent}/example.{number:02}" for path in paths]

    def shown(suffix: str, own: Hash) -> Hash | None:
        found = next((package.put_text(s + suffix) for s in stems if s + suffix in package), None)
        return None if found == own else found

    return replace(test, shown_input=shown("", test.input), shown_output=shown(".a", test.answer))


def _with_scale(package: Package, root: Element, listed: list[Listed], problem: Problem) -> Problem:
    """A checker's points are the test's own, unless the package says that they are a percentage."""
    checkers = []
    for checker in problem.output_validators:
        files = checker.program.files
        source = b"".join(package.store.read(files[name]) for name in files if name != "testlib.h")
        gives_points = GIVES_POINTS.search(source)
        worths = {each.points for each in listed if each.points}
        as_percent = root.find(f"judging[@{AS_PERCENT}='true']") is not None
        if gives_points and len(worths) == 1 and not as_percent:
            checker = replace(checker, points_scale=Decimal(worths.pop()))
        if gives_points or GIVES_PERCENT.search(source):
            problem = replace(problem, scored=True)
            scale = f"{checker.points_scale.normalize():f}"
            package.warn(checker.name, f"its partial credit is taken to be out of {scale}")
        checkers.append(checker)
    return replace(problem, output_validators=tuple(checkers))


def _checks(package: Package, root: Element) -> list[ValidatorCheck]:
    checks = []
    for testset in root.findall("assets/validators/validator/testset")[:1]:
        for number, element in enumerate(testset.findall("tests/test")[:MAX_TESTS], 1):
            path, name = _path(testset, "input", number), f"invalid_input/{number:02}"
            if element.get("verdict") == "invalid" and not element.get("group") and path in package:
                checks.append(ValidatorCheck(Test(name, name, package.put_text(path))))
    return checks


def _with_recipes(
    package: Package, root: Element, problem: Problem, by_number: dict[str, Recipe]
) -> Problem:
    """Stored tests go the same way as the others, which keeps them in order."""
    sources = {
        PurePosixPath(source.get("path", "")).stem: source
        for source in root.findall("files/executables/executable/source")
    }
    generators = {}
    for name in sorted({recipe.generator for recipe in by_number.values()} - {""}):
        if name not in sources:
            raise PackageError(FILE, f"the generator {name} is missing; download a full package")
        generators[name] = Generator(read_helper(package, root, sources[name]))
    if problem.reference is None:
        raise PackageError(FILE, "no solution can write the answers; download a full package")
    recipes = (
        replace(by_number.get(test.name.rpartition("/")[2], Recipe("")), name=test.name, test=test)
        for test in problem.tests
    )
    return replace(problem, tests=(), recipes=tuple(recipes), generators=generators)
