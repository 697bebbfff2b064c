from typing import Any

from django.http import Http404

from arena.accounts.models import Viewer
from arena.accounts.sockets import GroupRelay
from arena.clarifications.audiences import groups_of
from arena.contests.access import take_seat


class ClarificationConsumer(GroupRelay):
    def groups_for(self, user: Viewer, **route: Any) -> list[str]:
        try:
            return groups_of(take_seat(user, route["contest"]))
        except Http404:
            return []
