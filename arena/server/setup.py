"""Brings the database up to date before anything else uses it, and says where the site is."""

import fcntl

from django.conf import settings
from django.core.management import call_command

from arena.server.startup import start_django


def set_up() -> None:
    from arena.accounts import first_organiser
    from arena.catalog import builtin
    from arena.contests.practice import open_practice

    with (settings.DATA / "setup.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        call_command("migrate", verbosity=0, interactive=False, skip_checks=True)
        open_practice(builtin.install())

    print(f"Arena is at {settings.SITE_URL}/ and keeps its data in {settings.DATA}")
    if link := first_organiser.link():
        print(f"To become its first organiser, open this link. It works once:\n  {link}")


if __name__ == "__main__":
    start_django()
    set_up()
