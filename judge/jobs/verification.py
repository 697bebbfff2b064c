"""The steps of verifying a problem, as short jobs."""

from msgspec.structs import replace

from judge.authoring import verify
from judge.authoring.report import Report
from judge.authoring.summary import make_report
from judge.jobs.base import Context, Job
from judge.problem import Problem, Record, Test, ValidatorCheck
from judge.results import TestResult


class Findings(Record, frozen=True):
    # By submission name, then by test id. A submission that cannot be run has an empty row.
    grid: dict[str, dict[str, TestResult]] = {}
    errors: tuple[str, ...] = ()
    warnings: tuple[str, ...] = ()


def combined(parts: list[Findings]) -> Findings:
    grid: dict[str, dict[str, TestResult]] = {}
    for part in parts:
        for name, results in part.grid.items():
            grid.setdefault(name, {}).update(results)
    return Findings(
        grid,
        tuple(sorted({error for part in parts for error in part.errors})),
        tuple(sorted({warning for part in parts for warning in part.warnings})),
    )


class CheckTests(Job[None, Findings], frozen=True):
    problem: Problem
    tests: tuple[Test, ...] = ()
    checks: tuple[ValidatorCheck, ...] = ()

    def run(self, context: Context[None]) -> Findings:
        errors = [verify.check_test(context.engine, self.problem, test) for test in self.tests]
        errors += [verify.check_validators(context.engine, self.problem, c) for c in self.checks]
        return Findings(errors=tuple(filter(None, errors)))


class RunJury(Job[None, Findings], frozen=True):
    problem: Problem
    needs: frozenset[str]
    runs: tuple[verify.JuryRun, ...]

    def languages(self) -> set[str]:
        return set(self.needs)

    def run(self, context: Context[None]) -> Findings:
        grid: dict[str, dict[str, TestResult]] = {}
        warnings = verify.run_all(
            [context.engine], self.problem, list(self.runs), grid, lambda *_: None
        )
        brief = {name: {id: _brief(r) for id, r in row.items()} for name, row in grid.items()}
        return Findings(brief, warnings=tuple(warnings))


class WriteReport(Job[None, Report], frozen=True):
    """A job, because a custom grader may have to run."""

    problem: Problem
    findings: Findings

    def run(self, context: Context[None]) -> Report:
        found = self.findings
        return make_report(
            self.problem, found.grid, found.errors, found.warnings, context.engine.outcome
        )


def _brief(result: TestResult) -> TestResult:
    return replace(
        result, output_preview=b"", stderr_preview=b"", output=None, transcript=None, trace=None
    )
