"""The six reference solvers against their targets."""

import os

os.environ["OPENBLAS_NUM_THREADS"] = "1"  # As in the sandbox. It must be set before NumPy loads.

import click

from bench.solvers import bandit, classics, lovely

PARTS = [
    classics.typos,
    classics.alignment,
    classics.feed,
    classics.clustering,
    bandit.bandit,
    lovely.lovely,
]


@click.group(commands=PARTS, invoke_without_command=True)
@click.pass_context
def main(context: click.Context) -> None:
    """Measure one problem's reference solver, or all six."""
    if context.invoked_subcommand is None:
        for part in PARTS:
            part.main([], standalone_mode=False)


main(prog_name="python -m bench solvers")
