import pytest

from tests.problems.classics import NAMES, REFERENCE, generate, is_right, run, samples, settings

MODEL = "0.1 0.2 0.3 0.25 0.3 1 0.3 3 0.5\n"
STRINGS = "ab\n" * 100


def validate(problem, text):
    return run(problem, "input_validators/validate.py", stdin=text)


@pytest.mark.parametrize("problem", NAMES)
def test_samples_are_valid_and_the_reference_solves_them(problem):
    for case in samples(problem):
        assert validate(problem, case.input).code == 42
        assert is_right(problem, run(problem, REFERENCE, stdin=case.input).output, case.answer)


@pytest.mark.parametrize("problem", NAMES)
def test_generators_are_repeatable_and_valid_at_their_smallest_sizes(problem):
    (generator,) = settings(problem)["generators"].values()
    kinds = {recipe["args"][0]: recipe for recipe in settings(problem)["tests"][::-1]}
    for recipe in kinds.values():
        for size in range(generator["min_size"], generator["min_size"] + 3):
            case = generate(problem, recipe, 2**63 - size, size)
            assert validate(problem, case.input).code == 42, case.input
        assert case == generate(problem, recipe, 2**63 - size, size)


@pytest.mark.parametrize(
    ("problem", "text", "message"),
    [
        ("typos", "", "line 1: missing"),
        ("typos", "a\nB\n0\n", "line 2: expected the word typed"),
        ("typos", "a" * 21 + "\nb\n0\n", "line 1: expected the word meant"),
        ("typos", "a\nb\n51\n", "line 3: expected the number of rules"),
        ("typos", "a\nb\n2\na b\n", "line 5: missing"),
        ("typos", "a\nb\n1\na bbbbbbb\n", "line 4: expected a rule"),
        ("typos", "a\nb\n0\na b\n", "line 4: the input should end"),
        ("typos", "a\nb\n0", "line 3: no newline"),
        ("typos", b"\xff\nb\n0\n", "line 1: expected"),
        ("feed", "1 2\n0\n", "line 1: expected 1 <= m <= n"),
        ("feed", "100001 1\n", "line 1: expected 1 <= m <= n"),
        ("feed", "2 2\n0\n2\n", "line 3: a type is from 0 to 1"),
        ("feed", "2 2\n0 1\n", "line 2: expected an item's type"),
        ("feed", "1 1\n0\n0\n", "line 3: the input should end"),
        ("alignment", "0.1 nan\n", "line 1: expected nine numbers"),
        ("alignment", MODEL.replace("0.1", "0"), "line 1: p_h, p_d, p_i, p_ss and p_st must be"),
        ("alignment", MODEL.replace("0.1", "0.5"), "line 1: p_h + p_d + p_i"),
        ("alignment", MODEL.replace("0.25", "0.7"), "line 1: p_ss + p_st"),
        ("alignment", MODEL.replace(" 3 ", " 5.1 "), "line 1: mu_s and mu_t"),
        ("alignment", MODEL.replace("0.5", "0.3"), "line 1: expected 0.1 <= sigma_s < sigma_t"),
        ("alignment", MODEL + "2 1\n4\n5\n1 1\n", "line 3: expected 2 lengths, found 1"),
        ("alignment", MODEL + "1 2\n4\n5 1001\n1 1\n", "line 4: length 2 must be from 1 to 1000"),
        ("alignment", MODEL + "1 1\n4\n5\n1 2\n", "line 5: j must be at most 1"),
        ("clustering", "99 3\nab\n", "line 1: N must be from 100"),
        ("clustering", "100 4\nab\n" + STRINGS, "line 2: expected 3 lowercase letters"),
        ("clustering", "100 3\naa\n" + STRINGS, "line 2: a letter is listed twice"),
        ("clustering", "101 3\nab\n" + STRINGS + "c\n", "line 103: expected a string"),
        ("clustering", "101 3\nab\n\n" + STRINGS, "line 3: expected a string"),
        ("clustering", "101 3\nab\n" + STRINGS + "a" * 99801 + "\n", "line 103: the strings have"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_an_invalid_input_is_refused_with_its_line(problem, text, message):
    refusal = validate(problem, text)
    assert refusal.code == 43
    assert refusal.errors.startswith(message)
