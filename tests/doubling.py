"""The smallest of problems."""

from judge.problem import Limits, Problem, Test

DOUBLE = "print(2 * int(input()))"


def doubling(store, name="double", tests=3, **fields):
    """Print twice the input. The sample is 0, and secret test N is N."""

    def test(n):
        group = "secret" if n else "sample"
        files = (store.put(b"%d\n" % value) for value in (n, 2 * n))
        return Test(f"{group}/{n}", f"{group}/{n}", *files, group=group)

    fields.setdefault("limits", Limits(time_seconds=5))
    return Problem(name, name.title(), tests=tuple(map(test, range(tests + 1))), **fields)
