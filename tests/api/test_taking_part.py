import base64

import pytest
from django.conf import settings

from arena.submissions.models import Submission
from tests.cast import HOUR, make_contest
from tests.stepped import DOUBLE, place


def test_entering_submitting_and_reading_the_result(call, pipeline, participant):
    place(contest=make_contest(), wait=HOUR)
    caller = call(participant)
    new = {"contest": "round", "problem": "double", "file_name": "A.PY", "request_key": "first"}
    new["source"] = "n = int(input()); print(2 * n + (n == 2))"
    refused = caller.post("/submissions", **new)
    assert (refused.status_code, refused.json()["detail"]) == (403, "Enter the contest to submit.")

    assert caller.post("/contests/round/entry", way="sign_up").json()["submit_refusal"] is None
    assert caller.read("/me")["competing_in"] == ["round"]
    made = caller.post("/submissions", **new).json()
    assert (made["language"], made["verdict"]) == ("python3", None)
    assert caller.post("/submissions", **new).json()["id"] == made["id"]
    too_soon = caller.post("/submissions", **new | {"request_key": "second"})
    assert too_soon.status_code == 429 and 3000 < int(too_soon["Retry-After"]) <= 3600

    pipeline.settle()
    judging = caller.read(f"/submissions/{made['id']}")["judging"]
    assert (judging["verdict"], judging["deciding_test"], judging["test_count"]) == ("WA", 3, 4)
    assert [test["verdict"] for test in judging["tests"]] == ["AC", "AC", "WA"]
    assert [run["output"]["text"] for run in judging["open_runs"]] == ["0\n"]


def test_base64_keeps_a_sources_bytes(call, pipeline, participant):
    place()
    caller, source = call(participant), b"# coding: latin-1\n# caf\xe9\n"
    encoded = base64.encodebytes(source).decode()
    made = caller.post(
        "/submissions", problem="double", language="python3", source=encoded, encoding="base64"
    )
    assert caller.get(f"/submissions/{made.json()['id']}/source").content == source


def test_bad_submissions_are_refused_with_their_cause(call, pipeline, participant):
    place()
    caller = call(participant)
    good = {"problem": "double", "language": "python3", "source": DOUBLE}
    for change, status, cause in [
        ({"language": "cobol"}, 422, "python3"),
        ({"language": "", "file_name": "notes.txt"}, 422, "tells no language"),
        ({"source": " \n"}, 422, "empty"),
        ({"source": "#" * 200_000}, 422, "this problem allows"),
        ({"source": "#" * (settings.DATA_UPLOAD_MAX_MEMORY_SIZE + 1)}, 413, "too large"),
        ({"source": "é!", "encoding": "base64"}, 422, "base64"),
        ({"source": "\ud800"}, 400, "surrogate"),
        ({"contets": "round"}, 422, "contets"),
        ({"contest": "nowhere"}, 404, "no such contest"),
        ({"problem": "nothing"}, 404, "no such problem"),
    ]:
        refused = caller.post("/submissions", **good | change)
        assert refused.status_code == status and cause in refused.json()["detail"], refused.json()
    assert not Submission.objects.exists()


def test_a_team_is_founded_joined_and_asks_a_question(call, participant, rival):
    place(contest=make_contest(team_size=2))
    founder, mate, questions = call(participant), call(rival), "/contests/round/clarifications"
    assert mate.post(questions, question="Why?").status_code == 403
    team = founder.post("/contests/round/entry", team_name="Pair").json()["entry"]
    assert mate.post("/contests/round/entry", way="team", team_code="wrong").status_code == 403
    joined = mate.post("/contests/round/entry", way="team", team_code=team["team_code"])
    assert joined.json()["entry"] == team

    assert mate.post(questions, question="Why?", problem="double").status_code == 201
    (asked,) = founder.read(questions)["items"]
    assert (asked["question"], asked["problem"], asked["answer"]) == ("Why?", "double", "")
    assert call().read(questions)["items"] == []


@pytest.mark.parametrize("body", [b"{", b"[]", b"[" * 100_000, b"\xff"])
def test_a_body_that_is_no_json_object_is_refused(call, participant, body):
    refused = call(participant).client.post("/api/submissions", body, "application/json")
    assert refused.status_code == 400
