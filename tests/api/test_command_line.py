"""The participant's commands, against a real site."""

import json
import os
import subprocess
import sys
from pathlib import Path

import httpx
import pytest
from click.testing import CliRunner

from arena.cli import PORTABLE, main
from arena.cli._login import login_path, saved_login
from arena.cli._site import Site, Unreachable, open_site, site_address
from tests.cast import PASSWORD
from tests.play import arcade
from tests.stepped import DOUBLE, doubling

ENTER = """
from arena.contests.entering import add_entry
from tests.cast import make_contest
add_entry(make_contest(name, visibility="private"), [User.objects.get(username=name)], entry)
"""


def arena(*arguments, typed=None):
    return CliRunner().invoke(main, list(map(str, arguments)), typed, catch_exceptions=False)


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "config"))
    for variable in ("ARENA_URL", "ARENA_CONTEST"):
        monkeypatch.delenv(variable, raising=False)
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def entrant(live_site):
    """Logged in and competing. The user, a private contest and its problem A share this name."""
    name = live_site.create_user(f"cli-{os.urandom(4).hex()}")
    live_site.run(ENTER, name=name, entry="[red]Ada\x1b[2J")
    starter = {"python3": live_site.store.put(b"n = int(input())\n")}
    live_site.add_problem(doubling(live_site.store, name, starter_code=starter), contest=name)
    assert arena("login", live_site.url, typed=f"{name}\n{PASSWORD}\n").exit_code == 0
    return name


def test_logging_in_and_out(live_site, entrant):
    token = saved_login().token
    assert login_path().stat().st_mode & 0o077 == 0
    assert PASSWORD not in login_path().read_text()
    assert open_site("https://elsewhere.invalid").token == ""
    assert "do not match" in arena("login", "-u", entrant, typed="guess\n").output
    assert entrant in arena("login", "--token", typed=token).output

    assert arena("logout").exit_code == 0 and saved_login() is None
    headers = {"Authorization": f"Bearer {token}"}
    assert httpx.get(f"{live_site.url}/api/me", headers=headers, timeout=60).status_code == 401


def test_fetch_edit_and_submit(entrant):
    assert arena("fetch", "a").exit_code == 0
    assert Path(entrant, "samples/1.in").read_text() == "0\n"
    source = Path(entrant, f"{entrant}.py")
    source.write_text(source.read_text() + "print(2 * n)\r\n", "utf-8-sig")
    assert "Kept your" in arena("fetch", entrant).output

    result = arena("submit", source)
    assert result.exit_code == 0
    assert result.output.count(" AC ") == 4 and result.output.endswith("Accepted\n")


def test_a_failed_sample_is_shown_and_a_wrong_name_submits_nothing(entrant):
    Path("a.py").write_text("import sys; print(7); print('\\x1b[2Jnote', file=sys.stderr)")
    result = arena("submit", "a.py")
    assert result.exit_code == 1
    assert "Wrong answer on sample 1" in result.output and "Your output:\n    7" in result.output
    assert "[2Jnote" in result.output

    Path("z.py").write_text(DOUBLE)
    assert f"It has: {entrant}. Choose with --problem." in arena("submit", "z.py").output
    assert open_site(None).get("/submissions")["count"] == 1


def test_a_lost_answer_and_blocked_sockets_still_give_one_result(entrant, monkeypatch):
    post, answers = Site.post, []

    def lose_the_first_answer(site, path, **body):
        answers.append(post(site, path, **body))
        if len(answers) == 1:
            raise Unreachable("Lost.")
        return answers[-1]

    def block(site, path):
        raise Unreachable("Blocked.")

    monkeypatch.setattr(Site, "post", lose_the_first_answer)
    monkeypatch.setattr(Site, "socket", block)
    Path("a.py").write_text(DOUBLE)
    result = json.loads(arena("submit", "a.py", "--json").output)
    assert (result["id"], result["verdict"]) == (answers[0]["id"], "AC")


def test_watching_the_standings(live_site, entrant):
    command = [sys.executable, "-m", "arena", "standings", "--watch", "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as watcher:
        try:
            tables = map(json.loads, watcher.stdout)
            assert next(tables)["own"]["points"] == 0
            live_site.submit(entrant, entrant, DOUBLE, contest=entrant)
            assert any(table["own"]["points"] == 1 for table in tables)
        finally:
            watcher.terminate()
    *_, headings, row = arena("standings").output.splitlines()
    assert headings.split() == ["Rank", "Name", "Solved", "Penalty", "A"]
    assert row.split()[:4] == ["1", "[red]Ada[2J", "(you)", "1"]


def test_playing_in_a_private_contest(live_site, entrant):
    live_site.add_problem(arcade.GUESS, f"{entrant}-guess", contest=entrant)
    won = arena("play", "B", "--", sys.executable, arcade.HALVING)
    assert won.exit_code == 0 and "Accepted" in won.output
    lost = arena("play", "B", "--quiet", "--", sys.executable, "-c", "raise SystemExit(3)")
    assert lost.exit_code == 1 and "Wrong answer" in lost.output
    assert "ended with status 3" in lost.output
    assert "no interactive game" in arena("play", "A", "--", "cat").output
    assert "Cannot run /no/such/program" in arena("play", "B", "--", "/no/such/program").output


def test_a_visitor_plays_in_practice_and_sees_the_transcript(live_site):
    site = ("--site", live_site.url)
    won = arena("play", arcade.add_untraced(live_site), *site, "--", sys.executable, arcade.HALVING)
    said = "Program Judge 16 8 higher 12 lower 10 higher 11 correct Accepted"
    assert (won.exit_code, won.output.split()) == (0, said.split())
    unknown = arena("play", "unheard-of", *site, "--", "cat")
    assert unknown.exit_code == 1 and "unheard-of" in unknown.output


@pytest.mark.parametrize(
    "typed, address",
    [
        ("Judge.example.org", "https://judge.example.org"),
        ("localhost:8000/", "http://localhost:8000"),
        (" http://[::1]:8000/contests/round/ ", "http://[::1]:8000"),
    ],
)
def test_a_sites_address_as_people_type_it(typed, address):
    assert site_address(typed) == address


@pytest.mark.parametrize("typed", ["file:///etc", "localhost:port", "http://", "http://["])
def test_what_is_no_address_is_refused(typed):
    assert "is not a site's address" in arena("login", typed).output


def test_off_linux_the_help_loads_nothing_of_the_site_or_the_sandbox():
    script = """if True:
        import sys
        import arena.cli._following
        from arena.cli import main
        sys.platform = "darwin"
        main(["--help"], standalone_mode=False)
        print(*sys.modules, file=sys.stderr)
    """
    run = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    loaded = set(run.stderr.split())
    assert {f"arena.cli.{name}" for name in PORTABLE} <= loaded
    heavy = "django numpy celery redis httpx pyseccomp resource judge.sandbox arena.environment"
    assert not loaded & set(heavy.split())
    assert "Needs Linux." in run.stdout
