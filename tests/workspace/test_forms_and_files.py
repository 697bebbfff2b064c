import html
import io
import zipfile

import pytest

from tests.workspace.desk import add_small, client_of, jury_source

ECHO = "import sys; print(sys.stdin.read().upper())"


@pytest.fixture(scope="module")
def feed(live_site):
    return f"/problems/{add_small(live_site, 'feed')}/"


@pytest.fixture
def person(live_site, request):
    with client_of(live_site, request.node.originalname[:60]) as client:
        yield client


@pytest.mark.parametrize(
    ("language", "source", "complaint"),
    [
        ("python3", " ", "The source is empty."),
        ("python3", "#" * 200_000, "this problem allows 128 KiB"),
        ("python3", "print(1)\0", "Null characters are not allowed."),
        ("cobol", "print('</textarea>')", "“cobol” is not a language here."),
        ("", "print(1)", "Choose a language."),
    ],
    ids=["empty", "oversized", "binary", "unknown language", "no language"],
)
def test_a_bad_source_is_explained_and_stays_in_the_form(person, feed, language, source, complaint):
    fields = {"language": language, "source": source}
    page = person.post(feed, data=fields)
    assert page.status_code == 400
    assert complaint in page.text
    assert f"\n{html.escape(source)}</textarea>" in page.text
    assert complaint in person.post(feed + "try/", data=fields | {"on": "samples"}).text


def test_a_file_far_too_large_is_refused_by_its_size(person, feed):
    files = {"file": ("big.py", b"#" * (9 << 20))}
    assert "It is 9 MiB" in person.post(feed, data={"language": "python3"}, files=files).text


@pytest.mark.parametrize("content", [b"1 1\n0\n", b"\xef\xbb\xbf1 1\r\n0 \r\n\r\n"])
def test_an_input_file_is_read_however_it_was_saved(person, feed, content):
    fields = {"language": "python3", "on": "input"}
    fields["source"] = jury_source("feed", "accepted/reference.py")
    shown = person.post(feed + "try/", data=fields, files={"input_file": ("1.in", content)})
    assert "Accepted" in shown.text


def test_an_invalid_input_is_run_but_not_checked(person, feed):
    fields = {"language": "python3", "source": ECHO, "on": "input", "input": "hello"}
    shown = person.post(feed + "try/", data=fields).text
    for words in "The input is not valid", "Ran, not checked", "HELLO":
        assert words in shown


def test_runs_are_limited_in_rate(live_site, person, feed, request):
    spend = """
        from arena.workspace.trying import RUNS
        for _ in range(RUNS.count):
            RUNS.spend(User.objects.get(username=username).pk)
    """
    live_site.run(spend, username=request.node.originalname)
    fields = {"language": "python3", "source": ECHO, "on": "samples"}
    assert "Too many runs. Try again in" in person.post(feed + "try/", data=fields).text


def test_inputs_by_seed_come_singly_or_zipped(live_site, person, feed):
    lovely = f"/problems/{add_small(live_site, 'lovely', baselines=['Word chain'])}/"
    archive = zipfile.ZipFile(io.BytesIO(person.get(lovely + "inputs/?first=6&count=2").content))
    assert archive.namelist() == ["0006.txt", "0007.txt"]
    seventh = person.get(lovely + "inputs/?first=7&count=1").content
    assert archive.read("0006.txt") != archive.read("0007.txt") == seventh
    assert person.get(f"{lovely}inputs/?first={1 << 32}&count=1").status_code == 400
    samples = zipfile.ZipFile(io.BytesIO(person.get(feed + "samples.zip").content))
    assert samples.read("1.in") == b"1 1\n0\n"


def test_in_a_contest_nothing_consults_the_reference_for_a_participant(live_site):
    client = client_of(live_site, "contestant")
    enter = """
        from arena.contests.entering import add_entry
        from tests.cast import make_contest
        add_entry(make_contest("closed-book"), [User.objects.get(username="contestant")])
    """
    live_site.run(enter)
    slug = add_small(live_site, "feed", "contested-feed", "closed-book")
    add_small(live_site, "feed", slug)
    inside = f"/contests/closed-book/problems/{slug}/"
    fields = {"language": "python3", "source": "print(5)", "on": "input", "input": "1 1\n0\n"}

    shown = client.post(inside + "try/", data=fields).text
    assert "Ran, not checked" in shown
    assert "Expected" not in shown
    submission = client.post(inside, data=fields).headers["Location"]
    assert client.post(submission + "bug/").status_code == 404
    assert "when the contest ends" in client.get(inside + "editorial/").text
    for path in "", "editorial/", "samples.zip":
        assert client.get(f"/problems/{slug}/{path}").status_code == 404


@pytest.mark.parametrize("path", ["/nowhere/", "/contests/unheard-of/", "/submissions/987654/"])
def test_a_missing_page_names_nothing_of_ours(person, path):
    page = person.get(path)
    assert page.status_code == 404
    assert "There is nothing here, or it is not open to you." in page.text
