"""A throwaway PostgreSQL. `python -m tests.postgresql [ARGUMENTS]` runs pytest on one."""

import os
import secrets
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from urllib.parse import quote

import psycopg
import pytest

VARIABLE = "ARENA_TEST_DATABASE_URL"


def programs_folder():
    """Debian keeps the server's programs off the PATH."""
    found = shutil.which("initdb") or max(
        Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=None
    )
    return found and Path(found).resolve().parent


def new_database(server_url):
    name = f"site_{secrets.token_hex(6)}"
    with psycopg.connect(server_url, autocommit=True) as session:
        session.execute(f"CREATE DATABASE {name}")
    return f"{server_url.rpartition('/')[0]}/{name}"


class PostgreSQL:
    """It listens only on a socket in its own folder."""

    def __init__(self, fsync=False):
        # Tests crash only the server, never the machine, so they need none.
        self._fsync = fsync

    def __enter__(self):
        self.folder = Path(tempfile.mkdtemp(prefix="arena-postgresql-"))
        self.url = f"postgresql://arena@{quote(str(self.folder), safe='')}/postgres"
        self._options = {"cwd": self.folder, "stdout": subprocess.DEVNULL}
        if os.geteuid() == 0:
            shutil.chown(self.folder, "nobody")
            self._options["user"] = "nobody"
        command = [programs_folder() / "initdb", "-U", "arena", "-A", "trust", "-E", "UTF8"]
        subprocess.run([*command, "--no-locale", "--no-sync", "data"], check=True, **self._options)
        self.start()
        return self

    def __exit__(self, *_):
        self.crash()
        shutil.rmtree(self.folder)

    def start(self):
        command = [programs_folder() / "postgres", "-D", "data", "-k", self.folder, "-h", ""]
        command += ["-c", f"fsync={self._fsync}", "-c", "max_connections=200"]
        self._process = subprocess.Popen(command, stderr=subprocess.DEVNULL, **self._options)
        while True:
            assert self._process.poll() is None, "PostgreSQL did not start."
            try:
                psycopg.connect(self.url).close()
                return
            except psycopg.OperationalError:
                time.sleep(0.05)

    def crash(self):
        self._process.send_signal(signal.SIGQUIT)
        self._process.wait()


@pytest.fixture(scope="session")
def postgresql():
    if not programs_folder():
        pytest.skip("PostgreSQL is not installed.")
    with PostgreSQL() as server:
        yield server


if __name__ == "__main__":
    with PostgreSQL() as server:
        command = [sys.executable, "-m", "pytest", *sys.argv[1:]]
        sys.exit(subprocess.call(command, env=os.environ | {VARIABLE: server.url}))
