"""From a spreadsheet to accounts and entrants, all or nothing."""

from django.db import transaction

from arena.accounts import audit
from arena.accounts.credentials import Credential, prepare_accounts
from arena.accounts.models import User
from arena.accounts.roster import Person, RosterError
from arena.contests.entering import add_entry
from arena.contests.models import Contest, Membership


def enrol(
    people: list[Person], contest: Contest | None, actor: User, *, allow_existing: bool
) -> list[Credential]:
    credentials = prepare_accounts(people, allow_existing=allow_existing)
    with transaction.atomic():
        for credential in credentials:
            if credential.user.pk is None:
                credential.user.save()
                audit.record(actor, credential.user, "Created from a spreadsheet.")
        if contest:
            _enter(contest, credentials)
            audit.record(actor, contest, f"Entered {len(credentials)} people from a spreadsheet.")
    return credentials


def _enter(contest: Contest, credentials: list[Credential]) -> None:
    entered = set(Membership.objects.filter(contest=contest).values_list("user_id", flat=True))
    taken = {name.lower() for name in contest.entries.values_list("name", flat=True)}
    teams: dict[str | int, list[Credential]] = {}
    for credential in credentials:
        if credential.user.pk not in entered:
            teams.setdefault(credential.team.lower() or credential.user.pk, []).append(credential)
    for key, members in teams.items():
        if key in taken:
            raise RosterError(f"{contest} already has a team called {members[0].team}.")
        add_entry(contest, [member.user for member in members], members[0].team)
