"""A submission as the API shows it. What is secret is left out by `Progress`, as on its page."""

from datetime import datetime
from typing import Any, Self

from django.conf import settings
from pydantic import BaseModel, Field

from arena.api.fields import Text
from arena.submissions.models import Judging, Submission
from arena.workspace.progress import Progress, TestRow
from judge.grading.showing import ShownRun
from judge.results import TestResult, Verdict


class SubmissionInfo(BaseModel):
    id: int
    url: str
    contest: str
    problem: str
    entry: int
    entry_name: str
    language: str
    created_at: datetime
    state: Judging.State
    verdict: Verdict | None = Field(description="Null until the state is done.")
    score: float | None

    @classmethod
    def of(cls, submission: Submission, **more: Any) -> Self:
        judging = submission.judging or Judging()
        return cls(
            id=submission.pk,
            url=settings.SITE_URL + submission.get_absolute_url(),
            contest=submission.contest_problem.contest.slug,
            problem=submission.contest_problem.problem.slug,
            entry=submission.entry_id,
            entry_name=submission.entry.name,
            language=submission.language,
            created_at=submission.created_at,
            state=Judging.State(judging.state),
            verdict=Verdict(judging.verdict) if judging.verdict else None,
            score=judging.score,
            **more,
        )


class TestInfo(BaseModel):
    number: int
    name: str
    sample: bool
    verdict: Verdict
    score: float | None
    cpu_seconds: float
    memory_bytes: int
    explanation: str
    team_message: str
    hint: str
    judge_message: str | None = Field(description="For the contest's staff.")

    @classmethod
    def of(cls, row: TestRow, result: TestResult, for_staff: bool) -> Self:
        return cls(
            number=row.number,
            name=row.name,
            sample=row.is_sample,
            verdict=result.verdict,
            score=None if row.score is None else float(row.score),
            cpu_seconds=result.cpu_seconds,
            memory_bytes=result.memory_bytes,
            explanation=result.explanation,
            team_message=result.team_message,
            hint=row.hint,
            judge_message=result.judge_message if for_staff else None,
        )


class GroupInfo(BaseModel):
    name: str
    verdict: Verdict | None = Field(description="Null if the group was not run.")
    score: float | None
    max_score: float | None


class OpenRun(BaseModel):
    """A run on a sample, or on another test that the problem opens to participants."""

    name: str
    verdict: Verdict
    input: Text
    answer: Text
    output: Text
    transcript: Text
    stderr: str
    judge_message: str

    @classmethod
    def of(cls, run: ShownRun) -> Self:
        return cls(
            name=run.name,
            verdict=run.result.verdict,
            input=Text.of(run.input),
            answer=Text.of(run.answer),
            output=Text.of(run.output),
            transcript=Text.of(run.transcript),
            stderr=run.result.stderr_preview.decode(errors="replace"),
            judge_message=run.result.judge_message,
        )


class JudgingInfo(BaseModel):
    id: int = Field(description="A rejudge gives a new one.")
    state: Judging.State
    verdict: Verdict | None
    score: float | None
    explanation: str
    compiler_message: str
    cpu_seconds: float = Field(description="The most that any test took.")
    memory_bytes: int
    test_count: int
    deciding_test: int | None = Field(description="The number of the test that gave the verdict.")
    tests: list[TestInfo] = Field(description="Those that have finished, in order.")
    groups: list[GroupInfo]
    open_runs: list[OpenRun]
    fault: str | None = Field(description="For the contest's staff: the cause of a judge error.")

    @classmethod
    def of(cls, judging: Judging, for_staff: bool) -> Self:
        progress, outcome = Progress(judging, for_staff), judging.outcome
        deciding = progress.deciding_row
        return cls(
            id=judging.pk,
            state=Judging.State(judging.state),
            verdict=Verdict(judging.verdict) if judging.verdict else None,
            score=judging.score,
            explanation=outcome.explanation if outcome else "",
            compiler_message=judging.compiler_message,
            cpu_seconds=judging.cpu_seconds,
            memory_bytes=judging.memory_bytes,
            test_count=len(progress.rows),
            deciding_test=deciding.number if deciding else None,
            tests=[TestInfo.of(row, row.result, for_staff) for row in progress.rows if row.result],
            groups=[
                GroupInfo.model_validate(group, from_attributes=True)
                for group in (outcome.groups if outcome and outcome.score is not None else ())
                if "/" in group.name
            ],
            open_runs=[OpenRun.of(run) for run in progress.open_runs],
            fault=judging.fault if for_staff else None,
        )


class SubmissionDetail(SubmissionInfo):
    judging: JudgingInfo | None
    final_judging: JudgingInfo | None = Field(description="On the final tests, after the contest.")
