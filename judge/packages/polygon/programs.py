"""The checker, the interactor, validators, generators and solutions."""

from pathlib import PurePosixPath
from xml.etree.ElementTree import Element

from msgspec.structs import replace

from judge.languages.detection import detect_language
from judge.packages.package import Package
from judge.packages.programs import UnknownLanguageError, read_program, with_headers
from judge.problem import Expectation, JurySubmission, Problem, Program, Validator
from judge.store import Hash

# Polygon stops at the first failure, so it says nothing of later tests.
TAGS = {
    "main": ("accepted", Expectation(permitted=("AC",))),
    "accepted": ("accepted", Expectation(permitted=("AC",))),
    "wrong-answer": ("wrong_answer", Expectation(required=("WA",))),
    "presentation-error": ("wrong_answer", Expectation(required=("WA",))),
    "time-limit-exceeded": ("time_limit_exceeded", Expectation(required=("TLE",))),
    "memory-limit-exceeded": ("run_time_error", Expectation(required=("RTE",))),
    "rejected": ("rejected", Expectation(required=("WA", "TLE", "RTE"))),
    "time-limit-exceeded-or-accepted": ("slow_accepted", Expectation(permitted=("AC", "TLE"))),
    "time-limit-exceeded-or-memory-limit-exceeded": (
        "rejected",
        Expectation(required=("TLE", "RTE")),
    ),
}


def read_programs(package: Package, root: Element, problem: Problem) -> Problem:
    def validators(where: str) -> tuple[Validator, ...]:
        return tuple(_validator(package, root, each) for each in root.findall(where))

    input_validators = []
    for source in root.findall("assets/validators/validator/source") or root.findall(
        "assets/validator/source"
    ):
        try:
            input_validators.append(_validator(package, root, source))
        except UnknownLanguageError as error:
            package.warn(error.file, f"this input validator is not run: {error.cause}")
    interactor = next(iter(validators("assets/interactor/source")), None)
    submissions = _solutions(package, root)
    return replace(
        problem,
        input_validators=tuple(input_validators),
        output_validators=validators("assets/checker/source"),
        interactor=interactor,
        interactive=interactor is not None,
        submissions=submissions,
        reference=next((s.name for s in submissions if s.name.startswith("accepted/")), None),
        included_files=_graders(package, root),
    )


def read_helper(package: Package, root: Element, source: Element) -> Program:
    resources = [each.get("path", "") for each in root.findall("files/resources/file")]
    return with_headers(package, _program(package, source), [*resources, "files/testlib.h"])


def _program(package: Package, source: Element) -> Program:
    path, kind = source.get("path", ""), source.get("type", "")
    if kind in {"python.2", "python.pypy2"}:
        raise UnknownLanguageError(path, "it is in Python 2")
    return read_program(package, path, language="pypy3" if "pypy" in kind else None)


def _validator(package: Package, root: Element, source: Element) -> Validator:
    name = PurePosixPath(source.get("path", "")).stem
    return Validator(read_helper(package, root, source), name, "testlib")


def _solutions(package: Package, root: Element) -> tuple[JurySubmission, ...]:
    """The main solution comes first."""
    solutions = {}
    elements = root.findall("assets/solutions/solution")
    for element in sorted(elements, key=lambda each: each.get("tag") != "main"):
        for source in element.findall("source"):
            path, tag = source.get("path", ""), element.get("tag", "")
            try:
                if tag not in TAGS:
                    raise UnknownLanguageError(path, f"it is tagged {tag}")
                folder, expectation = TAGS[tag]
                name = f"{folder}/{PurePosixPath(path).name}"
                solutions[name] = JurySubmission(name, _program(package, source), (expectation,))
            except UnknownLanguageError as error:
                package.warn(path, f"this solution is left out: {error.cause}")
    return tuple(solutions.values())


def _graders(package: Package, root: Element) -> dict[str, dict[str, Hash]]:
    """Resources that are compiled together with each solution."""
    included: dict[str, dict[str, Hash]] = {}
    for element in root.findall("files/resources/file"):
        if element.find("assets/asset[@name='solution']") is not None:
            path = PurePosixPath(element.get("path", ""))
            language = detect_language([path.name]) or "cpp"
            included.setdefault(language, {})[path.name] = package.put(str(path))
    return included
