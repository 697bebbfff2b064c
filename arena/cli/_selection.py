"""The options that say which tests `judge` and `verify` run."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeVar

import click
from msgspec.structs import replace

from arena.cli._offline import Workshop, matching
from judge.authoring.generate import plan_tests, with_tests
from judge.grading.outcome import in_phase
from judge.problem import Phase, Problem

Command = TypeVar("Command", bound=Callable[..., Any])

OPTIONS = [
    click.option(
        "--test",
        "-t",
        "patterns",
        multiple=True,
        metavar="TEXT",
        help="Only the tests with this in their names. May be repeated.",
    ),
    click.option(
        "--max-tests",
        type=click.IntRange(min=0),
        metavar="N",
        help="Only the samples and the first N secret tests.",
    ),
    click.option(
        "--phase",
        type=click.Choice(["provisional", "final"]),
        default="provisional",
        show_default=True,
        help="Which tests, where a problem has both kinds.",
    ),
    click.option("--secret", help="Generate tests from this text, in place of your own secret."),
    click.option(
        "--jobs", "-j", type=click.IntRange(min=1), metavar="N", help="Use N cores, not all."
    ),
    click.option("--json", "as_json", is_flag=True, help="Print one JSON object."),
]


def selection_options(command: Command) -> Command:
    for option in reversed(OPTIONS):
        command = option(command)
    return command


@dataclass(frozen=True)
class Selection:
    patterns: tuple[str, ...]
    max_tests: int | None
    phase: Phase
    secret: str | None

    def prepare(self, shop: Workshop) -> tuple[Problem, bool]:
        """The problem with the chosen tests generated, and whether those are all of the phase's."""
        problem = in_phase(shop.problem, self.phase)
        planned = plan_tests(
            problem, shop.secret() if self.secret is None else self.secret.encode()
        )
        planned = [plan for plan in planned if plan.recipe.phase in (None, self.phase)]
        names = [test.name for test in problem.tests] + [plan.name for plan in planned]
        chosen = matching(problem, names, self.patterns, "test")
        if self.max_tests is not None:
            samples = {test.name for test in problem.samples}
            secret = [name for name in names if name in chosen and name not in samples]
            chosen.difference_update(secret[self.max_tests :])
        problem = replace(problem, tests=tuple(t for t in problem.tests if t.name in chosen))
        generated = shop.generate([plan for plan in planned if plan.name in chosen])
        return with_tests(problem, generated), chosen.issuperset(names)
