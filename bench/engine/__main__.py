"""The grading engine beside DMOJ and bare spawns; start-up, fair timing, watching, bug search."""

import importlib
import os
import tempfile
from pathlib import Path

import click

from bench.engine.options import Options
from judge.grading.engine import Engine
from judge.languages.probing import check_sandbox
from judge.store import Store

PARTS = ["peers", "checking", "startup", "fairness", "watching", "bugs"]


@click.command()
@click.argument("parts", nargs=-1, type=click.Choice(PARTS))
@click.option("--scale", "scales", type=float, multiple=True, default=[1, 0.1], show_default=True)
@click.option("--only", default="", help="Only the rows with this in their names.")
@click.option("--alone", is_flag=True, help="Leave DMOJ out.")
def main(parts: tuple[str, ...], scales: tuple[float, ...], only: str, alone: bool) -> None:
    """Measure these parts, or all of them. Use a quiet machine."""
    cores = os.sched_getaffinity(0)
    options = Options(scales, only, alone, max(cores))
    print(f"{len(cores)} cores, load {os.getloadavg()[0]:.1f}, accounting by {check_sandbox()}.")
    with (
        tempfile.TemporaryDirectory() as folder,
        Engine(Store(Path(folder)), core=options.core) as engine,
    ):
        for part in parts or PARTS:
            importlib.import_module(f"bench.engine.{part}").report(engine, options)


main(prog_name="python -m bench engine")
