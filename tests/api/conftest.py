import pytest
from django.test import Client

from arena.accounts import tokens


class Caller:
    """Django's test client, speaking JSON to /api as a user, or as a visitor."""

    def __init__(self, user=None, secret=None):
        self.secret = secret or (user and tokens.issue(user, "tests")[1])
        headers = {"Authorization": f"Bearer {self.secret}"} if self.secret else {}
        self.client = Client(headers=headers)

    def get(self, path, **query):
        return self.client.get(f"/api{path}", query)

    def post(self, path, **body):
        return self.client.post(f"/api{path}", body, "application/json")

    def delete(self, path):
        return self.client.delete(f"/api{path}")

    def read(self, path, **query):
        response = self.get(path, **query)
        assert response.status_code == 200, response.content
        return response.json()


@pytest.fixture
def call(db):
    return Caller
