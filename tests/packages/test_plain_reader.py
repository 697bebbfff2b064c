import pytest

from judge.packages import PackageError, SeveralProblemsError
from tests.packages.kit import MINIMAL, SUM

NAMINGS = [
    ("{}.in", "{}.out"),
    ("{}.in", "{}.ans"),
    ("{:02}", "{:02}.a"),
    ("tests/{:03}", "tests/{:03}.a"),
    ("input{}.txt", "output{}.txt"),
    ("INPUT{}.TXT", "Output{}.txt"),
    ("input/input{:02}.txt", "output/output{:02}.txt"),
    ("in/{}.txt", "out/{}.txt"),
    ("inputs/{}.in", "answers/{}.out"),
    ("sum.in.{}", "sum.out.{}"),
    ("I.{}", "O.{}"),
    ("a{}.in", "a{}.out"),
    ("{}a.in", "{}a.out"),
    ("test_{}.in.txt", "test_{}.out.txt"),
    ("Test{:02}/SUM.INP", "Test{:02}/SUM.OUT"),
    ("{}.txt", "{}.ans"),
    ("input.{:03}", "answer.{:03}"),
    ("data/{}.dat", "data/{}.sol"),
    ("тест {}.in", "тест {}.ok"),
]


@pytest.mark.parametrize(("input", "answer"), NAMINGS)
def test_pairs_are_found_and_ordered_by_number(read_zip, store, input, answer):
    files = {"notes.txt": "", "gen.py": ""}
    for number in (10, 2, 1):
        files |= {input.format(number): f"{number}\n", answer.format(number): f"-{number}\n"}
    problem, report = read_zip(files)
    assert [(store.read(test.input), store.read(test.answer)) for test in problem.tests] == [
        (b"%d\n" % number, b"-%d\n" % number) for number in (1, 2, 10)
    ]
    assert report.ignored == ("gen.py", "notes.txt")


def test_samples_a_statement_and_a_solution_are_taken_too(read_zip, results):
    files = {"1.in": "2 2", "1.out": "4", "sample1.in": "1 2", "sample1.out": "3", "sol.py": SUM}
    problem, _ = read_zip(files | {"Statement.md": "Add."})
    assert [test.name for test in problem.tests] == ["sample/sample-1", "secret/1"]
    assert problem.statements[0].format == "md"
    assert results(problem) == {"accepted/sol.py": ("AC", None, True)}


@pytest.mark.parametrize(
    ("extra", "message"),
    [
        ("2.in", "2.in: the answer to this test is missing"),
        ("02", "02: the answer to this test is missing"),
        ("2.out", "2.out: the input for this answer is missing"),
        ("1.IN", "cannot tell whether it is the same test"),
        ("checker.cpp", "checker.cpp: a checker here must use testlib"),
    ],
)
def test_nothing_that_matters_is_dropped_silently(read_zip, extra, message):
    with pytest.raises(PackageError, match=message):
        read_zip({"1.in": "", "1.out": "", extra: ""})


def test_a_contest_is_not_taken_for_one_problem(read_zip):
    files = {f"round/{name}/{path}": text for name in "ab" for path, text in MINIMAL.items()}
    with pytest.raises(SeveralProblemsError, match="holds 2 problems: a, b"):
        read_zip(files)
