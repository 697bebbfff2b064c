"""The ways into a contest. Each raises `EntryRefused` with words for the person refused."""

from django.db import transaction
from django.utils import timezone

from arena.accounts.models import User
from arena.contests.access import Seat
from arena.contests.models import Contest, Entry, Membership


class EntryRefused(Exception):
    pass


def enter(user: User, contest: Contest, way: str, team_name: str, team_code: str) -> None:
    match way:
        case "team":
            join_team(user, contest, team_code.strip())
        case "window":
            start_window(user, contest)
        case "virtual":
            start_virtual(user, contest)
        case _:
            sign_up(user, contest, team_name.strip())


@transaction.atomic
def add_entry(contest: Contest, members: list[User], name: str = "", **fields: object) -> Entry:
    """Enter people with no questions asked. An entry without a name takes its first member's."""
    first = members[0]
    fields.setdefault("affiliation", first.affiliation)
    entry = contest.entries.create(name=(name or first.get_full_name())[:100], **fields)
    for user in members:
        Membership.objects.create(entry=entry, user=user, contest=contest)
    return entry


def _lock(user: User, contest: Contest) -> Entry | None:
    """Make two clicks by one person take turns, and return any entry that they have."""
    User.objects.select_for_update().filter(pk=user.pk).first()
    return contest.entries.filter(memberships__user=user).first()


@transaction.atomic
def sign_up(user: User, contest: Contest, team_name: str = "") -> Entry:
    if entry := _lock(user, contest):
        return entry
    if contest.has_ended:
        raise EntryRefused("The contest is over.")
    if contest.sign_up == Contest.SignUp.CLOSED:
        raise EntryRefused("The organisers add the entrants to this contest.")
    if team_name and contest.entries.filter(name__iexact=team_name).exists():
        raise EntryRefused(f"There is already a team called {team_name}.")
    return add_entry(contest, [user], team_name, approved=contest.sign_up == Contest.SignUp.OPEN)


@transaction.atomic
def join_team(user: User, contest: Contest, team_code: str) -> Entry:
    if _lock(user, contest):
        raise EntryRefused("You have already entered this contest.")
    team = contest.entries.select_for_update().filter(team_code=team_code).first()
    if team is None:
        raise EntryRefused("No team has that code.")
    if contest.has_ended or contest.sign_up == Contest.SignUp.CLOSED:
        raise EntryRefused("Teams can no longer change.")
    if team.memberships.count() >= contest.team_size:
        raise EntryRefused(f"{team.name} is full.")
    Membership.objects.create(entry=team, user=user, contest=contest)
    return team


@transaction.atomic
def start_window(user: User, contest: Contest) -> None:
    entry = _lock(user, contest)
    if entry is None or not entry.approved:
        raise EntryRefused("You need an approved entry to start.")
    if not contest.window or not contest.has_started or contest.has_ended:
        raise EntryRefused("The contest is not open for starting now.")
    if entry.started_at is None:
        entry.started_at = timezone.now()
        entry.save(update_fields=["started_at"])


def virtual_refusal(seat: Seat) -> str | None:
    contest = seat.contest
    if not contest.has_ended or not contest.practice_afterwards:
        return "This contest is not open for virtual entries."
    if seat.entry:
        return "You have already taken part in this contest."
    if len(seat.problems) < contest.problems.count():
        return "Another contest is using some of these problems."
    return None


@transaction.atomic
def start_virtual(user: User, contest: Contest) -> Entry:
    _lock(user, contest)
    if refusal := virtual_refusal(Seat(user, contest)):
        raise EntryRefused(refusal)
    return add_entry(contest, [user], kind=Entry.Kind.VIRTUAL, started_at=timezone.now())


@transaction.atomic
def entry_for_submitting(user: User, contest: Contest) -> Entry:
    """Practice needs no sign-up, and nor does a staff member's trial: submitting is entering."""
    kind = Entry.Kind.OFFICIAL if contest.is_practice else Entry.Kind.PRACTICE
    return _lock(user, contest) or add_entry(contest, [user], kind=kind)
