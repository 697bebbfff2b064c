"""The tests under data/."""

from msgspec.structs import replace

from judge.packages.kattis.extension import FILE, Extension
from judge.packages.kattis.groups import (
    TestKeys,
    apply_keys,
    enclosing_group,
    read_groups,
    static_test,
)
from judge.packages.kattis.metadata import Metadata
from judge.packages.package import Package
from judge.packages.report import PackageError
from judge.problem import Group, Phase, Problem, Test, ValidatorCheck
from judge.store import EMPTY, Hash

CHECK_FOLDERS = ("invalid_input", "invalid_output", "valid_output")


def read_test_data(
    package: Package, metadata: Metadata, extension: Extension, problem: Problem
) -> Problem:
    groups = read_groups(package, metadata, problem, extension.legacy_scoring)
    phases: dict[str, Phase] = dict.fromkeys(extension.provisional, "provisional")
    phases.update(dict.fromkeys(extension.final, "final"))
    needs_answers = not problem.interactive and problem.answers != "none"
    tests = []
    for name in _names(package, "sample") + _names(package, "secret"):
        if needs_answers and f"data/{name}.ans" not in package:
            raise PackageError(f"data/{name}.ans", "the answer to this test is missing")
        test = _test(package, name, enclosing_group(groups, name))
        tests.append(replace(test, phase=phases.pop(name, None)))
    tests += filter(None, (static_test(package, metadata, group) for group in groups if group))
    if any(test.static for test in tests) and not problem.static_validator:
        raise PackageError("static_validator", "a test group needs one, and there is none")
    tests.sort(key=lambda test: (test.group if test.static else test.name).split("/"))
    if phases:
        raise PackageError(FILE, f"there is no test named {min(phases)}")
    return replace(
        problem,
        groups=tuple(groups.values()),
        tests=tuple(tests),
        validator_checks=tuple(
            check for folder in CHECK_FOLDERS for check in _checks(package, folder, groups)
        ),
    )


def _names(package: Package, folder: str) -> list[str]:
    paths = [path for path in package.under(f"data/{folder}") if ".files/" not in path]
    for path in paths:
        stem = f"data/{folder}/{path.rpartition('.')[0]}"
        if path.endswith(".ans") and f"{stem}.in" not in package:
            package.warn(f"{stem}.ans", "an answer without an input is not a test")
    names = [f"{folder}/{path.removesuffix('.in')}" for path in paths if path.endswith(".in")]
    return sorted(names, key=lambda name: name.split("/"))


def _test(package: Package, name: str, group: Group) -> Test:
    stem = f"data/{name}"

    def first(*suffixes: str) -> Hash | None:
        found = [stem + suffix for suffix in suffixes if stem + suffix in package]
        return package.put_text(found[0]) if found else None

    def note(suffix: str) -> str:
        content = package.read(stem + suffix) if stem + suffix in package else b""
        return content.decode("utf-8-sig", errors="replace").strip()

    keys = package.settings(f"{stem}.yaml", package.yaml(f"{stem}.yaml"), TestKeys)
    return replace(
        apply_keys(group.template, keys),
        id=name,
        name=name,
        group=group.name,
        input=package.put_text(f"{stem}.in"),
        answer=first(".ans") or EMPTY,
        files=package.put_folder(f"{stem}.files"),
        interaction=first(".interaction"),
        shown_input=first(".in.statement"),
        shown_output=first(".ans.statement", ".out"),
        description=keys.description or note(".desc"),
        hint=keys.hint or note(".hint"),
    )


def _checks(package: Package, folder: str, groups: dict[str, Group]) -> list[ValidatorCheck]:
    path = f"data/{folder}/test_group.yaml"
    keys = package.settings(path, package.yaml(path), TestKeys)
    template = apply_keys(groups["secret"].template, keys)
    checks = []
    # These files are malformed on purpose, so they keep their exact bytes.
    for name in _names(package, folder):
        stem = f"data/{name}"
        keys = package.settings(f"{stem}.yaml", package.yaml(f"{stem}.yaml"), TestKeys)
        test = replace(
            apply_keys(template, keys),
            id=name,
            name=name,
            input=package.put(f"{stem}.in"),
            answer=package.put(f"{stem}.ans") if f"{stem}.ans" in package else EMPTY,
        )
        output = None if folder == "invalid_input" else package.put(f"{stem}.out")
        checks.append(ValidatorCheck(test, output, valid=folder == "valid_output"))
    return checks
