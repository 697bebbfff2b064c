"""Sends to Channels groups from synchronous code."""

import logging
from typing import Any

import msgspec
from channels.layers import get_channel_layer
from django.db import transaction
from redis import RedisError

from arena.web.redis import site_redis

log = logging.getLogger(__name__)


def group_send(group: str, message: dict[str, Any]) -> None:
    """As the layer's own `group_send`, which from here would need a new loop and connection."""
    try:
        site_redis().publish(f"asgi__group__{group}", get_channel_layer().serialize(message))
    except RedisError as error:
        log.warning("Cannot publish to %s: %s", group, error)


def relay_on_commit(group: str, content: object) -> None:
    """Send JSON to the sockets of a `GroupRelay`."""
    message = {"type": "relay", "text": msgspec.json.encode(content).decode()}
    transaction.on_commit(lambda: group_send(group, message))
