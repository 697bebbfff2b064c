import pytest


@pytest.fixture
def admin(client, organiser):
    client.force_login(organiser)
    return client
