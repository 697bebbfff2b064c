import pytest

from judge.grading.engine import Engine
from judge.store import Store
from tests.grading.kit import Kit


@pytest.fixture(scope="module")
def kit(tmp_path_factory):
    with Engine(Store(tmp_path_factory.mktemp("files"))) as engine:
        yield Kit(engine)
