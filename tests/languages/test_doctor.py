import os
import shutil
import subprocess
import sys

import pytest

from judge.languages import registry


@pytest.fixture
def doctor(tmp_path):
    """Runs the command on a machine that has only the given programs."""
    others = registry.languages().keys() - {"python3", "go"}
    (tmp_path / "languages.yaml").write_text("".join(f"{name}: null\n" for name in others))

    def run(*programs):
        for name in programs:
            (tmp_path / name).symlink_to(shutil.which(name))
        variables = {"PATH": str(tmp_path), "ARENA_LANGUAGES": str(tmp_path / "languages.yaml")}
        result = subprocess.run(
            [sys.executable, "-m", "arena", "doctor"],
            env=os.environ | variables | {"ARENA_REDIS_URL": "", "ARENA_ACCOUNTING": "watch"},
            capture_output=True,
            text=True,
        )
        return result.returncode, " ".join(result.stdout.split())

    return run


def test_a_missing_language_is_named_with_its_remedy_but_is_no_failure(doctor):
    code, said = doctor("bwrap", "redis-server")
    assert code == 0
    assert "ok Sandbox bubblewrap and seccomp, watch" in said
    assert "ok Python 3 Python 3." in said
    assert "missing Go Go needs go, which is not here. To fix it: sudo apt install golang" in said


def test_a_missing_redis_or_bubblewrap_gives_the_command_that_fixes_it(doctor):
    code, said = doctor()
    assert code == 1
    assert "sudo apt install bubblewrap" in said
    assert "sudo apt install redis-server" in said
