"""The WebSocket routes."""

from typing import Any

websocket_urlpatterns: list[Any] = []
