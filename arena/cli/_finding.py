"""Which contest and problem a participant means."""

import re
from typing import Any

import click

from arena.cli._site import Refusal, Site
from arena.cli._tables import plain

PRACTICE = "practice"
MOST_SUGGESTED = 20


def contests_meant(site: Site, named: str | None) -> list[str]:
    """The one named, or those in which the user's clock is running."""
    if named is None:
        return list(site.get("/me")["competing_in"]) if site.token else []
    if not re.fullmatch(r"[-\w]+", named, re.ASCII):
        raise click.UsageError(f"{named!r} is not a contest's short name, as in its address.")
    return [named]


def find_problem(site: Site, contest: str | None, names: list[str], advice: str = "") -> Any:
    """The first of `names` that is a problem's slug, or its label in a contest that is meant.

    Practice comes last and only by slug, so that `a.py` goes to no problem by accident.
    """
    contests = contests_meant(site, contest)
    for name in names:
        found = [problem for each in contests for problem in _problems(site, each, name)]
        if len(found) > 1:
            choices = " or ".join(problem["contest"] for problem in found)
            raise click.ClickException(f"Say which contest, with --contest: {choices}.")
        if found:
            return found[0]
    for name in () if contest else names:
        for problem in _problems(site, PRACTICE, name):
            if problem["slug"].lower() == name.lower():
                return problem
    places = contests or [PRACTICE]
    slugs = [problem["slug"] for each in places for problem in _problems(site, each)]
    choices = f"It has: {', '.join(slugs)}." if slugs else "None is open to you now."
    message = f"There is no problem {names[0]!r} in {' or '.join(places)}. {choices} {advice}"
    raise click.ClickException(plain(message).strip())


def _problems(site: Site, contest: str, name: str | None = None) -> list[Any]:
    try:
        return list(
            site.get("/problems", contest=contest, name=name, limit=MOST_SUGGESTED)["items"]
        )
    except Refusal as refusal:
        if refusal.status == 404 and contest == PRACTICE:
            return []
        raise
