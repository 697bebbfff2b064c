import pytest

from tests.sandbox.shop import Shop


@pytest.fixture(scope="session")
def shop(tmp_path_factory):
    with Shop(tmp_path_factory.mktemp("files")) as shop:
        yield shop
