from itertools import count

import pytest

from judge.authoring.generate import generate_test, plan_tests, with_tests
from judge.authoring.verify import verify
from judge.grading.engine import Engine
from judge.packages import read_package
from judge.store import Store
from tests.packages.kit import MINIMAL, write_zip


@pytest.fixture(scope="package")
def store(tmp_path_factory):
    return Store(tmp_path_factory.mktemp("store"))


@pytest.fixture(scope="package")
def engine(store):
    with Engine(store) as engine:
        yield engine


@pytest.fixture
def package_folder(tmp_path):
    """Writes a minimal package with some files changed; None removes one."""

    def write(changes=None):
        root = tmp_path / "sum"
        for name, content in (MINIMAL | (changes or {})).items():
            if content is not None:
                (root / name).parent.mkdir(parents=True, exist_ok=True)
                (root / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return root

    return write


@pytest.fixture
def read(package_folder, store):
    return lambda changes=None: read_package(package_folder(changes), store)


@pytest.fixture
def read_zip(tmp_path, store):
    names = (tmp_path / f"{number}.zip" for number in count())
    return lambda files: read_package(write_zip(next(names), files), store, "sum")


@pytest.fixture
def complete(engine):
    def generated(problem):
        planned = plan_tests(problem, b"secret")
        return with_tests(problem, [generate_test(engine, problem, each) for each in planned])

    return generated


@pytest.fixture
def results(engine):
    """Each jury submission's verdict, score, and whether they were the expected ones."""

    def run(problem):
        report = verify([engine], problem)
        assert report.errors == ()
        return {r.name: (r.outcome.verdict, r.outcome.score, not r.unmet) for r in report.rows}

    return run
