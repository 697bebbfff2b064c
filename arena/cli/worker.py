import sys
from pathlib import Path

import click

from arena.cli._logs import log_to_stderr
from judge.sandbox.cache import default_folder
from judge.sandbox.cgroups import restart_with_own_cgroup
from judge.worker.cores import choose_cores, default_slots


@click.command()
@click.option("--site", envvar="ARENA_URL", help="The site's address. [env: ARENA_URL]")
@click.option(
    "--redis", envvar="ARENA_REDIS_URL", required=True, help="Its Redis. [env: ARENA_REDIS_URL]"
)
@click.option(
    "--slots",
    envvar="ARENA_SLOTS",
    type=click.IntRange(1),
    help="How many programs to grade at once; by default, one for each core.",
)
@click.option(
    "--cache",
    envvar="ARENA_CACHE",
    type=click.Path(file_okay=False, path_type=Path),
    default=default_folder,
    help="Where to keep tests and compiled programs.",
)
@click.option(
    "--store",
    type=click.Path(file_okay=False, path_type=Path),
    help="The site's own files folder, for a worker on its machine.",
)
def command(
    site: str | None, redis: str, slots: int | None, cache: Path, store: Path | None
) -> None:
    """Grade for a site elsewhere. Ctrl-C or SIGTERM lets running jobs finish first.

    On the site's machine, `manage.py worker_command` prints the whole command.
    """
    from judge.sandbox.records import SandboxError
    from judge.worker.service import work
    from judge.worker.setup import Setup

    files = store or site
    if not files:
        raise click.UsageError("Say where the site is, with --site or ARENA_URL.")
    if not (store or str(site).startswith(("http://", "https://"))):
        raise click.UsageError("The site's address must start with https:// or http://.")
    if not redis.startswith(("redis://", "rediss://", "unix://")):
        raise click.UsageError("Redis's address must start with redis://, rediss:// or unix://.")
    restart_with_own_cgroup()
    log_to_stderr()
    cores = choose_cores(slots or default_slots(beside_site=False))
    try:
        sys.exit(work(Setup(redis, cache, cores, files)))
    except SandboxError as error:
        raise click.ClickException(str(error)) from None
