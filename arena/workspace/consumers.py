from typing import Any

import msgspec
from channels.db import database_sync_to_async
from django.http import Http404

from arena.accounts.models import Viewer
from arena.accounts.sockets import GroupRelay, current_user
from arena.submissions.access import open_submission
from arena.submissions.live import Message, group_for, snapshot


class SubmissionConsumer(GroupRelay):
    def groups_for(self, user: Viewer, **route: Any) -> list[str]:
        try:
            submission, seat = open_submission(user, route["pk"])
        except Http404:
            return []
        return [group_for(submission.pk, seat.is_staff)]

    async def connect(self) -> None:
        """A quick verdict may be out before the socket opens, so it starts with what is known."""
        await super().connect()
        for message in await database_sync_to_async(self._known)() if self.groups else ():
            await self.send(msgspec.json.encode(message).decode())

    def _known(self) -> list[Message]:
        pk = self.scope["url_route"]["kwargs"]["pk"]
        try:
            submission, seat = open_submission(current_user(self.scope), pk)
        except Http404:
            return []
        return snapshot(submission, seat.is_staff)
