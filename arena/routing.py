"""The WebSocket routes."""

from typing import Any

from django.urls import re_path

from arena.standings.consumers import StandingsConsumer

websocket_urlpatterns: list[Any] = [
    re_path(
        r"^ws/contests/(?P<slug>[-\w]+)/standings/(?P<audience>public|jury)/$",
        StandingsConsumer.as_asgi(),
    ),
]
