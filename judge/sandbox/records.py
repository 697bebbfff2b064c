"""What goes into a cell and what comes out of it."""

from enum import StrEnum

from judge.problem import MIB, Record

# Folders as a program sees them.
PROGRAM = "/program"
DATA = "/data"
FEEDBACK = "/feedback"
WORKING = "/tmp"


class SandboxError(Exception):
    """The sandbox itself failed. This is never the fault of the program in it."""

    def __init__(self, cause: str, remedy: str = "") -> None:
        super().__init__(cause, remedy)
        self.cause = cause
        self.remedy = remedy

    def __str__(self) -> str:
        return f"{self.cause} To fix it: {self.remedy}" if self.remedy else self.cause


class Executable(Record, frozen=True):
    """A command, and what it needs to see besides the system's programs and libraries."""

    # Here and in `environment`, `{heap_mb}` and `{stack_kb}` stand for what the memory limit
    # leaves to a managed runtime's heap and stack.
    command: tuple[str, ...]
    # The host's path for each read-only path in the cell.
    mounts: dict[str, str] = {}
    environment: dict[str, str] = {}
    # If set, `command` starts with a Python file, run in a fork with these modules loaded.
    warm_modules: tuple[str, ...] | None = None
    # What the runtime writes to standard error when it dies for lack of memory.
    out_of_memory_messages: tuple[str, ...] = ()
    # What the program's image asks for before it starts.
    static_bytes: int = 0


class RunLimits(Record, frozen=True):
    cpu_seconds: float
    wall_seconds: float
    memory_bytes: int = 2048 * MIB
    # For each captured stream, and for each file written.
    output_bytes: int = 8 * MIB
    # Threads count too.
    processes: int = 64


class Limit(StrEnum):
    CPU = "cpu"
    WALL = "wall"
    MEMORY = "memory"
    OUTPUT = "output"


class Measurement(Record, frozen=True):
    # Exactly one of these two is set.
    exit_code: int | None
    signal: int | None
    limit: Limit | None
    # Whether `Run.kill` ended it.
    killed: bool
    cpu_seconds: float
    wall_seconds: float
    memory_bytes: int
    # By `time.monotonic`, taken before anyone can see the run's pipes close.
    ended_at: float
    # Whether it was blocked reading standard input when it was stopped.
    waiting_for_input: bool
    accounting: str

    @property
    def succeeded(self) -> bool:
        return self.exit_code == 0 and self.limit is None
