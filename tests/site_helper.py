"""Runs inside a process that shares a live site's database; `tests.live_site` talks to it."""

import pickle
import sys
import traceback
from functools import cache
from textwrap import dedent

TESTS_PER_RECIPE = 3


def prepare():
    """Placeholders keep `arena serve` from generating built-in problems that no test asked for."""
    from django.core.management import call_command

    from arena.catalog.models import Problem
    from arena.catalog.revisions import create_problem
    from judge.packages import builtin_names
    from judge.problem import Problem as Manifest

    call_command("migrate", verbosity=0, skip_checks=True)
    for name in builtin_names():
        if not Problem.objects.filter(slug=name).exists():
            create_problem(Manifest(name, "Placeholder"))


def execute(code, variables):
    from django.apps import apps

    names = {model.__name__: model for model in apps.get_models()} | variables
    exec(dedent(code), names)
    return names.get("result")


@cache
def _password_hash():
    from django.contrib.auth.hashers import make_password

    from tests.cast import PASSWORD

    return make_password(PASSWORD)


def create_user(username, fields):
    from arena.accounts.models import User

    User.objects.get_or_create(username=username, defaults={"password": _password_hash(), **fields})


def session_key(username):
    from django.test import Client

    from arena.accounts.models import User

    client = Client()
    client.force_login(User.objects.get(username=username))
    return client.session.session_key


def add_problem(source, name, contest_slug):
    """`source` is a built-in problem's name, a package's path, or a manifest with its files."""
    from msgspec.structs import replace

    from arena.catalog import preparing, revisions
    from arena.catalog.models import Problem
    from arena.contests.models import Contest
    from arena.contests.practice import next_label
    from arena.dispatch.store import site_store
    from judge.packages import read_package

    manifest = source if hasattr(source, "tests") else read_package(source, site_store())[0]
    recipes = tuple(replace(r, count=min(r.count, TESTS_PER_RECIPE)) for r in manifest.recipes)
    manifest = replace(manifest, name=name or manifest.name, recipes=recipes)
    Problem.objects.filter(slug=manifest.name, title="Placeholder").delete()
    problem = Problem.objects.filter(slug=manifest.name).first()
    if problem is None:
        problem = revisions.create_problem(manifest)
        preparing.generate_missing_tests(problem, None)
    if contest_slug:
        contest = Contest.objects.get(slug=contest_slug)
        contest.problems.get_or_create(problem=problem, defaults={"label": next_label(contest)})
    return problem.slug


def submit(username, slug, source, language, contest_slug):
    from arena.accounts.models import User
    from arena.contests.access import take_seat
    from arena.submissions import submitting

    seat = take_seat(User.objects.get(username=username), contest_slug)
    return submitting.submit(seat, seat.problem(slug), language=language, source=source.encode()).pk


def verdict(submission_id):
    from arena.submissions.models import Submission

    return Submission.objects.get(pk=submission_id).judging.verdict


def answer_calls():
    from django.db import connection

    from arena.server.startup import start_django

    requests, replies = sys.stdin.buffer, sys.stdout.buffer
    sys.stdout = sys.stderr
    start_django()
    while requests.peek(1):
        try:
            function, arguments = pickle.loads(pickle.load(requests))
            reply = pickle.dumps((function(*arguments), None))
        except Exception:
            reply = pickle.dumps((None, traceback.format_exc()))
        connection.close()
        replies.write(reply)
        replies.flush()


if __name__ == "__main__":
    answer_calls()
