"""Takes a `Preparation` through its stages: read, generate, validate, run, report, deliver.

A stage queues all of its jobs at once. The coordinator hands each result to `Step`, and a stage's
last result starts the next. A failure cancels the rest and changes nothing else.
"""

from collections.abc import Sequence
from typing import Any, TypeVar, cast

import msgspec
from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet
from msgspec.structs import replace

from arena.catalog import deliveries, manifests, workload
from arena.catalog.manifests import Manifest
from arena.catalog.models import FINISHED, Preparation, Problem, slug_from
from arena.catalog.revisions import Refused
from arena.catalog.signals import preparation_ended
from arena.dispatch.handlers import Handler
from arena.dispatch.models import Priority, QueuedJob
from arena.dispatch.queue import enqueue_all, jobs_of
from arena.dispatch.store import site_store
from judge.authoring.generate import PlannedTest, plan_tests
from judge.authoring.report import Report
from judge.authoring.time_limit import with_time_limit
from judge.authoring.verify import pending_runs
from judge.jobs.base import Job
from judge.jobs.preparation import (
    GenerateTests,
    PackageRead,
    ReadPackage,
    Refusal,
    SeveralProblems,
    TestsMade,
)
from judge.jobs.verification import CheckTests, Findings, RunJury, combined
from judge.problem import Recipe
from judge.store import Hash

Purpose = Preparation.Purpose
Stage = Preparation.Stage
Result = TypeVar("Result")

JOB_SECONDS = 2
MAX_PROBLEMS_IN_ONE_ZIP = 100


class Step(Handler[Job[Any, Any]]):
    def on_result(self, result: object) -> None:
        if not (preparation := running(int(self.subject))):
            return
        match result:
            case Refusal(reason):
                end(preparation, Stage.FAILED, reason)
            case PackageRead(manifest, report):
                preparation.package_report_hash = site_store().put(msgspec.json.encode(report))
                generate(preparation, manifest)
            case SeveralProblems(folders):
                _split(preparation, cast(ReadPackage, self.job), folders)
            case Report():
                _conclude(preparation, result)
            case _:
                _collect(preparation, self.job, result)

    def on_failure(self, reason: str) -> None:
        if preparation := running(int(self.subject)):
            end(preparation, Stage.FAILED, f"The judge could not do this: {reason}")


def running(pk: int) -> Preparation | None:
    return Preparation.objects.select_for_update().exclude(stage__in=FINISHED).filter(pk=pk).first()


def jobs(preparation: Preparation) -> QuerySet[QueuedJob]:
    return jobs_of(Step, preparation.pk)


def plan(manifest: Manifest, recipes: tuple[Recipe, ...], scope: str = "") -> list[PlannedTest]:
    return plan_tests(replace(manifest, recipes=recipes), settings.SEED_SECRET.encode(), scope)


def read(preparation: Preparation, archive: Hash, file_name: str, part: str = "") -> None:
    _begin(preparation, Stage.READING, [ReadPackage(archive, file_name, preparation.slug, part)])


def generate(preparation: Preparation, manifest: Manifest) -> None:
    preparation.manifest_hash = manifests.save(manifest)
    planned = _planned(preparation)
    taken = {test.id for test in manifest.tests} & {each.name for each in planned}
    if taken:
        end(preparation, Stage.FAILED, f"{min(taken)} is both stored and generated.")
    else:
        _begin(preparation, Stage.GENERATING, workload.generation(manifest, planned))


def end(preparation: Preparation, stage: Stage, error: str = "") -> None:
    preparation.stage, preparation.error = stage, error
    preparation.save()
    preparation.results.all().delete()
    if stage == Stage.FAILED:
        jobs(preparation).delete()
    preparation_ended.send(Preparation, preparation=preparation)


