"""A cgroup per cell, beneath this process's own, where the host lets us make one.

The supervisor lives in it too, so starting a run moves no process. It caps all memory, the
kernel's included, and counts CPU time that no parent ever collected.
"""

import os
import secrets
import subprocess
import sys
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple

V1, V2, WATCH = "cgroup-v1", "cgroup-v2", "watch"

_LEAF = "arena-processes"
_SCOPE = "arena-scope-"


class Hierarchy(NamedTuple):
    mode: str
    # The folders beneath which cells' cgroups are made.
    memory: Path
    cpu: Path


class Cgroup:
    def __init__(self, hierarchy: Hierarchy) -> None:
        self.is_v2 = hierarchy.mode == V2
        name = f"arena-cell-{os.getpid()}-{secrets.token_hex(4)}"
        self.memory, self.cpu = hierarchy.memory / name, hierarchy.cpu / name
        self.folders = list({self.memory, self.cpu})
        # Through `tasks`, a thread moves itself without waiting for the rest of the system.
        self.entrance = "cgroup.procs" if self.is_v2 else "tasks"
        self.memory_limit = 0
        for folder in self.folders:
            folder.mkdir()
        swap = self.memory / ("memory.swap.max" if self.is_v2 else "memory.swappiness")
        if swap.exists():
            swap.write_text("0")
        self._usage = os.open(self.cpu / ("cpu.stat" if self.is_v2 else "cpuacct.usage"), 0)
        events = "memory.events" if self.is_v2 else "memory.oom_control"
        self._events = os.open(self.memory / events, os.O_RDONLY)

    def limit_memory(self, limit: int) -> None:
        if limit != self.memory_limit:
            name = "memory.max" if self.is_v2 else "memory.limit_in_bytes"
            (self.memory / name).write_text(str(limit))
            self.memory_limit = limit

    def cpu_seconds(self) -> float:
        fields = os.pread(self._usage, 4096, 0).split()
        return int(fields[1]) / 1e6 if self.is_v2 else int(fields[0]) / 1e9

    def times_out_of_memory(self) -> int:
        fields = os.pread(self._events, 4096, 0).split()
        return int(fields[fields.index(b"oom" if self.is_v2 else b"oom_kill") + 1])

    def close(self) -> None:
        """The cell's keeper removes the folders, so that they go even if we are killed."""
        os.close(self._usage)
        os.close(self._events)


@cache
def find_hierarchy() -> Hierarchy | None:
    if os.environ.get("ARENA_ACCOUNTING") == WATCH:
        return None
    own = _own_cgroups()
    hierarchy = None
    if "memory" in own and "cpuacct" in own:
        if os.access(own["memory"], os.W_OK) and os.access(own["cpuacct"], os.W_OK):
            hierarchy = Hierarchy(V1, own["memory"], own["cpuacct"])
    elif "" in own:
        with suppress(OSError):
            hierarchy = _claim_v2(own[""])
    if hierarchy:
        _remove_abandoned(hierarchy)
    return hierarchy


def accounting_mode() -> str:
    hierarchy = find_hierarchy()
    return hierarchy.mode if hierarchy else WATCH


def restart_with_own_cgroup() -> None:
    """Replaces this process by itself in a scope that systemd delegates, if that gains a cgroup.

    A service stays where it is, for its unit could no longer stop it; it should set `Delegate`.
    """
    own = _own_cgroups()
    if os.environ.get("ARENA_ACCOUNTING") == WATCH or find_hierarchy() or "memory" in own:
        return
    name = own[""].name if "" in own else ""
    if not name or name.endswith(".service") or _SCOPE in str(own[""]):
        return
    manager = "--user" if os.getuid() else "--system"
    scope = ["systemd-run", manager, "--scope", "--quiet", "--collect", "-p", "Delegate=yes"]
    with suppress(OSError, subprocess.SubprocessError):
        subprocess.run([*scope, "true"], input=b"", capture_output=True, check=True, timeout=10)
        unit = f"--unit={_SCOPE}{os.getpid()}"
        os.execvp(scope[0], [*scope, unit, sys.executable, *sys.orig_argv[1:]])


def _own_cgroups() -> dict[str, Path]:
    """This process's folder for each v1 controller, and for v2 under the name ""."""
    paths = {}
    for line in Path("/proc/self/cgroup").read_text().splitlines():
        _, controllers, path = line.split(":", 2)
        paths.update(dict.fromkeys(controllers.split(","), Path(path)))
    folders = {}
    for line in Path("/proc/self/mountinfo").read_text(errors="replace").splitlines():
        fields = line.split()
        root, mount_point, kind, options = fields[3], fields[4], fields[-3], fields[-1]
        for name in {"cgroup": options.split(","), "cgroup2": [""]}.get(kind, []):
            if name in paths and paths[name].is_relative_to(root):
                folders[name] = mount_point / paths[name].relative_to(root)
    return folders


def _claim_v2(own: Path) -> Hierarchy | None:
    base = own.parent if own.name == _LEAF else own
    if "memory" not in _words(base / "cgroup.controllers") or not os.access(base, os.W_OK):
        return None
    if "memory" not in _words(base / "cgroup.subtree_control"):
        if not _is_ours(base):
            return None
        # A cgroup with processes of its own cannot hand controllers to its children.
        (base / _LEAF).mkdir(exist_ok=True)
        for _ in range(5):
            for pid in _words(base / "cgroup.procs"):
                with suppress(ProcessLookupError):
                    (base / _LEAF / "cgroup.procs").write_text(pid)
        (base / "cgroup.subtree_control").write_text("+memory")
    return Hierarchy(V2, base, base)


def _is_ours(cgroup: Path) -> bool:
    """Whether it was delegated, or is a container's, rather than, say, a terminal's."""
    is_container = cgroup.is_mount() and (cgroup / "cgroup.type").exists()
    return (
        is_container
        or _words(cgroup / "cgroup.procs") == [str(os.getpid())]
        or not {"user.delegate", "trusted.delegate"}.isdisjoint(os.listxattr(cgroup))
    )


def _remove_abandoned(hierarchy: Hierarchy) -> None:
    """A keeper that was itself killed leaves its cell's empty cgroup behind."""
    for parent in {hierarchy.memory, hierarchy.cpu}:
        for folder in parent.glob("arena-cell-*-*"):
            if not Path("/proc", folder.name.split("-")[2]).exists():
                with suppress(OSError):
                    folder.rmdir()


def _words(path: Path) -> list[str]:
    return path.read_text().split()
