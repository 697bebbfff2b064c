"""Which of a submission's runs a viewer may watch, and what has been said in each."""

from dataclasses import dataclass
from typing import Any

from django.http import Http404

from arena.accounts.models import Viewer
from arena.accounts.sockets import GroupRelay
from arena.dispatch.store import site_store
from arena.submissions import live, streams
from arena.submissions.access import open_submission
from arena.submissions.models import Judging, Submission
from judge.grading.reuse import is_detailed
from judge.problem import Test
from judge.results import TestResult
from judge.store import Hash

Lines = dict[str, list[str]]


@dataclass(frozen=True)
class Showing:
    judging: Judging
    # Among the judging's tests, from 1.
    number: int
    test: Test
    result: TestResult | None

    @property
    def key(self) -> str:
        return f"{self.judging.pk}-{self.number}"

    def lines(self) -> Lines:
        if self.result:
            return {"transcript": _read(self.result.transcript), "trace": _read(self.result.trace)}
        lines: Lines = {"transcript": [], "trace": []}
        for batch in streams.so_far(self.judging, self.test.id):
            known = lines[batch["stream"]]
            if batch["start"] <= len(known):
                known[batch["start"] :] = batch["lines"]
        return lines


def showings(submission: Submission, staff: bool) -> list[Showing]:
    """A secret test's trace would give away its hidden state, so only staff see those."""
    found = []
    judgings = [submission.judging, submission.final_judging if staff else None]
    for judging in filter(None, judgings):
        if judging.revision_id is None or not judging.manifest.interactive:
            continue
        results = judging.results()
        for number, test in enumerate(judging.manifest.tests, 1):
            skipped = judging.is_done and test.id not in results
            if (staff or is_detailed(test)) and not skipped:
                found.append(Showing(judging, number, test, results.get(test.id)))
    return found


def _read(digest: Hash | None) -> list[str]:
    """As they were streamed: whole lines only."""
    return site_store().read(digest).decode(errors="replace").split("\n")[:-1] if digest else []


class WatchSocket(GroupRelay):
    """A submission's lines as they are said, and its results, which tell when a run is over."""

    def groups_for(self, user: Viewer, **route: Any) -> list[str]:
        try:
            submission, seat = open_submission(user, route["pk"])
        except Http404:
            return []
        return [source.group_for(submission.pk, seat.is_staff) for source in (streams, live)]
