"""Every refusal is `{"detail": text}`, in the words that the pages use."""

import re
from typing import Any

from django.core import exceptions
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from ninja import NinjaAPI, errors
from pydantic import BaseModel

from arena.contests.entering import EntryRefused
from arena.submissions.refusal import Refused
from arena.web.rates import TooOften

MEANINGS = {
    400: "The body is not JSON.",
    401: "The token is missing, wrong or revoked.",
    403: "The contest's rules do not allow this now.",
    404: "It does not exist, or you may not see it.",
    413: "The body is too large.",
    422: "A value is wrong.",
    429: "Too soon. Retry-After gives the seconds to wait.",
    503: "No worker can take this yet.",
}


class Error(BaseModel):
    detail: str


def refusal(status: int, detail: object, retry_after: int | None = None) -> HttpResponse:
    response = JsonResponse({"detail": str(detail)}, status=status)
    if retry_after:
        response["Retry-After"] = retry_after
    if status == 401:
        response["WWW-Authenticate"] = "Bearer"
    return response


def explain_refusals(api: NinjaAPI) -> None:
    api.add_exception_handler(errors.HttpError, _http_error)
    api.add_exception_handler(errors.ValidationError, _invalid)
    api.add_exception_handler(Refused, _refused)
    api.add_exception_handler(TooOften, _too_often)
    api.add_exception_handler(Http404, _not_found)
    api.add_exception_handler(EntryRefused, _forbidden)
    api.add_exception_handler(exceptions.PermissionDenied, _forbidden)
    api.add_exception_handler(exceptions.RequestDataTooBig, _too_big)


def _not_found(request: HttpRequest, error: Any) -> HttpResponse:
    # Django's own sentence speaks of a query.
    if missing := re.fullmatch(r"No (\w+) matches the given query\.", str(error)):
        return refusal(404, f"There is no such {missing[1].lower()}, or you may not see it.")
    return refusal(404, str(error) or MEANINGS[404])


def _forbidden(request: HttpRequest, error: Any) -> HttpResponse:
    return refusal(403, str(error) or MEANINGS[403])


def _http_error(request: HttpRequest, error: Any) -> HttpResponse:
    cause = f": {error.__cause__}" if error.status_code == 400 and error.__cause__ else ""
    return refusal(error.status_code, error.message + cause)


def _invalid(request: HttpRequest, error: Any) -> HttpResponse:
    causes = (f"{str(fault['loc'][-1])[:40]}: {fault['msg']}." for fault in error.errors[:10])
    return refusal(422, " ".join(causes))


def _refused(request: HttpRequest, error: Any) -> HttpResponse:
    if error.retry_after:
        return refusal(503 if error.field else 429, error, error.retry_after)
    return refusal(422 if error.field else 403, error)


def _too_often(request: HttpRequest, error: Any) -> HttpResponse:
    return refusal(429, error, error.retry_after)


def _too_big(request: HttpRequest, error: Any) -> HttpResponse:
    return refusal(413, MEANINGS[413])
