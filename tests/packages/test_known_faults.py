"""Faults that other judges have had on the way from an upload to a verdict."""

from decimal import Decimal

import pytest

from arena.catalog.edits.rules import set_points_scale
from judge.authoring.verify import verify
from judge.packages import PackageError, read_package
from judge.packages.export import export_folder
from tests.packages.kit import CHECKER, MINIMAL, TIMED, polygon

BASE = MINIMAL | {"problem.yaml": TIMED}
PASSES = {"accepted/sum.py": ("AC", None, True)}
ANY_EVEN_NUMBER = "import sys\nsys.exit(43 if int(input()) % 2 else 42)\n"


def test_a_next_pass_after_a_rejection_is_a_judge_error(read_zip, engine):
    validator = "import sys\nopen(sys.argv[3] + 'nextpass.in', 'w')\nsys.exit(43)\n"
    changes = {"problem.yaml": TIMED + "type: multi-pass", "output_validator/v.py": validator}
    (row,) = verify([engine], read_zip(BASE | changes)[0]).rows
    assert row.outcome.verdict == "JE"
    assert "nextpass.in" in row.unmet[0]


def test_answers_saved_on_windows_accept_a_correct_program(read_zip, results):
    changes = {
        "data/secret/1.ans": b"\xef\xbb\xbf4\r\n",
        "data/secret/test_group.yaml": "output_validator_args: [space_change_sensitive]",
    }
    assert results(read_zip(BASE | changes)[0]) == PASSES


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "utf-16-be"])
def test_an_answer_in_utf_16_is_refused_by_name(read_zip, encoding):
    with pytest.raises(PackageError, match=r"data/secret/1\.ans: line 1 is not UTF-8"):
        read_zip(BASE | {"data/secret/1.ans": "4\n".encode(encoding)})


def test_an_input_saved_on_windows_has_no_stray_last_character(read_zip, results):
    source = "line = open(0, 'rb').read()[:-1]\nprint(line[0] + line[-1] - 96)\n"
    changes = {"data/secret/1.in": "2 2\r\n", "submissions/accepted/sum.py": source}
    assert results(read_zip(BASE | changes)[0]) == PASSES


def test_the_scale_of_testlib_credit_is_stated_and_can_be_set(read_zip, results):
    one_too_many = "print(sum(map(int, input().split())) + 1)"
    problem, report = read_zip(
        polygon() | {"files/check.py": CHECKER, "solutions/small.py": one_too_many}
    )
    assert "check: its partial credit is taken to be out of 100" in report.warnings
    assert results(problem)["wrong_answer/small.py"][1] == 50
    assert results(set_points_scale(problem, Decimal(200)))["wrong_answer/small.py"][1] == 25


@pytest.mark.parametrize("files", [BASE, polygon(), {"1.in": "1", "1.out": "1"}])
def test_mac_metadata_and_a_wrapping_folder_change_nothing(read_zip, files):
    wrapped = {f"Downloads/sum 2/{name}": content for name, content in files.items()}
    wrapped |= {f"__MACOSX/Downloads/._{name}": b"\0\5" for name in files} | {".DS_Store": b"\0"}
    assert read_zip(wrapped) == read_zip(files)


def test_scripts_from_windows_run_without_their_execute_bits(read_zip, results):
    changes = {
        "output_validator/build": "#!/bin/sh\r\necho 42 >code\r\n",
        "output_validator/run": '#!/bin/sh\r\nexit $(cat "$(dirname "$0")/code")\r\n',
        "submissions/accepted/sum.py": "print('only this validator accepts me')",
    }
    files = {name.replace("/", "\\"): text for name, text in (BASE | changes).items()}
    assert results(read_zip(files)[0]) == PASSES


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"output_validator/check.pas": ""}, "output_validator: no source file"),
        ({"output_validators/check/notes.doc": ""}, "output_validators/check: no source file"),
        ({"output_validators/README.md": ""}, "output_validator: .* there is none"),
        ({"problem.yaml": "validation: custom"}, "output_validators: .* there is none"),
        ({"problem.yaml": TIMED + "type: interactive"}, "output_validator: .* there is none"),
    ],
)
def test_a_malformed_validator_folder_is_refused(read_zip, changes, message):
    with pytest.raises(PackageError, match=message):
        read_zip(BASE | changes)


def test_an_export_keeps_the_custom_validator(read_zip, results, store, tmp_path):
    changes = {
        "output_validator/even.py": ANY_EVEN_NUMBER,
        "submissions/accepted/sum.py": "print(0)",
        "submissions/wrong_answer/true_sum.py": MINIMAL["submissions/accepted/sum.py"],
    }
    export_folder(read_zip(BASE | changes)[0], store, tmp_path / "out")
    assert results(read_package(tmp_path / "out", store)[0]) == PASSES | {
        "wrong_answer/true_sum.py": ("WA", None, True)
    }


def test_a_checktestdata_script_names_the_offending_line(read_zip, engine):
    script = "INT(1, 9) SPACE INT(1, 9) NEWLINE\r\n"
    changes = {"input_validators/sum.ctd": script, "data/secret/1.in": "2 20\n"}
    (error,) = verify([engine], read_zip(BASE | changes)[0]).errors
    assert error.startswith("secret/1 is not a valid input: 1:3")
