"""A static test: the problem's static validator rules on the source, and nothing else is run."""

from judge.checking import kattis
from judge.checking.ruling import Ruling
from judge.grading.cells import Cells, HelperError, helper_failure, helper_limits
from judge.languages.detection import entry_point, sources_of
from judge.languages.registry import language
from judge.problem import Problem, Program, Test
from judge.results import Verdict
from judge.sandbox.records import FEEDBACK

ROLE = "static validator"


def inspect_source(cells: Cells, problem: Problem, program: Program, test: Test) -> Ruling:
    if problem.static_validator is None:
        return Ruling(Verdict.JE, f"The problem has no {ROLE}.")
    try:
        cell = cells.helper(problem.static_validator.program, problem.limits, ROLE)
    except HelperError as error:
        return Ruling(Verdict.JE, str(error))
    files = {name: cells.store.read(digest) for name, digest in program.files.items()}
    declared = language(program.language)
    sources = {name: files[name] for name in sources_of(declared, files)}
    entry = program.entry_point or entry_point(declared, sources) or ""
    arguments = (declared.id, entry, f"{FEEDBACK}/", *test.output_validator_args)
    limits = helper_limits(problem.limits)
    with cell.run(limits, arguments, working_files=files, own_files=False) as run:
        if trouble := helper_failure(run, limits, ROLE):
            return Ruling(Verdict.JE, trouble)
        return kattis.read_ruling(run, limits.output_bytes)
