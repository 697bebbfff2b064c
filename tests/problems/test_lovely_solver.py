import itertools

import numpy as np
import pytest

from problems.lovely.generators.random_words import generate
from problems.lovely.output_validator import scoring
from problems.lovely.submissions.accepted import reference

TASK = scoring.read_task(generate(10_000))
WORDS = reference.Words.of(TASK.points)


class Countdown:
    """A clock that runs out after so many looks, however busy the machine is."""

    def __init__(self, looks):
        self.shares = (look / looks for look in itertools.count(1))

    def spent(self):
        return next(self.shares)


@pytest.fixture(autouse=True)
def seeded(monkeypatch):
    monkeypatch.setattr(reference, "rng", np.random.default_rng(1))


def solved(task, looks):
    output = reference.solve(task.points, Countdown(looks))
    return scoring.read_chain(output.encode(), task.states)


def score(task, chain):
    return scoring.score(task, scoring.probabilities(task, chain))


def test_the_forecast_is_close_to_the_exact_score():
    chain = solved(TASK, 5)
    letters = np.array([list(map(reference.LETTERS.index, chain.letters))])
    forecast = reference.Forecast(np.array([chain.percentages], "f") / 100, WORDS.fits(letters))
    assert (forecast.chances @ WORDS.points).item() == pytest.approx(score(TASK, chain), rel=1e-3)


def test_the_gradient_equals_finite_differences():
    rng = np.random.default_rng(2)
    fits = WORDS.fits(np.array([[0, 0, 0, 1, 2, 2, 3, 3, 4, 4, 5, 5]]))
    moves = rng.dirichlet(np.full(12, 5), (1, 12)).astype("f")
    weights = rng.random((1, 36), "f")
    gradient = reference.Forecast(moves, fits).gradient(weights)

    def objective(changed):
        return (weights * np.log(reference.Forecast(changed, fits).expected, dtype=float)).sum()

    for row in range(12):
        shift = np.zeros_like(moves)
        shift[0, row, rng.choice(12, 2, replace=False)] = 1e-3, -1e-3
        difference = (objective(moves + shift) - objective(moves - shift)) / 2
        assert (gradient * shift).sum() == pytest.approx(difference, abs=1e-4)


def test_a_short_search_beats_its_founders_and_three_cycles():
    searched = score(TASK, solved(TASK, 30))
    assert searched > score(TASK, solved(TASK, 1))
    assert searched > sum(sorted(TASK.points.values())[-3:])


@pytest.mark.parametrize(
    "words",
    [
        ["".join(ending).rjust(12, "a") for ending in itertools.product("ab", repeat=6)],
        [letter * length for letter in "abcdef" for length in range(6, 13)],
        ["".join(letters) for letters in itertools.permutations("abcdef")],
    ],
    ids=["two letters", "runs", "short"],
)
def test_words_that_the_generator_would_hardly_draw_still_get_a_good_chain(words):
    task = TASK._replace(points=dict.fromkeys(words[:36], 100))
    assert score(task, solved(task, 8)) > 2400
