"""The work that every judge is given."""

import random
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal

SECONDS = 20
MEMORY_MIB = 512
OUTPUT_MIB = 128
TOLERANCE = 1e-6

CPP_SUM = r"""
#include <cstdio>
int main() { long a, b; scanf("%ld %ld", &a, &b); printf("%ld\n", a + b); }
"""
CPP_EVERYTHING = r"""
#include <bits/stdc++.h>
using namespace std;
int main() {
    vector<long> v(2);
    for (long &x : v) cin >> x;
    sort(v.begin(), v.end());
    cout << v[0] + v[1] << endl;
}
"""
PYTHON_SUM = "print(sum(map(int, input().split())))\n"
NUMPY_SUM = "import numpy\nprint(numpy.array(input().split(), dtype=int).sum())\n"
# Prints the second line COUNT times, where COUNT is the first, so that writing costs little.
CPP_REPEAT = r"""
#include <cstdio>
static char text[1 << 24];
int main() {
    int count; scanf("%d", &count); getchar();
    size_t size = fread(text, 1, sizeof text, stdin);
    while (count--) fwrite(text, 1, size, stdout);
}
"""
CPP_REPLY = r"""
#include <cstdio>
int main() { for (long n; scanf("%ld", &n) == 1 && n; fflush(stdout)) printf("%ld\n", n + 1); }
"""
# Judges differ in the exit code that accepts, and in where they put the output.
CPP_INTERACTOR = r"""
#include <cstdio>
int main(int, char **arguments) {
    long trips, reply;
    fscanf(fopen(arguments[1], "r"), "%ld", &trips);
    for (; trips; trips--) {
        printf("%ld\n", trips); fflush(stdout);
        if (scanf("%ld", &reply) != 1 || reply != trips + 1) return 1;
    }
    puts("0");
    return ACCEPTED;
}
"""
PYTHON_VALIDATOR = """
import sys
with open(sys.argv[1]) as given:
    total = sum(map(int, given.read().split()))
sys.exit(ACCEPTED if int(OUTPUT.read()) == total else 1)
"""


@dataclass(frozen=True)
class Workload:
    name: str
    language: Literal["cpp", "python3"]
    source: str
    # Each test's input and answer.
    tests: list[tuple[bytes, bytes]]
    # How many times faster than DMOJ we mean to be.
    target: float | None
    checking: Literal["tokens", "floats", "validator", "interactor"] = "tokens"
    # What is timed: a new source from start to end, or one of so many equal parts of a test.
    whole: bool = False
    parts: int = 1
    # Ways to run DMOJ that are quicker than its default.
    pinned: bool = False
    trusted_validator: bool = False


def workloads(scale: float) -> Iterator[Workload]:
    sums = [(b"%d 7\n" % n, b"%d\n" % (n + 7)) for n in range(max(20, round(200 * scale)))]
    few = sums[: max(6, len(sums) // 5)]
    yield Workload("C++, a test", "cpp", CPP_SUM, sums, 4)
    yield Workload("Python, a test", "python3", PYTHON_SUM, few, 10)
    yield Workload("Python with NumPy, a test", "python3", NUMPY_SUM, few, 30)
    checked = Workload("C++ with a Python validator, a test", "cpp", CPP_SUM, few, 4, "validator")
    yield checked
    name = "The same, with DMOJ's validator outside its sandbox"
    yield replace(checked, name=name, trusted_validator=True, target=None)

    tests = sums[: max(2, round(20 * scale))]
    for kind, language, source, target in (
        ("bits/stdc++.h", "cpp", CPP_EVERYTHING, 4),
        ("Python", "python3", PYTHON_SUM, None),
    ):
        name = f"A new {kind} source on {len(tests)} tests"
        yield Workload(name, language, source, tests, target, whole=True)

    trips = round(50_000 * scale)
    games = [(b"%d\n" % trips, b"")] * 6
    talk = Workload("Interactive round trip", "cpp", CPP_REPLY, games, 4, "interactor", parts=trips)
    yield talk
    yield replace(talk, name="The same, with DMOJ pinned to a core", pinned=True, target=0.9)
    yield from large_outputs(scale)


def large_outputs(scale: float) -> Iterator[Workload]:
    rng = random.Random(1)

    def repeated(printed: bytes, wanted: bytes, count: int) -> list[tuple[bytes, bytes]]:
        return [(b"%d\n" % count + printed, wanted * count)] * 6

    lines = b"".join(b"%d %d\n" % (rng.randrange(10**9), rng.randrange(99)) for _ in range(8000))
    count = round(50e6 * scale / len(lines))
    for how, printed, target in (
        ("equal bytes", lines, 2),
        ("spaces at line ends", lines.replace(b"\n", b" \n"), 1),
        ("wider gaps", lines.replace(b" ", b" \t"), 1),
    ):
        name = f"{50 * scale:g} MB of output, {how}"
        yield Workload(name, "cpp", CPP_REPEAT, repeated(printed, lines, count), target)

    values = [rng.uniform(-1000, 1000) for _ in range(10_000)]
    printed, wanted = (b"".join(b"%.*f\n" % (digits, v) for v in values) for digits in (7, 9))
    tests = repeated(printed, wanted, round(100 * scale))
    name = f"{round(1e6 * scale):,} floats within a tolerance"
    yield Workload(name, "cpp", CPP_REPEAT, tests, 1, "floats")


def distinct(work: Workload) -> str:
    """The source with a comment that no cache has seen."""
    return f"{work.source}{'//' if work.language == 'cpp' else '#'} {random.random()}\n"
