"""Grading one source file on all of this machine's cores."""

from collections.abc import Iterator
from pathlib import Path

import click
from msgspec.structs import replace

from arena.cli._offline import Workshop
from judge.authoring import time_limit
from judge.authoring.verify import pending_runs, run_all
from judge.grading.engine import Engine
from judge.grading.outcome import counted_results, needed_tests
from judge.grading.parallel import spread
from judge.grading.reuse import is_detailed
from judge.grading.sources import clean_source, submitted_name
from judge.languages.detection import detect_language
from judge.languages.registry import language, languages
from judge.problem import Problem, Program, Test
from judge.results import TestResult, Verdict


def read_source(shop: Workshop, path: Path, language_id: str | None) -> Program:
    # `.C` is C++ and `.c` is C, so the ending is tried as written first.
    language_id = (
        language_id or detect_language([path.suffix]) or detect_language([path.suffix.lower()])
    )
    if language_id is None:
        known = ", ".join(languages())
        raise click.UsageError(
            f"Cannot tell the language of {path.name}; give --language ({known})."
        )
    language_id, allowed = language(language_id).id, shop.problem.languages
    if allowed and language_id not in allowed:
        raise click.UsageError(f"{shop.problem.name} allows only {', '.join(allowed)}.")
    limit = shop.problem.limits.code_bytes
    # UTF-16 with CRLF takes up to four bytes for one.
    with path.open("rb") as file:
        source = clean_source(file.read(4 * limit + 16), limit)
    name = submitted_name(shop.problem, language_id, source, path.name)
    return Program({name: shop.store.put(source)}, language_id)


def find_time_limit(shop: Workshop, problem: Problem) -> float:
    """The package's own, or else one inferred from its accepted submissions, and kept."""
    problem = replace(problem, tests=shop.problem.tests or problem.tests)
    limit = problem.limits.time_seconds or shop.recall(("time limit", problem), float)
    if limit is None:
        grid: dict[str, dict[str, TestResult]] = {}
        run_all(shop.engines, problem, pending_runs(problem, grid), grid, shop.progress.show)
        limit = time_limit.inferred_limit(problem, grid)
        if limit is None:
            raise click.UsageError(
                "The package has no time limit and no accepted submission; give --time-limit."
            )
        shop.remember(("time limit", problem), limit)
    return limit


def grade(
    shop: Workshop, problem: Problem, program: Program, *, skip: bool, keep: bool
) -> dict[str, TestResult]:
    """Results by test id, in package order. `keep` asks for every output and picture."""
    results: dict[str, TestResult] = {}
    needed = {test.id for test in problem.tests}

    def tests() -> Iterator[Test]:
        return (test for test in problem.tests if test.id in needed)

    def run(engine: Engine, test: Test) -> TestResult:
        return engine.run(problem, program, test, whole=keep or is_detailed(test), pictures=keep)

    for test, result in spread(shop.engines, run, tests()):
        results[test.id] = result
        if skip and result.verdict != Verdict.AC:
            needed.intersection_update(each.id for each in needed_tests(problem, results))
        shop.progress.show("Running tests", len(results), len(problem.tests))
    if skip:
        return counted_results(problem, results)
    return {test.id: results[test.id] for test in problem.tests}


def keep_files(
    shop: Workshop, problem: Problem, results: dict[str, TestResult], folder: Path
) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for test in problem.tests:
        if result := results.get(test.id):
            files = {
                "in": test.input,
                "ans": test.answer,
                "out": result.output,
                "interaction": result.transcript,
                "trace.jsonl": result.trace,
                **result.pictures,
            }
            stem = test.name.replace("/", "-").replace(" ", "-")
            for suffix, digest in files.items():
                if digest:
                    (folder / f"{stem}.{suffix}").write_bytes(shop.store.read(digest))
