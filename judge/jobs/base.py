"""What a job is: a self-contained record that can run itself on any worker.

A job names its files by hash. A worker fetches every hash in the job before running it, and sends
back every file whose hash is in an event or the result. A job may run more than once.
"""

import importlib
import pkgutil
import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING, Any, Generic, TypeVar, get_args

import msgspec
from msgspec.structs import replace

from judge import jobs
from judge.problem import Problem, Record
from judge.store import Hash, Store

if TYPE_CHECKING:
    from judge.grading.engine import Engine

Event = TypeVar("Event")
Result = TypeVar("Result")

_HASH = re.compile(rb'"([0-9a-f]{64})"')
_kinds: dict[str, type["Job[Any, Any]"]] = {}


@dataclass(frozen=True)
class Context(Generic[Event]):
    """What a worker's slot lends to the job that it runs."""

    store: Store
    engine: "Engine"
    emit: Callable[[Event], None]


class Job(Record, Generic[Event, Result], frozen=True):
    """Subclass `Job[EventType, ResultType]`. Raising from `run` means "try me again"."""

    def __init_subclass__(cls) -> None:
        _kinds[cls.__name__] = cls

    def run(self, context: Context[Event]) -> Result:
        raise NotImplementedError

    def languages(self) -> set[str]:
        """Only a worker that has all of these gets the job."""
        return set()

    @classmethod
    def decode_event(cls, encoded: bytes | msgspec.Raw) -> Event:
        event: Event = msgspec.json.decode(encoded, type=_type_arguments(cls)[0])
        return event

    @classmethod
    def decode_result(cls, encoded: bytes | msgspec.Raw) -> Result:
        result: Result = msgspec.json.decode(encoded, type=_type_arguments(cls)[1])
        return result


def _type_arguments(kind: Any) -> tuple[Any, ...]:
    return get_args(kind.__orig_bases__[0])


@cache
def import_kinds() -> None:
    for module in pkgutil.iter_modules(jobs.__path__):
        importlib.import_module(f"{jobs.__name__}.{module.name}")


def decode_job(kind: str, encoded: str) -> Job[Any, Any]:
    if kind not in _kinds:
        import_kinds()
    job: Job[Any, Any] = msgspec.json.decode(encoded, type=_kinds[kind])
    return job


def for_running(problem: Problem) -> Problem:
    """Without what only people read, and the validators' own tests: a worker fetches the rest."""
    return replace(
        problem, statements=(), editorial=None, attachments={}, starter_code={}, validator_checks=()
    )


def named_files(encoded: bytes) -> set[Hash]:
    return {digest.decode() for digest in _HASH.findall(encoded)}
