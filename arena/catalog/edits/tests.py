"""Tests are in judging order: samples first, and each group's together."""

import secrets
from itertools import count

from msgspec.structs import replace

from arena.catalog.manifests import Manifest
from arena.catalog.revisions import Refused
from judge.problem import Test
from judge.store import EMPTY


def find(manifest: Manifest, test_id: str) -> Test:
    for test in manifest.tests:
        if test.id == test_id:
            return test
    raise Refused("That test has been removed.")


def secret_groups(manifest: Manifest) -> list[str]:
    """Those that a test may join: a group of groups holds no tests of its own."""
    names = [group.name for group in manifest.groups if group.name.startswith("secret")]
    parents = {name.rpartition("/")[0] for name in names}
    occupied = {test.group for test in manifest.tests}
    return [name for name in names if name not in parents or name in occupied]


def blank(manifest: Manifest, group: str) -> Test:
    """A sample is judged as the secret tests are, even where the package had no samples."""
    test = manifest.new_test("", EMPTY, group=group)
    if not any(each.group == group for each in manifest.tests):
        test = manifest.new_test("", EMPTY, group=group if "/" in group else "secret")
    return replace(test, id=secrets.token_hex(6), group=group)


def save(manifest: Manifest, test: Test) -> Manifest:
    """Adds the test, or replaces the one with its id. It goes last in a group that is new to it."""
    others = [each for each in manifest.tests if each.id != test.id]
    test = replace(test, name=_free_name(test, others))
    if any((each.id, each.group) == (test.id, test.group) for each in manifest.tests):
        tests = [test if each.id == test.id else each for each in manifest.tests]
        return replace(manifest, tests=tuple(tests))
    path = test.group.split("/")
    earlier = [index for index, each in enumerate(others) if each.group.split("/") <= path]
    others.insert(max(earlier, default=-1) + 1, test)
    return _with_tests(manifest, others)


def regroup(manifest: Manifest, test_id: str, group: str) -> Manifest:
    # A sample is public, so a variant of the problem has no reason to draw another.
    return save(manifest, replace(find(manifest, test_id), group=group, recipe=None))


def remove(manifest: Manifest, test_ids: set[str]) -> Manifest:
    return _with_tests(manifest, [test for test in manifest.tests if test.id not in test_ids])


def position(manifest: Manifest, test: Test) -> int:
    """Within its group, from 1."""
    return [each.id for each in manifest.tests if each.group == test.group].index(test.id) + 1


def move(manifest: Manifest, test_id: str, to: int) -> Manifest:
    test = find(manifest, test_id)
    peers = [each for each in manifest.tests if each.group == test.group and each is not test]
    peers.insert(max(to - 1, 0), test)
    ordered = iter(peers)
    tests = (next(ordered) if each.group == test.group else each for each in manifest.tests)
    return replace(manifest, tests=tuple(tests))


def _with_tests(manifest: Manifest, tests: list[Test]) -> Manifest:
    emptied = {test.group for test in manifest.tests} - {test.group for test in tests}
    for group in sorted(emptied):
        if manifest.scored and group.startswith("secret/"):
            raise Refused(f"The group {group} carries points, so it needs at least one test.")
    return replace(manifest, tests=tuple(tests))


def _free_name(test: Test, others: list[Test]) -> str:
    taken = {each.name for each in others}
    if test.name.startswith(f"{test.group}/") and test.name not in taken:
        return test.name
    stem = test.name.rpartition("/")[2]
    if stem and f"{test.group}/{stem}" not in taken:
        return f"{test.group}/{stem}"
    names = (f"{test.group}/{stem or 'added'}-{number}" for number in count(1))
    return next(name for name in names if name not in taken)
