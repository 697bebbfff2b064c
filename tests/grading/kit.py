"""Tiny problems and programs, written inline."""

import textwrap

from msgspec.structs import replace

from judge.problem import MIB, Group, Limits, Problem, Program, Scoring, Test, Validator

FILE_NAMES = {"python3": "main.py", "c": "main.c"}
# What every validator in the tests starts with.
PRELUDE = """\
import os, sys, time
from pathlib import Path
given, answer, feedback = map(Path, sys.argv[1:4])
def write(name, text): (feedback / name).write_text(str(text))
"""


class Kit:
    def __init__(self, engine):
        self.engine = engine
        self.store = engine.store

    def put(self, text):
        return self.store.put(text.encode() if isinstance(text, str) else text)

    def program(self, source, language="python3"):
        return Program({FILE_NAMES[language]: self.put(textwrap.dedent(source))}, language)

    def validator(self, source, **fields):
        return Validator(self.program(PRELUDE + textwrap.dedent(source)), **fields)

    def test(self, given="", answer="", name="secret/1", **fields):
        group = name.rpartition("/")[0]
        return Test(name, name, self.put(given), self.put(answer), group, **fields)

    def problem(self, *tests, seconds=2, scoring=None, **fields):
        limits = Limits(seconds, memory_bytes=128 * MIB, output_bytes=MIB)
        groups = (Group(""), Group("sample"), Group("secret", scoring or Scoring()))
        problem = Problem("p", "P", limits=limits, groups=groups, tests=tests or (self.test(),))
        return replace(problem, scored=scoring is not None, **fields)

    def grade(self, problem, source, language="python3", **options):
        program = self.program(source, language)
        compilation, *results = self.engine.grade(problem, program, problem.tests, **options)
        assert compilation.succeeded, compilation.message
        return results

    def result(self, problem, source, language="python3", **options):
        [result] = self.grade(problem, source, language, **options)
        return result
