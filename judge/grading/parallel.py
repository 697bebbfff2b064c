"""Spreading work over several engines, for commands that have a whole machine to themselves."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from queue import SimpleQueue
from threading import Thread
from typing import TypeVar

from judge.grading.engine import Engine

Task = TypeVar("Task")
Answer = TypeVar("Answer")


def spread(
    engines: Sequence[Engine], work: Callable[[Engine, Task], Answer], tasks: Iterable[Task]
) -> Iterator[tuple[Task, Answer]]:
    """Yields answers as they come. A task is drawn only when an engine is free to take it.

    An error is raised once every engine is idle. Ctrl-C waits for none of them.
    """
    idle = list(reversed(engines))
    ended: SimpleQueue[tuple[Engine, tuple[Task, Answer] | Exception]] = SimpleQueue()

    def run(engine: Engine, task: Task) -> None:
        try:
            ended.put((engine, (task, work(engine, task))))
        except Exception as error:
            ended.put((engine, error))

    def collect() -> tuple[Task, Answer]:
        engine, answer = ended.get()
        idle.append(engine)
        if isinstance(answer, Exception):
            while len(idle) < len(engines):
                idle.append(ended.get()[0])
            raise answer
        return answer

    for task in tasks:
        Thread(target=run, args=(idle.pop(), task), daemon=True).start()
        if not idle:
            yield collect()
    while len(idle) < len(engines):
        yield collect()
