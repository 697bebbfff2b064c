"""One life of a cell: its processes, its cgroup and the socket to its supervisor.

    host -- keeper (sh) -- bubblewrap -- supervisor (PID 1) -- run

The supervisor exits when the socket closes, which the host's death also does, and the kernel then
ends everything in its namespace. The keeper stays outside to remove the cgroup afterwards.
"""

import array
import marshal
import os
import shlex
import socket
import subprocess
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from judge.sandbox import cache, view
from judge.sandbox.cgroups import WATCH, Cgroup, find_hierarchy
from judge.sandbox.folders import Folder
from judge.sandbox.inside import protocol
from judge.sandbox.records import Executable, SandboxError
from judge.sandbox.remedies import remedy_for
from judge.sandbox.streams import Capture, Descriptor

# The largest stack limit leaves room for a warm fork's stack to grow. The empty line tells the
# host that the supervisor is gone, while the cgroup is still there to say why.
_KEEPER = """
trap '' PIPE HUP INT TERM
(set -e; {enter} ulimit -s "$(ulimit -H -s)"; exec "$@" 3<&0 </dev/null)
echo >&0
while read -r _; do :; done
{leave}
"""
_SUPERVISOR_GONE = (b"", b"\n")


class Connection:
    def __init__(self, executable: Executable, settings: dict[str, object]) -> None:
        supervisor = view.supervisor_folder()
        command = view.bubblewrap_command(executable, supervisor)
        folders = [str(supervisor), *executable.mounts.values()]
        self._held = [Descriptor(cache.hold(folder)) for folder in folders]
        hierarchy = find_hierarchy()
        self.accounting = hierarchy.mode if hierarchy else WATCH
        self.cgroup = Cgroup(hierarchy) if hierarchy else None
        self.folders: list[Folder] = []
        self.is_alive = True
        self._log = Capture()
        self.socket, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
        self.send(settings)
        with theirs:
            self._keeper = subprocess.Popen(
                ["/bin/sh", "-c", _keeper_script(self.cgroup), "cell", *command],
                stdin=theirs.fileno(),
                stdout=subprocess.DEVNULL,
                stderr=self._log.number,
                env={"PATH": os.defpath},
                cwd="/",
                process_group=0,
            )

    def send(self, message: dict[str, object], streams: Sequence[int] = ()) -> None:
        rights = [(socket.SOL_SOCKET, socket.SCM_RIGHTS, array.array("i", streams))]
        self.socket.sendmsg([marshal.dumps(message)], rights if streams else [])

    def receive(self, timeout: float) -> tuple[bytes, list[Folder]]:
        """An empty packet means that the supervisor has died or hangs."""
        self.socket.settimeout(timeout)
        try:
            packet, attached, _, _ = self.socket.recvmsg(
                8192, socket.CMSG_SPACE(12), socket.MSG_CMSG_CLOEXEC
            )
        except (TimeoutError, ConnectionError):
            packet = b""
        if packet in _SUPERVISOR_GONE:
            self.is_alive = False
            return b"", []
        return packet, [Folder(n) for _, _, data in attached for n in array.array("i", data)]

    def ask_if_waiting(self, timeout: float) -> tuple[bool, int]:
        """Any other packet than the answer is left for `receive`."""
        self.socket.settimeout(timeout)
        with suppress(TimeoutError, ConnectionError):
            self.socket.send(protocol.IS_WAITING)
            if self.socket.recv(1, socket.MSG_PEEK) == protocol.IS_WAITING:
                return protocol.WAITING.unpack(self.socket.recv(64)[1:])
        return False, -1

    def wait_until_ready(self) -> None:
        if not self.folders:
            packet, self.folders = self.receive(timeout=120)
            if packet != protocol.READY:
                raise self.failure("The sandbox could not start")

    def failure(self, what: str) -> SandboxError:
        lines = self._log.tail(2000).decode(errors="replace").strip().splitlines()
        reason = lines[-1].rstrip(".") if lines else "it gave no reason"
        return SandboxError(f"{what}: {reason}.", remedy_for(reason))

    def close(self) -> None:
        self.is_alive = False
        with suppress(OSError):
            self.socket.shutdown(socket.SHUT_RDWR)
        self.socket.close()
        for descriptor in (*self.folders, *self._held, self._log):
            descriptor.close()
        if self.cgroup:
            self.cgroup.close()
        # Taking namespaces down is mostly waiting, which nobody need sit through.
        _closing[:] = [keeper for keeper in (*_closing, self._keeper) if keeper.poll() is None]


_closing: list[subprocess.Popen[bytes]] = []


def _keeper_script(cgroup: Cgroup | None) -> str:
    if not cgroup:
        return _KEEPER.format(enter="", leave="")
    folders = shlex.join(map(str, cgroup.folders))
    entrances = [shlex.quote(str(Path(folder, cgroup.entrance))) for folder in cgroup.folders]
    return _KEEPER.format(
        enter="".join(f"echo 0 >{entrance};" for entrance in entrances),
        leave=f"rmdir {folders} || {{ sleep 1; rmdir {folders}; }}",
    )
