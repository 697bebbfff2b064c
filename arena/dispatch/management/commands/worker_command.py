import shlex

from django.conf import settings
from django.core.management import BaseCommand, CommandError

from arena import environment
from arena.dispatch.worker_account import worker_redis_url


class Command(BaseCommand):
    help = "Print the command that starts a worker for this site on another machine."

    def handle(self, *args: object, **options: object) -> None:
        if settings.REDIS_URL == environment.PRIVATE_REDIS_URL:
            raise CommandError(
                "Other machines cannot reach the private Redis: set ARENA_REDIS_URL."
            )
        site, redis = shlex.quote(settings.SITE_URL), shlex.quote(worker_redis_url())
        self.stdout.write(f"ARENA_URL={site} ARENA_REDIS_URL={redis} arena worker")
