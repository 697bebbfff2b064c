import pytest

from judge.grading.engine import Engine
from judge.store import Store
from tests.grading.kit import REFEREE, Kit


@pytest.fixture(scope="module")
def kit(tmp_path_factory):
    with Engine(Store(tmp_path_factory.mktemp("files"))) as engine:
        yield Kit(engine)


@pytest.fixture(params=["secret/1", "sample/1"], ids=["direct", "relayed"])
def game(kit, request):
    def make(source=REFEREE, given="", **fields):
        test = kit.test(given, name=request.param)
        return kit.problem(test, interactive=True, interactor=kit.validator(source), **fields)

    return make
