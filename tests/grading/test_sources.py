from decimal import Decimal

import pytest
from msgspec.structs import replace

from judge.grading.sources import submitted_name
from judge.problem import Program, Scoring, Validator

# Rejects a banned word in any file that it can see. Its own source has that word too.
INSPECTOR = """
    import sys
    from pathlib import Path
    language, entry, feedback, banned = sys.argv[1:]
    Path(feedback + "teammessage.txt").write_text(f"{language} {entry}")
    if any(banned in path.read_text() for path in Path().iterdir()):
        sys.exit(43)
    Path(feedback + "score_multiplier.txt").write_text("0.5")
    sys.exit(42)
"""


@pytest.mark.parametrize(
    ("source", "verdict", "score"), [("print()", "AC", 90), ("import sys", "WA", 80)]
)
def test_a_static_test_rules_on_the_source_and_has_points_of_its_own(kit, source, verdict, score):
    inspector = kit.program(INSPECTOR)
    inspector = replace(inspector, files={"inspector.py": inspector.files["main.py"]})
    problem = kit.problem(
        kit.test(name="secret/static", static=True, output_validator_args=("import",)),
        kit.test(name="secret/1"),
        kit.test(name="secret/2"),
        scoring=Scoring("sum", Decimal(100), static_score=Decimal(20)),
        static_validator=Validator(inspector),
    )
    results = {result.test_id: result for result in kit.grade(problem, source)}
    outcome = kit.engine.outcome(problem, results)
    assert (outcome.verdict, outcome.score, outcome.test_scores["secret/1"]) == (verdict, score, 40)
    assert results["secret/static"].team_message == "python3 main.py"


@pytest.mark.parametrize(
    ("uploaded", "module"), [("add.py", "add"), ("", "solution"), ("main.py", "solution")]
)
def test_an_included_driver_starts_and_finds_the_source_by_its_name(kit, uploaded, module):
    driver = kit.put(f"from {module} import add; print(add(3, 4))")
    problem = kit.problem(kit.test("", "7"), included_files={"python3": {"main.py": driver}})
    source = b"add = int.__add__"
    name = submitted_name(problem, "python3", source, uploaded)
    program = Program({name: kit.put(source)}, "python3")
    assert kit.engine.run(problem, program, problem.tests[0]).verdict == "AC"


def test_without_a_driver_the_only_submitted_file_starts(kit):
    problem = kit.problem(kit.test("", "7"), included_files={"default": {"a.py": kit.put("n = 7")}})
    program = Program({"jury.py": kit.put("import a; print(a.n)")}, "python3")
    assert kit.engine.run(problem, program, problem.tests[0]).verdict == "AC"
