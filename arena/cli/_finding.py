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
    """The first of `names` that is a problem's slug, or else the first that is a label.

    Practice's labels count only if it is named, so that `a.py` goes to no problem by accident.
    """
    contests = contests_meant(site, contest)
    by_label: list[Any] = []
    for name in names:
        found = [problem for each in contests for problem in _problems(site, each, name)]
        if by_slug := _with_slug(name, found):
            return _only(by_slug)
        if not contest and (in_practice := _with_slug(name, _problems(site, PRACTICE, name))):
            # While a clock is running, a label of its contest is the likelier meaning.
            return _only(by_label or found or in_practice)
        by_label = by_label or found
    if by_label:
        return _only(by_label)
    places = contests or [PRACTICE]
    slugs = [problem["slug"] for each in places for problem in _problems(site, each)]
    choices = f"It has: {', '.join(slugs)}." if slugs else "None is open to you now."
    message = f"There is no problem {names[0]!r} in {' or '.join(places)}. {choices} {advice}"
    raise click.ClickException(plain(message).strip())


def _with_slug(name: str, problems: list[Any]) -> list[Any]:
    return [problem for problem in problems if problem["slug"].lower() == name.lower()]


def _only(problems: list[Any]) -> Any:
    if len(problems) > 1:
        choices = " or ".join(problem["contest"] for problem in problems)
        raise click.ClickException(f"Say which contest, with --contest: {choices}.")
    return problems[0]


def _problems(site: Site, contest: str, name: str | None = None) -> list[Any]:
    try:
        return list(
            site.get("/problems", contest=contest, name=name, limit=MOST_SUGGESTED)["items"]
        )
    except Refusal as refusal:
        if refusal.status == 404 and contest == PRACTICE:
            return []
        raise
