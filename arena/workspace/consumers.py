from typing import Any

from django.http import Http404

from arena.submissions.access import open_submission
from arena.submissions.live import group_for
from arena.web.sockets import GroupRelay
from arena.web.viewer import Viewer


class SubmissionConsumer(GroupRelay):
    def groups_for(self, user: Viewer, **route: Any) -> list[str]:
        try:
            submission, seat = open_submission(user, route["pk"])
        except Http404:
            return []
        return [group_for(submission.pk, seat.is_staff)]
