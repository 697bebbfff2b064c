import codecs
from datetime import timedelta

import pytest
from django.contrib.auth.models import AnonymousUser
from django.http import Http404

from arena.contests.entering import add_entry
from arena.dispatch.models import Priority, Worker
from arena.dispatch.store import site_store
from arena.submissions.access import open_submission
from arena.submissions.models import Submission
from arena.submissions.refusal import Refused
from judge.grading.sources import SourceError, clean_source
from tests.cast import HOUR, make_contest, make_user
from tests.stepped import DOUBLE, doubling, place, submit

CLEAN = "# größer\nprint(1)\n"


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN.encode(),
        CLEAN.encode().rstrip(),
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        codecs.BOM_UTF16_BE + CLEAN.encode("utf-16-be"),
        CLEAN.replace("\n", "\r\n").encode(),
        CLEAN.replace("\n", "\r").encode(),
    ],
)
def test_a_source_is_the_same_however_it_was_saved(saved):
    assert clean_source(saved, 100) == CLEAN.encode()


def test_other_encodings_keep_their_bytes():
    source = "// 你好\n".encode("gbk")
    assert clean_source(source, 100) == source


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        (b"", "empty"),
        (codecs.BOM_UTF8 + b" \r\n", "empty"),
        (b"\x7fELF\0\0", "not a text file"),
        (CLEAN.encode("utf-16-le"), "saved as UTF-8"),
        (b"x" * 2049, "allows 2 KiB"),
    ],
)
def test_a_bad_source_is_refused_with_its_cause(source, cause):
    with pytest.raises(SourceError, match=cause):
        clean_source(source, 2048)


def test_a_language_must_be_offered_and_allowed(idle_pipeline, participant):
    idle_pipeline.add_worker(languages=["python3", "cpp", "java"])
    contest = make_contest(languages=["python3", "java"])
    add_entry(contest, [participant])
    listed = place(doubling(site_store(), languages=("python3numpy", "cpp")), contest)
    for language in ("cobol", "cpp", "java", "rust"):
        with pytest.raises(Refused, match=r"Use one of: python3\.") as refusal:
            submit(participant, listed, language=language)
        assert refusal.value.field == "language"
    submission = submit(participant, listed, language="python3numpy")
    assert (submission.language, submission.judging.priority) == ("python3", Priority.CONTEST)


def test_submitting_goes_on_while_workers_are_away(pipeline, participant):
    Worker.objects.update(gone=True)
    assert submit(participant, place()).judging.state == "waiting"


def test_a_double_click_submits_once(pipeline, participant):
    listed = place(wait=HOUR)
    assert submit(participant, listed, request_key="k") == submit(
        participant, listed, request_key="k"
    )
    unhurried = place(doubling(site_store(), "other"))
    assert submit(participant, unhurried) == submit(participant, unhurried)
    # The same form, reached with the back button and then edited.
    for source in ("print(1)", "print(2)"):
        submit(participant, unhurried, source, request_key="k")
    assert Submission.objects.count() == 4


def test_the_wait_and_the_cap_spare_compile_errors(pipeline, participant):
    listed = place(wait=timedelta(minutes=5), submission_cap=2)
    first = submit(participant, listed, "print(1)")
    with pytest.raises(Refused, match=r"again in 0:0[45]") as refusal:
        submit(participant, listed, "print(2)")
    assert 0 < refusal.value.retry_after <= 300
    first.judgings.update(verdict="CE")
    for source in ("print(2)", "print(3)"):
        submit(participant, listed, source)
        Submission.objects.update(created_at=first.created_at - HOUR)
    with pytest.raises(Refused, match=r"used all .* \(2\)"):
        submit(participant, listed, "print(4)")


def test_only_entrants_submit_to_a_running_contest(pipeline, participant):
    listed = place(contest=make_contest())
    for user, cause in ((AnonymousUser(), "Log in"), (participant, "Enter the contest")):
        with pytest.raises(Refused, match=cause):
            submit(user, listed)


def test_who_sees_a_submission(pipeline, participant, rival, organiser):
    teammate, staff = make_user("teammate"), make_user("staff", is_staff=True)
    listed = place()
    in_practice = submit(participant, listed)
    assert open_submission(participant, in_practice.pk)[0].source_text == DOUBLE + "\n"
    contest = make_contest()
    contest.staff.add(staff)
    add_entry(contest, [participant, teammate])
    in_contest = submit(participant, contest.problems.create(problem=listed.problem, label="A"))

    def sees(user, submission):
        try:
            return "staff" if open_submission(user, submission.pk)[1].is_staff else "owner"
        except Http404:
            return None

    people = [AnonymousUser(), rival, participant, teammate, staff, organiser]
    assert [sees(p, in_contest) for p in people] == [None, None, "owner", "owner", "staff", "staff"]
    assert [sees(p, in_practice) for p in people] == [None] * 5 + ["staff"]
