"""Brings the database up to date before anything else uses it, and says where the site is."""

import fcntl
import sys
from urllib.parse import urlsplit

from django.conf import settings
from django.core.management import call_command
from django.db import OperationalError, connection
from django.db.migrations.loader import MigrationLoader

from arena import environment
from arena.server.startup import reach_database, start_django

EVERY_ADDRESS = ("0.0.0.0", "::")


def set_up() -> None:
    from arena.accounts import first_organiser
    from arena.catalog import builtin
    from arena.contests.practice import open_practice

    reach_database()
    with (settings.DATA / "setup.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        _migrate()
        open_practice(builtin.install())

    print(f"Arena is at {settings.SITE_URL}/ and keeps its data in {settings.DATA}")
    if environment.HOST in EVERY_ADDRESS and urlsplit(settings.SITE_URL).hostname == "127.0.0.1":
        print("Other machines are refused until ARENA_URL is the address that they use.")
    if link := first_organiser.link():
        print(f"To become its first organiser, open this link. It works once:\n  {link}")


def _migrate() -> None:
    loader = MigrationLoader(connection)
    if not loader.applied_migrations.keys() <= loader.graph.nodes.keys():
        sys.exit("This site was last run by a newer version of Arena. Upgrade to start it.")
    call_command("migrate", verbosity=0, interactive=False, skip_checks=True)


if __name__ == "__main__":
    start_django()
    try:
        set_up()
    except OperationalError as error:
        sys.exit(f"Cannot use the database: {error}")
