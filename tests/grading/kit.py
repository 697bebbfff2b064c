"""Tiny problems and programs, written inline."""

import textwrap

from msgspec.structs import replace

from judge.languages.detection import source_name
from judge.problem import MIB, Group, Limits, Problem, Program, Scoring, Test, Validator

# What every validator in the tests starts with.
PRELUDE = """\
import os, sys, time
from pathlib import Path
given, answer, feedback = map(Path, sys.argv[1:4])
def write(name, text): (feedback / name).write_text(str(text))
"""
# Wants "move" three times, and is careless about the end of its input and about closed pipes.
REFEREE = """
    for turn in range(3):
        print(turn, flush=True)
        line = sys.stdin.readline()
        time.sleep(float(given.read_text() or 0))
        if line != "move\\n":
            print("bye", flush=True)
            exit(43)
        with open(feedback / "trace.jsonl", "a") as trace:
            print({"turn": turn}, file=trace)
    write("score.txt", 5)
    exit(42)
"""
PLAYER = "for _ in range(3): input(); print('move', flush=True)"


class Kit:
    def __init__(self, engine):
        self.engine = engine
        self.store = engine.store

    def put(self, text):
        return self.store.put(text.encode() if isinstance(text, str) else text)

    def program(self, source, language="python3"):
        content = source if isinstance(source, bytes) else textwrap.dedent(source).encode()
        return Program({source_name(language, content): self.put(content)}, language)

    def validator(self, source, **fields):
        return Validator(self.program(PRELUDE + textwrap.dedent(source)), **fields)

    def test(self, given="", answer="", name="secret/1", **fields):
        group = name.rpartition("/")[0]
        return Test(name, name, self.put(given), self.put(answer), group, **fields)

    def problem(self, *tests, seconds=5, memory=128, scoring=None, **fields):
        limits = Limits(seconds, memory_bytes=memory * MIB, output_bytes=MIB)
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
