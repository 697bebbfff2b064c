import zipfile
from decimal import Decimal

import pytest

from judge.packages import PackageError, read_package
from judge.problem import Expectation, LegacyScoring, Recipe, Scoring
from tests.packages.kit import MODERN, NO_LOOSE_TEST


def test_reads_a_package_and_reports_what_it_left(read, store):
    problem, report = read({"notes.txt": "", "problem.yaml": MODERN + "colour: red\n"})
    assert (problem.name, problem.title, problem.reference) == ("sum", "Sum", "accepted/sum.py")
    assert [(test.name, test.group) for test in problem.tests] == [
        ("sample/1", "sample"),
        ("secret/1", "secret"),
    ]
    assert store.read(problem.tests[1].answer) == b"4\n"
    assert report.ignored == ("notes.txt",)
    assert report.warnings == ("problem.yaml: the key colour is not used",)


def test_a_wrapped_mac_zip_with_windows_text_reads_the_same(package_folder, store, tmp_path):
    root = package_folder()
    with zipfile.ZipFile(tmp_path / "sum.zip", "w") as archive:
        for path in filter(lambda path: path.is_file(), root.rglob("*")):
            content = path.read_bytes()
            if path.suffix != ".py":
                content = b"\xef\xbb\xbf" + content.replace(b"\n", b"\r\n")
            archive.writestr(f"wrapper/{path.relative_to(root)}", content)
        archive.writestr("__MACOSX/wrapper/._problem.yaml", b"\0")
    assert read_package(tmp_path / "sum.zip", store) == read_package(root, store)


def test_groups_pass_their_arguments_to_stored_and_new_tests(read):
    problem, _ = read(
        NO_LOOSE_TEST
        | {
            "problem.yaml": MODERN + "type: scoring\nconstants: {eps: 0.5}\n",
            "data/secret/test_group.yaml": "output_validator_args: [float_tolerance, {{eps}}]",
            "data/secret/a/test_group.yaml": "max_score: 40\nrequire_pass: sample",
            "data/secret/a/deep/1.in": "",
            "data/secret/a/deep/1.ans": "",
        }
    )
    assert [group.scoring for group in problem.groups[2:]] == [
        Scoring("sum", Decimal(100)),
        Scoring("pass-fail", Decimal(40), ("sample",)),
    ]
    stored, new = problem.tests[-1], problem.new_test("secret/x", problem.tests[0].input)
    assert stored.group == "secret/a"
    assert stored.output_validator_args == new.output_validator_args == ("float_tolerance", "0.5")


def test_legacy_groups_inherit_key_by_key(read):
    problem, _ = read(
        NO_LOOSE_TEST
        | {
            "problem.yaml": "type: scoring\nvalidator_flags: case_sensitive\n",
            ".timelimit": "1.5\n",
            "data/testdata.yaml": "on_reject: continue\noutput_validator_flags: x\n",
            "data/secret/a/testdata.yaml": "accept_score: 7\nrange: 0 7\ngrader_flags: min\n",
            "data/secret/a/1.in": "",
            "data/secret/a/1.ans": "",
        }
    )
    assert problem.groups[-1].scoring == LegacyScoring(
        "continue", False, ("min",), Decimal(7), Decimal(0), Decimal(0), Decimal(7)
    )
    assert problem.tests[-1].output_validator_args == ("case_sensitive", "x")
    assert (problem.limits.time_seconds, problem.limits.accepted_to_time_limit) == (1.5, 5)


def test_submission_rules_add_to_the_folder_defaults(read):
    rules = "accepted/{sum,other}.py:\n  language: python3numpy\n  secret/*: {score: [1, 2.5]}\n"
    (submission,) = read({"submissions/submissions.yaml": rules})[0].submissions
    assert submission.program.language == "python3"
    assert submission.expectations == (
        Expectation(permitted=("AC",)),
        Expectation("secret/*", score_range=(Decimal(1), Decimal("2.5"))),
    )
    assert [submission.expectations[1].covers(n) for n in ("secret/a/1", "sample/1")] == [
        True,
        False,
    ]


