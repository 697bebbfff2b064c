"""Who reads which clarification, on the page and over the socket."""

from django.db.models import Q, QuerySet

from arena.clarifications.models import Clarification
from arena.contests.access import Seat

ASKING_RULE = "Only entrants may ask, and only until the contest ends."


def may_ask(seat: Seat) -> bool:
    return bool(seat.entry and not seat.contest.is_practice and not seat.contest.has_ended)


def _sees_every_problem(seat: Seat) -> bool:
    published = seat.contest.problems.exclude(problem__current=None)
    return bool(seat.problems) and len(seat.problems) == published.count()


def readable(seat: Seat) -> QuerySet[Clarification]:
    everything = seat.contest.clarifications.select_related("problem__problem", "asker")
    if seat.is_staff:
        return everything
    allowed = Q(is_public=True, question="", problem=None)
    if _sees_every_problem(seat):
        allowed = Q(is_public=True)
    if seat.entry:
        allowed |= Q(asker=seat.entry) & (Q(problem=None) | Q(problem__in=seat.problems))
    return everything.filter(allowed)


def groups_of(seat: Seat) -> list[str]:
    prefix = f"clarifications.{seat.contest.pk}"
    if seat.is_staff:
        return [f"{prefix}.staff"]
    groups = [f"{prefix}.everyone"]
    if _sees_every_problem(seat):
        groups.append(f"{prefix}.solvers")
    if seat.entry:
        groups.append(f"{prefix}.entry.{seat.entry.pk}")
    return groups


def groups_to_tell(clarification: Clarification) -> list[str]:
    prefix = f"clarifications.{clarification.contest_id}"
    if clarification.is_public:
        readers = "everyone" if clarification.is_general else "solvers"
    else:
        readers = f"entry.{clarification.asker_id}"
    return [f"{prefix}.staff", f"{prefix}.{readers}"]
