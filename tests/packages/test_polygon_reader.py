from decimal import Decimal

import pytest

from judge.packages import PackageError
from tests.packages.kit import CHECKER, polygon

GROUPED = (
    '<test sample="true" group="0"/><test group="2" points="{}"/><test group="{}" points="70"/>'
)
DEPENDENT = """<group name="2" points-policy="complete-group">
    <dependencies><dependency group="0"/></dependencies></group>
  <group name="10" points-policy="complete-group">
    <dependencies><dependency group="2"/></dependencies></group>"""
INTERACTOR = """import sys
print(open(sys.argv[1]).read(), end="", flush=True)
open(sys.argv[2], "w").write(input() + "\\n")
"""


def test_a_full_package_verifies(read_zip, results, store):
    problem, report = read_zip(polygon())
    assert (problem.title, problem.limits.time_seconds) == ("Sum", 4.5)
    assert problem.limits.memory_bytes == 256 << 20
    assert [test.name for test in problem.tests] == ["sample/01", "secret/02", "secret/03"]
    assert store.read(problem.statements[0].source).decode().split("\n")[2:] == [
        r"Add \t{a} and $b$.",
        r"\section*{Input}",
        "Two numbers.",
        "",
    ]
    assert "solutions/sum.dpr: this solution is left out" in report.warnings[0]
    assert results(problem) == {
        "accepted/sum.py": ("AC", None, True),
        "wrong_answer/small.py": ("WA", None, True),
    }


def test_a_standard_package_generates_the_same_tests(read_zip, complete):
    left_out = dict.fromkeys(["tests/01.a", "tests/02", "tests/02.a", "tests/03", "tests/03.a"])
    standard = complete(read_zip(polygon() | left_out)[0])
    assert standard.tests == read_zip(polygon())[0].tests


def test_groups_score_in_numeric_order_with_dependencies(read_zip, results):
    problem, _ = read_zip(polygon(GROUPED.format(30, 10), DEPENDENT))
    assert [(group.name, group.scoring.require_pass) for group in problem.groups[3:]] == [
        ("secret/group02", ("sample",)),
        ("secret/group10", ("secret/group02",)),
    ]
    assert [score for _, score, _ in results(problem).values()] == [100, 30]


def test_tests_of_unequal_worth_keep_their_points(read_zip, results):
    problem, _ = read_zip(polygon(GROUPED.format(2.5, 2)))
    assert [score for _, score, _ in results(problem).values()] == [Decimal("72.5"), Decimal("2.5")]


def test_partial_credit_in_a_whole_group_counts_as_its_worst_test(read_zip, results):
    changes = {
        "files/check.py": CHECKER,
        "solutions/small.py": "print(max(3, 8 * ('4' in input())))",
    }
    problem, _ = read_zip(polygon(GROUPED.format(30, 10), DEPENDENT) | changes)
    assert results(problem)["wrong_answer/small.py"][1] == 15


def test_the_checker_judges_what_the_interactor_wrote(read_zip, results):
    element = '<interactor><source path="files/talk.py"/></interactor>'
    shown = {"statements/english/example.01.a": "3 (typed)\n"}
    problem, _ = read_zip(polygon(interactor=element) | {"files/talk.py": INTERACTOR} | shown)
    assert problem.interactive
    assert problem.samples[0].shown_output
    assert [verdict for verdict, _, _ in results(problem).values()] == ["AC", "WA"]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("</problem>", "", "problem.xml: not valid XML"),
        ("4500", "soon", "problem.xml, <time-limit>"),
        ("tests/%02d<", "tests/%999999999d<", "must be like tests/%02d"),
        ("files/check.py", "files/lost.py", "files/lost.py: this program is missing"),
        ("files/check.py", "solutions/sum.dpr", "sum.dpr: no source file in a known language"),
        ("</tests>", "<test/></tests>", "tests/04: this file is missing"),
        ("</tests>", '<test cmd="lost 1"/></tests>', "the generator lost is missing"),
        ("<judging ", '<judging run-count="2" ', "run-twice"),
    ],
)
def test_an_error_names_the_file_and_the_cause(read_zip, old, new, message):
    files = polygon()
    with pytest.raises(PackageError, match=message):
        read_zip(files | {"problem.xml": files["problem.xml"].replace(old, new)})
