"""The sandboxed side of one game: its test, and its interactor on two pipes. All of it blocks."""

import os
import tempfile
from contextlib import ExitStack
from pathlib import Path

from judge.authoring.generate import PlannedTest, generate_test
from judge.checking.ruling import Ruling
from judge.grading.engine import Engine
from judge.grading.validators import Validation
from judge.play.protocol import GAME_SECONDS, Deal
from judge.problem import Test
from judge.store import Store


class Table:
    """Everything that it opens, files included, lasts until `resources` is closed."""

    def __init__(self, deal: Deal, cache: Path, resources: ExitStack) -> None:
        folder = resources.enter_context(tempfile.TemporaryDirectory(prefix="arena-game-"))
        store = Store(Path(folder))
        for content in deal.files.values():
            store.put(content)
        test = _test_for(deal, store, cache)

        engine = resources.enter_context(Engine(store, cache, low_priority=True))
        self._validation = Validation(engine.cells, deal.problem, test, resources)
        with ExitStack() as their_ends:
            stdin, moves = os.pipe()
            their_ends.callback(os.close, stdin)
            self.moves = resources.enter_context(os.fdopen(moves, "wb", buffering=0))
            replies, stdout = os.pipe()
            their_ends.callback(os.close, stdout)
            self.replies = resources.enter_context(os.fdopen(replies, "rb", buffering=0))
            self.interactor = self._validation.start_interactor(stdin, stdout, GAME_SECONDS)

    def ruling(self) -> Ruling:
        return self._validation.read_interactor(self.interactor)


def _test_for(deal: Deal, store: Store, cache: Path) -> Test:
    problem = deal.problem
    if problem.play is None:
        return problem.tests[deal.seed % len(problem.tests)]
    # An engine of its own, so that the generator's cells are gone while the player thinks.
    with Engine(store, cache, low_priority=True) as engine:
        return generate_test(engine, problem, PlannedTest("secret/play", problem.play, deal.seed))
