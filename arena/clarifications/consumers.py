from typing import Any

from django.http import Http404

from arena.clarifications.audiences import groups_of
from arena.contests.access import take_seat
from arena.web.sockets import GroupRelay
from arena.web.viewer import Viewer


class ClarificationConsumer(GroupRelay):
    def groups_for(self, user: Viewer, **route: Any) -> list[str]:
        try:
            return groups_of(take_seat(user, route["contest"]))
        except Http404:
            return []
