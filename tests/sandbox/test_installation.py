"""What a cell sees wherever Arena is installed, and what is said if it cannot start."""

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

from judge.languages.probing import check_sandbox
from judge.sandbox import view
from judge.sandbox.cell import Cell
from judge.sandbox.records import Executable, SandboxError
from judge.sandbox.remedies import remedy_for
from tests.sandbox.shop import AMPLE


def test_of_site_packages_only_the_declared_libraries_show(shop):
    source = """
        import glob, importlib.util, os, sys
        print([n for n in "numpy json judge problems django".split() if importlib.util.find_spec(n)])
        print([path for lib in (sys.base_prefix, "/usr") for path in glob.glob(f"{lib}/lib/python3*/*-packages/*")])
    """  # noqa: E501
    assert shop.run(source).stdout.read() == b"['numpy', 'json']\n[]\n"


def test_private_folders_do_not_show_through_a_tools_mount(tmp_path, monkeypatch):
    for name in ("tool", "site-packages/problems/reference.py", "data/secrets"):
        (tmp_path / "home" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "home" / name).touch()
    (tmp_path / "link").symlink_to("home")
    private = {tmp_path / "home/site-packages", tmp_path / "home/data"}
    monkeypatch.setattr(view, "_private_folders", lambda: private)
    listing = Executable(("/usr/bin/find", "/x", "-type", "f"), {"/x": str(tmp_path / "link")})
    with Cell(listing) as cell:
        assert cell.run(AMPLE).stdout.read() == b"/x/tool\n"


def test_a_tool_may_lie_in_a_closed_folder_under_tmp():
    with tempfile.TemporaryDirectory(dir="/tmp") as closed:
        tool = shutil.copy("/bin/echo", closed)
        with Cell(Executable((tool, "hello"), {tool: tool})) as cell:
            for _ in range(2):
                assert cell.run(AMPLE, working_files={"a": b""}).stdout.read() == b"hello\n"


def test_without_bubblewrap_the_remedy_is_one_command(monkeypatch):
    monkeypatch.setenv("PATH", "/nowhere")
    with pytest.raises(SandboxError, match="sudo apt install bubblewrap"):
        check_sandbox()


def test_where_namespaces_are_refused_nothing_runs():
    jail = ["bwrap", "--dev-bind", "/", "/", "--unshare-user", "--disable-userns", "--uid", "999"]
    script = "from judge.languages.probing import check_sandbox; check_sandbox()"
    result = subprocess.run([*jail, sys.executable, "-c", script], capture_output=True, text=True)
    assert "The sandbox could not start: bwrap" in result.stderr
    assert "To fix it" in result.stderr


def test_ubuntus_restriction_is_recognised(tmp_path):
    Path(tmp_path, "kernel").mkdir()
    Path(tmp_path, "kernel/apparmor_restrict_unprivileged_userns").write_text("1\n")
    remedy = remedy_for("bwrap: setting up uid map: Permission denied", tmp_path)
    assert "apparmor_restrict_unprivileged_userns=0" in remedy
    assert remedy_for("bwrap: Can't find source path", tmp_path) == ""
