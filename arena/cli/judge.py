from decimal import Decimal
from pathlib import Path
from typing import Any

import click

from arena.cli import _seeds
from arena.cli._grading import find_time_limit, grade, keep_files, read_source
from arena.cli._offline import print_json, workshop
from arena.cli._selection import Selection, selection_options
from arena.cli._tables import coloured, number, plain, print_details, print_difference, print_table
from judge.authoring.time_limit import with_time_limit
from judge.grading.showing import excerpt
from judge.problem import MIB, Problem
from judge.results import Outcome, TestResult, Verdict
from judge.store import Store

Previous = dict[str, Decimal | None]


@click.command()
@click.argument("package", metavar="PROBLEM")
@click.argument("source", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--language", "-l", help="Where the file's ending does not tell, such as pypy3.")
@click.option(
    "--seeds",
    callback=_seeds.parse_seeds,
    metavar="0-99",
    help="Run these public seeds in place of the tests, and compare with the previous run.",
)
@click.option("--all", "run_all", is_flag=True, help="Go on after the verdict is settled.")
@click.option(
    "--time-limit",
    type=click.FloatRange(0, 3600, min_open=True),
    metavar="SECONDS",
    help="In place of the package's.",
)
@click.option(
    "--keep",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="FOLDER",
    help="Save each test's input, output and pictures there.",
)
@selection_options
def command(
    package: str,
    source: Path,
    language: str | None,
    seeds: list[int],
    run_all: bool,
    time_limit: float | None,
    keep: Path | None,
    jobs: int | None,
    as_json: bool,
    **selection: Any,
) -> None:
    """Grade one source file in the sandbox.

    PROBLEM is a built-in name, a package folder or a zip. The exit code is 0 for any verdict but a
    judge error.
    """
    with workshop(package, as_json, jobs) as shop:
        program = read_source(shop, source, language)
        compilation = shop.engines[0].compile(shop.problem, program)
        problem, results, outcome, previous = shop.problem, {}, Outcome(Verdict.CE), {}
        if compilation.succeeded:
            problem = (
                _seeds.on_seeds(shop, seeds) if seeds else Selection(**selection).prepare(shop)[0]
            )
            problem = with_time_limit(problem, time_limit or find_time_limit(shop, problem))
            results = grade(shop, problem, program, skip=not (run_all or seeds), keep=bool(keep))
            outcome = shop.engines[0].outcome(problem, results) or Outcome(Verdict.JE)
            if seeds and problem.scored and outcome.verdict != Verdict.JE:
                previous = _seeds.swap_scores(shop, problem, outcome.test_scores)
            if keep:
                keep_files(shop, problem, results, keep)

    comparison = _seeds.compare(problem, outcome.test_scores, previous) if previous else None
    if as_json:
        fields = _as_json(problem, results, outcome) | {"compiler_message": compilation.message}
        print_json(fields | ({"comparison": comparison} if comparison else {}))
    else:
        print_details(compilation.message, "The compiler says:")
        _print_tests(problem, results, outcome, previous)
        _print_outcome(shop.store, problem, results, outcome)
        if seeds and outcome.score is not None:
            click.echo(f"Mean score {outcome.score / len(seeds):,.2f}. {comparison or ''}".strip())
    raise SystemExit(int(outcome.verdict == Verdict.JE))


def _test_score(problem: Problem, outcome: Outcome, result: TestResult) -> Decimal | None:
    if not problem.scored:
        return None
    if result.verdict != Verdict.AC:
        return None if problem.minimise else Decimal(0)
    return outcome.test_scores.get(result.test_id, result.score)


def _as_json(
    problem: Problem, results: dict[str, TestResult], outcome: Outcome
) -> dict[str, object]:
    tests = [
        {
            "name": test.name,
            "verdict": result.verdict,
            "score": _test_score(problem, outcome, result),
            "cpu_seconds": result.cpu_seconds,
            "memory_bytes": result.memory_bytes,
            "message": _message(result),
        }
        for test in problem.tests
        if (result := results.get(test.id))
    ]
    return {
        "verdict": outcome.verdict,
        "score": outcome.score,
        "message": outcome.judge_message or outcome.explanation,
        "time_limit": problem.limits.time_seconds,
        "groups": outcome.groups,
        "tests": tests,
    }


def _message(result: TestResult) -> str:
    parts = (result.explanation, result.judge_message, result.team_message)
    return " ".join(dict.fromkeys(filter(None, parts)))


def _print_tests(
    problem: Problem, results: dict[str, TestResult], outcome: Outcome, previous: Previous
) -> None:
    rows = []
    for test in problem.tests:
        if result := results.get(test.id):
            score, before = _test_score(problem, outcome, result), previous.get(test.id)
            rows.append(
                [
                    plain(test.name),
                    coloured(result.verdict),
                    number(score),
                    "" if score is None or before is None else f"{score - before:+,f}",
                    f"{result.cpu_seconds:.3f} s",
                    f"{result.memory_bytes / MIB:.0f} MiB",
                    plain(_message(result).partition("\n")[0])[:80],
                ]
            )
    headings = ["Test", "Verdict", "Score", "Change", "Time", "Memory", "Message"]
    print_table(headings, rows, right=headings[2:6])
    groups = [
        [
            plain(g.name),
            coloured(g.verdict) if g.verdict else "not run",
            number(g.score),
            number(g.max_score),
        ]
        for g in outcome.groups
        if "/" in g.name
    ]
    click.echo("\n" * bool(groups), nl=False)
    print_table(["Group", "Verdict", "Score", "Out of"], groups, right=["Score", "Out of"])


def _print_outcome(
    store: Store, problem: Problem, results: dict[str, TestResult], outcome: Outcome
) -> None:
    line = coloured(outcome.verdict, outcome.verdict.label)
    deciding = next((t for t in problem.tests if t.id == outcome.deciding_test_id), None)
    if deciding:
        line += f" on {plain(deciding.name)}"
    if outcome.score is not None:
        line += f", score {number(outcome.score)}"
    click.echo(f"\n{line}")
    if outcome.judge_message:
        print_details(outcome.judge_message)
    elif deciding:
        result = results[deciding.id]
        print_details(_message(result))
        if result.verdict == Verdict.WA and result.output and not problem.output_validators:
            answer, output = (excerpt(store, f).content for f in (deciding.answer, result.output))
            print_difference(answer, output)
        print_details(result.stderr_preview.decode(errors="replace"), "Standard error ends with:")
