"""Nothing but pairs of input and answer files, under whatever names their author liked.

The words in a path that mean "input" or "answer" give a file its role; what is left of the path
says which test it belongs to. So `1.in` meets `1.out`, `01` meets `01.a`, and `input/input1.txt`
meets `output/output1.txt`.
"""

import re
from collections import defaultdict
from pathlib import PurePosixPath
from typing import Any

from msgspec.structs import replace

from judge.languages.detection import detect_language
from judge.packages.kattis.submissions import folder_expectation
from judge.packages.package import Package
from judge.packages.programs import read_program, with_headers
from judge.packages.report import PackageError
from judge.problem import Document, JurySubmission, Limits, Problem, Test, Validator

TITLE = "Plain input and answer files"
PRECEDENCE = 90

TIME_LIMIT = 2
INPUT_WORDS = {"in", "inp", "input", "inputs", "dat", "i"}
# In order of preference, where a test has several.
ANSWER_WORDS = ["ans", "answer", "answers", "a", "expected", "exp", "ok", "sol", "res"]
ANSWER_WORDS += ["out", "outp", "output", "outputs", "o"]
ROLE = re.compile(
    r"(?:in|out)puts?|answers?|(?<![a-z])(?:inp?|dat|outp?|ans|exp(?:ected)?|ok|sol|res)(?![a-z])"
    r"|(?<=\.)[aio]$|(?<![^/])[io](?=\.\d+$)"
)
SAMPLE = re.compile(r"sample|example|dummy")
STATEMENT = re.compile(r"(?:(?:statement|problem|task|readme)\.(?:md|tex)|[^/]+\.pdf)")
EDITORIAL = re.compile(r"sol|editorial|tutorial|analysis")
CHECKER = re.compile(r"check(?:er)?|chk")
SOLUTION = re.compile(r"sol|solution|std")

# By what is left of the path, then by the word for the role. "" is no word.
Roles = dict[tuple[str, ...], dict[str, str]]


def recognises(package: Package) -> bool:
    return any(_input(files) and _answer(files) for files in _roles(package).values())


def read(package: Package) -> Problem:
    package.warn("limits", f"none are given, so the time limit is {TIME_LIMIT} s")
    solutions = [
        JurySubmission(
            f"accepted/{path}", read_program(package, path), (folder_expectation("accepted"),)
        )
        for path in _sources(package, SOLUTION)
    ]
    return Problem(
        name=package.name,
        title=re.sub(r"[-_]+", " ", package.name).capitalize(),
        limits=Limits(time_seconds=TIME_LIMIT, strict_margins=False),
        statements=_statements(package),
        tests=_tests(package),
        output_validators=tuple(_checker(package, path) for path in _sources(package, CHECKER)),
        submissions=tuple(solutions),
        reference=solutions[0].name if solutions else None,
    )


def _roles(package: Package) -> Roles:
    roles: Roles = defaultdict(dict)
    for path in package.paths:
        lowered = path.lower().removesuffix(".txt")
        if detect_language([path]) or STATEMENT.fullmatch(lowered):
            continue
        word = ["", *ROLE.findall(lowered)][-1]
        key = _tokens(ROLE.sub(" ", lowered))
        other = roles[key].setdefault(word, path)
        if other != path and word:
            raise PackageError(path, f"cannot tell whether it is the same test as {other}")
    return roles


def _tokens(text: str) -> tuple[str, ...]:
    return tuple(re.findall(r"[0-9]+|[^\W_0-9]+", text))


def _input(files: dict[str, str]) -> str | None:
    return next((files[word] for word in (*sorted(INPUT_WORDS), "") if word in files), None)


def _answer(files: dict[str, str]) -> str | None:
    return next((files[word] for word in ANSWER_WORDS if word in files), None)


def _tests(package: Package) -> tuple[Test, ...]:
    pairs = {}
    for key, files in _roles(package).items():
        input, answer = _input(files), _answer(files)
        if input and answer:
            pairs[key] = input, answer
        elif answer:
            raise PackageError(answer, "the input for this answer is missing")
        elif input and (files.keys() != {""} or PurePosixPath(input).name.isdecimal()):
            raise PackageError(input, "the answer to this test is missing")
    tests: dict[str, Test] = {}
    for key in sorted(pairs, key=lambda key: [(part.zfill(20), part) for part in key]):
        input, answer = pairs[key]
        group = "sample" if SAMPLE.search(input.lower()) else "secret"
        name = f"{group}/{'-'.join(key) or 'test'}"
        tests[name] = Test(name, name, package.put_text(input), package.put_text(answer), group)
    return tuple(sorted(tests.values(), key=lambda test: not test.is_sample))


def _sources(package: Package, stem: re.Pattern[str]) -> list[str]:
    top = (path for path in package.paths if "/" not in path and detect_language([path]))
    return [path for path in top if stem.fullmatch(PurePosixPath(path).stem.lower())]


def _checker(package: Package, path: str) -> Validator:
    """Leaving a checker out would reject right answers, and its protocol cannot be guessed."""
    if b"testlib.h" not in package.read(path) or "testlib.h" not in package:
        raise PackageError(
            path, "a checker here must use testlib, with testlib.h beside it; or leave it out"
        )
    program = with_headers(package, read_program(package, path), ["testlib.h"])
    return Validator(program, PurePosixPath(path).stem, "testlib")


def _statements(package: Package) -> tuple[Document, ...]:
    found = [path for path in package.paths if STATEMENT.fullmatch(path.lower())]
    found = [path for path in found if not EDITORIAL.match(path.lower())]
    if not found:
        package.warn("statement", "the package has no statement")
        return ()
    path = min(found, key=lambda path: (path.lower() == "readme.md", path.lower().endswith(".pdf")))
    format: Any = path.lower().rpartition(".")[2]
    pictures = (name for name in package.paths if name.endswith((".png", ".jpg", ".jpeg", ".svg")))
    document = Document(package.put(path) if format == "pdf" else package.put_text(path), format)
    return (replace(document, files={name: package.put(name) for name in pictures}),)
