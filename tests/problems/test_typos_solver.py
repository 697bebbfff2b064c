from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.problems.classics import generate, load, recipes, run

reference = load("typos")


def neighbours(word, rules):
    return {
        word[:at] + right + word[at + len(left) :]
        for left, right in rules
        for at in range(len(word))
        if word[at : at + len(left)] == left
    }


def search(meant, typed, rules):
    words = {meant}
    for errors in range(5):
        if typed in words:
            return errors
        words = {new for word in words for new in neighbours(word, rules)} if errors < 4 else set()
    return -1


@st.composite
def cases(draw):
    """The word typed is up to six errors away, so that every answer is common."""
    sides = st.text("ab", min_size=1, max_size=3)
    rules = draw(st.lists(st.tuples(sides, sides), max_size=4))
    meant = typed = draw(st.text("ab", min_size=1, max_size=6))
    for _ in range(draw(st.integers(0, 6))):
        typed = draw(st.sampled_from(sorted(neighbours(typed, rules)) or [typed + "a"]))
    return meant, typed, rules


@settings(max_examples=300, deadline=None, derandomize=True)
@given(cases())
def test_meeting_in_the_middle_equals_a_plain_search(case):
    assert reference.fewest_errors(*case) == search(*case)


@settings(deadline=None, derandomize=True)
@given(cases())
def test_the_paths_from_the_middle_form_a_chain_of_errors(case):
    meant, typed, rules = case
    if sides := reference.meet(*case):
        forward, backward = sides
        middle = min(forward.layers[-1] & backward.layers[-1])
        chain = forward.path_from(middle)[::-1] + backward.path_from(middle)[1:]
        assert (chain[0], chain[-1]) == (meant, typed)
        assert all(new in neighbours(old, rules) for old, new in pairwise(chain))


@pytest.mark.parametrize(
    ("name", "answer"),
    [
        ("01-same-word", 0),
        ("02-no-rules", -1),
        ("04-one-error", 1),
        ("05-three-errors", 3),
        ("06-five-errors", -1),
        ("07-overlapping", 2),
        ("08-overlapping-reversed", 4),
        ("09-resizing", 1),
        ("10-detour", 4),
        ("13-wide", 4),
        ("14-wide-too-far", -1),
        ("15-wide-reversed", 4),
        ("16-wide-reversed-too-far", -1),
    ],
)
def test_constructed_tests_have_the_same_answer_for_every_seed(name, answer):
    assert {generate("typos", recipes("typos")[name], seed).answer for seed in range(5)} == {
        f"{answer}\n"
    }


@pytest.mark.parametrize("name", ["14-wide-too-far", "16-wide-reversed-too-far"])
def test_a_search_from_one_word_faces_hundreds_of_choices_at_every_step(name):
    for seed in range(10):
        meant, typed, rules = reference.parse(generate("typos", recipes("typos")[name], seed).input)
        if "reversed" in name:
            meant, rules = typed, [rule[::-1] for rule in rules]
        assert len(neighbours(meant, rules)) > 300


def test_the_plain_editorial_method_agrees_with_the_reference():
    for seed in range(40):
        case = generate("typos", recipes("typos")["03-small"], seed)
        plain = run("typos", "submissions/accepted/meet_in_the_middle.py", stdin=case.input)
        assert plain.output == case.answer
