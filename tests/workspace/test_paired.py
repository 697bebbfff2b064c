import random
from fractions import Fraction

import mpmath
import pytest

from arena.workspace.paired import Comparison, Pair, critical_t


def comparing(ours, theirs, lower_is_better=False):
    pairs = [Pair(n, a, b) for n, (a, b) in enumerate(zip(ours, theirs, strict=True), 1)]
    return Comparison(pairs, lower_is_better)


def two_sided_p(t, freedom):
    return float(mpmath.betainc(freedom / 2, 0.5, 0, freedom / (freedom + t * t), regularized=True))


@pytest.mark.parametrize("freedom", [2, 3, 9, 29, 149, 5000])
def test_the_critical_value_leaves_five_percent_outside(freedom):
    assert two_sided_p(critical_t(freedom), freedom) == pytest.approx(0.05, abs=1e-5)


@pytest.mark.parametrize("seed", range(40))
def test_it_equals_a_paired_t_test_in_exact_arithmetic(seed):
    rng = random.Random(seed)
    count, lower_is_better = rng.randint(3, 40), rng.random() < 0.5
    theirs = [rng.randrange(10**9) for _ in range(count)]
    differences = [-3, 3, *(rng.randint(-4, 4) + seed % 5 - 2 for _ in range(count - 2))]
    mean = Fraction(sum(differences), count)
    error = float(sum((d - mean) ** 2 for d in differences) / (count - 1) / count) ** 0.5
    gains = [-d if lower_is_better else d for d in differences]

    found = comparing(map(sum, zip(theirs, differences, strict=True)), theirs, lower_is_better)

    assert (found.wins, found.ties) == (sum(gain > 0 for gain in gains), gains.count(0))
    assert found.mean_difference == pytest.approx(float(mean))
    for end in found.interval:
        assert two_sided_p((end - mean) / error, count - 1) == pytest.approx(0.05, abs=1e-5)
    real = two_sided_p(mean / error, count - 1) < 0.05
    wanted = ("better" if sum(gains) > 0 else "worse") if real else "within noise"
    assert found.conclusion == wanted


def test_equal_programs_are_told_apart_one_time_in_twenty():
    rng = random.Random(1)
    runs = ([[rng.gauss(500, 30) for _ in range(8)] for _ in "ab"] for _ in range(600))
    assert 15 <= sum(comparing(*run).conclusion != "within noise" for run in runs) <= 45


def test_too_little_to_go_on_is_said_plainly():
    assert comparing([5, 6], [1, 2]).conclusion == "too few tests to tell"
    assert comparing([5, 6, 7], [5, 6, 7]).conclusion == "the same on every test"
