"""Spreading work over several engines, for commands that have a whole machine to themselves."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from typing import TypeVar

from judge.grading.engine import Engine

Task = TypeVar("Task")
Answer = TypeVar("Answer")


def spread(
    engines: Sequence[Engine], work: Callable[[Engine, Task], Answer], tasks: Iterable[Task]
) -> Iterator[tuple[Task, Answer]]:
    """Yields answers as they come. A task is drawn only when an engine is free to take it."""
    idle = list(reversed(engines))
    running: dict[Future[Answer], tuple[Engine, Task]] = {}

    def collect() -> Iterator[tuple[Task, Answer]]:
        for future in wait(running, return_when=FIRST_COMPLETED).done:
            engine, task = running.pop(future)
            idle.append(engine)
            yield task, future.result()

    with ThreadPoolExecutor(len(engines)) as threads:
        for task in tasks:
            engine = idle.pop()
            running[threads.submit(work, engine, task)] = engine, task
            if not idle:
                yield from collect()
        while running:
            yield from collect()