def _split(preparation: Preparation, job: ReadPackage, folders: tuple[str, ...]) -> None:
    """A contest's zip becomes one import for each of its problems."""
    most = 1 if preparation.problem else MAX_PROBLEMS_IN_ONE_ZIP
    if len(folders) > most:
        error = f"{job.file_name} holds {len(folders)} problems, and may hold at most {most}."
        end(preparation, Stage.FAILED, error)
        return
    for number, folder in enumerate(folders, 1):
        slug = slug_from(folder.rpartition("/")[2]) or f"{preparation.slug[:40]}-{number}"
        part = Preparation(
            purpose=Purpose.IMPORT, slug=slug, created_by=preparation.created_by, whole=preparation
        )
        if Problem.objects.filter(slug=slug).exists():
            end(part, Stage.FAILED, f"There is already a problem named {slug}.")
        else:
            read(part, job.archive, job.file_name, folder)
    end(preparation, Stage.DONE)


def _planned(preparation: Preparation) -> list[PlannedTest]:
    if preparation.final_set:
        return msgspec.convert(preparation.final_set.plan, list[PlannedTest])
    return plan(preparation.manifest, manifests.pending_recipes(preparation.manifest))


def _steps(job: Job[Any, Any]) -> int:
    match job:
        case GenerateTests():
            return len(job.planned)
        case CheckTests():
            return len(job.tests) + len(job.checks)
        case RunJury():
            return len(job.runs)
    return 1


def _begin(preparation: Preparation, stage: Stage, work: Sequence[Job[Any, Any]]) -> None:
    preparation.stage, preparation.done, preparation.total = stage, 0, sum(map(_steps, work))
    preparation.save()
    if not work:
        _advance(preparation)
        return
    enqueue_all(
        [(job, JOB_SECONDS) for job in work],
        Step,
        subject=preparation.pk,
        priority=Priority.BULK,
        owner=f"problem:{preparation.slug}",
        label=str(preparation),
    )


def _collect(preparation: Preparation, job: Job[Any, Any], result: object) -> None:
    encoded = msgspec.json.encode(result).decode()
    preparation.results.create(stage=preparation.stage, result_json=encoded)
    preparation.done += _steps(job)
    preparation.save(update_fields=["done"])
    if preparation.done == preparation.total:
        _advance(preparation)


def _results(preparation: Preparation, kind: type[Result], *stages: Stage) -> list[Result]:
    encoded = preparation.results.filter(stage__in=stages).values_list("result_json", flat=True)
    return [msgspec.json.decode(each, type=kind) for each in encoded]


def _advance(preparation: Preparation) -> None:
    if preparation.stage == Stage.GENERATING:
        _after_generating(preparation)
    else:
        _run_jury(preparation)


def _after_generating(preparation: Preparation) -> None:
    batches = _results(preparation, TestsMade, Stage.GENERATING)
    made = {test.name: test for batch in batches for test in batch.tests}
    tests = tuple(made[planned.name] for planned in _planned(preparation))
    manifest = deliveries.with_generated(preparation.manifest, tests)
    preparation.manifest_hash = manifests.save(manifest)
    if preparation.purpose in {Purpose.IMPORT, Purpose.CHECK} or not manifest.limits.time_seconds:
        _begin(preparation, Stage.VALIDATING, workload.validation(manifest))
    else:
        _deliver(preparation)


def _run_jury(preparation: Preparation) -> None:
    """Without a time limit this takes two rounds, the first of which finds one."""
    findings = combined(_results(preparation, Findings, Stage.VALIDATING, Stage.RUNNING))
    manifest = preparation.manifest
    runnable = (each for each in manifest.submissions if findings.grid.get(each.name) != {})
    manifest = replace(manifest, submissions=tuple(runnable))
    if runs := pending_runs(manifest, findings.grid):
        _begin(preparation, Stage.RUNNING, workload.jury_runs(manifest, runs))
    else:
        _begin(preparation, Stage.REPORTING, [workload.report(manifest, findings)])


def _conclude(preparation: Preparation, report: Report) -> None:
    preparation.found_faults = not report.ok
    preparation.verification_hash = site_store().put(msgspec.json.encode(report))
    if report.time_limit:
        manifest = with_time_limit(preparation.manifest, report.time_limit)
        preparation.manifest_hash = manifests.save(manifest)
    _deliver(preparation)


def _deliver(preparation: Preparation) -> None:
    try:
        with transaction.atomic():
            deliveries.deliver(preparation)
    except Refused as refusal:
        end(preparation, Stage.FAILED, str(refusal))
    else:
        end(preparation, Stage.DONE)
