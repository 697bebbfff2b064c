from django.apps import AppConfig


class SubmissionsConfig(AppConfig):
    name = "arena.submissions"

    def ready(self) -> None:
        from arena.dispatch import signals
        from arena.submissions import baselines, rejudging, starting

        signals.elected.connect(baselines.forget)
        signals.sweep.connect(baselines.follow_revisions)
        signals.sweep.connect(rejudging.apply_finished)
        signals.refill.connect(starting.start_waiting)
