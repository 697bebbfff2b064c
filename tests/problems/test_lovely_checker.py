import csv
import random
import runpy
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace
from xml.etree import ElementTree

import numpy as np
import pytest

ROOT = Path(__file__).parents[2]
PACKAGE = ROOT / "problems" / "lovely"
PUBLISHED = ROOT.parent / "shared" / "data" / "lovely"
SAMPLE = PACKAGE / "data" / "sample" / "1.in"
SAMPLE_CHAIN = SAMPLE.with_suffix(".ans").read_bytes()
UNIFORM_CHAIN = b"".join(b"%c 9 9 9 9 8 8 8 8 8 8 8 8\n" % letter for letter in b"aabbccddeeff")

scoring = SimpleNamespace(**runpy.run_path(str(PACKAGE / "output_validator" / "scoring.py")))


def score(test, output):
    task = scoring.read_task(test)
    chain = scoring.read_chain(output, task.states)
    return scoring.score(task, scoring.probabilities(task, chain))


def run(helper, output, feedback):
    command = [sys.executable, "-B", PACKAGE / helper, SAMPLE, "unused", f"{feedback}/"]
    return subprocess.run(command, input=output).returncode


def random_case(seed):
    """Few letters and sparse rows, so periods, dead ends and overlapping words are all common."""
    rng = random.Random(seed)
    states = rng.randint(2, 6)
    rows = []
    for _ in range(states):
        targets = rng.choices(range(states), k=rng.randint(1, 3))
        rows.append(np.bincount(rng.choices(targets, k=100), minlength=states).tolist())
    letters = "".join(rng.sample("ab" + "".join(rng.choices("ab", k=states - 2)), states))
    word = "".join(rng.choices("ab", k=rng.randint(2, 5)))
    return scoring.Chain(letters, rows), word, rng.randint(1, 40)


def by_plain_automaton(chain, word, length):
    """Step through the text, remembering its last letters in full."""
    searching = {(0, chain.letters[0]): 1.0}
    for _ in range(length - 1):
        following = {}
        for (state, tail), mass in searching.items():
            for target, percentage in enumerate(chain.percentages[state]):
                key = target, (tail + chain.letters[target])[-len(word) :]
                if percentage and key[1] != word:
                    following[key] = following.get(key, 0) + mass * percentage / 100
        searching = following
    return 1 - sum(searching.values())


def by_simulation(chain, word, length, runs):
    rng = np.random.default_rng(0)
    wheel = np.array([np.repeat(range(len(row)), row) for row in chain.percentages])
    states = np.zeros((runs, length), int)
    for step in range(1, length):
        states[:, step] = wheel[states[:, step - 1], rng.integers(100, size=runs)]
    texts = np.frombuffer(chain.letters.encode(), np.uint8)[states]
    return sum(word.encode() in text.tobytes() for text in texts) / runs


def test_probability_matches_a_plain_automaton():
    cases = [random_case(seed) for seed in range(400)]
    expected = [by_plain_automaton(*case) for case in cases]
    assert [scoring.probability(*case) for case in cases] == pytest.approx(expected, abs=1e-12)
    assert sum(0.01 < chance < 0.99 for chance in expected) > 60


def test_probability_matches_simulation():
    for seed in range(40):
        case = random_case(seed)
        assert scoring.probability(*case) == pytest.approx(by_simulation(*case, 10_000), abs=0.025)


@pytest.mark.skipif(not PUBLISHED.exists(), reason="needs the outputs scored by AtCoder's scorer")
def test_published_scores_are_reproduced():
    rows = list(csv.DictReader((PUBLISHED / "scores.tsv").read_text().splitlines(), delimiter="\t"))
    assert rows
    for row in rows:
        test, output = PUBLISHED / row["input"], PUBLISHED / row["output"]
        assert score(test.read_text(), output.read_bytes()) == int(row["score"]), row


