"""Packages of Polygon, full or standard, with testlib checkers and interactors."""

from judge.packages.kattis.metadata import LimitKeys
from judge.packages.markup import parse_xml
from judge.packages.package import Package, convert
from judge.packages.polygon.documents import read_documents
from judge.packages.polygon.programs import read_programs
from judge.packages.polygon.testset import FILE, read_tests
from judge.packages.report import PackageError
from judge.problem import MIB, Limits, Problem

TITLE = "Polygon package"
PRECEDENCE = 30

# Polygon has no limit on output, and some answers are long.
OUTPUT_BYTES = 64 * MIB
STANDARD_STREAMS = {"", "stdin", "stdout", "standard input", "standard output"}


def recognises(package: Package) -> bool:
    return FILE in package


def read(package: Package) -> Problem:
    root = parse_xml(FILE, package.text(FILE))
    testsets = root.findall("judging/testset")
    if not testsets:
        raise PackageError(FILE, "there is no <testset> in <judging>")
    testset = next((each for each in testsets if each.get("name") == "tests"), testsets[0])
    for other in testsets:
        if other is not testset:
            package.warn(FILE, f"the testset {other.get('name')} is not used")
    for judging in root.findall("judging"):
        if judging.get("run-count", "1") != "1":
            raise PackageError(FILE, "run-twice problems cannot be read; use a multi-pass package")
        if (
            files := {judging.get(key, "") for key in ("input-file", "output-file")}
            - STANDARD_STREAMS
        ):
            names = " and ".join(sorted(files))
            package.warn(FILE, f"programs use standard input and output here, not {names}")
    milliseconds, memory = (
        convert(f"{FILE}, <{key}>", testset.findtext(key, "").strip(), float)
        for key in ("time-limit", "memory-limit")
    )
    keys = convert(FILE, {"time_limit": milliseconds / 1000, "memory": memory / MIB}, LimitKeys)
    limits = Limits(keys.time_limit, int(memory), OUTPUT_BYTES, strict_margins=False)
    problem = read_documents(package, root, Problem(package.name, package.name, limits=limits))
    return read_tests(package, root, testset, read_programs(package, root, problem))
