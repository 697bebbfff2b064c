"""Polygon's points and groups, as groups of the 2025-09 format."""

import re
from collections import defaultdict
from dataclasses import dataclass
from decimal import Decimal
from xml.etree.ElementTree import Element

from msgspec.structs import replace

from judge.packages.kattis.groups import parse_score
from judge.packages.package import Package
from judge.problem import Group, Problem, Scoring, Test

FILE = "problem.xml"
FULL_SCORE = Decimal(100)


@dataclass(frozen=True)
class Listed:
    """A test as problem.xml lists it. Its id is its number."""

    test: Test
    as_sample: Test | None
    group: str
    points: Decimal


def points_of(element: Element) -> Decimal:
    return parse_score(FILE, element.get("points", "0"))


def arrange(package: Package, testset: Element, listed: list[Listed], problem: Problem) -> Problem:
    """`problem.scored` says so far whether the checker gives partial credit."""
    rules = {each.get("name", ""): each for each in testset.findall("groups/group")}
    samples = [_placed(each.as_sample, "sample") for each in listed if each.as_sample]
    if not any(each.points for each in listed) and not any(map(points_of, rules.values())):
        secret = [each for each in listed if not each.as_sample] or listed
        scoring = Scoring("sum", FULL_SCORE) if problem.scored else Scoring()
        return replace(
            problem,
            groups=(Group(""), Group("sample"), Group("secret", scoring)),
            tests=(*samples, *(_placed(each.test, "secret") for each in secret)),
        )

    members: dict[str, list[Listed]] = defaultdict(list)
    for each in listed:
        members[each.group].append(each)
    groups: list[Group] = []
    tests, total = samples, Decimal(0)
    placed: dict[str, str] = {}
    for name in sorted(members, key=_folder):
        rule = rules.get(name, Element("group"))
        worth = sum((each.points for each in members[name]), Decimal(0)) or points_of(rule)
        if not worth and all(each.as_sample for each in members[name]):
            placed[name] = "sample"
            continue
        folder = f"secret/{_folder(name)}"
        required = _required(package, name, rule, placed)
        scoring = Scoring("min" if problem.scored else "pass-fail", worth, required)
        if rule.get("points-policy") == "complete-group":
            groups.append(Group(folder, scoring))
            tests += [_placed(each.test, folder) for each in members[name]]
        else:
            groups.append(Group(folder, replace(scoring, aggregation="sum")))
            tests += _each_test(folder, members[name], groups)
        placed[name], total = folder, total + worth
    groups = [Group(""), Group("sample"), Group("secret", Scoring("sum", total)), *groups]
    return replace(problem, scored=True, groups=tuple(groups), tests=tuple(tests))


def _each_test(folder: str, members: list[Listed], groups: list[Group]) -> list[Test]:
    """A group's tests are worth equal shares, so each of unequal ones gets a group of its own."""
    members = [each for each in members if each.points or not each.as_sample] or members
    if len({each.points for each in members}) == 1:
        return [_placed(each.test, folder) for each in members]
    groups += [Group(f"{folder}/{each.test.id}", Scoring("sum", each.points)) for each in members]
    return [_placed(each.test, f"{folder}/{each.test.id}") for each in members]


def _required(
    package: Package, name: str, rule: Element, placed: dict[str, str]
) -> tuple[str, ...]:
    required = []
    for dependency in rule.findall("dependencies/dependency"):
        if (other := dependency.get("group", "")) in placed:
            required.append(placed[other])
        else:
            package.warn(FILE, f"group {name} cannot depend on {other}, which is not before it")
    return tuple(dict.fromkeys(required))


def _folder(group: str) -> str:
    """Groups are judged in the order of their names."""
    padded = re.sub(r"\d+", lambda number: number[0].zfill(2), re.sub(r"[^\w.-]", "_", group))
    return padded if padded[:1].isalpha() else f"group{padded}"


def _placed(test: Test, group: str) -> Test:
    name = f"{group}/{test.id}"
    return replace(test, id=name, name=name, group=group)
