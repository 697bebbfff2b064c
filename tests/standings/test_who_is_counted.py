import pytest
from django.contrib.auth.models import AnonymousUser
from django.utils import timezone

from arena.contests import entering
from arena.contests.access import Seat
from arena.contests.practice import open_practice
from arena.standings.rules import rules_in_words
from arena.standings.tables import finalists, fresh_table, rank_changes
from arena.submissions.models import FinalRound, Judging, ReferenceTotal
from tests.cast import HOUR, make_contest
from tests.standings.fields import summary
from tests.standings.stage import MINUTE, add_problem, judge, judging, make_round, submit

pytestmark = pytest.mark.django_db


def public(contest):
    return fresh_table(Seat(AnonymousUser(), contest))


def test_each_kind_of_entry_has_its_place(participant, rival):
    contest = make_round()
    submit(entering.add_entry(contest, [participant, rival], "team"), "A", 50)
    for minute, kind in enumerate(["baseline", "unofficial", "ghost", "practice", "virtual"]):
        submit(contest.entries.create(name=kind, kind=kind), "A", minute)
    submit(contest.entries.create(name="cheat", disqualified=True), "A", 1)
    contest.entries.create(name="unapproved", approved=False)
    contest.entries.create(name="baseline of another problem", kind="baseline")

    assert summary(public(contest)) == [
        (None, "baseline", 1),
        (None, "unofficial", 1),
        (1, "ghost", 1),
        (2, "team", 1),
    ]


def test_a_judge_error_is_pending_and_costs_nothing():
    entry = make_round().entries.create(name="ann")
    submit(entry, "A", 1, "JE")
    submit(entry, "A", 10)
    cell = public(entry.contest).rows[0].cells[0]
    assert (cell.penalty, cell.pending) == (10, 1)


def test_only_submissions_within_an_entrants_own_time_count():
    contest = make_round(starts_in=-10 * HOUR, lasts=8 * HOUR, window=HOUR)
    start = contest.starts_at + 3 * HOUR
    late = contest.entries.create(name="late", started_at=start)
    extra = contest.entries.create(name="extra", started_at=start, extra_time=30 * MINUTE)
    submit(contest.entries.create(name="not started"), "A", 1)
    for entry in late, extra:
        submit(entry, "A", 20)
        submit(entry, "B", 60)
    assert [(row.name, row.points, row.penalty) for row in public(contest).rows] == [
        ("extra", 2, 80),
        ("late", 1, 20),
        ("not started", 0, 0),
    ]


def test_a_ghost_submits_when_its_time_comes():
    ghost = make_round().entries.create(name="ghost", kind="ghost")
    submit(ghost, "A", 100)
    submit(ghost, "B", 290)
    assert public(ghost.contest).rows[0].cells[1] is None


def test_a_virtual_entrant_races_the_field_at_their_own_elapsed_time(participant):
    contest = make_round(starts_in=-100 * HOUR, freeze=HOUR, revealed=True)
    winner = contest.entries.create(name="winner")
    submit(winner, "A", 30)
    submit(winner, "B", 245)
    virtual = entering.start_virtual(participant, contest)

    def at_minute(minute):
        virtual.started_at = timezone.now() - minute * MINUTE
        virtual.save()
        virtual.submissions.all().delete()
        submit(virtual, "A", 10)
        return fresh_table(Seat(participant, contest))

    assert summary(at_minute(20)) == [(1, "participant", 1), (2, "winner", 0)]
    assert summary(at_minute(40)) == [(1, "participant", 1), (2, "winner", 1)]
    assert at_minute(250).rows[1].cells[1].pending == 1
    assert summary(at_minute(400)) == [(1, "winner", 2), (2, "participant", 1)]
    assert summary(public(contest)) == [(1, "winner", 2)]


def test_no_problem_shows_before_the_start_or_in_practice_while_a_contest_uses_it():
    upcoming = make_round(starts_in=HOUR)
    practice = open_practice([each.problem for each in upcoming.problems.all()])
    submit(practice.entries.create(name="ann"), "A", 0)
    assert public(upcoming).columns == public(practice).columns == []
    upcoming.problems.get(label="A").delete()
    assert summary(public(practice)) == [(1, "ann", 100)]


def test_points_appear_with_the_reference_total():
    contest = make_round(format="points", labels="A", scored="A")
    submit(contest.entries.create(name="ann"), "A", 1, tests=[30, 30])
    assert public(contest).rows[0].cells[0].points is None
    ReferenceTotal.objects.create(
        contest_problem=contest.problems.get(), phase="provisional", exact="80"
    )
    assert public(contest).rows[0].points == 75


def test_subtasks_and_failed_tests_are_read_from_the_outcome():
    contest = make_contest(format="ioi")
    add_problem(contest, "A", scored=True)
    add_problem(contest, "B", scored=True, minimise=True, reference=None)
    ann = contest.entries.create(name="ann")
    submit(ann, "A", 1, subtasks=[30, 0])
    submit(ann, "A", 2, subtasks=[0, 20])
    submit(ann, "B", 3, tests=[5, None])
    assert [cell.points for cell in public(contest).rows[0].cells] == [50, 0]


def test_final_tests_run_the_last_submission_that_compiled_and_then_decide():
    contest = make_round(format="relative", labels="A", scored="A", starts_in=-6 * HOUR)
    contest.problems.update(final_tests=True)
    ann, bob = (contest.entries.create(name=name) for name in ("ann", "bob"))
    submit(ann, "A", 1, tests=[5])
    counted = [submit(ann, "A", 2, tests=[100]), submit(bob, "A", 3, tests=[50])]
    submit(ann, "A", 4, "CE")
    submit(bob, "A", 301, tests=[1000])
    assert finalists(contest.problems.get()) == [each.pk for each in counted]

    FinalRound.objects.create(contest_problem=contest.problems.get())
    judge(counted[0], phase="final", tests=[10, 10])
    judge(counted[1], phase="final", tests=[20, 10])
    assert summary(public(contest)) == [(1, "bob", 2e9), (2, "ann", 1.5e9)]


def test_a_rejudge_preview_names_the_ranks_that_would_move():
    contest = make_round(freeze=HOUR)
    ann, bob, cat = (contest.entries.create(name=name) for name in ("ann", "bob", "cat"))
    submit(cat, "A", 1)
    previews = [judging(submit(ann, "A", 250), "WA").pk, judging(submit(bob, "A", 260), "").pk]

    changes = rank_changes(Judging.objects.filter(pk__in=previews))

    assert [(c.name, c.rank_before, c.rank_after, c.points_after) for c in changes] == [
        ("bob", 3, 2, 1),
        ("ann", 2, 3, 0),
    ]


def test_the_rules_are_put_in_words():
    contest = make_round(penalty_minutes=7, freeze=HOUR)
    contest.problems.filter(label="B").update(weight=20, final_tests=True)
    text = " ".join(rules_in_words(contest))
    for phrase in "plus 7 minutes", "B × 20.", "on B are provisional", "freeze 1:00:00":
        assert phrase in text
