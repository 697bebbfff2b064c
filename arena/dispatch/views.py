"""What remote workers and monitors ask for over HTTP."""

from typing import IO, cast

from django.http import (
    FileResponse,
    HttpRequest,
    HttpResponse,
    HttpResponseBadRequest,
    HttpResponseBase,
    HttpResponseForbidden,
    HttpResponseNotFound,
    JsonResponse,
)
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods, require_safe

from arena.dispatch import tokens
from arena.dispatch.health import check_parts
from arena.dispatch.store import site_store
from judge.jobs.base import named_files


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
    return FileResponse(store.path(digest).open("rb"), content_type="application/octet-stream")


@require_safe
@never_cache
def health(request: HttpRequest) -> JsonResponse:
    """503 when the site cannot serve. Without workers it still takes submissions, so it is 200."""
    parts = check_parts()
    serving = parts["database"] and parts["redis"]
    status = "ok" if all(parts.values()) else "degraded" if serving else "down"
    return JsonResponse({"status": status, **parts}, status=200 if serving else 503)
