"""What remote workers and monitors ask for over HTTP."""

import asyncio
from collections.abc import AsyncIterator
from pathlib import Path
from typing import IO, cast

from django.db import DatabaseError
from django.http import (
    HttpRequest,
    HttpResponse,
    HttpResponseBadRequest,
    HttpResponseBase,
    HttpResponseForbidden,
    HttpResponseNotFound,
    JsonResponse,
    StreamingHttpResponse,
)
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods, require_safe
from redis import RedisError

from arena.dispatch import tokens
from arena.dispatch.models import Worker
from arena.dispatch.store import site_store
from arena.dispatch.wakeups import ALIVE_KEY
from arena.web.redis import site_redis
from judge.jobs.base import named_files
from judge.store import CHUNK_BYTES


@csrf_exempt
@require_http_methods(["GET", "PUT"])
def job_file(request: HttpRequest, digest: str) -> HttpResponseBase:
    job = tokens.job_for(request.headers.get("Authorization", "").removeprefix("Bearer "))
    if job is None:
        return HttpResponseForbidden("This token holds no lease.")
    store = site_store()
    if request.method == "PUT":
        if store.put_stream(cast(IO[bytes], request)) != digest:
            return HttpResponseBadRequest("The content does not have that hash.")
        return HttpResponse(status=204)
    if digest not in named_files(job.payload.encode()) or digest not in store:
        return HttpResponseNotFound("The job has no such file.")
    return StreamingHttpResponse(
        _chunks(store.path(digest)),
        content_type="application/octet-stream",
        headers={"Content-Length": store.size(digest)},
    )


async def _chunks(path: Path) -> AsyncIterator[bytes]:
    """Under ASGI, a `FileResponse` would read the whole file into memory first."""
    with path.open("rb") as file:
        while chunk := await asyncio.to_thread(file.read, CHUNK_BYTES):
            yield chunk


@require_safe
def health(request: HttpRequest) -> JsonResponse:
    """503 when the site cannot serve. Without workers it still takes submissions, so it is 200."""
    parts = {"database": True, "redis": True, "coordinator": False, "workers": False}
    try:
        parts["workers"] = Worker.objects.live().exists()
    except DatabaseError:
        parts["database"] = False
    try:
        parts["coordinator"] = bool(site_redis().exists(ALIVE_KEY))
    except RedisError:
        parts["redis"] = False
    serving = parts["database"] and parts["redis"]
    status = "ok" if all(parts.values()) else "degraded" if serving else "down"
    return JsonResponse({"status": status, **parts}, status=200 if serving else 503)
