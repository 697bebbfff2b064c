from pathlib import Path

import click

from arena import environment
from arena.server.data_folder import using_data_folder


@click.command()
@click.argument("backup", type=click.Path(exists=True, dir_okay=False, path_type=Path))
def command(backup: Path) -> None:
    """Fill the site in ARENA_DATA from a file that `arena backup` made.

    The site must be stopped and have no accounts. With ARENA_DATABASE_URL it goes into
    PostgreSQL, whichever database it came from.
    """
    from django.db import DatabaseError

    from arena.server.startup import reach_database, start_django

    with using_data_folder(alone=True):
        start_django()
        from arena.server.backups.restoring import restore

        try:
            reach_database()
            restore(backup)
        except (OSError, DatabaseError) as error:
            raise click.ClickException(f"Cannot restore {backup}: {error}") from None
    click.echo(f"Restored the site into {environment.DATA}. Start it with: arena serve")
