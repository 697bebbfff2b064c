import io
import os
import random
import re
import subprocess
import tracemalloc
from fractions import Fraction

import pytest

from judge.checking import blocks, compare, numbers
from judge.checking.flags import FlagError, parse_flags

FLAG_SETS = [
    f"{case} {space} {tolerance}"
    for case in ("", "case_sensitive")
    for space in ("", "space_change_sensitive")
    for tolerance in (
        "",
        "float_tolerance 0.013",
        "float_absolute_tolerance 0.013",
        "float_relative_tolerance 0.013",
    )
]
TOKENS = [b"1", b"1.0", b"1.01", b"+1.", b"1E0", b"100", b"101", b"0", b"-.01", b"yes", b"YES"]
TOKENS += [b"nan", b"inf", b"1_0", b"-", b"\xc3\xa9", b"\xc3\x89", b"a\x1cb", b"w" * 40]
GAPS = [b" ", b" ", b"\n", b"\r\n", b"\t", b"\v\f", b" " * 30]


def difference(output, answer, flags=""):
    return compare.compare(io.BytesIO(output), io.BytesIO(answer), parse_flags(flags.split()))


def naive_accepts(output, answer, flags):
    words = flags.split()
    absolute = Fraction(words[-1]) if re.search("float_(absolute_)?tol", flags) else 0
    relative = Fraction(words[-1]) if re.search("float_(relative_)?tol", flags) else 0
    if "case_sensitive" not in words:
        output, answer = output.lower(), answer.lower()
    pattern = rb"\S+|\s+" if "space_change_sensitive" in words else rb"\S+"
    got, wanted = re.findall(pattern, output), re.findall(pattern, answer)

    def close(*pair):
        if not all(re.fullmatch(rb"[+-]?(\d*\.\d+|\d+\.|\d+)([eE][+-]?\d+)?", t) for t in pair):
            return False
        value, target = (Fraction(token.decode()) for token in pair)
        return abs(value - target) <= max(absolute, relative * abs(target))

    return len(got) == len(wanted) and all(
        a == b or ("float" in flags and close(a, b)) for a, b in zip(got, wanted, strict=True)
    )


def random_pair(rng, tokens):
    """An answer and a near copy of it."""
    tokens = rng.choice([tokens, tokens[:7]])
    answer = [rng.choice(kind) for _ in range(rng.randrange(12)) for kind in (GAPS, tokens)]
    answer = answer[rng.randrange(2) :] + [b"\n"] * rng.randrange(2)
    output = list(answer)
    for _ in range(rng.randrange(3) if output else 0):
        place = rng.randrange(len(output))
        output[place] = rng.choice([*(GAPS if output[place].isspace() else tokens), b""])
    return b"".join(output), b"".join(answer)


@pytest.mark.parametrize("block_bytes", [4, 16, 1 << 17])
def test_agrees_with_a_naive_comparison_wherever_blocks_are_cut(monkeypatch, block_bytes):
    monkeypatch.setattr(blocks, "BLOCK_BYTES", block_bytes)
    monkeypatch.setattr(numbers, "BULK_NUMBERS", 2)
    rng = random.Random(block_bytes)
    accepted = 0
    for _ in range(2000):
        output, answer = random_pair(rng, [*TOKENS, b"a\0b", b"1e"])
        flags = rng.choice(FLAG_SETS)
        message = difference(output, answer, flags)
        assert (message is None) == naive_accepts(output, answer, flags), (output, answer, flags)
        accepted += message is None
    assert 500 < accepted < 1700


@pytest.mark.slow
def test_agrees_with_problemtools(tmp_path):
    oracle = os.environ.get("KATTIS_DEFAULT_VALIDATOR")
    if not oracle:
        pytest.skip("set KATTIS_DEFAULT_VALIDATOR to problemtools' support/default_validator")
    rng = random.Random(1)
    path = tmp_path / "answer"
    for _ in range(3000):
        output, answer = random_pair(rng, TOKENS)
        flags = rng.choice(FLAG_SETS)
        path.write_bytes(answer)
        theirs = subprocess.run([oracle, path, path, tmp_path, *flags.split()], input=output)
        ours = difference(output, answer, flags)
        assert (theirs.returncode == 42) == (ours is None), (output, answer, flags)


@pytest.mark.parametrize(
    "output", [b"nan", b"NaN", b"inf", b"1_0", b"0xa", b"1e999999999999999999999"]
)
@pytest.mark.parametrize("copies", [1, 3000])
def test_only_decimal_numbers_are_near_a_number(output, copies):
    assert difference((output + b" ") * copies, b"10 " * copies, "float_tolerance 1e-4")


@pytest.mark.parametrize(("output", "right"), [(b"inf", True), (b"INF", True), (b"0", False)])
def test_inf_in_the_answer_is_a_word(output, right):
    assert (difference(output, b"inf\n", "float_tolerance 1e-4") is None) == right


@pytest.mark.parametrize("copies", [1, 3000])
def test_an_error_exactly_at_the_tolerance_is_accepted(copies):
    flags, answer = "float_absolute_tolerance 0.1", b"0.3 " * copies
    assert difference(b"0.4 " * copies, answer, flags) is None
    assert difference(b"0.40000000000000000001 " * copies, answer, flags)


def test_carriage_returns_are_whitespace():
    assert difference(b"1 2\n3\n", b"1 2\r\n3\r\n") is None


@pytest.mark.parametrize(
    ("output", "message"),
    [
        (b"a\nb\n\nCat\n", "Line 4: expected 'car', but found 'Cat'."),
        (b"a b", "The output ends too early: line 3 of the answer goes on with 'car'."),
        (b"a b car\nmore", "Line 2: expected the end of the output, but found 'more'."),
        (b"a b \xe4\xbd", "Line 1: expected 'car', but found '�'."),
    ],
)
def test_the_first_difference_is_named(output, message):
    assert difference(output, b"a\nb\ncar\n") == message


def test_a_late_difference_in_a_large_output_is_found_in_little_memory():
    lines = b"123456 abc\n" * 1_000_000
    output, answer = lines.replace(b"\n", b" \r\n") + b"7", lines + b"8"
    difference(output[:500_000], answer)
    tracemalloc.start()
    message = difference(output, answer)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert message == "Line 1000001: expected '8', but found '7'."
    assert peak < len(answer) / 3


@pytest.mark.parametrize("flags", ["float_tolerance", "float_tolerance nan", "ignore_case"])
def test_bad_flags_are_named(flags):
    with pytest.raises(FlagError, match=flags.split()[0]):
        parse_flags(flags.split())
