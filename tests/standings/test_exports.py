import csv
import io
import zipfile

import pytest

from arena.contests import entering
from arena.standings import shelf
from tests.cast import HOUR
from tests.standings.stage import judge, make_round, submit

pytestmark = pytest.mark.django_db
BOARD = "/contests/round/standings/"


@pytest.fixture
def contest():
    return make_round(starts_in=-6 * HOUR)


def rows_of(response, delimiter=","):
    return list(csv.reader(io.StringIO(response.content.decode("utf-8-sig")), delimiter=delimiter))


def test_csv_has_the_table_and_shows_logins_to_staff_only(client, contest, participant, organiser):
    entry = entering.add_entry(contest, [participant], 'Łódź, "the" team')
    submit(entry, "A", 1, "WA")
    submit(entry, "A", 30)
    assert rows_of(client.get(BOARD + "results.csv"))[1] == [
        *["1", 'Łódź, "the" team', "", "", "official", "1", "50"],
        *["2", "30", "", "", "final"],
    ]
    client.force_login(organiser)
    assert rows_of(client.get(BOARD + "results.csv"))[1][3] == "participant"


@pytest.mark.parametrize("name", ["=1+1", "+1", "-1+1", "@SUM(1)", " \t=1", "a;=1", "a\n=1"])
def test_no_cell_can_become_a_formula(client, contest, name):
    contest.entries.create(name=name, affiliation=name)
    contest.problems.filter(label="A").update(label="=A1")
    response = client.get(BOARD + "results.csv")
    cells = [cell for mark in ",;\t" for row in rows_of(response, mark) for cell in row]
    assert not any(cell.strip().startswith(tuple("=+-@")) for cell in cells)


def test_html_stands_alone_and_keeps_names_as_text(client, contest):
    submit(contest.entries.create(name="<script>alert(1)</script>"), "A", 30)
    page = client.get(BOARD + "results.html").content.decode()
    assert "&lt;script&gt;" in page
    assert '<td class="first">+<small>30</small></td>' in page
    assert not any(outside in page for outside in ("<script", "<link", "src=", "url("))


def test_top_n_keeps_ties_and_drops_unranked_rows(client, contest):
    for name, minute in ("a", 1), ("b", 2), ("c", 2), ("d", 3):
        submit(contest.entries.create(name=name), "A", minute)
    submit(contest.entries.create(name="guest", kind="unofficial"), "A", 0)
    rows = client.get(BOARD + "results.json?top=2").json()["rows"]
    assert [(row["rank"], row["name"]) for row in rows] == [(1, "a"), (2, "b"), (2, "c")]
    refusal = client.get(BOARD + "results.json?top=few")
    assert (refusal.status_code, b"whole number" in refusal.content) == (400, True)


def test_fault_37_exports_are_fresh_and_say_when_they_are_not_final(client, contest):
    submission = submit(contest.entries.create(name="ann"), "A", 250, "JE")
    shelf.put(shelf.name_of(contest.pk, "public"), "stale", b"{}")

    def status():
        sheet, data, page = (
            client.get(f"{BOARD}results.{kind}") for kind in ("csv", "json", "html")
        )
        words = rows_of(sheet)[1][-1]
        assert data.json()["final"] == (words == "final")
        assert f"({words})" in page.content.decode()
        assert words.split(",")[0].replace(" ", "-") in sheet["Content-Disposition"]
        return words

    assert status() == "not fully judged"
    judge(submission)
    assert status() == "final"
    contest.problems.update(final_tests=True)
    assert status() == "provisional"
    contest.freeze = HOUR
    contest.save()
    assert status() == "frozen, not fully judged, provisional"


def test_all_sources_come_as_a_zip_whose_paths_stay_inside_it(client, contest, organiser):
    entry = contest.entries.create(name="../../Évil name")
    submission = submit(entry, "A", 7, "WA")
    submit(contest.entries.create(name="ghost", kind="ghost"), "A", 8)
    client.force_login(organiser)
    archive = zipfile.ZipFile(io.BytesIO(b"".join(client.get(BOARD + "sources.zip"))))
    path = f"évil-name-{entry.pk}/a/{submission.pk}-wa/main.py"
    assert {name: archive.read(name) for name in archive.namelist()} == {path: b"print(7)"}
