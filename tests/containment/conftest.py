"""Programs that misbehave, each bounded by itself, graded by the real engine.

test_other_hosts.py runs this folder again as an ordinary user and in each accounting mode.
"""

import os

import pytest

from judge.grading.engine import Engine
from judge.results import Verdict
from judge.store import Store
from tests.grading.kit import Kit

# Far more than any program here needs, even on an emulated processor.
AMPLE_SECONDS = 60


class Yard(Kit):
    def verdict(self, source, language="python3", seconds=AMPLE_SECONDS):
        return self.result(self.problem(seconds=seconds), source, language).verdict

    def printed(self, source, given="", language="python3"):
        problem = self.problem(self.test(given), seconds=AMPLE_SECONDS)
        result = self.result(problem, source, language, detailed=True)
        assert result.verdict in (Verdict.AC, Verdict.WA), result
        return self.store.read(result.output).decode().strip()


@pytest.fixture(scope="session")
def shared_yard(tmp_path_factory):
    with Engine(Store(tmp_path_factory.mktemp("files"))) as engine:
        yield Yard(engine)


@pytest.fixture
def yard(shared_yard):
    """After each test, an honest submission must be graded as if nothing had happened."""
    yield shared_yard
    problem = shared_yard.problem(shared_yard.test("20 22", "42"), seconds=AMPLE_SECONDS)
    result = shared_yard.result(problem, "print(sum(map(int, input().split())))")
    assert result.verdict == Verdict.AC
    assert result.accounting == os.environ.get("EXPECTED_ACCOUNTING", result.accounting)
