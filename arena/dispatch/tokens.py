"""A token names one attempt at one job, and is good only while that attempt holds the lease."""

from django.core import signing

from arena.dispatch.models import QueuedJob

SALT = "arena.dispatch.files"


def token_for(job: QueuedJob) -> str:
    return signing.Signer(salt=SALT).sign(f"{job.pk}.{job.attempt}")


def job_for(token: str) -> QueuedJob | None:
    try:
        job_id, attempt = signing.Signer(salt=SALT).unsign(token).split(".")
    except signing.BadSignature:
        return None
    return QueuedJob.objects.exclude(worker=None).filter(pk=job_id, attempt=int(attempt)).first()
