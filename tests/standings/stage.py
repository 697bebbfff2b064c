"""Contests with made-up results in the database, in the test's own process or on a live site."""

from datetime import timedelta
from decimal import Decimal

import msgspec
from django.db import transaction
from django.utils import timezone

from arena.accounts.models import User
from arena.catalog import revisions
from arena.contests import entering
from arena.contests.models import Contest
from arena.dispatch.store import site_store
from arena.submissions.models import Judging, Submission
from arena.submissions.signals import results_changed
from judge import problem as manifests
from judge.results import GroupResult, Outcome, Verdict
from judge.store import EMPTY
from tests.cast import HOUR, make_contest

MINUTE = timedelta(minutes=1)


def make_round(slug="round", labels="AB", scored="", **fields):
    """By default, four and a half hours into five. Problems in `scored` have a reference."""
    contest = make_contest(slug, **{"starts_in": -4.5 * HOUR, **fields})
    for label in labels:
        add_problem(contest, label, scored=label in scored)
    return contest


def add_problem(contest, label, scored=False, **fields):
    manifest = manifests.Problem(
        f"{contest.slug}-{label.lower()}",
        f"Title of {label}",
        limits=manifests.Limits(time_seconds=1),
        tests=(manifests.Test("t0", "secret/0", EMPTY),),
        scored=scored,
        **{"reference": "accepted/reference.py" if scored else None, **fields},
    )
    return contest.problems.create(problem=revisions.create_problem(manifest), label=label)


@transaction.atomic
def submit(entry, label, minute, verdict="AC", **outcome):
    start = entry.starts_at or entry.contest.starts_at or timezone.now()
    submission = Submission.objects.create(
        entry=entry,
        contest_problem=entry.contest.problems.get(label=label),
        created_at=start + minute * MINUTE,
        language="python3",
        file_name="main.py",
        source="" if entry.kind == "ghost" else site_store().put(f"print({minute})".encode()),
    )
    return judge(submission, verdict, **outcome)


@transaction.atomic
def judge(submission, verdict="AC", phase="provisional", **outcome):
    """An empty verdict leaves it pending."""
    made = judging(submission, verdict, phase, **outcome)
    setattr(submission, "final_judging" if phase == "final" else "judging", made)
    submission.save()
    results_changed.send(None, submission_ids=[submission.pk])
    return submission


def judging(submission, verdict, phase="provisional", **outcome):
    fields = outcome_fields(verdict, **outcome) if verdict else {}
    return Judging.objects.create(submission=submission, phase=phase, state="done", **fields)


def outcome_fields(verdict, tests=(), subtasks=()):
    passed = {f"t{at}": Decimal(score) for at, score in enumerate(tests) if score is not None}
    score = sum(passed.values()) + sum(subtasks) if tests or subtasks else None
    parts = {"secret": score} | {f"secret/{at}": each for at, each in enumerate(subtasks)}
    groups = tuple(GroupResult(name, Verdict.AC, each) for name, each in parts.items())
    outcome = Outcome(Verdict(verdict), score, groups, passed, len(tests) - len(passed))
    stored = msgspec.json.encode(outcome).decode()
    return {"verdict": verdict, "score": score and float(score), "outcome_json": stored}


def play(slug, runs):
    """For `live_site.call`. Runs are (name, label, minute, verdict), and then any tests' scores."""
    contest = Contest.objects.get(slug=slug)
    for name, label, minute, verdict, *tests in runs:
        entry, _ = contest.entries.get_or_create(name=name)
        submit(entry, label, minute, verdict, tests=tests)


def set_up(slug, fields, members=()):
    """For `live_site.call`."""
    contest = make_round(slug, **fields)
    for username in members:
        entering.add_entry(contest, [User.objects.get(username=username)])


def change(slug, fields):
    """For `live_site.call`."""
    contest = Contest.objects.get(slug=slug)
    for name, value in fields.items():
        setattr(contest, name, value)
    contest.save()
