import math
from functools import cache

import mpmath
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.problems.classics import REFERENCE, generate, load, recipes, run

reference = load("alignment")


@cache
def length_probability(length, mu, sigma):
    low, high = ((mpmath.log(edge) - mu) / sigma for edge in (length - 1, length))
    if low > 0:
        low, high = -high, -low
    return mpmath.ncdf(high) - mpmath.ncdf(low)


def steps_of(parameters):
    """The statement, word for word, in numbers that cannot underflow."""
    p_h, p_d, p_i, p_ss, p_st, mu_s, sigma_s, mu_t, sigma_t = map(mpmath.mpf, parameters)
    p_tr, s, t = 1 - p_h - p_d - p_i, (mu_s, sigma_s), (mu_t, sigma_t)
    spread = mpmath.sqrt(sigma_t**2 - sigma_s**2)
    p = length_probability

    def translation(a, b):
        return p(a, *s) * p(b, mu_t - mu_s + mpmath.log(a), spread)

    @cache
    def split(u, v, x):
        return p(u, *x) * p(v, *x) / sum(p(i, *x) * p(u + v - i, *x) for i in range(1, u + v))

    def steps(a, b):
        if a:
            yield 1, 0, p_d * p(a[0], *s)
        if b:
            yield 0, 1, p_i * p(b[0], *t)
        if a and b:
            yield 1, 1, p_tr * (1 - p_ss - p_st) * translation(a[0], b[0])
        if a[1:] and b:
            yield 2, 1, p_tr * p_ss * split(*a[:2], s) * translation(a[0] + a[1] - 1, b[0])
        if a and b[1:]:
            yield 1, 2, p_tr * p_st * split(*b[:2], t) * translation(a[0], b[0] + b[1] - 1)

    return steps


@mpmath.workdps(30)
def enumerate_histories(parameters, source, target):
    steps = steps_of(parameters)

    def histories(i, j, weight, pairs):
        if (i, j) == (len(source), len(target)):
            yield weight, pairs
        for di, dj, step in steps(source[i:], target[j:]):
            yield from histories(i + di, j + dj, weight * step, pairs + [(i, j)] * (di == dj))

    every = list(histories(0, 0, 1, []))
    total = sum(weight for weight, _ in every)
    result = np.zeros((len(source), len(target)))
    for weight, pairs in every:
        for pair in pairs:
            result[pair] += float(weight / total)
    return result


def as_input(parameters, source, target, pair=(1, 1)):
    lines = parameters, (len(source), len(target)), source, target, pair
    return "".join(" ".join(map(str, line)) + "\n" for line in lines)


@st.composite
def models(draw):
    chances = [draw(st.sampled_from([1e-9, 0.01, 0.2, 0.333333333])) for _ in range(5)]
    mu_s, mu_t = (draw(st.integers(0, 10)) / 2 for _ in range(2))
    sigma_s = draw(st.sampled_from([0.1, 0.3, 1, 2]))
    sigma_t = sigma_s + draw(st.sampled_from([1e-9, 1e-4, 0.05, 1]))
    return [f"{value:.9f}" for value in (*chances, mu_s, sigma_s, mu_t, sigma_t)]


def check_against_enumeration(parameters, source, target):
    steps, _, _ = reference.parse(as_input(parameters, source, target))
    expected = enumerate_histories(parameters, source, target)
    assert reference.posteriors(steps) == pytest.approx(expected, abs=1e-8)


def texts(longest):
    return st.lists(st.integers(1, longest), min_size=1, max_size=4)


@settings(max_examples=60, deadline=None, derandomize=True)
@given(models(), texts(25), texts(25))
def test_posteriors_equal_an_enumeration_of_histories(parameters, source, target):
    check_against_enumeration(parameters, source, target)


@pytest.mark.slow
@settings(max_examples=200, deadline=None, derandomize=True)
@given(models(), texts(1000), texts(1000))
def test_posteriors_equal_an_enumeration_at_any_length(parameters, source, target):
    check_against_enumeration(parameters, source, target)


def test_a_pair_far_in_both_tails_keeps_its_odds():
    # 1000 is 69 sigmas out in the source. The target's two ways to explain 118 nearly balance.
    parameters = ["0.1", "0.2", "0.2", "0.1", "0.1", "0", "0.1", "0", "0.1118"]
    check_against_enumeration(parameters, [1000], [118])
    check_against_enumeration(parameters, [1000, 1000], [1000])


@pytest.mark.parametrize("sigma", [1e-4, 0.1, 3])
@pytest.mark.parametrize("mu", [-5, 0, math.log(7), 5, 12.5])
def test_length_probabilities_keep_nine_digits_in_every_tail(mu, sigma):
    computed = reference.log_lengths(1999, np.array([mu]), sigma)[0]
    with mpmath.workdps(30):
        for length in 1, 2, 7, 8, 148, 149, 1000, 1999:
            exact = mpmath.log(length_probability(length, mpmath.mpf(mu), mpmath.mpf(sigma)))
            assert computed[length - 1] == pytest.approx(float(exact), rel=1e-10, abs=1e-9)


@pytest.mark.parametrize("flipped", [False, True])
def test_one_sentence_against_a_thousand_alike_matches_a_closed_form(flipped):
    # With next to no splits, and translations that outweigh sentences alone, each of the
    # thousand is equally likely to be the partner.
    parameters = ["0.5", "0.000000001", "0.000000001", "0.000000001", "0.000000001", 0, 2, 0, 2.001]
    source, target = ([40] * 1000, [40]) if flipped else ([40], [40] * 1000)
    steps, _, _ = reference.parse(as_input(parameters, source, target))
    assert reference.posteriors(steps) == pytest.approx(1 / 1000, abs=1e-9)


@pytest.mark.parametrize("name", ["02-small", "03-short-sentences", "05-outlier"])
def test_the_plain_editorial_method_agrees_on_longer_texts(name):
    case = generate("alignment", recipes("alignment")[name], seed=1)
    assert 0.1 < float(case.answer) < 0.9
    for program in REFERENCE, "submissions/borderline/forward_backward.py":
        answer = run("alignment", program, stdin=case.input).output
        assert float(answer) == pytest.approx(float(case.answer), abs=1e-8)