@pytest.mark.parametrize("percentage", range(1, 100, 2))
def test_an_exact_half_rounds_up(percentage):
    output = f"a 0 {percentage} {100 - percentage}\nb 0 100 0\nc 0 0 100".encode()
    assert score("1 3 1000000 bbbbbb 50", output) == (percentage + 1) // 2


def test_the_total_is_rounded_once():
    assert score("2 3 1000000 bbbbbb 1 bbbbbbb 1", b"a 0 40 60 b 0 100 0 c 0 0 100") == 1


def test_the_first_state_prints_the_first_of_exactly_l_letters():
    chain = scoring.Chain("ab", [[0, 100], [0, 100]])
    assert [scoring.probability(chain, "abbbbb", length) for length in (5, 6)] == [0, 1]


def test_the_last_block_is_scored():
    assert score(SAMPLE.read_text(), UNIFORM_CHAIN + SAMPLE_CHAIN) == 191
    assert score(SAMPLE.read_text(), SAMPLE_CHAIN + UNIFORM_CHAIN) != 191


def test_spacing_does_not_matter():
    assert score(SAMPLE.read_text(), b"\n" + SAMPLE_CHAIN.replace(b"\n", b" \r\n\r\n")) == 191


@pytest.mark.parametrize(
    ("output", "message"),
    [
        (b" \n", "The output is empty"),
        (UNIFORM_CHAIN.replace(b"c", b"g"), "State 4: expected a letter from a to f, found 'g'"),
        (UNIFORM_CHAIN.replace(b"a", b"ab"), "State 0: expected a letter from a to f, found 'ab'"),
        (UNIFORM_CHAIN.replace(b"b 9", b"b 10"), "State 2: the percentages add up to 101, not 100"),
        (UNIFORM_CHAIN.replace(b"a 9 9", b"a 19 -1"), "for the move to state 1, found '-1'"),
        (UNIFORM_CHAIN.replace(b"a 9", b"a 9.0"), "for the move to state 0, found '9.0'"),
        (UNIFORM_CHAIN.replace(b" 8\n", b"\n"), "for the move to state 11, found 'a'"),
        (b"a " + b"9" * 5000, "found '99999999999999999999'..."),
        (b"\xff\x00", r"found '\xff\x00'"),
        (UNIFORM_CHAIN[:-4], "State 11: the output ends after 10 of the 12 percentages"),
        (UNIFORM_CHAIN + UNIFORM_CHAIN[:26], "Block 2, state 1: the output ends here"),
        (UNIFORM_CHAIN.upper() + UNIFORM_CHAIN, "State 0: expected a letter"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_output_is_explained(output, message):
    with pytest.raises(scoring.BadOutput) as refusal:
        scoring.read_chain(output, 12)
    assert message in str(refusal.value)


def test_the_validator_scores_the_sample_as_explained(tmp_path):
    assert run("output_validator", SAMPLE_CHAIN, tmp_path) == 42
    assert (tmp_path / "score.txt").read_text() == "191\n"


def test_the_validator_rejects_with_a_message_and_no_score(tmp_path):
    assert run("output_validator", b"hello", tmp_path) == 43
    assert "found 'hello'" in (tmp_path / "judgemessage.txt").read_text()
    assert not (tmp_path / "score.txt").exists()


@pytest.mark.parametrize(
    ("output", "expected"),
    [
        (SAMPLE_CHAIN, {"Score 191 of 89,071 points", "eadafff", "60.0%", "151"}),
        (UNIFORM_CHAIN, {"eadafff", "11"}),
        (b"<script>\x00\xff", {"No chain to draw"}),
    ],
    ids=["sample", "dense", "garbage"],
)
def test_the_picture_is_inert_svg(output, expected, tmp_path):
    assert run("output_visualizer", output, tmp_path) == 0
    elements = list(ElementTree.parse(tmp_path / "teamimage.svg").iter())
    assert expected <= {element.text for element in elements}
    tags = {element.tag.partition("}")[2] for element in elements}
    assert tags <= {"svg", "rect", "text", "g", "path", "polygon", "circle"}
