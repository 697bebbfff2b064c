from django.apps import AppConfig
from django.db.models.signals import post_save


class SubmissionsConfig(AppConfig):
    name = "arena.submissions"

    def ready(self) -> None:
        from arena.dispatch import signals
        from arena.submissions import baselines, grading, rejudging, starting

        signals.elected.connect(baselines.forget)
        signals.sweep.connect(baselines.follow_revisions)
        signals.sweep.connect(rejudging.apply_finished)
        post_save.connect(grading.follow_speed, sender="contests.Contest")
        signals.refill.connect(starting.start_waiting)
