import csv
import io
import json
from datetime import timedelta
from pathlib import Path

import pytest
from django.contrib.auth.models import AnonymousUser
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from django.utils import timezone

from arena.clics import times
from arena.clics.ghosts import import_ghosts
from arena.clics.recording import FeedError, read_feed
from arena.contests import entering
from arena.contests.access import Seat
from arena.standings.tables import fresh_table
from tests.cast import HOUR, make_user
from tests.clics.spectator import Spectator, frozen_round
from tests.standings.stage import MINUTE, make_round

pytestmark = pytest.mark.django_db
DATA = Path(__file__).parents[3] / "shared/data/contests"


def run(id_, team, problem, time, verdict):
    sent = {"id": id_, "team_id": team, "problem_id": problem, "contest_time": time}
    judgement = {"id": f"j{id_}", "submission_id": id_, "judgement_type_id": verdict}
    return [("submissions", sent), ("judgements", judgement)]


OBJECTS = [
    ("judgement-types", {"id": "OK", "solved": True, "penalty": False}),
    ("judgement-types", {"id": "SV", "solved": False, "penalty": False}),
    ("judgement-types", {"id": "PE", "solved": False, "penalty": True}),
    ("problems", {"id": "sum", "label": "a", "name": "Sum"}),
    ("problems", {"id": "maze", "label": "B", "name": "Maze"}),
    ("groups", {"id": "staff", "hidden": True}),
    ("organizations", {"id": "n", "name": "North", "formal_name": "North College"}),
    ("teams", {"id": 1, "name": "Rød", "organization_id": "n"}),
    ("teams", {"id": "2", "name": "team2", "display_name": "Blue"}),
    ("teams", {"id": "3", "name": "Judges", "group_ids": ["staff"]}),
    ("commentary", {"id": "1", "message": "Off they go."}),
    *run("1", "1", "sum", "0:05:00.000", "SV"),
    *run("2", "1", "sum", "0:06:00", "PE"),
    *run("3", "1", "sum", "0:10:59.999", "OK"),
    *run("4", "2", "maze", "1:40:00.000", "PE"),
    ("judgements", {"id": "again", "submission_id": "4", "judgement_type_id": "OK"}),
    ("judgements", {"id": "no", "submission_id": "4", "judgement_type_id": "PE", "current": False}),
    *run("5", "3", "sum", "0:01:00.000", "OK"),
    *run("6", "2", "sum", "-0:01:00.000", "OK"),
    *run("7", "2", "sum", "5:00:00.000", "OK"),
    *run("8", "2", "sum", "4:59:00.000", None),
    *run("9", "2", "sum", "0:02:00.000", "OK"),
]
RESULT = [("Rød", 1, 30), ("Blue", 1, 100)]


def lines(events):
    return "".join(json.dumps(event, ensure_ascii=False) + "\n" for event in events).encode()


def new_style(objects):
    return lines({"type": kind, "id": data["id"], "data": data} for kind, data in objects)


NEW = new_style(OBJECTS) + lines([{"type": "submissions", "id": "9", "data": None}])
OLD = lines(
    {"type": kind, "id": f"e{number}", "op": op, "data": data}
    for number, (op, kind, data) in enumerate(
        [*(("create", *each) for each in OBJECTS), ("delete", "submissions", {"id": "9"})]
    )
)
WHOLE_COLLECTIONS = new_style(OBJECTS) + lines(
    [
        {
            "type": "submissions",
            "data": [data for kind, data in OBJECTS[:-2] if kind == "submissions"],
        }
    ]
)
AS_SAVED = b"\xef\xbb\xbf" + NEW.replace(b"\n", b"\r\n\r\n")


def load(contest, content=NEW):
    return import_ghosts(contest, read_feed(io.BytesIO(content)))


def table(contest, user=None):
    rows = fresh_table(Seat(user or AnonymousUser(), contest)).rows
    return [(row.name, row.points, row.penalty) for row in rows]


@pytest.fixture
def past():
    return make_round("past", starts_in=-9 * HOUR)


