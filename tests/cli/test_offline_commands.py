import json
import shutil
import subprocess
import sys

import pytest
from click.testing import CliRunner

from arena.cli import main
from judge.authoring.scaffold import KINDS

REFERENCE = "submissions/accepted/reference.py"


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    """A folder with a new package of each kind, and a cache of its own."""
    folder = tmp_path_factory.mktemp("home")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_CACHE_HOME", str(folder / "cache"))
        for kind in KINDS:
            assert arena("new", folder / kind, "--kind", kind, "--title", "A: b").exit_code == 0
        yield folder


def arena(*arguments, stdin=None):
    return CliRunner().invoke(main, list(map(str, arguments)), stdin, catch_exceptions=False)


def as_json(*arguments):
    return json.loads(arena(*arguments, "--json").stdout)


@pytest.mark.parametrize("kind", KINDS)
def test_a_new_package_verifies(home, kind):
    done = arena("verify", home / kind)
    assert done.exit_code == 0, done.output
    assert "6 tests, 2 submissions" in done.output


def test_new_overwrites_nothing(home):
    assert "not empty" in arena("new", home / "standard").output


def test_verify_fails_on_a_submission_in_the_wrong_folder(home, tmp_path):
    arena("new", tmp_path)
    (tmp_path / REFERENCE).with_name("wrong.py").write_text("print(7)")
    done = arena("verify", tmp_path, "--max-tests", "1", "-s", "wrong.py", "--json")
    report = json.loads(done.stdout)
    assert (done.exit_code, report["verdict"]) == (1, "WA")
    assert report["submissions"][0]["tests"] == {"sample/1": "AC", "secret/1-small-001": "WA"}


def test_judge_prints_one_object(home):
    result = as_json("judge", home / "standard", home / "standard" / REFERENCE)
    assert (result["verdict"], result["score"], len(result["tests"])) == ("AC", None, 6)
    assert result["tests"][0].keys() >= {"name", "verdict", "score", "cpu_seconds", "memory_bytes"}


@pytest.mark.parametrize(("source", "verdict"), [("print(7)", "AC"), ("", "CE")])
def test_a_source_named_in_capitals_gets_one_object_even_if_empty(home, tmp_path, source, verdict):
    (tmp_path / "A.PY").write_text(source)
    result = as_json("judge", home / "standard", tmp_path / "A.PY", "--max-tests", "0")
    assert result["verdict"] == verdict


def test_a_problem_may_be_a_zip(home, tmp_path):
    archive = shutil.make_archive(tmp_path / "sums", "zip", home, "standard")
    result = as_json("judge", archive, home / "standard" / REFERENCE, "--max-tests", "0")
    assert (result["verdict"], len(result["tests"])) == ("AC", 1)


@pytest.mark.parametrize("command", ["judge", "verify", "check"])
def test_a_problem_that_cannot_be_read_is_still_one_object(home, command):
    files = [home / "standard" / REFERENCE] * {"verify": 0, "judge": 1, "check": 2}[command]
    done = arena(command, "nowhere", *files, "--json")
    assert (done.exit_code, json.loads(done.stdout)["verdict"]) == (1, "JE")
    assert "built-in problem" in done.stderr


def test_judge_explains_a_failure_and_keeps_the_files(home, tmp_path):
    (tmp_path / "a.py").write_text("print(8)")
    shown = arena("judge", home / "standard", tmp_path / "a.py", "--keep", tmp_path).output
    assert "Wrong answer on sample/1" in shown
    assert "expected '7', but found '8'" in shown
    assert "    -7\n    +8\n" in shown
    assert "secret" not in shown
    assert (tmp_path / "sample-1.out").read_text() == "8\n"


def test_tests_stay_the_same_until_the_secret_changes(home):
    command = ("judge", home / "scored", home / "scored" / REFERENCE, "-t", "small-001")
    scores = [as_json(*command, *extra)["score"] for extra in ([], [], ["--secret", "x"])]
    assert scores[0] == scores[1] != scores[2]


def test_seeds_are_compared_with_the_previous_run(home, tmp_path):
    (tmp_path / "lazy.py").write_text("print('0 ' * int(input()))")
    first = as_json("judge", home / "scored", tmp_path / "lazy.py", "--seeds", "0-2")
    second = as_json("judge", home / "scored", home / "scored" / REFERENCE, "--seeds", "1-3,9")
    assert (first["score"], "comparison" in first) == (0, False)
    assert [test["name"] for test in second["tests"]] == ["seed 1", "seed 2", "seed 3", "seed 9"]
    assert (second["comparison"]["better"], second["comparison"]["worse"]) == (2, 0)


@pytest.mark.parametrize(
    ("name", "content", "options", "cause"),
    [
        ("a.xyz", "1", [], "--language"),
        ("a.py", "", [], "empty"),
        ("a.py", "#" * 200_000, [], "128 KiB"),
        ("a.py", "1", ["-l", "cobol"], "cobol"),
        ("a.py", "1", ["-t", "nothing"], "No test"),
        ("a.py", "1", ["--seeds", "5-1"], "not a seed"),
    ],
    ids=range(6),
)
def test_bad_arguments_get_a_plain_message(home, tmp_path, name, content, options, cause):
    (tmp_path / name).write_text(content)
    done = arena("judge", home / "standard", tmp_path / name, *options)
    assert done.exit_code != 0
    assert cause in done.stderr


def test_solve_validates_and_answers(home):
    assert arena("solve", home / "standard", stdin="2\r\n3 4").stdout == "7\n"
    refused = arena("solve", home / "standard", stdin="2\n3\n")
    assert (refused.exit_code, refused.stdout) == (1, "")
    assert "line 2" in refused.stderr


def test_solve_plays_an_interactive_problem_without_django(home):
    command = [sys.executable, "-X", "importtime", "-m", "arena", "solve", home / "interactive"]
    with (home / "imports").open("w") as log:
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": log}
        with subprocess.Popen(command, text=True, bufsize=1, **pipes) as solver:
            for move, reply in (("500000000", "lower"), ("250000000", "correct")):
                assert solver.stdout.readline() == move + "\n"
                print(reply, file=solver.stdin)
            assert solver.wait() == 0
    assert "django" not in (home / "imports").read_text()


@pytest.mark.parametrize(
    ("kind", "output", "answer", "expected"),
    [
        ("standard", "\ufeff7\r\n", None, ("AC", None)),
        ("standard", "7", "8", ("WA", None)),
        ("scored", "1 1 0", None, ("AC", 3)),
        ("scored", "1 1", None, ("WA", 0)),
        ("interactive", "9\n4\n", None, ("AC", None)),
        ("interactive", ">9\n<lower\n>4\n<correct\n", None, ("AC", None)),
        ("interactive", "9\n", None, ("WA", None)),
    ],
)
def test_check(home, tmp_path, kind, output, answer, expected):
    files = {"in": "3\n1 2 4\n", "out": output} | ({"ans": answer} if answer else {})
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    result = as_json("check", home / kind, *(tmp_path / name for name in files))
    assert (result["verdict"], result["score"]) == expected
