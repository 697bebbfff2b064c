import zipfile

import pytest
import yaml
from msgspec.structs import replace

from judge.packages import builtin_names, read_package
from judge.packages.export import export_folder, export_zip
from tests.packages.kit import CHECKER, MINIMAL, NO_LOOSE_TEST, TIMED, polygon
from tests.packages.test_polygon_reader import DEPENDENT, GROUPED, INTERACTOR

SCORER = """import sys
got, wanted = int(input()), int(open(sys.argv[2]).read())
if got >= wanted:
    open(sys.argv[3] + "score.txt", "w").write(str(got))
sys.exit(42 if got >= wanted else 43)
"""
AT_MOST_99 = "import sys\nsys.exit(42 if int(input()) < 100 else 43)\n"
GRADER = "import sys\nprint('AC', max(float(line.split()[1]) for line in sys.stdin) + 0.5)\n"
LEGACY = NO_LOOSE_TEST | {
    "problem.yaml": "type: scoring\nvalidation: custom score\ngrading: {objective: min}\n",
    ".timelimit": "4.5",
    "output_validators/a.py": AT_MOST_99,
    "output_validators/b.py": SCORER,
    "graders/most.py": GRADER,
    "data/testdata.yaml": "on_reject: continue",
    "data/secret/x/testdata.yaml": "grading: custom",
    "data/secret/x/deep/1.in": "2 2",
    "data/secret/x/deep/1.ans": "4",
    "data/secret/y.in": "4 5",
    "data/secret/y.ans": "9",
    "submissions/partially_accepted/nine.py": "print(9)",
    "submissions/wrong_answer/large.py": "print(100)",
}
ELEMENT = '<interactor><source path="files/talk.py"/></interactor>'
PACKAGES = {
    "legacy": MINIMAL | LEGACY,
    "testlib": polygon(GROUPED.format(30, 10), DEPENDENT)
    | {"files/check.py": CHECKER, "solutions/small.py": "print(max(3, 8 * ('4' in input())))"},
    "interactive": polygon(interactor=ELEMENT) | {"files/talk.py": INTERACTOR},
}


@pytest.fixture
def round_trip(store, tmp_path):
    def run(problem):
        (tmp_path / "out.zip").write_bytes(b"".join(export_zip(problem, store)))
        return read_package(tmp_path / "out.zip", store, problem.name)

    return run


@pytest.mark.parametrize("kind", PACKAGES)
def test_an_export_imports_to_the_same_verdicts_and_scores(read_zip, round_trip, results, kind):
    problem, _ = read_zip(PACKAGES[kind])
    copy, report = round_trip(problem)
    assert report.warnings == ()
    assert results(copy) == results(problem)
    assert len(set(results(copy).values())) > 1


@pytest.mark.parametrize("kind", ["testlib", "interactive"])
def test_other_tools_get_the_same_verdicts_without_our_file(
    read_zip, results, store, tmp_path, kind
):
    problem, _ = read_zip(PACKAGES[kind])
    export_folder(problem, store, tmp_path / "out")
    (tmp_path / "out/arena.yaml").unlink()
    copy, _ = read_package(tmp_path / "out", store)
    assert {each.protocol for each in copy.output_validators + copy.input_validators} == {"kattis"}
    assert results(copy) == results(problem)


@pytest.mark.parametrize("name", builtin_names())
def test_a_built_in_problem_loses_nothing(round_trip, store, name):
    problem, _ = read_package(name, store)
    copy, report = round_trip(problem)
    assert report.warnings == ()
    same = ("limits", "tests", "groups", "recipes", "statements", "baselines", "validator_checks")
    for field in (*same, "license", "credit", "starter_code", "play", "small_inputs"):
        assert getattr(copy, field) == getattr(problem, field), field
    assert [s.program for s in copy.submissions] == [s.program for s in problem.submissions]


def test_order_phases_and_arguments_survive(read, round_trip):
    problem, _ = read(
        {
            "problem.yaml": TIMED,
            "data/secret/test_group.yaml": "output_validator_args: [float_tolerance, 1e-6]",
            "data/secret/2.in": "0 0\n",
            "data/secret/2.ans": "0\n",
            "data/secret/2.yaml": "output_validator_args: []\nhint: Zero",
            "submissions/submissions.yaml": "accepted: {secret/2: {message: x}}",
        }
    )
    sample, first, second = problem.tests
    tests = (sample, replace(second, phase="final"), first)
    copy, _ = round_trip(replace(problem, tests=tests))
    assert [test.name for test in copy.tests] == ["sample/1", "secret/1-2", "secret/2-1"]
    assert [replace(t, id="", name="") for t in copy.tests] == [
        replace(t, id="", name="") for t in tests
    ]
    rule = copy.submissions[0].expectations[-1]
    assert [rule.covers(test.name) for test in copy.tests] == [False, True, False]


def test_the_zip_is_a_2025_package_with_scripts_that_run(read_zip, round_trip, tmp_path):
    round_trip(read_zip(PACKAGES["testlib"])[0])
    with zipfile.ZipFile(tmp_path / "out.zip") as archive:
        keys = yaml.safe_load(archive.read("sum/problem.yaml"))
        assert archive.getinfo("sum/output_validator/run").external_attr >> 16 & 0o111
    assert (keys["problem_format_version"], keys["type"]) == ("2025-09", ["scoring"])
    assert keys["uuid"]


def test_arguments_that_look_like_numbers_stay_text_for_other_tools(read, store, tmp_path):
    problem, _ = read(
        {"data/secret/test_group.yaml": 'output_validator_args: [float_tolerance, "1e-4"]'}
    )
    export_folder(problem, store, tmp_path / "out")
    assert "- '1e-4'\n" in (tmp_path / "out/data/secret/test_group.yaml").read_text()
