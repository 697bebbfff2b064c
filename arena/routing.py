"""The WebSocket routes."""

from typing import Any

from channels.security.websocket import WebsocketDenier
from django.urls import path, re_path

from arena.clarifications.consumers import ClarificationConsumer
from arena.play.game_socket import GameSocket
from arena.play.watching import WatchSocket
from arena.standings.consumers import StandingsConsumer
from arena.workspace.consumers import SubmissionConsumer

websocket_urlpatterns: list[Any] = [
    path("ws/contests/<slug:contest>/clarifications/", ClarificationConsumer.as_asgi()),
    path("ws/submissions/<int:pk>/", SubmissionConsumer.as_asgi()),
    path("ws/submissions/<int:pk>/runs/", WatchSocket.as_asgi()),
    path("ws/play/<slug:slug>/", GameSocket.as_asgi()),
    path("ws/contests/<slug:contest>/play/<slug:slug>/", GameSocket.as_asgi()),
    re_path(
        r"^ws/contests/(?P<slug>[-\w]+)/standings/(?P<audience>public|jury)/$",
        StandingsConsumer.as_asgi(),
    ),
    re_path("", WebsocketDenier.as_asgi()),
]
