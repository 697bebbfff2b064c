from collections import Counter
from itertools import pairwise
from random import Random
from string import ascii_lowercase

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.problems.classics import agreement, generate, load, recipes, run, samples

reference = load("clustering")
SAMPLE = samples("clustering")[0]


def as_input(letters, strings):
    return "\n".join([f"{len(strings)} {len(letters) + 1}", letters, *strings]) + "\n"


def worst_agreement(case, seeds):
    counts = reference.pair_counts(*reference.parse(case.input))
    runs = (reference.cluster(counts, np.random.default_rng(seed)) for seed in seeds)
    return min(agreement(" ".join(np.where(labels, "1", "0")), case.answer) for labels in runs)


@settings(deadline=None, derandomize=True)
@given(st.lists(st.tuples(st.text("zab", min_size=1, max_size=8), st.floats(0, 1)), min_size=1))
def test_a_vectorised_round_equals_one_made_string_by_string(labelled):
    strings, shares = zip(*labelled, strict=True)
    seen = [Counter(), Counter()]
    for string, share in labelled:
        for pair in pairwise(f" {string} "):
            seen[0][pair] += 1 - share
            seen[1][pair] += share

    def probability(string, chain):
        result = 1
        for x, y in pairwise(f" {string} "):
            row = sum(chain[x, other] + reference.SMOOTHING for other in " zab")
            result *= (chain[x, y] + reference.SMOOTHING) / row
        return result

    expected = [1 / (1 + probability(s, seen[0]) / probability(s, seen[1])) for s in strings]
    counts = reference.pair_counts("zab", list(strings))
    _, log_chains = reference.fit_chains(counts, np.array([shares], np.float32))
    assert reference.reassign(counts, log_chains)[0] == pytest.approx(expected, abs=1e-4)


def test_no_seed_fails_the_sample():
    assert worst_agreement(SAMPLE, range(200)) >= 0.8


@pytest.mark.parametrize("name", ["01-two-letters", "03-short", "06-mirrored"])
def test_no_seed_fails_a_generated_test(name):
    case = generate("clustering", recipes("clustering")[name], seed=3)
    assert 0.35 <= case.answer.count("1") / len(case.answer.split()) <= 0.65
    assert worst_agreement(case, range(5)) >= 0.9


def test_an_input_without_labels_gets_the_reference_solvers():
    case = generate("clustering", recipes("clustering")["02-few-letters"], seed=4)
    written = run("clustering", "generators/label", stdin=case.input)
    assert written.code == 0
    assert agreement(written.output, case.answer) >= 0.9


@pytest.mark.parametrize(
    ("letters", "cause"), [("abcdef", "show no two chains"), (ascii_lowercase, "95% is needed")]
)
def test_an_input_with_no_two_chains_in_it_is_refused(letters, cause):
    rng = Random(1)
    noise = ["".join(rng.choices(letters, k=10)) for _ in range(300)]
    refusal = run("clustering", "generators/label", stdin=as_input(letters, noise))
    assert refusal.code == 1
    assert cause in refusal.errors


def test_an_input_dominated_by_one_chain_is_refused():
    refusal = run("clustering", "generators/label", stdin=as_input("ab", ["aa"] * 70 + ["bb"] * 30))
    assert refusal.code == 1
    assert "70.0% of the strings" in refusal.errors


@pytest.mark.parametrize(
    ("output", "code", "message"),
    [
        (b"1\n" * 50 + b"0\n" * 50, 42, "100 of 100"),
        (b"0\r\n" * 70 + b"1\r\n" * 30, 42, "80 of 100"),
        (b"0\n" * 71 + b"1\n" * 29, 43, "79 of 100"),
        (b"0\n" * 99, 43, "found 99"),
        (b"0\n" * 102, 43, "found more"),
        (b"", 43, "found 0"),
        (b"0\n2\n" * 50, 43, "Label 2 is '2'"),
        (b"\xff\x00", 43, "Label 1"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_the_checker_needs_80_percent_under_either_naming(tmp_path, output, code, message):
    (tmp_path / "in").write_text(SAMPLE.input)
    (tmp_path / "ans").write_text(SAMPLE.answer)
    files = tmp_path / "in", tmp_path / "ans", tmp_path
    assert run("clustering", "output_validator/agreement.py", *files, stdin=output).code == code
    assert message in (tmp_path / "teammessage.txt").read_text()
