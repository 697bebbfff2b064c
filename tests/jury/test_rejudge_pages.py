import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from msgspec.structs import replace

from arena.catalog import revisions
from arena.clarifications import posting
from arena.contests.entering import add_entry
from arena.dispatch.store import site_store
from arena.submissions.models import Judging, Rejudge, Submission
from tests.cast import make_contest, make_user
from tests.stepped import place, submit

LIST = "/admin/submissions/submission/"
SMALL_ONLY = "n = int(input()); print(2 * n if n < 100 else 0)"


@pytest.fixture
def listed(pipeline, participant, rival):
    """The rival is an hour ahead, with a solution that the tests are too weak to reject."""
    contest = make_contest()
    listed = place(contest=contest)
    for user in (participant, rival):
        add_entry(contest, [user])
    early = submit(rival, listed, SMALL_ONLY)
    Submission.objects.filter(pk=early.pk).update(created_at=contest.starts_at)
    submit(participant, listed)
    pipeline.settle()
    return listed


def draft_a_large_test(problem, organiser):
    def add(manifest):
        test = manifest.new_test("secret/large", *map(site_store().put, (b"500\n", b"1000\n")))
        return replace(manifest, tests=(*manifest.tests, test))

    revisions.edit(problem, add, organiser, "Added a test.")
    problem.refresh_from_db()
    return problem.draft


def verdicts():
    return dict(Submission.objects.values_list("entry__name", "judging__verdict"))


@pytest.mark.parametrize(("decision", "after"), [("apply", "WA"), ("discard", "AC")])
def test_a_preview_shows_verdicts_and_ranks_and_changes_nothing_until_applied(
    admin, pipeline, listed, organiser, decision, after
):
    draft = draft_a_large_test(listed.problem, organiser)
    url = admin.post(f"/admin/submissions/rejudge/revision/{draft.pk}/", {"mode": "preview"}).url
    assert "has not finished" in admin.post(url, {"decision": "apply"}, follow=True).text
    pipeline.settle()

    preview = admin.get(url).context
    assert [(each.old_verdict, each.verdict) for each in preview["page"]] == [("AC", "WA")]
    moves = [(row.name, row.rank_before, row.rank_after) for row in preview["ranks"]]
    assert moves == [("participant", 2, 1), ("rival", 1, 2)]
    assert verdicts()["rival"] == "AC"

    admin.post(url, {"decision": decision})
    assert verdicts() == {"rival": after, "participant": "AC"}
    history = admin.get(f"{LIST}{listed.submissions.first().pk}/change/").context["judgings"]
    assert [judging.verdict for judging in history] == ["WA", "AC"]
    assert "the rejudge." in admin.get("/admin/admin/logentry/").text


@pytest.mark.parametrize(
    ("query", "count"),
    [("problem=double", 2), ("language=python3", 2), ("verdict=AC&q=riv", 1), ("verdict=WA", 0)],
)
def test_a_filter_chooses_what_is_rejudged(admin, listed, query, count):
    form = {"action": "rejudge", "select_across": 1, "_selected_action": 0}
    assert admin.post(f"{LIST}?{query}", form).context["count"] == count
    admin.post(f"{LIST}?{query}", form | {"mode": "preview", "tests": "all"})
    assert Judging.objects.exclude(rejudge=None).count() == count
    assert Rejudge.objects.count() == bool(count)


def test_the_dashboard_shows_only_ones_own_contests(admin, listed, participant):
    posting.ask(listed.contest.entries.get(members=participant), None, "Is the tea free?")
    Judging.objects.update(verdict="JE")
    submit(participant, listed, "print(1)")
    dashboard = admin.get("/admin/dashboard/").context["dashboard"]
    assert (dashboard.pending, len(dashboard.judge_errors), dashboard.waits.count) == (1, 2, 2)
    assert [worker.name for worker in dashboard.workers] == ["worker"]
    assert [each.question for each in dashboard.questions] == ["Is the tea free?"]

    admin.force_login(make_user("elsewhere", is_staff=True))
    dashboard = admin.get("/admin/dashboard/").context["dashboard"]
    assert (dashboard.pending, dashboard.judge_errors, dashboard.questions) == (0, [], [])


def test_lists_take_no_more_queries_as_they_grow(admin, listed):
    def queries():
        with CaptureQueriesContext(connection) as captured:
            for path in (LIST, "/admin/contests/entry/", "/admin/dashboard/"):
                assert admin.get(path).status_code == 200
        return len(captured)

    before = queries()
    for number in range(5):
        user = make_user(f"more{number}")
        add_entry(listed.contest, [user])
        submit(user, listed)
    assert queries() == before
