from typing import Any

import click
from msgspec.structs import replace

from arena.cli._offline import matching, print_json, workshop
from arena.cli._selection import Selection, selection_options
from arena.cli._tables import coloured, number, plain, print_details, print_table
from judge.authoring.report import Report, Row
from judge.authoring.verify import verify
from judge.results import Verdict

GRID_COLUMNS = 60


@click.command()
@click.argument("package", metavar="PROBLEM")
@click.option(
    "--submission",
    "-s",
    "submissions",
    multiple=True,
    metavar="TEXT",
    help="Only the submissions with this in their names. May be repeated.",
)
@selection_options
def command(
    package: str, submissions: tuple[str, ...], jobs: int | None, as_json: bool, **selection: Any
) -> None:
    """Validate a package, and check its submissions' expected results.

    PROBLEM is a built-in name, a package folder or a zip. The exit code is 0 only if all is well.
    """
    with workshop(package, as_json, jobs) as shop:
        problem, every_test = Selection(**selection).prepare(shop)
        names = matching(problem, [s.name for s in problem.submissions], submissions, "submission")
        if submissions and problem.limits.time_seconds is None:
            names.add(problem.reference or "")
        chosen = tuple(s for s in problem.submissions if s.name in names)
        report = verify(
            shop.engines,
            replace(problem, submissions=chosen),
            every_test=every_test,
            progress=shop.progress.show,
        )
    warnings = [*shop.reading.warnings, *report.warnings]
    if not every_test:
        warnings.append("Tests were left out, so scores and required verdicts are not checked.")
    report = replace(report, warnings=tuple(warnings))
    if as_json:
        print_json(_as_json(report, problem.reference))
    else:
        _print(report, problem.name)
    raise SystemExit(int(not report.ok))


def _as_json(report: Report, reference: str | None) -> dict[str, object]:
    submissions = [
        {
            "name": row.name,
            "verdict": _verdict(row),
            "score": row.outcome and row.outcome.score,
            "slowest_seconds": row.slowest_seconds,
            "unmet": row.unmet,
            "tests": {report.tests[test]: result.verdict for test, result in row.results.items()},
        }
        for row in report.rows
    ]
    faulty = report.errors or any(_verdict(row) == Verdict.JE for row in report.rows)
    return {
        "verdict": Verdict.AC if report.ok else Verdict.JE if faulty else Verdict.WA,
        "score": next((each["score"] for each in submissions if each["name"] == reference), None),
        "time_limit": report.time_limit,
        "errors": report.errors,
        "warnings": report.warnings,
        "submissions": submissions,
    }


def _verdict(row: Row) -> Verdict:
    failures = (r.verdict for r in row.results.values() if r.verdict != Verdict.AC)
    return row.outcome.verdict if row.outcome else next(failures, Verdict.AC)


def _grid(row: Row) -> str:
    """A mark for each test; with many tests, the first failure in each stretch of them."""
    verdicts = [result.verdict for result in row.results.values()]
    step = max(1, -(-len(verdicts) // GRID_COLUMNS))
    stretches = (verdicts[start : start + step] for start in range(0, len(verdicts), step))
    shown = (next((v for v in each if v != Verdict.AC), Verdict.AC) for each in stretches)
    return "".join(coloured(v, "." if v == Verdict.AC else v[0]) for v in shown)


def _print(report: Report, name: str) -> None:
    rows = [
        [
            plain(row.name),
            coloured(Verdict.WA, "NO") if row.unmet else "yes",
            coloured(_verdict(row)),
            number(row.outcome.score) if row.outcome else "",
            f"{row.slowest_seconds:.2f} s",
            f"{report.time_used(row):.0%}",
            _grid(row),
        ]
        for row in report.rows
    ]
    headings = ["Submission", "As expected", "Verdict", "Score", "Slowest", "Of limit", "Tests"]
    print_table(headings, rows, right=headings[3:6])
    click.echo()
    for warning in report.warnings:
        click.echo(f"{click.style('Warning:', fg='yellow')} {plain(warning)}")
    for error in report.errors:
        click.echo(f"{click.style('Error:', fg='red')} {plain(error)}")
    for row in report.rows:
        print_details("\n".join(row.unmet), f"{click.style('Error:', fg='red')} {plain(row.name)}")

    facts = f"{len(report.tests)} tests, {len(report.rows)} submissions"
    if report.time_limit:
        facts += f", {'inferred ' * report.time_limit_inferred}time limit {report.time_limit:g} s"
    verdict, words = (Verdict.AC, "verifies") if report.ok else (Verdict.WA, "does not verify")
    click.echo(f"{coloured(verdict, f'{name} {words}')}: {facts}.")
