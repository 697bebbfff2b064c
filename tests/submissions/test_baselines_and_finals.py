from datetime import timedelta

import pytest
from django.utils import timezone
from msgspec.structs import replace

from arena.catalog import revisions
from arena.contests.entering import add_entry
from arena.dispatch.models import Priority
from arena.dispatch.store import site_store
from arena.standings.tables import finalists
from arena.submissions import finals, rejudging
from arena.submissions.models import FinalRound, ReferenceTotal, Submission
from judge.problem import Baseline, Group, JurySubmission, Program, Scoring, Validator
from tests.cast import HOUR, make_contest
from tests.stepped import doubling, place, submit

SCORE_IS_THE_OUTPUT = """
import sys
open(sys.argv[3] + "/score.txt", "w").write(input())
sys.exit(42)
"""
LUCKY = "import random\nprint(random.randrange(1, 10**9))"


def python(source):
    return Program({"main.py": site_store().put(source.encode())}, "python3")


def optimisation(tests=3):
    return doubling(
        site_store(),
        tests=tests,
        scored=True,
        groups=(Group(""), Group("sample"), Group("secret", Scoring("sum"))),
        output_validators=(Validator(python(SCORE_IS_THE_OUTPUT)),),
        submissions=(
            JurySubmission("lucky", python(LUCKY)),
            JurySubmission("one", python("print(1)")),
        ),
        reference="lucky",
        baselines=(Baseline("Ones", "one"),),
    )


def reference_scores():
    return Submission.objects.get(is_reference=True).judging.outcome.test_scores


def test_baselines_are_graded_last_and_give_the_total(pipeline, participant):
    listed = place(optimisation())
    pipeline.worker.beat(draining=True)
    pipeline.step()
    submission = submit(participant, listed, "print(7)")
    pipeline.settle()
    assert pipeline.ran[0].label == str(submission)
    rows = Submission.objects.filter(entry__kind="baseline").order_by("id")
    assert list(rows.values_list("entry__name", "judging__priority")) == [
        ("Reference solver", Priority.BASELINE),
        ("Ones", Priority.BASELINE),
    ]
    assert rows[1].judging.score == 3
    assert ReferenceTotal.objects.get().total == sum(reference_scores().values())


def test_the_references_scores_are_never_computed_again(client, pipeline, organiser):
    problem = place(optimisation()).problem
    pipeline.settle()
    before = reference_scores()
    rejudging.start(Submission.objects.all(), organiser, rerun=True, apply_when_done=True)
    pipeline.settle()
    assert reference_scores() == before

    upgraded = replace(
        optimisation(tests=4),
        submissions=(JurySubmission("lucky", python("print(5)")),),
        baselines=(),
    )
    revisions.edit(problem, lambda _: upgraded, None, "Upgraded.")
    revisions.publish(problem.draft, None)
    pipeline.settle()
    assert reference_scores() == before | {"secret/4": 5}
    assert ReferenceTotal.objects.get().total == sum(before.values()) + 5
    assert Submission.objects.count() == 1

    client.force_login(organiser)
    chosen = {"action": "forget_reference_scores", "_selected_action": Submission.objects.get().pk}
    client.post("/admin/submissions/submission/", chosen)
    rejudging.start(Submission.objects.all(), organiser, apply_when_done=True)
    pipeline.settle()
    assert ReferenceTotal.objects.get().total == 20


@pytest.fixture
def heuristic(pipeline, participant):
    """Test 1 is provisional, and tests 2 and 3 are final."""
    manifest = optimisation()
    phases = (None, "provisional", "final", "final")
    tests = tuple(replace(t, phase=p) for t, p in zip(manifest.tests, phases, strict=True))
    contest = make_contest(format="points")
    add_entry(contest, [participant])
    return place(replace(manifest, tests=tests, baselines=()), contest, final_tests=True)


def end_in(listed, time):
    listed.contest.ends_at = timezone.now() + time
    listed.contest.save()
    finals.follow_contests(finalists)


def test_final_tests_run_after_the_end_on_the_last_that_compiled(pipeline, heuristic, participant):
    sources = ("print(100)", "print(input())", "def (")
    _, last, _ = (submit(participant, heuristic, source) for source in sources)
    end_in(heuristic, timedelta())
    assert not FinalRound.objects.exists()
    pipeline.settle()
    end_in(heuristic, timedelta())
    pipeline.settle()
    (finalist,) = Submission.objects.filter(author=participant).exclude(final_judging=None)
    assert (finalist, finalist.judging.score, finalist.final_judging.score) == (last, 1, 5)
    assert set(finalist.judging.results()) == {"sample/0", "secret/1"}
    assert ReferenceTotal.objects.filter(phase="final").exists()

    end_in(heuristic, HOUR)
    assert not FinalRound.objects.exists()
    assert not Submission.objects.exclude(final_judging=None).exists()
