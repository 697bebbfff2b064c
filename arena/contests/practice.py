"""The open contest without a clock, whose problems are the site's problem list."""

from collections.abc import Iterable
from itertools import count, product
from string import ascii_uppercase

from django.db import transaction

from arena.catalog.models import Problem
from arena.contests.models import Contest


def next_label(contest: Contest) -> str:
    taken = set(contest.problems.values_list("label", flat=True))
    labels = ("".join(word) for n in count(1) for word in product(ascii_uppercase, repeat=n))
    return next(label for label in labels if label not in taken)


@transaction.atomic
def open_practice(problems: Iterable[Problem]) -> Contest:
    """Create the contest with these problems. Once it exists, it is the organisers' to change."""
    contest, created = Contest.objects.get_or_create(
        is_practice=True, defaults={"title": "Practice", "slug": "practice", "format": "points"}
    )
    if created:
        for problem in problems:
            contest.problems.create(problem=problem, label=next_label(contest))
    return contest
