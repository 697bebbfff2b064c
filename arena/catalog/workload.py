"""Cuts work into short jobs, each with only the part of the manifest that it needs.

Nothing is pre-empted, so a long job would hold up a contest; and a worker fetches every file that
a job names.
"""

from collections.abc import Sequence
from itertools import chain, groupby
from typing import Any, TypeVar

from msgspec.structs import replace

from arena.catalog.manifests import Manifest
from arena.dispatch.fleet import offered_languages
from judge.authoring.generate import PlannedTest
from judge.authoring.time_limit import GENEROUS_SECONDS
from judge.authoring.verify import JuryRun, alike_runs
from judge.jobs.base import for_running
from judge.jobs.preparation import GenerateTests
from judge.jobs.verification import CheckTests, Findings, RunJury, WriteReport
from judge.problem import Program
from judge.store import EMPTY

Item = TypeVar("Item")

GENERATED_PER_JOB = 4
VALIDATED_PER_JOB = 10
# The most that a job of jury runs takes, if every one of them uses its whole limit.
JURY_SECONDS_PER_JOB = 10


def generation(manifest: Manifest, planned: Sequence[PlannedTest]) -> list[GenerateTests]:
    problem = for_making_tests(manifest)
    needs = languages(problem)
    return [GenerateTests(problem, needs, batch) for batch in _batches(planned, GENERATED_PER_JOB)]


def validation(manifest: Manifest) -> list[CheckTests]:
    problem = replace(_bare(manifest), submissions=())
    tests = manifest.tests if manifest.input_validators else ()
    return [
        *(CheckTests(problem, tests=batch) for batch in _batches(tests, VALIDATED_PER_JOB)),
        *(
            CheckTests(problem, checks=batch)
            for batch in _batches(manifest.validator_checks, VALIDATED_PER_JOB)
        ),
    ]


def jury_runs(manifest: Manifest, runs: Sequence[JuryRun]) -> list[RunJury]:
    jobs = []
    for (name, limit), alike in groupby(runs, lambda run: (run.submission, run.time_limit)):
        submissions = tuple(each for each in manifest.submissions if each.name == name)
        problem = replace(_bare(manifest), submissions=submissions, input_validators=())
        needs = languages(problem)
        # Runs that are being timed come nowhere near their generous limit.
        size = 4 if limit == GENEROUS_SECONDS else max(1, int(JURY_SECONDS_PER_JOB / limit))
        batches = _batches(alike_runs(problem, list(alike)), size)
        jobs += [RunJury(problem, needs, tuple(chain(*batch))) for batch in batches]
    return jobs


def report(manifest: Manifest, findings: Findings) -> WriteReport:
    tests = tuple(replace(test, input=EMPTY, answer=EMPTY, files={}) for test in manifest.tests)
    return WriteReport(replace(_bare(manifest), tests=tests), findings)


def for_making_tests(manifest: Manifest) -> Manifest:
    return replace(
        _bare(manifest),
        generators=manifest.generators,
        visualizer=None,
        submissions=tuple(each for each in manifest.submissions if each.name == manifest.reference),
    )


def languages(manifest: Manifest) -> frozenset[str]:
    """Leaves out those that no worker has, so that the job fails and says so instead of waiting."""
    holders: tuple[Any, ...] = (
        *manifest.submissions,
        *manifest.generators.values(),
        *manifest.input_validators,
        *manifest.output_validators,
    )
    used = {holder.program.language for holder in holders}
    if isinstance(manifest.answers, Program):
        used.add(manifest.answers.language)
    return frozenset(used & offered_languages().keys())


def _bare(manifest: Manifest) -> Manifest:
    return replace(for_running(manifest), tests=(), generators={})


def _batches(items: Sequence[Item], size: int) -> list[tuple[Item, ...]]:
    return [tuple(items[start : start + size]) for start in range(0, len(items), size)]
