import json
from functools import cache
from importlib.metadata import version
from typing import Any

import msgspec
from django.http import HttpRequest, HttpResponse
from django.urls import path, re_path
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.generic import RedirectView
from ninja import NinjaAPI
from ninja.operation import Operation
from ninja.parser import Parser

from arena.api import callers, errors
from arena.api.endpoints import (
    account,
    clarifications,
    contests,
    problems,
    standings,
    submissions,
)


class StrictJson(Parser):
    def parse_body(self, request: HttpRequest) -> Any:
        body = msgspec.convert(json.loads(request.body), dict[str, Any])
        # This refuses half a surrogate pair, which could be neither stored nor shown.
        msgspec.json.encode(body)
        return body


class Api(NinjaAPI):
    def get_openapi_operation_id(self, operation: Operation) -> str:
        return operation.view_func.__name__

    def get_openapi_schema(self, **_: Any) -> Any:
        return _document()


api = Api(
    title="Arena",
    version=version("arena"),
    description="Problems, submissions and standings, under the same rules as the pages.",
    urls_namespace="api",
    docs_url=None,
    auth=callers.USERS,
    parser=StrictJson(),
)
api.add_decorator(never_cache, mode="view")
errors.explain_refusals(api)
for endpoints in (account, contests, problems, submissions, standings, clarifications):
    api.add_router("", endpoints.router, tags=[endpoints.__name__.rpartition(".")[2]])


@cache
def _document() -> Any:
    """With the refusals, which come from exception handlers that ninja cannot see into."""
    document = NinjaAPI.get_openapi_schema(api)
    document["components"]["schemas"]["Error"] = errors.Error.model_json_schema()
    content = {"application/json": {"schema": {"$ref": "#/components/schemas/Error"}}}
    for methods in document["paths"].values():
        for operation in methods.values():
            statuses = errors.MEANINGS if "requestBody" in operation else (401, 404, 422, 429)
            for status in statuses:
                refusal = {"description": errors.MEANINGS[status], "content": content}
                operation["responses"][status] = refusal
    return document


@csrf_exempt
def _unknown(request: HttpRequest) -> HttpResponse:
    return errors.refusal(404, "There is no such endpoint. /api/openapi.json lists them.")


urlpatterns = [
    path("", RedirectView.as_view(pattern_name="api:openapi-json")),
    path("", api.urls),
    re_path("", _unknown),
]
