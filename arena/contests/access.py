"""Who may see and do what. Pages, sockets and the API all ask here."""

from dataclasses import dataclass
from functools import cached_property

from django.http import Http404
from django.shortcuts import get_object_or_404
from django.utils import timezone

from arena.accounts.models import Viewer
from arena.contests.models import Contest, ContestProblem, Entry


def reserved_problem_ids() -> set[int]:
    """Problems that a scheduled or running contest uses, and so are closed everywhere else."""
    used = ContestProblem.objects.filter(contest__in=Contest.objects.unfinished())
    return set(used.values_list("problem_id", flat=True))


@dataclass(frozen=True)
class Seat:
    """One viewer's place in one contest that they can see, for the length of a request."""

    user: Viewer
    contest: Contest

    @cached_property
    def is_staff(self) -> bool:
        if self.user.is_superuser:
            return True
        return Contest.objects.run_by(self.user).filter(pk=self.contest.pk).exists()

    @cached_property
    def entry(self) -> Entry | None:
        if not self.user.is_authenticated:
            return None
        return self.contest.entries.filter(memberships__user=self.user).first()

    @property
    def is_competing(self) -> bool:
        """Whether this viewer's clock is running in a timed contest."""
        entry = self.entry
        return bool(not self.contest.is_practice and entry and entry.competes_at(timezone.now()))

    @property
    def sees_standings(self) -> bool:
        return self.is_staff or not self.contest.standings_hidden

    @cached_property
    def problems(self) -> list[ContestProblem]:
        """The problems that this viewer may see here: the one rule for everything about them."""
        listed = self.contest.problems.select_related("problem__current").exclude(
            problem__current=None
        )
        if self.is_staff:
            return list(listed)
        if self._is_open_archive:
            return list(listed.exclude(problem__in=reserved_problem_ids()))
        return list(listed) if self._round_has_begun else []

    def problem(self, slug: str) -> ContestProblem:
        for listed in self.problems:
            if listed.problem.slug == slug:
                return listed
        raise Http404("There is no such problem, or it is closed for now.")

    @property
    def may_study(self) -> bool:
        """Editorials, jury code and the bug search: in practice, and after a contest."""
        return self.is_staff or (self._is_open_archive and not self.is_competing)

    @property
    def submit_refusal(self) -> str | None:
        """Why this viewer cannot submit to a problem that they see, if they cannot."""
        entry = self.entry
        if not self.user.is_authenticated:
            return "Log in to submit."
        if entry and entry.disqualified:
            return "You have been disqualified from this contest."
        if self.contest.is_practice or (self.is_staff and entry is None):
            return None
        if self.contest.has_ended:
            return None if self.contest.practice_afterwards else "The contest is over."
        if entry is None:
            return "Enter the contest to submit."
        if not entry.approved:
            return "Your entry is waiting for approval."
        if self.is_competing or (self.is_staff and entry.kind == Entry.Kind.PRACTICE):
            return None
        started = entry.starts_at is not None and self.contest.has_started
        return "Your time is up." if started else "Your time has not started."

    @property
    def _is_open_archive(self) -> bool:
        return self.contest.is_practice or self.contest.has_ended

    @property
    def _round_has_begun(self) -> bool:
        contest, entry = self.contest, self.entry
        admitted = entry is not None and entry.approved
        if contest.window:
            return contest.has_started and admitted and bool(entry and entry.started_at)
        return contest.has_started and (admitted or contest.visibility == Contest.Visibility.PUBLIC)


def take_seat(user: Viewer, contest_slug: str | None = None) -> Seat:
    """Fetch and authorise together. No slug means the practice contest."""
    visible = Contest.objects.visible_to(user)
    if contest_slug is None:
        return Seat(user, get_object_or_404(visible, is_practice=True))
    return Seat(user, get_object_or_404(visible, slug=contest_slug))
