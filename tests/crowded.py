"""A running contest with many entrants and results, written in bulk, and the pages that show it."""

import random
from datetime import timedelta

from django.db import connection, transaction
from django.db.models import OuterRef, Subquery
from django.test import Client
from django.test.utils import CaptureQueriesContext

from arena.accounts import tokens
from arena.accounts.models import User
from arena.clarifications.models import Clarification
from arena.contests.models import Contest, Entry, Membership
from arena.dispatch.store import site_store
from arena.standings import news
from arena.submissions.models import Judging, Submission
from tests.standings import stage

LABELS = "ABCDEFGHIJ"
SECONDS_SO_FAR = 4 * 3600
PAGES = """
entrant    /problems/
entrant    /languages/
entrant    /contests/
entrant    /contests/{slug}/
entrant    /contests/{slug}/problems/{slug}-a/
entrant    /contests/{slug}/submissions/
entrant    /contests/{slug}/clarifications/
entrant    /contests/{slug}/standings/
entrant    /contests/{slug}/standings/snapshot.json
entrant    /contests/{slug}/standings/viewer.json
entrant    /submissions/
entrant    /submissions/{submission}/
entrant    /accounts/profile/
entrant    /api/contests
entrant    /api/problems?contest={slug}
entrant    /api/submissions
entrant    /api/contests/{slug}/standings
entrant    /api/contests/{slug}/clarifications
organiser  /api/submissions?whose=all
organiser  /api/submissions?whose=all&contest={slug}
organiser  /api/submissions?whose=all&contest={slug}&verdict=AC
organiser  /contests/{slug}/clarifications/
organiser  /metrics
organiser  /admin/
organiser  /admin/dashboard/
organiser  /admin/accounts/user/
organiser  /admin/admin/logentry/
organiser  /admin/catalog/problem/
organiser  /admin/catalog/problem/{problem}/change/
organiser  /admin/catalog/problem/{problem}/tests/
organiser  /admin/contests/contest/
organiser  /admin/contests/contest/{contest}/change/
organiser  /admin/contests/entry/
organiser  /admin/contests/entry/?q=entrant+1
organiser  /admin/contests/entry/{entry}/change/
organiser  /admin/submissions/submission/
organiser  /admin/submissions/submission/?contest={slug}
organiser  /admin/submissions/submission/?contest={slug}&verdict=AC
organiser  /admin/submissions/submission/?problem={slug}-a&language=python3
organiser  /admin/submissions/submission/?q=entrant+1
organiser  /admin/submissions/submission/{submission}/change/
organiser  /admin/submissions/rejudge/
"""


@transaction.atomic
def build(slug, entrants, submissions, scored_tests=0):
    """An ICPC round of ten problems or, given `scored_tests`, one problem scored relatively."""
    dice = random.Random(1)
    rules = {"labels": "A", "scored": "A", "format": "relative"} if scored_tests else {}
    contest = stage.make_round(slug, **{"labels": LABELS, **rules})
    users = User.objects.bulk_create(User(username=f"{slug}-{n}") for n in range(entrants))
    entries = Entry.objects.bulk_create(
        Entry(contest=contest, name=f"entrant {n}") for n in range(entrants)
    )
    Membership.objects.bulk_create(
        Membership(entry=entry, user=user, contest=contest)
        for entry, user in zip(entries, users, strict=True)
    )
    Clarification.objects.bulk_create(
        Clarification(contest=contest, asker=entry, question="Is n positive?", answer="Yes.")
        for entry in entries[::10]
    )
    places, source = list(contest.problems.all()), site_store().put(b"print(1)\n")
    made = Submission.objects.bulk_create(
        Submission(
            entry=entries[n % entrants],
            author=users[n % entrants],
            contest_problem=dice.choice(places),
            created_at=contest.starts_at + timedelta(seconds=SECONDS_SO_FAR * n / submissions),
            language="python3",
            file_name="main.py",
            source=source,
        )
        for n in range(submissions)
    )
    Judging.objects.bulk_create(_judging(each, dice, scored_tests) for each in made)
    own = Judging.objects.filter(submission=OuterRef("pk")).values("pk")
    Submission.objects.filter(entry__contest=contest).update(judging=Subquery(own))
    news.contest_changed.send(contest.pk)


def _judging(submission, dice, scored_tests):
    scores = [dice.randrange(1000, 2000) for _ in range(scored_tests)]
    verdict = "AC" if scores else dice.choice(["AC", "WA", "WA", "TLE"])
    moments = dict.fromkeys(("created_at", "started_at", "finished_at"), submission.created_at)
    return Judging(
        submission=submission,
        revision_id=submission.contest_problem.problem.current_id,
        state="done",
        **moments,
        **stage.outcome_fields(verdict, scores),
    )


def requests(slug):
    """Each page's name, with its address and the headers that its viewer sends."""
    contest = Contest.objects.get(slug=slug)
    submission = Submission.objects.filter(entry__contest=contest).earliest("pk")
    rights = {"is_staff": True, "is_superuser": True}
    organiser, _ = User.objects.get_or_create(username="organiser", defaults=rights)
    headers = {"entrant": _headers(submission.author), "organiser": _headers(organiser)}
    names = {
        "slug": slug,
        "contest": contest.pk,
        "submission": submission.pk,
        "entry": submission.entry_id,
        "problem": submission.contest_problem.problem_id,
    }
    lines = map(str.split, PAGES.strip().splitlines())
    return {f"{who} {path}": (path.format_map(names), headers[who]) for who, path in lines}


def _headers(user):
    client = Client()
    client.force_login(user)
    return {
        "Host": "localhost",
        "Cookie": f"sessionid={client.session.session_key}",
        "Authorization": f"Bearer {tokens.issue(user, 'crowd')[1]}",
    }


def query_counts(slug):
    counts = {}
    for name, (path, headers) in requests(slug).items():
        for _ in ("to fill caches", "to count"):
            with CaptureQueriesContext(connection) as queries:
                assert Client().get(path, headers=headers).status_code == 200, name
            counts[name] = len(queries)
    return counts
