"""The whole stack: HTTP, the database, Celery, the sandbox and Channels, on sites of its own."""

import importlib
import os
from contextlib import ExitStack

import click

from bench.stack.sites import Sites
from tests.postgresql import PostgreSQL

PARTS = ["verdicts", "sharing", "crowd", "memory"]


@click.command()
@click.argument("parts", nargs=-1, type=click.Choice(PARTS))
@click.option("--database", default="sqlite", type=click.Choice(["sqlite", "postgresql"]))
@click.option("--scale", "scales", type=float, multiple=True, default=[1, 0.1], show_default=True)
def main(parts: tuple[str, ...], database: str, scales: tuple[float, ...]) -> None:
    """Measure these parts, or all of them. Use a quiet machine."""
    print(f"{len(os.sched_getaffinity(0))} cores, load {os.getloadavg()[0]:.1f}, {database}.")
    with ExitStack() as stack:
        server = None if database == "sqlite" else stack.enter_context(PostgreSQL(fsync=True))
        for part in parts or PARTS:
            for scale in scales:
                importlib.import_module(f"bench.stack.{part}").report(Sites(server), scale)


main(prog_name="python -m bench stack")
