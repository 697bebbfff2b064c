"""A judging laid out test by test, with what is secret left out."""

from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property

from arena.catalog.models import Preparation
from arena.catalog.preparing import generation_of
from arena.dispatch.store import site_store
from arena.submissions.models import Judging, ReferenceTotal
from arena.web.templatetags.display import test_name
from judge.grading.reuse import is_detailed
from judge.grading.showing import ShownRun, show_run
from judge.problem import Test
from judge.results import TestResult


@dataclass(frozen=True)
class TestRow:
    number: int
    name: str
    is_sample: bool
    result: TestResult | None
    score: Decimal | None
    hint: str


@dataclass(frozen=True)
class Progress:
    judging: Judging
    for_staff: bool

    @cached_property
    def _tests(self) -> list[tuple[Test, TestResult | None]]:
        if self.judging.revision_id is None:
            return []
        results = self.judging.results()
        return [(test, results.get(test.id)) for test in self.judging.manifest.tests]

    @cached_property
    def rows(self) -> list[TestRow]:
        outcome = self.judging.outcome
        worth = outcome.test_scores if outcome else {}
        return [
            TestRow(
                number=number,
                name=test_name(test.name) if self.for_staff or test.is_sample else f"Test {number}",
                is_sample=test.is_sample,
                result=result,
                score=worth.get(test.id, result.score if result else None),
                hint=test.hint if result and result.verdict != "AC" else "",
            )
            for number, (test, result) in enumerate(self._tests, 1)
        ]

    @property
    def finished_count(self) -> int:
        return sum(result is not None for _, result in self._tests)

    @property
    def has_scores(self) -> bool:
        return any(row.score is not None for row in self.rows)

    @property
    def deciding_row(self) -> TestRow | None:
        outcome = self.judging.outcome
        ids = [test.id for test, _ in self._tests]
        if outcome and outcome.deciding_test_id in ids:
            return self.rows[ids.index(outcome.deciding_test_id)]
        return None

    @cached_property
    def reference_total(self) -> Decimal | None:
        totals = ReferenceTotal.objects.filter(
            contest_problem=self.judging.submission.contest_problem_id, phase=self.judging.phase
        )
        return next((each.total for each in totals), None)

    @cached_property
    def open_runs(self) -> list[ShownRun]:
        """Samples, and any other test that its package opens to participants."""
        return [
            show_run(site_store(), test, result)
            for test, result in self._tests
            if result and is_detailed(test)
        ]

    @cached_property
    def generation(self) -> Preparation | None:
        if self.judging.state != Judging.State.WAITING:
            return None
        preparation = generation_of(self.judging.submission.contest_problem.problem)
        return preparation if preparation and preparation.is_running else None

    @property
    def version(self) -> str:
        """Changes whenever the page would."""
        judging, generated = self.judging, self.generation and self.generation.done
        return f"{judging.pk}.{judging.state}.{self.finished_count}.{generated}"
