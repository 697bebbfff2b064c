from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from judge.jobs.base import Job

Kind = TypeVar("Kind", bound=Job[Any, Any])


@dataclass
class Handler(Generic[Kind]):
    """Receives a job's news in the coordinator, inside its transaction.

    Exactly one of `on_result` and `on_failure` is called, unless the job is cancelled. Events
    are repeated when a job is tried again. If a method raises, its writes are undone and the
    attempt counts as failed.
    """

    job: Kind
    subject: str
    worker: str

    def on_events(self, events: list[Any]) -> None:
        pass

    def on_result(self, result: Any) -> None:
        pass

    def on_failure(self, reason: str) -> None:
        """The job has failed too often. The reason is for staff."""


def path_of(handler: type[Handler[Any]]) -> str:
    return f"{handler.__module__}.{handler.__name__}"
