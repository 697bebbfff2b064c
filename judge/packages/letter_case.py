"""Windows and macOS ignore letter case, so `Data/1.IN` has always worked for its author."""

from pathlib import PurePosixPath

from judge.languages.detection import detect_language
from judge.packages.entries import Entries

POLYGON = "problem.xml"
NAMES = {
    *("problem.yaml", "arena.yaml", "domjudge-problem.ini", "problem.pdf"),
    *("problem.md", "problem.tex", "problem.en.md", "problem.en.tex", "problem.en.pdf"),
    *("data", "sample", "secret", "invalid_input", "invalid_output", "valid_output"),
    *("test_group.yaml", "testdata.yaml", "statement", "problem_statement", "solution"),
    *("input_validators", "output_validator", "output_validators", "output_visualizer"),
    *("submissions", "submissions.yaml", "accepted", "wrong_answer", "time_limit_exceeded"),
    *("run_time_error", "partially_accepted", "rejected"),
}
ENDINGS = {".in", ".ans", ".out", ".interaction", ".yaml", ".md", ".ctd"}
# Programs and statements refer to these files by name.
VERBATIM = ("attachments/", "include/", ".files/")


def with_usual_ending(name: str) -> str:
    """An ending of one letter is kept: `.C` is C++."""
    ending = PurePosixPath(name).suffix
    lowered = name.removesuffix(ending) + ending.lower()
    known = ending.lower() in ENDINGS or detect_language([lowered])
    return lowered if known and len(ending) > 2 else name


def in_usual_case(entries: Entries) -> Entries:
    """A file keeps its name if the usual one is taken."""
    # That file spells out the path of every other.
    is_polygon = any(path.lower().endswith(POLYGON) for path in entries)
    renamed: Entries = {}
    for path, entry in entries.items():
        usual = path if path.islower() else _usual_path(path, is_polygon)
        renamed[path if usual in entries or usual in renamed else usual] = entry
    return renamed


def _usual_path(path: str, is_polygon: bool) -> str:
    if any(folder in path for folder in VERBATIM):
        return path
    names = {POLYGON} if is_polygon else NAMES
    *folders, name = (part.lower() if part.lower() in names else part for part in path.split("/"))
    return "/".join((*folders, name if is_polygon else with_usual_ending(name)))
