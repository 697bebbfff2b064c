"""What passes between the coordinator and workers. All of it is JSON, and none is relied on.

Assignments travel as Celery tasks on a queue for each worker. Everything that workers say goes to
one Redis list. A lost message costs a lease's time; a repeated one changes nothing.
"""

from msgspec import Raw

from judge.problem import Record

TASK_NAME = "arena.run"

HEARTBEAT_SECONDS = 2
LEASE_SECONDS = 15


class Assignment(Record, frozen=True):
    job_id: int
    attempt: int
    kind: str
    job: str
    # Opens the job's files for as long as this attempt holds the lease.
    token: str
    label: str


class OfferedLanguage(Record, frozen=True):
    id: str
    name: str
    extensions: tuple[str, ...] = ()
    version: str = ""
    compile_command: str = ""
    run_command: str = ""
    libraries: tuple[str, ...] = ()
    note: str = ""


class Abilities(Record, frozen=True):
    host: str
    slots: int
    cpu: str
    accounting: str
    # How long a fixed computation takes here.
    calibration_seconds: float
    languages: tuple[OfferedLanguage, ...] = ()
    # More languages may follow.
    probing: bool = False


class Heartbeat(Record, frozen=True, tag=True):
    worker: str
    abilities: Abilities
    # Each job's id and attempt.
    holding: tuple[tuple[int, int], ...] = ()
    # It takes nothing new: it is stopping, or unfit for the moment.
    draining: bool = False


class Farewell(Record, frozen=True, tag=True):
    worker: str


class Report(Record, frozen=True, tag=True):
    """Events since the last report; the final one has a result or an error as well."""

    job_id: int
    attempt: int
    events: tuple[Raw, ...] = ()
    result: Raw = Raw()
    error: str | None = None


Message = Heartbeat | Farewell | Report
