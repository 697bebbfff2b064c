"""The validators, the interactor, the grader and the visualiser."""

import json
import shlex
from importlib.resources import files

from judge.packages.export.draft import Draft, Keys, file_name, number
from judge.problem import Program, Validator

OUTPUT_FOLDER = "output_validator"
# Other tools can be counted on for these compilers.
COMPILERS = {"cpp": ("c++ -std=gnu++20", (".cpp", ".cc", ".cxx")), "c": ("cc", (".c",))}


def write_validators(draft: Draft) -> None:
    problem = draft.problem
    _write_input_validators(draft)
    judges = [*filter(None, [problem.interactor]), *problem.output_validators]
    if len(judges) == 1 and judges[0].protocol == "kattis":
        draft.add_program(OUTPUT_FOLDER, judges[0].program)
    elif judges:
        folders = [f"{number}-{file_name(each.name)}" for number, each in enumerate(judges, 1)]
        listed = _write_adapted(draft, OUTPUT_FOLDER, dict(zip(folders, judges, strict=True)))
        if problem.interactor:
            draft.extension["interactor"] = listed.pop(0)
        draft.extension["output_validators"] = listed
    if problem.static_validator:
        draft.add_program("static_validator", problem.static_validator.program)
    if problem.visualizer:
        draft.add_program("output_visualizer", problem.visualizer)
    if problem.grader:
        draft.extension["grader"] = draft.add_program("generators/_grader", problem.grader)


def _write_input_validators(draft: Draft) -> None:
    listed = []
    for validator in draft.problem.input_validators:
        path, program = f"input_validators/{file_name(validator.name)}", validator.program
        if validator.protocol == "testlib":
            listed += _write_adapted(draft, path, {"testlib": validator})
            continue
        if program.language == "checktestdata":
            path += ".ctd"
            draft.files[path] = next(h for n, h in program.files.items() if n.endswith(".ctd"))
        else:
            draft.add_program(path, program)
        listed.append({"program": path, "name": validator.name})
    if any("protocol" in each for each in listed):
        draft.extension["input_validators"] = listed


def _write_adapted(draft: Draft, folder: str, validators: dict[str, Validator]) -> list[Keys]:
    """One program of the format's protocol that calls these. Returns their keys in arena.yaml."""
    builds, steps, listed = ["#!/bin/sh", "set -e"], [], []
    for inner, validator in validators.items():
        path = draft.add_program(f"{folder}/{inner}", validator.program)
        build, command = _commands(validator.program)
        builds.append(f"(cd {shlex.quote(inner)} && {build})")
        keys = {"protocol": validator.protocol, "points_scale": number(validator.points_scale)}
        steps.append(keys | {"folder": inner, "command": command})
        listed.append({"program": path, "name": validator.name} | keys)
    plan = {
        "steps": steps,
        "interactive": draft.problem.interactive,
        "scored": draft.problem.scored,
        "checks_input": folder != OUTPUT_FOLDER,
    }
    draft.add_text(f"{folder}/plan.json", json.dumps(plan, indent=2) + "\n")
    draft.add_text(f"{folder}/build", "\n".join(builds) + "\n")
    draft.add_text(f"{folder}/run", files(__package__).joinpath("adapter.py").read_text())
    return listed


def _commands(program: Program) -> tuple[str, list[str]]:
    """How to build it in its folder, and how to run it; "{}" stands for that folder."""
    names = sorted(program.files)
    if program.language in COMPILERS:
        compiler, suffixes = COMPILERS[program.language]
        sources = shlex.join(f"./{name}" for name in names if name.endswith(suffixes))
        return f"{compiler} -O2 -I. -o program {sources} -lm", ["{}/program"]
    if program.language == "java":
        main = program.entry_point or names[0].removesuffix(".java")
        return "javac -d . *.java", ["java", "-cp", "{}", main]
    if program.language in {"python3", "pypy3"}:
        main = program.entry_point or next(name for name in names if ".py" in name)
        return "true", ["python3", "{}/" + main]
    return "{ [ ! -f build ] || ./build; }", ["{}/run"]
