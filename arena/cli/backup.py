from datetime import UTC, datetime
from pathlib import Path

import click

from arena import environment


@click.command()
@click.argument("target", type=click.Path(path_type=Path), default=Path())
def command(target: Path) -> None:
    """Save the site in ARENA_DATA to one file, even while it runs.

    TARGET is a new file, or a folder to put a dated one in. It holds every password hash, secret
    test and key of the site, so keep it private.
    """
    from django.db import DatabaseError

    from arena.server.startup import reach_database, start_django

    if not environment.SECRETS.is_dir():
        raise click.ClickException(f"There is no site in {environment.DATA}. Set ARENA_DATA.")
    if target.is_dir():
        target /= f"arena-{datetime.now(UTC):%Y-%m-%d-%H%M%S}.zip"
    if target.exists():
        raise click.ClickException(f"{target} exists already. Choose another name.")
    start_django()
    from arena.server.backups.saving import save

    try:
        reach_database()
        save(target)
    except OSError as error:
        raise click.ClickException(f"Cannot save {target}: {error.strerror}.") from None
    except DatabaseError as error:
        raise click.ClickException(f"Cannot read the database: {error}") from None
    click.echo(f"Saved {target} ({target.stat().st_size / 1e6:,.1f} MB)")
