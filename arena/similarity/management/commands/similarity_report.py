from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError
from django.urls import reverse

from arena.contests.models import Contest
from arena.similarity.comparing import make_report


class Command(BaseCommand):
    help = "Compares a contest's submissions, and stores the report that the admin shows."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("contest", help="The contest's short name.")

    def handle(self, *args: Any, **options: Any) -> None:
        if not (contest := Contest.objects.filter(slug=options["contest"]).first()):
            raise CommandError(f"There is no contest {options['contest']!r}.")
        report = make_report(contest)
        address = settings.SITE_URL + reverse("admin:similarity_report", args=[contest.pk])
        self.stdout.write(
            f"{report.pairs.count()} pairs in {report.compared} submissions: {address}"
        )
