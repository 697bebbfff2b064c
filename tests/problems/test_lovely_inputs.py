import runpy
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
PACKAGE = ROOT / "problems" / "lovely"
PUBLISHED = ROOT.parent / "shared" / "data" / "lovely" / "in"
VALIDATOR = PACKAGE / "input_validators" / "validate.py"

generate = runpy.run_path(str(PACKAGE / "generators" / "random_words.py"))["generate"]
faults = runpy.run_path(str(VALIDATOR))["faults"]
LINES = generate(0).splitlines(keepends=True)


def with_line(number, line):
    return "".join([*LINES[: number - 1], f"{line}\n", *LINES[number:]])


def test_generated_inputs_are_valid_and_follow_from_the_seed():
    seeds = [*range(200), 2**63 - 1]
    tests = [generate(seed) for seed in seeds]
    assert [fault for test in tests for fault in faults(test)] == []
    assert len(set(tests)) == len(seeds)
    assert tests[0] == (PACKAGE / "data" / "sample" / "1.in").read_text()


def test_points_are_uniform_up_to_the_bound_for_each_length():
    entries = [line.split() for seed in range(300) for line in generate(seed).splitlines()[1:]]
    for length in range(6, 13):
        points = [int(value) for word, value in entries if len(word) == length]
        assert len(points) == pytest.approx(len(entries) / 7, rel=0.1)
        assert sum(points) / len(points) == pytest.approx(1.5 ** (2 * length) / 2, rel=0.05)


@pytest.mark.skipif(not PUBLISHED.exists(), reason="needs AtCoder's public inputs")
def test_published_inputs_are_valid():
    assert [list(faults(path.read_text())) for path in PUBLISHED.iterdir()] == [[]] * 100


@pytest.mark.parametrize(
    ("test", "message"),
    [
        ("", "line 1: expected exactly '36 12 1000000'"),
        (with_line(1, "36 12 1000"), "line 1: expected exactly"),
        (with_line(5, "abcde 1"), "line 5: expected a word of 6 to 12 letters"),
        (with_line(5, "abcdeg 1"), "line 5: expected a word"),
        (with_line(6, "abcdef 130"), "line 6: expected an integer from 1 to 129"),
        (with_line(6, "abcdef 0"), "line 6: expected an integer"),
        (with_line(6, "abcdef 1 1"), "line 6: expected an integer"),
        (with_line(9, LINES[1].strip()), "line 9: cfafcfefcfba is already on line 2"),
        ("".join(LINES[:-1]), "line 37: expected 36 words, but the input ends after 35"),
        (with_line(38, "abcdef 1"), "line 38: expected the end of the input"),
        ("".join(LINES).strip(), "line 37: the line must end with a newline"),
    ],
    ids=lambda value: value if value.startswith("line") else "",
)
def test_an_invalid_input_is_refused_by_line(test, message):
    result = subprocess.run([sys.executable, VALIDATOR], input=test, text=True, capture_output=True)
    assert result.returncode == 43
    assert result.stderr.startswith(message)