@pytest.mark.parametrize("content", [NEW, OLD, WHOLE_COLLECTIONS, AS_SAVED], ids=range(4))
def test_every_style_of_feed_gives_the_same_field(past, content):
    warnings = load(past, content).warnings
    assert table(past) == RESULT
    assert past.entries.get(name="Rød").affiliation == "North College"
    assert [each.split(": ")[1] for each in warnings] == [
        "2 of the submissions.",
        "1 of the submissions.",
    ]


def test_a_virtual_entrant_meets_the_ghosts_as_the_clock_runs(past, participant):
    load(past)
    entry = entering.start_virtual(participant, past)
    entry.started_at = timezone.now() - 20 * MINUTE
    entry.save()
    assert table(past, participant) == [RESULT[0], ("Blue", 0, 0), ("participant", 0, 0)]


def test_ghosts_move_with_the_schedule():
    contest = make_round(starts_in=24 * HOUR)
    load(contest)
    contest.starts_at, contest.ends_at = contest.starts_at - 25 * HOUR, contest.ends_at - 25 * HOUR
    contest.save()
    assert table(contest) == [RESULT[0], ("Blue", 0, 0)]


def test_a_name_matches_before_a_label(past):
    imported = load(past, NEW.replace(b"Maze", b"title of a"))
    assert {label: each.label for label, each in imported.problems.items()} == {"B": "A"}
    assert imported.warnings[0] == "Left out, with no problem here to match: a."


def test_our_own_feed_makes_the_same_table(past, organiser):
    contest = frozen_round(freeze=None)
    load(past, Spectator("organiser").feed())
    assert table(past) == [row for row in table(contest) if row[0] != "Guest"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (NEW[:-9], "Line 32 is not a CLICS event"),
        (b"<contest>\n", "Line 1 is not a CLICS event"),
        (NEW.replace(b"0:06:00", b"six"), "Line 14 .* “six” is not a time"),
        (NEW.decode().encode("utf-16"), "not UTF-8"),
        (b'{"type": "teams", "data": ' + b"[" * 100_000, "Line 1"),
        (new_style(OBJECTS[:10]), "no submissions"),
        (NEW.replace(b'"a"', b'"X"').replace(b'"B"', b'"Y"'), r"problems \(X, Y\)"),
    ],
    ids=range(7),
)
def test_a_bad_feed_names_its_fault_and_changes_nothing(past, content, cause):
    load(past)
    with pytest.raises(FeedError, match=cause):
        load(past, content)
    assert table(past) == RESULT


def test_staff_import_replace_and_remove_ghosts(past, client):
    page = reverse("admin:clics_ghosts", args=[past.pk])
    client.force_login(user := make_user("staff", is_staff=True))
    assert client.get(page).status_code == 404
    past.staff.add(user)
    for content, told in [(OLD, "2 ghosts with 4"), (NEW, "2 ghosts with 4"), (b"?", "Line 1")]:
        upload = SimpleUploadedFile("event-feed", content)
        assert told in client.post(page, {"feed": upload}, follow=True).text
    assert table(past) == RESULT
    client.post(page, {"remove": ""})
    assert table(past) == []


@pytest.mark.skipif(not DATA.exists(), reason="the contest data is absent")
def test_a_real_contest_ends_as_it_did():
    runs = list(csv.DictReader((DATA / "nerc2022-runs.csv").read_text().splitlines()))
    official = list(csv.DictReader((DATA / "nerc2022-standings.csv").read_text().splitlines()))
    labels = sorted({each["problem"] for each in runs})
    objects = [("problems", {"id": label, "label": label}) for label in labels]
    objects += [("teams", {"id": row["team"]}) for row in official]
    for id_, each in enumerate(runs):
        time = times.relative(timedelta(milliseconds=int(each["milliseconds"])))
        verdict = {"accepted": "AC", "compilation-error": "CE"}.get(each["outcome"], "WA")
        objects += run(id_, each["team"], each["problem"], time, verdict)
    contest = make_round(labels=labels, starts_in=-9 * HOUR)
    load(contest, new_style(objects))
    expected = [(row["team"], int(row["solved"]), int(row["penalty"])) for row in official]
    assert sorted(table(contest)) == sorted(expected)
