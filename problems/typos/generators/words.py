"""Usage: words.py SEED SIZE KIND [ERRORS] [--reverse]. SIZE bounds the length of the word meant.

Every kind but `random` and `runs` fixes its answer by construction, so what it defeats does not
depend on the seed. Letters are shuffled last, so the kinds below can spell theirs out.
"""

import argparse
from collections.abc import Callable
from itertools import product
from random import Random
from string import ascii_lowercase

Rule = tuple[str, str]
Case = tuple[str, str, list[Rule]]

MAX_LENGTH = 20
MAX_RULES = 50


def word(rng: Random, letters: str, length: int) -> str:
    return "".join(rng.choices(letters, k=length))


def mistype(rng: Random, meant: str, rules: list[Rule], errors: int) -> str:
    typed = meant
    for _ in range(errors):
        options = [
            typed[:start] + right + typed[start + len(left) :]
            for left, right in rules
            for start in range(len(typed))
            if typed.startswith(left, start) and len(typed) - len(left) + len(right) <= MAX_LENGTH
        ]
        typed = rng.choice(options or [typed])
    return typed


def decoys(rng: Random, meant: str, count: int) -> list[Rule]:
    """Rules that apply but never help: they write a z, which no rule removes."""
    starts = rng.choices(range(len(meant)), k=count)
    return [(meant[at : at + rng.randint(1, 3)], "z" + word(rng, "wxy", 1)) for at in starts]


def random_rules(rng: Random, size: int, errors: int) -> Case:
    letters = "abcde"[: rng.randint(2, 2 + size // 6)]
    longest = min(6, 1 + size // 2)
    rules = [
        (word(rng, letters, rng.randint(1, longest)), word(rng, letters, rng.randint(1, longest)))
        for _ in range(rng.randint(size // 2 + 1, size * MAX_RULES // MAX_LENGTH))
    ]
    meant = word(rng, letters, size)
    return meant, mistype(rng, meant, rules, errors), rules


def no_rules(rng: Random, size: int, errors: int) -> Case:
    meant = word(rng, "abc", size)
    return meant, "d" * errors + meant[errors:], []


def later_occurrences(rng: Random, size: int, errors: int) -> Case:
    """Some occurrences are rewritten, but never the first."""
    meant = "a" * max(size, 2)
    wrong = rng.sample(range(1, len(meant)), min(errors, len(meant) - 1))
    typed = "".join("b" if at in wrong else "a" for at in range(len(meant)))
    return meant, typed, [("a", "b"), *decoys(rng, meant, size - 1)]


def overlapping(rng: Random, size: int, errors: int) -> Case:
    """Each rewritten `aa` starts at an odd offset, which a scan that skips overlaps never sees."""
    meant = typed = "a" * max(size, 3)
    starts = range(1, len(meant) - 1, 2)
    for start in rng.sample(starts, min(errors, len(starts))):
        typed = typed[:start] + "bc" + typed[start + 2 :]
    return meant, typed, [("aa", "bc"), *decoys(rng, meant, size - 1)]


def resizing(rng: Random, size: int, errors: int) -> Case:
    """One error shortens the word, so everything after it moves."""
    tail = word(rng, "hij", max(size - 2, 1))
    return "ab" + tail, "c" + tail, [("ab", "c"), *decoys(rng, "ab" + tail, size - 1)]


def detour(rng: Random, size: int, errors: int) -> Case:
    """The only chain has four errors, and is ten letters longer halfway than at either end."""
    head, tail = word(rng, "hij", rng.randrange(size)), word(rng, "hij", size)
    tail = tail[len(head) + 1 :]
    first, second = word(rng, "klm", 5), word(rng, "nop", 6)
    rules = [("a", first + "b"), ("b", second), (second, "c"), (first + "c", "d")]
    meant = head + "a" + tail
    return meant, head + "d" + tail, rules + decoys(rng, meant, size - 1)


def wide(rng: Random, size: int, errors: int) -> Case:
    """Every rule applies at every `a` and writes one other letter, so each error is needed."""
    rights = [form.format(c) for c in ascii_lowercase[1:] for form in ("{}", "a{}", "{}a")]
    rules = [("a", right) for right in rng.sample(rights, MAX_RULES)]
    meant = "a" * max(size - errors, errors)
    return meant, mistype(rng, meant, rules, errors), rules


def swelling(rng: Random, size: int, errors: int) -> Case:
    """The most words in two steps. Words only grow, so the answer is -1."""
    rights = [f"aa{x}a{y}a" for x, y in product(ascii_lowercase[1:], repeat=2)]
    rules = [("a", right) for right in rng.sample(rights, MAX_RULES)]
    return "a" * size, (rules[0][1] * 4)[:size], rules


def two_sided(rng: Random, size: int, errors: int) -> Case:
    """Half of the rules swell each word. Nothing writes a `b` without reading one: -1."""
    pairs = rng.sample(list(product(ascii_lowercase[2:], repeat=2)), MAX_RULES // 2)
    rules = [("a", f"aa{x}a{y}a") for x, y in pairs] + [(f"bb{x}b{y}b", "b") for x, y in pairs]
    return "a" * size, "b" * size, rules


def runs(rng: Random, size: int, errors: int) -> Case:
    """Nearly every rule applies nearly everywhere, forwards and backwards."""
    lengths = sorted(product(range(1, 7), repeat=2), key=sum)
    rules = [("a" * i, "b" * j) for i, j in lengths]
    rules += [("a" * i, "a" * j) for i, j in rng.sample(lengths, 7)]
    rules += [("b" * i, "b" * j) for i, j in rng.sample(lengths, 7)]
    cut = rng.randrange(size)
    return "a" * size, "b" * cut + "c" + "b" * (size - cut - 1), rules


KINDS: dict[str, Callable[[Random, int, int], Case]] = {
    "random": random_rules,
    "none": no_rules,
    "later": later_occurrences,
    "overlapping": overlapping,
    "resizing": resizing,
    "detour": detour,
    "wide": wide,
    "swelling": swelling,
    "two-sided": two_sided,
    "runs": runs,
}


def main() -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("seed", type=int)
    parser.add_argument("size", type=int)
    parser.add_argument("kind", choices=KINDS)
    parser.add_argument("errors", type=int, nargs="?")
    parser.add_argument("--reverse", action="store_true")
    args = parser.parse_args()
    rng = Random(args.seed)
    errors = rng.randint(1, 5) if args.errors is None else args.errors
    meant, typed, rules = KINDS[args.kind](rng, args.size, errors)
    if args.reverse:
        meant, typed, rules = typed, meant, [(right, left) for left, right in rules]
    rng.shuffle(rules)
    text = "\n".join([meant, typed, str(len(rules)), *map(" ".join, rules)])
    print(text.translate(str.maketrans(ascii_lowercase, "".join(rng.sample(ascii_lowercase, 26)))))


if __name__ == "__main__":
    main()
