import pytest
from django.contrib.admin.models import LogEntry
from django.urls import reverse
from msgspec.structs import replace

from arena.catalog import revisions
from arena.catalog.revisions import Refused
from arena.dispatch.models import QueuedJob
from arena.dispatch.store import site_store
from arena.submissions import previews, rejudging
from arena.submissions.models import Rejudge, Submission, TestRun
from tests.stepped import DOUBLE, doubling, place, submit

SMALL_ONLY = "print(2 * min(int(input()), 3))"


@pytest.fixture
def graded(pipeline, participant, rival):
    """A right submission, and one that is accepted only until a fourth test comes."""
    listed = place()
    submit(participant, listed, DOUBLE)
    submit(rival, listed, SMALL_ONLY)
    pipeline.settle()
    return listed


def add_test(problem):
    tests = doubling(site_store(), tests=4).tests
    revisions.edit(problem, lambda manifest: replace(manifest, tests=tests), None, "Added a test.")
    return problem.draft


def verdicts():
    return list(Submission.objects.order_by("id").values_list("judging__verdict", flat=True))


def test_a_preview_runs_only_the_new_test_and_changes_nothing_until_applied(
    pipeline, graded, organiser
):
    problem, everything = graded.problem, Submission.objects.all()
    candidate = add_test(problem)
    estimate = previews.rejudge_seconds(everything, candidate.manifest)
    assert (
        previews.rejudge_seconds(everything)
        < estimate
        < previews.rejudge_seconds(everything, rerun=True)
    )
    rejudge = rejudging.start(everything, organiser, candidate=candidate)
    with pytest.raises(Refused, match="not finished"):
        rejudging.apply(rejudge, organiser)
    pipeline.settle()

    fresh = TestRun.objects.filter(judging__rejudge=rejudge, reused=False)
    assert list(fresh.values_list("test_id", flat=True)) == ["secret/4"] * 2
    assert previews.progress(rejudge.judgings.all()).done == 2
    assert [(j.old_verdict, j.verdict) for j in previews.changes(rejudge)] == [("AC", "WA")]
    assert verdicts() == ["AC", "AC"]

    rejudging.apply(rejudge, organiser)
    problem.refresh_from_db()
    assert (verdicts(), problem.current) == (["AC", "WA"], candidate)
    assert [(j.old_verdict, j.replaced.runs.count()) for j in previews.changes(rejudge)] == [
        ("AC", 4)
    ]
    assert LogEntry.objects.filter(user=organiser, change_message="Applied the rejudge.").exists()
    with pytest.raises(Refused, match="already been applied"):
        rejudging.discard(rejudge, organiser)


def test_discarding_stops_the_work(pipeline, graded, organiser):
    rejudge = rejudging.start(
        Submission.objects.all(), organiser, candidate=add_test(graded.problem)
    )
    pipeline.step()
    rejudging.discard(rejudge, organiser)
    pipeline.settle()
    assert set(rejudge.judgings.values_list("state", flat=True)) == {"cancelled"}
    assert (verdicts(), QueuedJob.objects.count()) == (["AC", "AC"], 0)


def test_a_submission_made_during_the_preview_is_caught_up(
    pipeline, graded, organiser, participant
):
    rejudge = rejudging.start(
        Submission.objects.all(), organiser, candidate=add_test(graded.problem)
    )
    submit(participant, graded, f"{SMALL_ONLY}  # late")
    pipeline.settle()
    assert verdicts() == ["AC", "AC", "AC"]
    rejudging.apply(rejudge, organiser)
    pipeline.settle()
    assert verdicts() == ["AC", "WA", "WA"]


def test_an_older_preview_does_not_undo_a_newer_rejudge(pipeline, graded, organiser):
    older = rejudging.start(Submission.objects.all(), organiser)
    pipeline.settle()
    candidate = add_test(graded.problem)
    rejudging.start(Submission.objects.all(), organiser, candidate=candidate, apply_when_done=True)
    pipeline.settle()
    rejudging.apply(older, organiser)
    assert verdicts() == ["AC", "WA"]


def test_a_selection_can_be_run_again_in_full(pipeline, graded, organiser, rival):
    with pytest.raises(Refused, match="No submission matches"):
        rejudging.start(Submission.objects.filter(judging__verdict="TLE"), organiser)
    rejudge = rejudging.start(Submission.objects.filter(author=rival), organiser, rerun=True)
    pipeline.settle()
    assert list(rejudge.judgings.get().runs.values_list("reused", flat=True)) == [False] * 4


def test_judge_errors_are_not_applied_unseen(pipeline, graded, organiser):
    candidate = add_test(graded.problem)
    lost = site_store().path(candidate.manifest.tests[-1].answer)
    lost.unlink()
    rejudging.start(Submission.objects.all(), organiser, candidate=candidate, apply_when_done=True)
    pipeline.settle()
    assert verdicts() == ["AC", "AC"]
    assert "judge errors" in Rejudge.objects.get(state="preview").held_because


def test_the_draft_bar_publishes_and_rejudges(pipeline, graded, organiser, participant, client):
    url = reverse("admin:submissions_rejudge_revision", args=[add_test(graded.problem).pk])
    participant.is_staff = True
    participant.save()
    client.force_login(participant)
    assert client.post(url, {"mode": "apply"}).status_code == 404
    client.force_login(organiser)
    assert client.post(url, {"mode": "apply"}, follow=True).status_code == 200
    pipeline.settle()
    assert verdicts() == ["AC", "WA"]
