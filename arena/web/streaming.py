"""Under ASGI, Django reads a file response whole into memory. This sends it piece by piece."""

from collections.abc import AsyncIterator, Callable, Iterator
from typing import cast

from asgiref.sync import sync_to_async
from django.core.handlers.asgi import ASGIRequest
from django.http import FileResponse, HttpRequest, StreamingHttpResponse
from django.http.response import HttpResponseBase

View = Callable[[HttpRequest], HttpResponseBase]

BLOCK_BYTES = 1 << 18


def stream_downloads(view: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponseBase:
        response = view(request)
        streams = isinstance(response, StreamingHttpResponse) and not response.is_async
        if streams and isinstance(request, ASGIRequest):
            download = cast(FileResponse, response)
            download.block_size = BLOCK_BYTES
            download.streaming_content = _pieces(cast(Iterator[bytes], download.streaming_content))
        return response

    return middleware


async def _pieces(content: Iterator[bytes]) -> AsyncIterator[bytes]:
    read = sync_to_async(lambda: next(content, None))
    while (piece := await read()) is not None:
        yield piece
