"""Runs the programs of the four pass/fail packages directly, without a sandbox or a new process."""

import contextlib
import io
import runpy
import sys
import tempfile
from functools import cache
from pathlib import Path
from types import SimpleNamespace
from typing import NamedTuple
from unittest.mock import patch

import yaml

PROBLEMS = Path(__file__).parents[2] / "problems"
NAMES = ["typos", "alignment", "feed", "clustering"]
REFERENCE = "submissions/accepted/reference.py"


class Run(NamedTuple):
    code: int
    output: str
    errors: str


class Case(NamedTuple):
    input: str
    answer: str


@cache
def load(problem, path=REFERENCE):
    return SimpleNamespace(**runpy.run_path(str(PROBLEMS / problem / path)))


def run(problem, path, *args, stdin=""):
    data = stdin if isinstance(stdin, bytes) else stdin.encode()
    output, errors, code = io.StringIO(), io.StringIO(), 0
    streams = {"stdin": io.TextIOWrapper(io.BytesIO(data)), "stdout": output, "stderr": errors}
    with patch.multiple(sys, argv=[path, *map(str, args)], dont_write_bytecode=True, **streams):
        try:
            runpy.run_path(str(PROBLEMS / problem / path), run_name="__main__")
        except SystemExit as stop:
            code = stop.code
        finally:
            # Every package has a module of this name.
            sys.modules.pop("reference", None)
    if isinstance(code, str):
        return Run(1, output.getvalue(), code)
    return Run(code, output.getvalue(), errors.getvalue())


@cache
def settings(problem):
    return yaml.safe_load((PROBLEMS / problem / "arena.yaml").read_text())


def recipes(problem):
    return {recipe["name"]: recipe for recipe in settings(problem)["tests"]}


def generate(problem, recipe, seed, size=None):
    generator = settings(problem)["generators"][recipe["generator"]]
    size = size or recipe.get("size", generator["max_size"])
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        text = run(problem, generator["program"], seed, size, *recipe["args"]).output
        written = Path("testcase.ans")
        if written.exists():
            return Case(text, written.read_text())
    return Case(text, run(problem, REFERENCE, stdin=text).output)


def samples(problem):
    paths = sorted((PROBLEMS / problem / "data/sample").glob("*.in"))
    return [Case(path.read_text(), path.with_suffix(".ans").read_text()) for path in paths]


def agreement(output, answer):
    """The share of labels that are right, under the better naming of two clusters."""
    same = [a == b for a, b in zip(output.split(), answer.split(), strict=True)]
    return max(same.count(True), same.count(False)) / len(same)


def is_right(problem, output, answer):
    if problem == "alignment":
        return abs(float(output) - float(answer)) <= 1e-4
    if problem == "clustering":
        return agreement(output, answer) >= 0.8
    return output.split() == answer.split()
