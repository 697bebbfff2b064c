"""How apps take part in the coordinator. Receivers run there, on its one thread, so be brief."""

from collections.abc import Callable
from contextvars import ContextVar
from functools import partial
from typing import Any, Generic, TypeVar

from django.db import transaction
from django.dispatch import Signal

from arena.dispatch.models import Notice
from arena.dispatch.wakeups import wake_coordinator

# Forget what is held in memory and rebuild it: sent on election, and after any outage of the
# database or of Redis.
elected = Signal()
# After each batch has been committed, and at least four times a second.
tick = Signal()
# About once a second, outside any transaction: for whatever depends on the clock.
sweep = Signal()
# Inside each batch's transaction, just before jobs are handed out: the moment to enqueue more.
refill = Signal()

Payload = TypeVar("Payload")

in_coordinator = ContextVar("in_coordinator", default=False)
topics: dict[str, "Topic[Any]"] = {}


class Topic(Generic[Payload]):
    """News for the coordinator from any process, delivered once its transaction has committed."""

    def __init__(self, name: str) -> None:
        self.name = name
        self._signal = Signal()
        topics[name] = self

    def connect(self, receiver: Callable[[Payload], None]) -> Callable[[Payload], None]:
        self._signal.connect(lambda payload, **_: receiver(payload), weak=False)
        return receiver

    def send(self, payload: Payload) -> None:
        """The payload must survive JSON."""
        if in_coordinator.get():
            transaction.on_commit(partial(self.deliver, payload))
        else:
            Notice.objects.create(topic=self.name, payload=payload)
            wake_coordinator()

    def deliver(self, payload: Payload) -> None:
        self._signal.send_robust(None, payload=payload)
