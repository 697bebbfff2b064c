"""Grading on public seeds, and comparing the scores with the previous run's."""

import re
from decimal import Decimal

import click
from msgspec.structs import replace

from arena.cli._offline import Workshop
from judge.authoring.generate import plan_public_test
from judge.problem import Problem, Record

MAX_SEEDS = 100_000


class Comparison(Record, frozen=True):
    """Over the seeds that both runs have. A failed test counts as worse than any score."""

    better: int
    worse: int
    same: int
    mean_change: float | None
    standard_error: float | None

    def __str__(self) -> str:
        text = (
            f"Against the previous run: {self.better} better, {self.worse} worse, {self.same} same"
        )
        if self.mean_change is not None:
            text += f"; mean change {self.mean_change:+,.2f}"
        if self.standard_error is not None:
            text += f" ± {self.standard_error:,.2f} (standard error)"
        return text + "."


def parse_seeds(_context: click.Context, _option: click.Parameter, text: str | None) -> list[int]:
    seeds: list[int] = []
    for part in text.split(",") if text is not None else ():
        found = re.fullmatch(r"\s*(\d{1,18})(?:-(\d{1,18}))?\s*", part)
        span = range(int(found[1]), int(found[2] or found[1]) + 1) if found else range(0)
        if not span:
            raise click.BadParameter(f"{part!r} is not a seed or a range such as 0-99.")
        if len(seeds) + len(span) > MAX_SEEDS:
            raise click.BadParameter(f"at most {MAX_SEEDS:,} seeds can be run at once.")
        seeds += span
    return list(dict.fromkeys(seeds))


def on_seeds(shop: Workshop, seeds: list[int]) -> Problem:
    tests = shop.generate([plan_public_test(shop.problem, seed) for seed in seeds])
    return replace(shop.problem, tests=tuple(tests), all_tests_must_pass=False)


def swap_scores(
    shop: Workshop, problem: Problem, scores: dict[str, Decimal]
) -> dict[str, Decimal | None]:
    """Keeps these scores for the next run, and gives the previous run's, both by test id."""
    key = ("scores", problem.name, problem.output_validators, problem.interactor)
    earlier = shop.recall(key, dict[str, Decimal | None]) or {}
    shop.remember(key, earlier | {test.input: scores.get(test.id) for test in problem.tests})
    return {test.id: earlier[test.input] for test in problem.tests if test.input in earlier}


def compare(
    problem: Problem, scores: dict[str, Decimal], previous: dict[str, Decimal | None]
) -> Comparison:
    import statistics

    def merit(score: Decimal | None) -> Decimal:
        return Decimal("-inf") if score is None else -score if problem.minimise else score

    pairs = [(scores.get(test_id), score) for test_id, score in previous.items()]
    better = sum(merit(new) > merit(old) for new, old in pairs)
    worse = sum(merit(new) < merit(old) for new, old in pairs)
    changes = [float(new - old) for new, old in pairs if new is not None and old is not None]
    return Comparison(
        better,
        worse,
        len(pairs) - better - worse,
        statistics.fmean(changes) if changes else None,
        statistics.stdev(changes) / len(changes) ** 0.5 if len(changes) > 1 else None,
    )
