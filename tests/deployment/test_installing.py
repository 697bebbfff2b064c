"""Arena as a package, away from its checkout. `uv` finds each Python, or its case is skipped."""

import json
import os
import re
import shutil
import subprocess
import tomllib
import zipfile
from contextlib import contextmanager

import httpx
import pytest

from tests.live_site import ROOT, free_port, wait_until

UV = shutil.which("uv") or shutil.which("uv", path=ROOT / ".venv/installer/bin")
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())
SHIPPED = PROJECT["tool"]["hatch"]["build"]["targets"]["wheel"]["only-include"]
PROBLEMS = ["alignment", "bandit", "clustering", "feed", "lovely", "typos"]

pytestmark = [
    pytest.mark.slow,
    pytest.mark.timeout(1800),
    pytest.mark.skipif(not UV, reason="uv is not installed"),
]


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def clone(tmp_path_factory):
    """What is committed, which is what users get."""
    folder = tmp_path_factory.mktemp("clone")
    run("git", "clone", "--quiet", ROOT, folder)
    return folder


@pytest.fixture(scope="module")
def wheel(clone, tmp_path_factory):
    folder = tmp_path_factory.mktemp("dist")
    # By way of a source archive, as a release is.
    run(UV, "build", "--out-dir", folder, clone)
    return next(folder.glob("*.whl"))


def test_the_wheel_holds_every_file_with_links_followed(clone, wheel):
    files = run("find", "-L", *SHIPPED, "-type", "f", cwd=clone).splitlines()
    with zipfile.ZipFile(wheel) as archive:
        names = set(archive.namelist())
        assert set(files) == {name for name in names if ".dist-info/" not in name}
        for name in files:
            assert archive.read(name) == (clone / name).read_bytes()
            runs = archive.getinfo(name).external_attr >> 16 & 0o100
            assert bool(runs) == os.access(clone / name, os.X_OK), name
    assert any(name.endswith(".dist-info/licenses/LICENSE") for name in names)


@contextmanager
def serving(arena, folder, environment):
    environment |= {"ARENA_DATA": str(folder / "data"), "ARENA_PORT": str(port := free_port())}
    with (folder / "serve.log").open("w") as log:
        server = subprocess.Popen(
            [arena, "serve"], cwd=folder, env=environment, stdout=log, stderr=log
        )
    client = httpx.Client(base_url=f"http://127.0.0.1:{port}", timeout=300)

    def is_healthy():
        assert server.poll() is None, (folder / "serve.log").read_text()
        try:
            return client.get("/healthz").json()["status"] == "ok"
        except httpx.TransportError:
            return False

    try:
        wait_until(is_healthy, "the site and its worker", timeout=600)
        yield client
    finally:
        server.terminate()
        server.wait()


@pytest.mark.parametrize(
    ("version", "origin"), [("3.11", "wheel"), ("3.12", "git"), ("3.13", "wheel")]
)
def test_it_serves_and_verifies_once_installed(version, origin, clone, wheel, tmp_path):
    if subprocess.run([UV, "python", "find", "--system", version], capture_output=True).returncode:
        pytest.skip(f"Python {version} is not installed")
    source = wheel if origin == "wheel" else f"git+{clone.as_uri()}"
    run(UV, "venv", "--no-project", "--python", version, "venv", cwd=tmp_path)
    run(UV, "pip", "install", "--python", "venv", source, cwd=tmp_path)
    arena = tmp_path / "venv/bin/arena"
    ours = ("ARENA_", "DJANGO_", "PYTHONPATH")
    environment = {name: value for name, value in os.environ.items() if not name.startswith(ours)}

    run(arena, "new", "fresh", cwd=tmp_path, env=environment)
    for problem in ["fresh", "clustering"]:
        verified = run(arena, "verify", problem, "--json", cwd=tmp_path, env=environment)
        assert json.loads(verified)["verdict"] == "AC"

    with serving(arena, tmp_path, environment) as client:
        pages = ["/problems/", "/admin/", *(f"/problems/{name}/" for name in PROBLEMS)]
        html = "".join(
            client.get(page, follow_redirects=True).raise_for_status().text for page in pages
        )
        assets = set(re.findall(r'"(/static/[^"]+)"', html))
        assert len(assets) > 5
        for asset in [*assets, "/static/vendor/LICENSES.txt", "/static/admin/css/base.css"]:
            client.get(asset).raise_for_status()
