"""Building and running a program written inline."""

import textwrap

from judge.languages.builder import Builder
from judge.languages.detection import source_name
from judge.problem import MIB, Program
from judge.sandbox.cell import Cell
from judge.sandbox.records import RunLimits
from judge.store import Store

AMPLE = RunLimits(cpu_seconds=60, wall_seconds=200, memory_bytes=256 * MIB)


class Shop(Builder):
    def __init__(self, folder, cache_dir=None):
        self.store = Store(folder)
        super().__init__(self.store, cache_dir)

    def program(self, source, language="python3", **others):
        source = textwrap.dedent(source).encode() if isinstance(source, str) else source
        files = {f"{name}.py": text.encode() for name, text in others.items()}
        files[source_name(language, source)] = source
        return Program({name: self.store.put(text) for name, text in files.items()}, language)

    def cell(self, source, language="python3", **others):
        build = self.build(self.program(source, language, **others), seconds=200)
        assert build.executable, build.message
        return Cell(build.executable)

    def run(self, source, language="python3", stdin=b"", limits=AMPLE, **others):
        with self.cell(source, language, **others) as cell:
            return cell.run(limits, stdin=stdin)
