"""Work that a page has to wait for."""

from typing import Any, TypeVar

from django import forms
from django.http import HttpRequest

from arena.dispatch.waiting import JobFailed, run_and_wait
from judge.jobs.base import Job
from judge.jobs.preparation import Refusal

WAIT_SECONDS = 120

Result = TypeVar("Result")


def ask_worker(request: HttpRequest, job: Job[Any, Result | Refusal]) -> Result:
    """Raises a `ValidationError` in place of a refusal."""
    try:
        result = run_and_wait(job, owner=f"user:{request.user.pk}", timeout=WAIT_SECONDS)
    except JobFailed as failure:
        raise forms.ValidationError(str(failure)) from failure
    if isinstance(result, Refusal):
        raise forms.ValidationError(result.reason)
    return result
