"""Running the containment suite again, as it would run on another kind of host."""

import os
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from judge.sandbox.cgroups import WATCH, accounting_mode, find_hierarchy

REPOSITORY = Path(__file__).parents[2]
ORDINARY_USER = 54321
SUITE = [
    *(sys.executable, "-m", "pytest", "-q", "--tb=short", "--timeout=0", "-p", "pytest_timeout"),
    *("-p", "no:cacheprovider", "--confcutdir=tests/containment"),
    *("tests/containment", "--ignore-glob=*_hosts.py"),
]


def environment(home, accounting):
    return {
        "PATH": os.environ["PATH"],
        "HOME": str(home),
        "TMPDIR": str(home),
        "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1",
        "ARENA_ACCOUNTING": accounting,
        "EXPECTED_ACCOUNTING": accounting,
    }


def run_suite(home, ordinary_user, cgroups):
    with ExitStack() as stack:
        prefix = stack.enter_context(_delegated_cgroup()) if cgroups else []
        prefix += _as_ordinary_user(home) if ordinary_user else []
        variables = environment(home, accounting_mode() if cgroups else WATCH)
        return subprocess.call([*prefix, *SUITE], cwd=REPOSITORY, env=variables)


def _as_ordinary_user(home):
    """A prefix for root. In its view, closed folders above what the user needs are replaced."""
    os.chown(home, ORDINARY_USER, ORDINARY_USER)
    needed = sorted({Path(p).resolve() for p in (sys.base_prefix, sys.prefix, REPOSITORY, home)})
    closed = {up for path in needed for up in path.parents if not up.stat().st_mode & 1}
    command = ["bwrap", "--dev-bind", "/", "/", "--die-with-parent"]
    for folder in closed:
        if closed.isdisjoint(folder.parents):
            command += ["--tmpfs", str(folder)]
    for path in needed:
        if not closed.isdisjoint(path.parents):
            command += ["--dir", str(path.parent), "--bind", str(path), str(path)]
    identity = [f"--reuid={ORDINARY_USER}", f"--regid={ORDINARY_USER}", "--clear-groups"]
    return [*command, "setpriv", *identity, "--inh-caps=-all", "--ambient-caps=-all"]


@contextmanager
def _delegated_cgroup():
    """A prefix that starts a command in a cgroup beneath ours, which the ordinary user owns."""
    hierarchy = find_hierarchy()
    folders = {parent / f"delegated-{os.getpid()}" for parent in (hierarchy.memory, hierarchy.cpu)}
    for folder in folders:
        folder.mkdir()
        for path in (folder, *folder.glob("cgroup.*"), *folder.glob("tasks")):
            os.chown(path, ORDINARY_USER, ORDINARY_USER)
        if hierarchy.mode == "cgroup-v2":
            # As systemd marks it.
            os.setxattr(folder, "user.delegate", b"1")
    enter = "".join(f"echo 0 >{folder}/cgroup.procs;" for folder in folders)
    try:
        yield ["sh", "-ec", f'{enter} exec "$@"', "enter"]
    finally:
        for folder in folders:
            _remove_once_empty(folder)


def _remove_once_empty(cgroup):
    """A cell's keeper outlives its owner by a moment."""
    deadline = time.monotonic() + 60
    while cgroup.exists():
        assert time.monotonic() < deadline, f"Processes were left behind in {cgroup}."
        for folder in (*cgroup.glob("arena-processes"), cgroup):
            with suppress(OSError):
                folder.rmdir()
        time.sleep(0.05)


if __name__ == "__main__":
    sys.exit(run_suite(Path.home(), ordinary_user=True, cgroups=True))
