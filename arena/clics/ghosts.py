"""Another contest's teams as entrants here, each submitting at the time that it did there."""

import re
from collections import Counter
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.db.models import F, OuterRef, QuerySet, Subquery
from django.db.models.signals import post_save
from django.dispatch import receiver
from django.utils.text import slugify
from msgspec import Struct

from arena.clics.recording import FeedError, RecordedProblem, Recording
from arena.contests.models import Contest, ContestProblem, Entry
from arena.standings.news import contest_changed
from arena.submissions.models import Judging, Submission


class Imported(Struct, frozen=True):
    teams: int
    submissions: int
    # Our problems, by the label that each had in the feed.
    problems: dict[str, ContestProblem]
    warnings: list[str]


def ghosts_of(contest: Contest) -> QuerySet[Entry]:
    return contest.entries.filter(kind=Entry.Kind.GHOST)


@transaction.atomic
def import_ghosts(contest: Contest, recording: Recording) -> Imported:
    """Replaces any ghosts that the contest has."""
    start, duration = contest.starts_at, contest.duration
    assert start is not None and duration is not None
    ours = list(contest.problems.select_related("problem"))
    matched = _match(recording.problems, ours)
    if not matched:
        labels = ", ".join(each.label for each in recording.problems.values())
        raise FeedError(
            f"None of the feed's problems ({labels[:200]}) has the name or the label of a problem "
            "in this contest. Add the problems first."
        )
    relevant = [run for run in recording.runs if run.problem in matched]
    runs = [run for run in relevant if timedelta() <= run.time < duration]
    if not runs:
        raise FeedError("The feed has no judged submission to these problems within the time.")

    remove_ghosts(contest)
    entries = {
        id_: Entry(
            contest=contest,
            name=_text(team.name),
            affiliation=_text(team.affiliation),
            kind=Entry.Kind.GHOST,
            started_at=start,
        )
        for id_, team in recording.teams.items()
    }
    Entry.objects.bulk_create(entries.values(), batch_size=1000)
    submissions = [
        Submission(
            entry_id=entries[run.team].pk,
            contest_problem_id=matched[run.problem].pk,
            created_at=start + run.time,
            language=re.sub(r"\W", "_", run.language, flags=re.ASCII)[:36] or "unknown",
        )
        for run in runs
    ]
    Submission.objects.bulk_create(submissions, batch_size=1000)
    judgings = [
        Judging(
            submission_id=sent.pk, state=Judging.State.DONE, verdict=run.verdict, score=run.score
        )
        for sent, run in zip(submissions, runs, strict=True)
    ]
    Judging.objects.bulk_create(judgings, batch_size=1000)
    own = Judging.objects.filter(submission=OuterRef("pk")).values("pk")
    Submission.objects.filter(entry__in=ghosts_of(contest)).update(judging=Subquery(own))
    contest_changed.send(contest.pk)

    unmatched = [each.label for id_, each in recording.problems.items() if id_ not in matched]
    unscored = Counter(matched[run.problem] for run in runs if run.score is None)
    warnings = {
        "Left out, with no problem here to match": ", ".join(unmatched)[:200],
        "Left out, as they are outside this contest's time": len(relevant) - len(runs),
        "Left out, as the feed has no result for them (is it frozen?)": recording.unjudged,
        "Scored here, but without scores in the feed": ", ".join(
            each.label for each in unscored if each.problem.current and each.manifest.scored
        ),
    }
    return Imported(
        len(entries),
        len(runs),
        {recording.problems[id_].label: listed for id_, listed in matched.items()},
        [_warning(what, which) for what, which in warnings.items() if which],
    )


def _warning(what: str, which: object) -> str:
    return f"{what}: {which}{' of the submissions' if isinstance(which, int) else ''}."


def _text(name: str) -> str:
    return " ".join(name.replace("\0", "").split())[:100]


def _match(
    theirs: dict[str, RecordedProblem], ours: list[ContestProblem]
) -> dict[str, ContestProblem]:
    """By name first, since a problem set is often relabelled, and the rest by label."""
    names = {id_: {_plain(name) for name in each.names} for id_, each in theirs.items()}
    matched: dict[str, ContestProblem] = {}
    for listed in ours:
        own = {_plain(listed.problem.slug), _plain(listed.problem.title)} - {""}
        if id_ := next((id_ for id_ in theirs if own & names[id_] and id_ not in matched), None):
            matched[id_] = listed
    left = {each.label.casefold(): each for each in ours if each not in matched.values()}
    for id_, problem in theirs.items():
        if id_ not in matched and problem.label.casefold() in left:
            matched[id_] = left.pop(problem.label.casefold())
    return dict(sorted(matched.items(), key=lambda pair: ours.index(pair[1])))


def _plain(name: str) -> str:
    return slugify(name, allow_unicode=True).replace("-", "")


def remove_ghosts(contest: Contest) -> None:
    ghosts_of(contest).delete()


@receiver(post_save, sender=Contest)
def _follow_the_schedule(instance: Contest, **_: Any) -> None:
    """A ghost's `started_at` is the start that its submissions were dated from."""
    if (start := instance.starts_at) is None:
        return
    behind = ghosts_of(instance).exclude(started_at=start).exclude(started_at=None)
    with transaction.atomic():
        for old in set(behind.values_list("started_at", flat=True)):
            moved = Submission.objects.filter(entry__in=behind.filter(started_at=old))
            moved.update(created_at=F("created_at") + (start - (old or start)))
        if behind.update(started_at=start):
            contest_changed.send(instance.pk)
