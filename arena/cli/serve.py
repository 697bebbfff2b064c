import click

from arena.cli._logs import log_to_stderr
from arena.server.supervisor import serve
from judge.worker.cores import default_slots


@click.command()
@click.option(
    "--slots",
    envvar="ARENA_SLOTS",
    type=click.IntRange(0),
    help="How many programs to grade at once; 0 leaves grading to remote workers.",
)
@click.option("--web-processes", envvar="ARENA_WEB_PROCESSES", type=click.IntRange(1), default=1)
def command(slots: int | None, web_processes: int) -> None:
    """Run the site, a worker and a private Redis.

    ARENA_DATA is the data folder and ARENA_PORT the port. The site listens on loopback until
    ARENA_HOST and ARENA_URL publish it.
    """
    log_to_stderr()
    serve(default_slots(beside_site=True) if slots is None else slots, web_processes)
