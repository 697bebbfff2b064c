"""The WebSocket routes."""

from typing import Any

from django.urls import path, re_path

from arena.standings.consumers import StandingsConsumer
from arena.workspace.consumers import SubmissionConsumer

websocket_urlpatterns: list[Any] = [
    path("ws/submissions/<int:pk>/", SubmissionConsumer.as_asgi()),
    re_path(
        r"^ws/contests/(?P<slug>[-\w]+)/standings/(?P<audience>public|jury)/$",
        StandingsConsumer.as_asgi(),
    ),
]
