from collections.abc import Callable, Sequence
from typing import Any, Generic, Self, TypeVar

from django.conf import settings
from django.db.models import QuerySet
from django.http import HttpRequest
from pydantic import BaseModel, Field

Item = TypeVar("Item")


class Paging(BaseModel):
    limit: int = Field(100, ge=1, le=1000)
    offset: int = Field(0, ge=0, le=10**9)


class Page(BaseModel, Generic[Item]):
    count: int = Field(description="On all the pages together.")
    next: str | None = Field(description="The next page's address, if there is one.")
    items: list[Item]

    @classmethod
    def of(
        cls,
        request: HttpRequest,
        paging: Paging,
        rows: QuerySet[Any] | Sequence[Any],
        show: Callable[[Any], Item],
        **more: Any,
    ) -> Self:
        count = rows.count() if isinstance(rows, QuerySet) else len(rows)
        end = paging.offset + paging.limit
        query = request.GET.copy()
        query["offset"] = str(end)
        following = f"{settings.SITE_URL}{request.path}?{query.urlencode()}"
        items = [show(row) for row in rows[paging.offset : end]]
        return cls(count=count, next=following if end < count else None, items=items, **more)
