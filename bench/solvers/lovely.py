"""Lovely's solvers, scored by the exact checker."""

import time
from collections.abc import Iterator
from pathlib import Path
from statistics import mean

import click

from bench._report import duration, print_table
from bench.solvers.programs import accepted, timed
from problems.lovely.generators.random_words import generate
from problems.lovely.output_validator import scoring

# The solvers were tuned on seeds below this.
FIRST_SEED = 10_000


def measure(command: list[str], test: str) -> tuple[int, float, float]:
    """The score, the solver's CPU seconds and the checker's."""
    output, solving = timed(command, test)
    before = time.process_time()
    task = scoring.read_task(test)
    chain = scoring.read_chain(output.encode(), task.states)
    score = scoring.score(task, scoring.probabilities(task, chain))
    return score, solving, time.process_time() - before


@click.command()
@click.argument("solvers", nargs=-1)
@click.option(
    "--inputs",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="A folder of *.txt inputs, in place of generated ones.",
)
@click.option("--count", default=100, type=click.IntRange(1), help="The most inputs to use.")
@click.option("--seconds", type=float, help="The reference's CPU budget, start-up included.")
def lovely(
    solvers: tuple[str, ...], inputs: Path | None, count: int, seconds: float | None
) -> None:
    """Mean scores. SOLVERS are names in submissions/accepted; the default is reference.py."""
    if inputs:
        tests = [path.read_text() for path in sorted(inputs.glob("*.txt"))[:count]]
    else:
        tests = [generate(FIRST_SEED + index) for index in range(count)]
    if not tests:
        raise click.UsageError(f"{inputs} holds no *.txt file.")

    def rows() -> Iterator[list[str]]:
        for name in solvers or ["reference.py"]:
            with accepted("lovely", name) as command:
                budget = [str(seconds)] if seconds else []
                results = [measure(command + budget, test) for test in tests]
            scores, solving, checking = zip(*results, strict=True)
            times = max(solving), mean(checking), max(checking)
            yield [name, f"{mean(scores):,.0f}", *map(duration, times)]

    headings = ["Solver", "Mean score", "Slowest run", "Checker, mean", "Checker, slowest"]
    print_table(f"lovely, {len(tests)} inputs", headings, rows())
