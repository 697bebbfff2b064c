import json
import subprocess
import sys
from xml.etree import ElementTree

import pytest

from tests.problems.bandit_lab import PACKAGE

SAMPLE = PACKAGE / "data/sample"
EXCHANGE = (SAMPLE / "1.interaction").read_text().splitlines()
MOVES = [line[1:] for line in EXCHANGE if line.startswith(">")]


def helper(path, *arguments, stdin=""):
    command = [sys.executable, "-B", PACKAGE / path, *map(str, arguments)]
    return subprocess.run(command, input=stdin, capture_output=True, text=True)


def interact(feedback, output, test=SAMPLE / "1"):
    return helper("output_validator", f"{test}.in", f"{test}.ans", feedback, stdin=output)


def events(feedback, kind):
    lines = (feedback / "trace.jsonl").read_text().splitlines()
    return [event for event in map(json.loads, lines) if event["event"] == kind]


@pytest.mark.parametrize("separator", ["\n", "\r\n", " \n\n"])
def test_the_sample_goes_as_the_statement_says(tmp_path, separator):
    run = interact(tmp_path, separator.join(MOVES))
    assert run.returncode == 42
    assert run.stdout.splitlines() == [line[1:] for line in EXCHANGE if line.startswith("<")]
    assert round(float((tmp_path / "score.txt").read_text())) == 69


@pytest.mark.parametrize(
    ("output", "reason"),
    [
        *[(move, "from 1 to M") for move in ("0", "3", "-1", "1.0", "one", "١", "1" * 100_000)],
        ("", "stopped before"),
        ("\n".join(MOVES[:-1]), "stopped before"),
        ("\n".join([*MOVES, "1"]), "went on printing"),
    ],
    ids=lambda value: value[:12],
)
def test_a_broken_protocol_is_rejected_with_the_reason(tmp_path, output, reason):
    assert interact(tmp_path, output).returncode == 43
    assert reason in (tmp_path / "teammessage.txt").read_text()
    assert not (tmp_path / "score.txt").exists()


def test_a_machines_outcomes_do_not_depend_on_the_order_of_play(tmp_path):
    def outcomes(moves):
        replies = interact(tmp_path, "\n".join(moves), SAMPLE / "2").stdout.split()[4:-2]
        return sorted(zip(moves, replies, strict=True), key=lambda pair: pair[0])

    assert outcomes(["1", "4"] * 100) == outcomes(["4"] * 100 + ["1"] * 100)


def test_the_stored_curve_is_what_the_interactor_measures(tmp_path):
    """The vectorised simulation and the interactor are twins, here on games of mixed shapes."""
    test = helper("generators/random_games.py", 5, 300, "--shapes=3", "--games=2").stdout
    assert helper("input_validators/validate.py", stdin=test).returncode == 42
    (tmp_path / "t.in").write_text(test)
    (tmp_path / "t.ans").write_text(helper("generators/baselines", stdin=test).stdout)
    pipe = subprocess.PIPE
    solver = [sys.executable, PACKAGE / "submissions/accepted/reference.py"]
    with subprocess.Popen(solver, stdin=pipe, stdout=pipe) as program:
        judge = [sys.executable, "-B", PACKAGE / "output_validator", "t.in", "t.ans", "."]
        run = subprocess.run(judge, stdin=program.stdout, stdout=program.stdin, cwd=tmp_path)
    assert run.returncode == 42

    step, measured = 0, {}
    for frame in events(tmp_path, "frame"):
        step += len(frame["moves"])
        measured[step] = frame["curve"]
    stored = events(tmp_path, "start")[0]["baselines"]
    expected = pytest.approx(stored["curves"]["Reference"], abs=0.002)
    assert [measured[step] for step in stored["steps"]] == expected
    assert len(events(tmp_path, "episode")) == len(events(tmp_path, "reveal")) == 6


@pytest.mark.parametrize("moves", [MOVES, MOVES[:2], []])
def test_the_picture_shows_however_much_was_played(tmp_path, moves):
    interact(tmp_path, "\n".join(moves))
    assert helper("output_visualizer/visualize.py", "in", "ans", tmp_path).returncode == 0
    picture = ElementTree.parse(tmp_path / "teamimage.svg")
    assert len(picture.findall("{*}polyline")) == 6
    assert "Reference" in "".join(picture.getroot().itertext())


@pytest.mark.parametrize(
    ("test", "message"),
    [
        ("", "line 1: expected a whole line"),
        ("1 0\n3 4\n", "line 2: M is 4"),
        ("1 0\n3 2\n0.5 1\n", "line 3: alpha is 0.5"),
        ("1 0\n3 2\n1 1\n0.5 nan\n", "line 4: expected 2 probabilities"),
        ("1 0\n3 2\n1 1\n0.5 1.5\n", "line 4: a probability is 1.5"),
        ("1 0\n3 2\n1 1\n0.5 1\n0 0\n", "line 5: expected the input to end"),
        ("3 0\n" + "10000 2\n1 1\n0 1\n" * 3, "line 8: the sum of N is 30000"),
    ],
)
def test_an_invalid_test_is_refused_by_line(test, message):
    run = helper("input_validators/validate.py", stdin=test)
    assert (run.returncode, run.stderr[: len(message)]) == (43, message)
