import pytest

from tests.packages.kit import MINIMAL, SUM


@pytest.mark.parametrize(
    ("usual", "saved"),
    [
        ("data/secret/1.in", "data/secret/1.IN"),
        ("data/secret/1.ans", "Data/Secret/1.Ans"),
        ("problem.yaml", "Problem.YAML"),
        ("statement/problem.en.md", "Statement/Problem.en.MD"),
        ("submissions/accepted/sum.py", "Submissions/Accepted/sum.PY"),
    ],
)
def test_letter_case_changes_nothing(read_zip, usual, saved):
    files = {saved if name == usual else name: content for name, content in MINIMAL.items()}
    assert read_zip(files) == read_zip(MINIMAL)


def test_a_source_from_windows_is_the_same_program(read_zip):
    saved = {"submissions/accepted/sum.py": "\ufeff" + SUM.replace("\n", "\r\n")}
    assert read_zip(MINIMAL | saved) == read_zip(MINIMAL)


@pytest.mark.parametrize(
    "line", ["TimeLimit=3", "timelimit = 3 ; seconds", "timelimit = '3' ; s", "timelimit=3 # s"]
)
def test_domjudges_time_limit_is_read_however_it_is_typed(read_zip, line):
    problem, _ = read_zip(MINIMAL | {"domjudge-problem.ini": f"; timelimit=9\n{line}\n"})
    assert problem.limits.time_seconds == 3
