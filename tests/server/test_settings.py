"""What an operator is told about a variable that is wrong."""

import os
import subprocess
import sys

import pytest


@pytest.fixture
def arena(tmp_path):
    def run(*arguments, **variables):
        inherited = {k: v for k, v in os.environ.items() if not k.startswith(("ARENA_", "DJANGO_"))}
        environment = inherited | {"ARENA_DATA": str(tmp_path), "ARENA_PORT": "0"} | variables
        command = [sys.executable, "-m", "arena", *arguments]
        return subprocess.run(command, env=environment, capture_output=True, text=True, timeout=120)

    return run


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("ARENA_PORT", "http"),
        ("ARENA_PORT", "80000"),
        ("ARENA_URL", "contest.example.org"),
        ("ARENA_URL", "https://example.org/contest"),
        ("ARENA_LOG_LEVEL", "loud"),
        ("ARENA_DATABASE_URL", "mysql://arena:hunter2@localhost/arena"),
        ("ARENA_REDIS_URL", "localhost"),
        ("ARENA_EMAIL_URL", "mail.example.org"),
    ],
)
def test_a_wrong_variable_is_named(arena, name, value):
    done = arena("serve", **{name: value})
    assert done.returncode == 1
    assert done.stderr.startswith(f"Error: {name} must be")
    assert "hunter2" not in done.stderr


def test_an_unreachable_database_is_reported_with_the_cause(arena, tmp_path):
    done = arena("serve", "--slots=0", ARENA_DATABASE_URL=f"postgresql:///arena?host={tmp_path}")
    assert done.returncode == 1
    assert "Cannot use the database" in done.stderr
    assert "No such file or directory" in done.stderr


def test_a_missing_or_old_redis_is_refused_with_the_remedy(arena, tmp_path):
    assert "sudo apt install redis-server" in arena("serve", PATH=str(tmp_path)).stderr
    old = tmp_path / "redis-server"
    old.write_text("#!/bin/sh\necho Redis server v=6.0.16 sha=00000000:0")
    old.chmod(0o755)
    assert "is version 6. Install Redis 7" in arena("serve", PATH=str(tmp_path)).stderr
