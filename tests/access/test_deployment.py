import os
import subprocess
import sys

from tests.live_site import ROOT


def test_djangos_deployment_check_is_clean_behind_tls(tmp_path):
    site = {"ARENA_URL": "https://judge.example.org", "ARENA_DATA": str(tmp_path)}
    environment = os.environ | site | {"DJANGO_SETTINGS_MODULE": "arena.settings"}
    command = [sys.executable, "manage.py", "check", "--deploy", "--fail-level", "DEBUG"]
    run = subprocess.run(command, cwd=ROOT, env=environment, capture_output=True, text=True)
    assert "no issues (0 silenced)" in run.stdout, run.stderr
