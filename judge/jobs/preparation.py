"""The work of bringing a problem onto the site."""

from msgspec.structs import replace

from judge.authoring import generate, inputs
from judge.authoring.errors import AuthoringError
from judge.authoring.generate import PlannedTest
from judge.jobs.base import Context, Job
from judge.packages import PackageError, Report, SeveralProblemsError, latex, read_package
from judge.problem import Document, Problem, Record, Test
from judge.results import TestResult, Verdict
from judge.store import EMPTY, Hash


class Refusal(Record, frozen=True, tag=True):
    """Trying again would not help. The reason is for the organiser."""

    reason: str


class PackageRead(Record, frozen=True, tag=True):
    problem: Problem
    report: Report


class Converted(Record, frozen=True, tag=True):
    document: Document


class SeveralProblems(Record, frozen=True, tag=True):
    folders: tuple[str, ...]


class TestsMade(Record, frozen=True, tag=True):
    __test__ = False

    tests: tuple[Test, ...]
    warning: str = ""


class ReadPackage(Job[None, PackageRead | SeveralProblems | Refusal], frozen=True):
    archive: Hash
    file_name: str
    name: str
    # One of the folders of `SeveralProblems`.
    part: str = ""

    def run(self, context: Context[None]) -> PackageRead | SeveralProblems | Refusal:
        path = context.store.path(self.archive)
        try:
            problem, report = read_package(path, context.store, self.name, self.part)
        except SeveralProblemsError as error:
            return SeveralProblems(tuple(error.folders))
        except PackageError as error:
            file = self.file_name if error.file in {path.name, self.name} else error.file
            return Refusal(f"{file}: {error.cause}")
        problem, warnings = latex.convert_documents(problem, context.store)
        return PackageRead(problem, replace(report, warnings=(*report.warnings, *warnings)))


class ConvertLatex(Job[None, Converted | Refusal], frozen=True):
    document: Document

    def run(self, context: Context[None]) -> Converted | Refusal:
        try:
            return Converted(latex.convert(self.document, context.store))
        except latex.ConversionError as error:
            return Refusal(str(error))


class GenerateTests(Job[None, TestsMade | Refusal], frozen=True):
    problem: Problem
    needs: frozenset[str]
    planned: tuple[PlannedTest, ...]

    def languages(self) -> set[str]:
        return set(self.needs)

    def run(self, context: Context[None]) -> TestsMade | Refusal:
        tests = []
        for planned in self.planned:
            try:
                test = generate.generate_test(context.engine, self.problem, planned)
            except AuthoringError as error:
                return Refusal(str(error))
            tests.append(test if planned.recipe.test else replace(test, recipe=planned.recipe))
        return TestsMade(tuple(tests))


class CompleteTest(Job[None, TestsMade | Refusal], frozen=True):
    """Validates an organiser's input, and supplies the answer or tries the one that they gave."""

    problem: Problem
    needs: frozenset[str]
    test: Test

    def languages(self) -> set[str]:
        return set(self.needs)

    def run(self, context: Context[None]) -> TestsMade | Refusal:
        try:
            test = inputs.complete_input(context.engine, self.problem, self.test)
        except AuthoringError as error:
            return Refusal(str(error))
        return TestsMade((test,), "" if self.test.answer == EMPTY else self._dissent(context, test))

    def _dissent(self, context: Context[None], test: Test) -> str:
        references = [s for s in self.problem.submissions if s.name == self.problem.reference]
        if not references or not self.problem.limits.time_seconds:
            return ""
        for result in context.engine.grade(self.problem, references[0].program, [test]):
            if isinstance(result, TestResult) and result.verdict != Verdict.AC:
                return f"With this answer, the reference solution gets: {result.verdict.label}."
        return ""
