"""PID 1 of a cell: it forks once per run, watches the run, and reports to the host.

It keeps the capabilities to mount and to change user; each fork drops them before any of the
program's code runs. A run cannot disturb it: PID 1 takes no signal without a handler, /proc is
read-only and hides it, and the seccomp filter, which every fork inherits, has no call that acts
on another process's memory, limits or priority. It passes streams on without reading them, so a
fork finds no other run's data in its memory.
"""

import _signal  # type: ignore[import-not-found]
import _socket
import gc
import marshal
import os
import struct
import time

from . import kernel, launch, protocol
from .processes import PAGE_BYTES
from .scratch import Scratch, mount_data
from .warm import WarmPython
from .watch import Watch

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, NoReturn

# How much a fork may still grow between measuring itself and calling exec.
_EXEC_SLACK_BYTES = 1 << 20


class Supervisor:
    def __init__(self) -> None:
        self.control = _socket.socket(fileno=protocol.CONTROL_FD)
        os.set_inheritable(protocol.CONTROL_FD, False)
        settings, _ = self._receive()
        self._protect_self(settings)
        self.owner = launch.choose_owner()
        data = mount_data("/data", "/tmp")
        names = [name for name in os.listdir("/program") if not name.startswith((".", "__pyc"))]
        links = {name: f"/program/{name}" for name in names}
        links |= {name: os.readlink(f"/tmp/{name}") for name in os.listdir("/tmp")}
        self.folders = [
            Scratch("/tmp", settings["scratch_bytes"], self.owner, links),
            Scratch("/feedback", settings["scratch_bytes"], self.owner, {}),
        ]
        with open("/supervisor/code/filters", "rb") as filters:
            for program in marshal.load(filters):
                kernel.install_filter(program)
        modules = settings["warm_modules"]
        self.python = None if modules is None else WarmPython(modules, settings["command"][0])
        self.launch_reader, self.launch_writer = os.pipe2(os.O_CLOEXEC | os.O_NONBLOCK)
        gc.freeze()
        self.accounted_seconds = time.process_time()
        self._send(protocol.READY, [data, *(folder.open() for folder in self.folders)])

    def _protect_self(self, settings: "dict[str, Any]") -> None:
        if os.getpid() != 1:
            raise RuntimeError("The supervisor must be PID 1 of a namespace of its own.")
        if settings["core"] is not None:
            os.sched_setaffinity(0, {settings["core"]})
        os.nice(settings["niceness"])
        os.setpgid(0, 0)
        os.umask(0o022)
        if os.getuid() == 0:
            os.setgroups([])
        # Runs must not inherit what the host happened to ignore or block.
        for number in _signal.valid_signals() - {_signal.SIGKILL, _signal.SIGSTOP}:
            _signal.signal(number, _signal.SIG_DFL)
        _signal.pthread_sigmask(_signal.SIG_SETMASK, [])
        with open("/proc/self/oom_score_adj", "wb") as score:
            score.write(b"1000")
        kernel.set_dumpable(False)
        flags = kernel.MS_RDONLY | kernel.MS_NOSUID | kernel.MS_NODEV | kernel.MS_NOEXEC
        kernel.mount("proc", "/proc", "proc", kernel.MS_REMOUNT | flags, "hidepid=2")

    def serve(self) -> "NoReturn":
        while True:
            request, streams = self._receive()
            pid = os.fork()
            if pid == 0:
                self._become_program(request, streams)
            watch = Watch(pid, streams, request["limits"], execs=self.python is None)
            reason = watch.wait()
            renewed = [folder.renew() for folder in self.folders]
            self._send(
                self._report(watch, reason) + protocol.RENEWED.pack(*renewed),
                [folder.open() for folder, new in zip(self.folders, renewed, strict=True) if new],
            )
            # Only now does a peer see the pipes close, so it cannot seem to have ended first.
            for stream in streams:
                os.close(stream)

    def _become_program(self, request: "dict[str, Any]", streams: list[int]) -> "NoReturn":
        try:
            launch.confine(streams, self.owner, request["rlimits"], request["ignore_sigpipe"])
            for name, value in request["environment"].items():
                os.environ[name] = value
            launch.report_head_start(self.launch_writer)
            if self.python is None:
                os.execv(request["command"][0], request["command"])
            self.control.detach()
            os.closerange(3, 1024)
        except BaseException as error:
            os.write(self.launch_writer, bytes(launch.HEAD_START.size) + str(error).encode())
            os._exit(127)
        self.python.run(request["command"])

    def _report(self, watch: Watch, reason: int) -> bytes:
        try:
            launched = os.read(self.launch_reader, 4096)
        except BlockingIOError:
            # It was killed before the program began.
            launched = bytes(launch.HEAD_START.size)
        if error := launched[launch.HEAD_START.size :]:
            return protocol.FAILED + error.lstrip(b"\0")
        head_seconds, head_bytes, head_faults = launch.HEAD_START.unpack(launched)
        memory = watch.reaped_bytes
        if self.python is None and memory <= head_bytes + _EXEC_SLACK_BYTES:
            # The kernel's peak is the fork's, from before exec. Count the pages touched since.
            memory = min(memory, (watch.page_faults - head_faults) * PAGE_BYTES)
        before, self.accounted_seconds = self.accounted_seconds, time.process_time()
        return protocol.ENDED + protocol.REPORT.pack(
            watch.status,
            reason,
            max(watch.reaped_seconds, watch.sampled_seconds) - head_seconds,
            watch.ended_at - watch.started_at,
            watch.ended_at,
            max(memory, watch.sampled_bytes),
            watch.waiting_for_input,
            self.accounted_seconds - before + head_seconds,
        )

    def _receive(self) -> "tuple[dict[str, Any], list[int]]":
        packet = protocol.KILL
        # These two came too late for the run that they were meant for.
        while packet in (protocol.KILL, protocol.IS_WAITING):
            packet, attached, _, _ = self.control.recvmsg(
                protocol.MAX_PACKET_BYTES, _socket.CMSG_SPACE(12), _socket.MSG_CMSG_CLOEXEC
            )
        if not packet:
            os._exit(0)
        return marshal.loads(packet), list(struct.unpack("3i", attached[0][2])) if attached else []

    def _send(self, packet: bytes, descriptors: list[int]) -> None:
        rights = struct.pack(f"{len(descriptors)}i", *descriptors)
        attached = [(_socket.SOL_SOCKET, _socket.SCM_RIGHTS, rights)] if descriptors else []
        self.control.sendmsg([packet], attached)
        for descriptor in descriptors:
            os.close(descriptor)
