"""What verifying a package finds: a grid of the jury's submissions against the tests."""

from judge.problem import Record
from judge.results import Compilation, Outcome, TestResult


class Row(Record, frozen=True):
    """One jury submission. `results` are by test id."""

    name: str
    language: str
    compilation: Compilation
    results: dict[str, TestResult] = {}
    outcome: Outcome | None = None
    # Each expectation that it did not meet, in words.
    unmet: tuple[str, ...] = ()

    @property
    def slowest_seconds(self) -> float:
        return max((result.cpu_seconds for result in self.results.values()), default=0)


class Report(Record, frozen=True):
    time_limit: float | None
    time_limit_inferred: bool = False
    # The grid's columns: each test's name by its id, in order.
    tests: dict[str, str] = {}
    rows: tuple[Row, ...] = ()
    # Faults of the package other than a submission's unmet expectations.
    errors: tuple[str, ...] = ()
    warnings: tuple[str, ...] = ()

    @property
    def ok(self) -> bool:
        return not self.errors and not any(row.unmet for row in self.rows)

    def time_used(self, row: Row) -> float:
        """The row's slowest test as a share of the time limit."""
        return row.slowest_seconds / self.time_limit if self.time_limit else 0
