"""Schemathesis generates requests from the OpenAPI document, and checks each answer against it."""

import secrets
import subprocess
import sys

import httpx
import pytest

from tests.cast import PASSWORD
from tests.stepped import DOUBLE, doubling

# Left to itself, it would guess no name that exists, and would revoke its own token.
CONFIGURATION = """
[parameters]
"path.contest" = "{name}"
"path.problem" = "{name}"
"query.contest" = "{name}"
"path.id" = {submission}

[[operations]]
include-operation-id = "revoke_token"
parameters = {{ "path.id" = {spare_token} }}
phases.stateful.enabled = false

# Whether a source is a program, and in which language, is beyond a schema.
[[operations]]
include-operation-id = "create_submission"
checks.positive_data_acceptance.expected-statuses = ["2xx", 401, 403, 404, 422, 429]
"""
ENTER = """
from arena.contests.entering import add_entry
from tests.cast import make_contest
add_entry(make_contest(name), [User.objects.get(username=name)])
"""


def run_schemathesis(site, folder, options, logged_in=True):
    name = site.create_user(f"fuzz-{secrets.token_hex(4)}")
    site.run(ENTER, name=name)
    site.add_problem(doubling(site.store, name), contest=name)
    submission = site.submit(name, name, DOUBLE, contest=name)
    site.wait_for_verdict(submission)
    login = {"username": name, "password": PASSWORD}
    token, spare = (
        httpx.post(f"{site.url}/api/tokens", json=login, timeout=60).json() for _ in "12"
    )
    (folder / "schemathesis.toml").write_text(
        CONFIGURATION.format(name=name, submission=submission, spare_token=spare["id"])
    )
    command = [sys.executable, "-m", "schemathesis.cli", "run", f"{site.url}/api/openapi.json"]
    command += f"--seed 1 --request-timeout 60 --suppress-health-check all {options}".split()
    command += ["--header", f"Authorization: Bearer {token['token']}"] * logged_in
    run = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    assert run.returncode == 0 and "generated" in run.stdout, run.stdout + run.stderr
    print(run.stdout)


def test_a_few_generated_requests(live_site, tmp_path):
    run_schemathesis(live_site, tmp_path, "--phases fuzzing --max-examples 3")


@pytest.mark.slow
@pytest.mark.timeout(1200)
@pytest.mark.parametrize("logged_in", [True, False])
def test_every_phase(live_site, tmp_path, logged_in):
    run_schemathesis(live_site, tmp_path, "--max-examples 30", logged_in)
