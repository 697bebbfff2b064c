"""What /proc says about a run: every process in the cell but the supervisor."""

import os

PAGE_BYTES = os.sysconf("SC_PAGE_SIZE")
_TICKS_PER_SECOND = os.sysconf("SC_CLK_TCK")
_SWITCHES = (b"voluntary_ctxt_switches", b"nonvoluntary_ctxt_switches")
_FORKED_WITHOUT_EXEC = 0x40
# read and readv
_READ_CALLS = {"x86_64": (b"0", b"19"), "aarch64": (b"63", b"65")}.get(os.uname().machine, ())


def _read(path: str) -> bytes:
    """Empty if the process has gone meanwhile."""
    try:
        descriptor = os.open(path, os.O_RDONLY)
        try:
            return os.read(descriptor, 4096)
        finally:
            os.close(descriptor)
    except OSError:
        return b""


def _processes() -> list[str]:
    return [f"/proc/{name}" for name in os.listdir("/proc") if name.isdigit() and name != "1"]


def _threads(process: str) -> list[str]:
    try:
        return [f"{process}/task/{name}" for name in os.listdir(f"{process}/task")]
    except OSError:
        return []


def _status(task: str) -> list[bytes]:
    """The fields of `stat` that follow the name, which the program chooses."""
    return _read(f"{task}/stat").rpartition(b")")[2].split()


def _proportional_bytes(task: str) -> int:
    fields = _read(f"{task}/smaps_rollup").partition(b"\nPss:")[2].split()
    return int(fields[0]) * 1024 if fields else 0


def is_before_exec(pid: int) -> bool:
    status = _status(f"/proc/{pid}")
    return bool(status and int(status[6]) & _FORKED_WITHOUT_EXEC)


def usage(memory_limit: int, ever_seen: dict[str, float]) -> tuple[float, int, int]:
    """CPU seconds, the largest process's memory, and, near the limit only, that of them all.

    Each process's own CPU seconds go into `ever_seen`.
    """
    ticks = 0
    resident = {}
    for task in _processes():
        if not (status := _status(task)):
            continue
        ticks += sum(map(int, status[11:15]))
        ever_seen[task] = (int(status[11]) + int(status[12])) / _TICKS_PER_SECOND
        if status[0] == b"Z":
            # A first thread that has exited shows no memory, though the others live on.
            task = (_threads(task) or [task])[-1]
            status = _status(task) or status
        resident[task] = int(status[21]) * PAGE_BYTES
    total = 0
    if len(resident) > 1 and sum(resident.values()) > memory_limit:
        # Slower, but it counts pages that forks share only once.
        total = sum(map(_proportional_bytes, resident))
    return ticks / _TICKS_PER_SECOND, max(resident.values(), default=0), total


def waiting_on(stream: int) -> tuple[bool, int]:
    """Whether any thread is blocked reading `stream`; and if all are, their context switches."""
    pipe = os.fstat(stream)
    threads = [thread for process in _processes() for thread in _threads(process)]
    reading = [thread for thread in threads if _is_reading(thread, pipe)]
    if not reading or reading != threads:
        return bool(reading), -1
    lines = [line for thread in threads for line in _read(f"{thread}/status").split(b"\n")]
    return True, sum(int(line.split()[1]) for line in lines if line.startswith(_SWITCHES))


def _is_reading(thread: str, pipe: os.stat_result) -> bool:
    call = _read(f"{thread}/syscall").split()
    if not call or call[0] not in _READ_CALLS:
        return False
    try:
        return os.path.samestat(os.stat(f"{thread}/fd/{int(call[1], 16)}"), pipe)
    except OSError:
        return False
