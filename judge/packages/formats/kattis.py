"""The ICPC problem package format, in its legacy and 2025-09 versions."""

from judge.packages.kattis.documents import read_documents
from judge.packages.kattis.extension import apply_extension, read_extension
from judge.packages.kattis.metadata import read_metadata
from judge.packages.kattis.submissions import read_submissions
from judge.packages.kattis.testdata import read_test_data
from judge.packages.kattis.validators import read_validators
from judge.packages.package import Package
from judge.packages.report import PackageError
from judge.problem import Problem

TITLE = "Kattis/ICPC package"
PRECEDENCE = 20


def recognises(package: Package) -> bool:
    markers = ("problem.yaml", "domjudge-problem.ini")
    folders = ("problem_statement", "output_validators", "submissions/accepted")
    return any(name in package for name in markers) or any(map(package.under, folders))


def read(package: Package) -> Problem:
    metadata, problem = read_metadata(package)
    for step in (read_documents, read_validators, read_submissions):
        problem = step(package, metadata, problem)
    extension = read_extension(package)
    problem = apply_extension(package, metadata, extension, problem)
    problem = read_test_data(package, metadata, extension, problem)
    if not problem.tests and not problem.recipes:
        raise PackageError("data/secret", "the package has no tests")
    return problem
