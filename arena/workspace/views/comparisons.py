import difflib

from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from arena.contests.models import Entry
from arena.submissions.access import open_submission
from arena.submissions.models import Submission
from arena.workspace import comparing
from arena.workspace.difference_plot import plot

# Matching lines takes quadratic time at worst.
MOST_DIFF_LINES = 3000


@login_required
def compare(request: HttpRequest, pk: int) -> HttpResponse:
    ours, seat = open_submission(request.user, pk)
    wanted = request.GET.get("with", "")
    if not (wanted.isdecimal() and ours.judging and ours.judging.revision_id):
        raise Http404("Choose a graded submission to compare with.")
    theirs = get_object_or_404(comparing.rivals_of(ours, seat), pk=wanted[:18])
    assert theirs.judging is not None
    comparison = comparing.compare(ours.judging, theirs.judging)
    is_baseline = theirs.entry.kind == Entry.Kind.BASELINE
    context = {
        "seat": seat,
        "ours": ours,
        "theirs": theirs,
        "their_name": theirs.entry.name if is_baseline else f"#{theirs.pk}",
        "manifest": ours.judging.manifest,
        "comparison": comparison,
        "plot": comparison.pairs and plot(comparison),
        "source_is_closed": is_baseline and not seat.may_study,
    }
    if not context["source_is_closed"]:
        context["diff"] = _diff(theirs, ours)
    return render(request, "workspace/comparison.html", context)


def _diff(old: Submission, new: Submission) -> str:
    before, after = old.source_text.splitlines(), new.source_text.splitlines()
    if max(len(before), len(after)) > MOST_DIFF_LINES:
        return f"Sources of more than {MOST_DIFF_LINES:,} lines are not compared."
    lines = difflib.unified_diff(before, after, old.file_name, new.file_name, lineterm="")
    return "\n".join(lines)