def test_arena_yaml_and_links(package_folder, store):
    root = package_folder(
        {
            "arena.yaml": "generators: {g: {program: generators/g, max_size: 9}}\n"
            "tests: [{name: big, generator: g, count: 2, args: [--k, 3]}]\n",
            "generators/g/__main__.py": "",
            "generators/g/run": "#!/bin/sh\n",
        }
    )
    (root / "generators/g/shared.py").symlink_to("../../submissions/accepted/sum.py")
    problem, _ = read_package(root, store)
    program = problem.generators["g"].program
    assert (program.language, program.entry_point) == ("python3", "__main__.py")
    assert program.files["shared.py"] == problem.submissions[0].program.files["sum.py"]
    assert problem.recipes == (Recipe("g", "big", None, ("--k", "3"), 2),)


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"data/secret/1.ans": None}, "data/secret/1.ans: the answer"),
        ({"data/secret/1.ans": "4".encode("utf-16")}, "data/secret/1.ans: line 1 is not UTF-8"),
        ({"problem.yaml": "limits: {memory: lots}"}, "problem.yaml: .*memory"),
        ({"problem.yaml": "name: [a"}, "problem.yaml: not valid YAML"),
        ({"problem.yaml": "validation: custom"}, "output_validators: .* there is none"),
        ({"output_validator/notes.doc": ""}, "output_validator: no source file"),
        ({"arena.yaml": "reference: accepted/x.py"}, "arena.yaml: submissions/accepted/x.py"),
        ({"arena.yaml": "tests: [{generator: g}]"}, "arena.yaml: the generator g"),
    ],
)
def test_an_error_names_the_file_and_the_cause(read, changes, message):
    with pytest.raises(PackageError, match=message):
        read(changes)


def test_a_link_may_not_leave_the_package(package_folder, store):
    root = package_folder()
    (root / "data/secret/1.in").unlink()
    (root / "data/secret/1.in").symlink_to("../../../elsewhere")
    with pytest.raises(PackageError, match="outside the package"):
        read_package(root, store)


def test_a_statement_that_is_built_elsewhere_is_left_out(package_folder, store, tmp_path):
    (tmp_path / "private.pdf").write_text("private")
    root = package_folder({"statement/problem.en.md": None})
    (root / "problem.pdf").symlink_to("../private.pdf")
    problem, report = read_package(root, store)
    assert problem.statements == ()
    assert "problem.pdf: links to ../private.pdf, outside the package" in report.warnings


def test_arguments_reach_a_program_as_written(read):
    problem, _ = read({"data/secret/1.yaml": "args: [010, 1.50, no, true, 1:30, 2021-01-01]"})
    assert problem.tests[1].args == ("010", "1.50", "no", "true", "1:30", "2021-01-01")


def test_python_2_is_told_from_python_3(read):
    sources = {"old.py": "print 1\n", "new.py": '"""\nprint the sum\n"""\nprint(1)\n'}
    problem, report = read({f"submissions/accepted/{n}": text for n, text in sources.items()})
    assert [each.name for each in problem.submissions] == ["accepted/new.py", "accepted/sum.py"]
    assert "old.py: this submission is left out: it is in Python 2" in report.warnings[0]


def test_a_static_test_comes_first_in_its_group(read):
    problem, _ = read(
        {
            "problem.yaml": MODERN + "type: scoring\n",
            "static_validator/check.py": "",
            "data/secret/test_group.yaml": "static_validation_score: 30\nstatic_validator_args: x",
        }
    )
    assert [test.static for test in problem.tests] == [False, True, False]
    assert problem.tests[1].output_validator_args == ("x",)
    assert problem.groups[-1].scoring.static_score == 30
