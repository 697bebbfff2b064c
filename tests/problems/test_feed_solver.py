from fractions import Fraction
from itertools import pairwise, permutations

from hypothesis import given, settings
from hypothesis import strategies as st

from tests.problems.classics import load, run

best_feed = load("feed").best_feed


def best_feeds_by_brute_force(types):
    values = {
        feed: sum(Fraction(1, 2 ** (place + item)) for place, item in enumerate(feed))
        for length in range(1, len(types) + 1)
        for feed in permutations(range(len(types)), length)
        if all(types[a] != types[b] for a, b in pairwise(feed))
    }
    best = max(values.values())
    return [list(feed) for feed, value in values.items() if value == best]


@settings(max_examples=150, deadline=None, derandomize=True)
@given(st.lists(st.integers(0, 2), min_size=1, max_size=7))
def test_the_greedy_feed_is_the_only_optimum(types):
    assert best_feeds_by_brute_force(types) == [best_feed(types)]


@settings(deadline=None, derandomize=True)
@given(st.lists(st.sampled_from([0, 0, 0, 1, 2]), min_size=10, max_size=200))
def test_the_queue_equals_a_scan_for_the_best_allowed_item(types):
    text = " ".join(map(str, [len(types), 3, *types]))
    scanned = run("feed", "submissions/time_limit_exceeded/quadratic_scan.py", stdin=text)
    assert list(map(int, scanned.output.split())) == best_feed(types)
