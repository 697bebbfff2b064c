import pytest

from tests.dispatch import jobs


@pytest.fixture
def heard():
    jobs.heard.clear()
    return jobs.heard
