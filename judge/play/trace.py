"""What a player may see of the interactor's trace while the game is still on."""

from typing import Any

import msgspec

# Curves, baselines and reveals come from the hidden state, and any field not named here may too.
HARMLESS_FIELDS = {
    "start": ("steps", "item", "hint", "signs"),
    "episode": ("title", "steps", "facts", "labels", "buttons"),
    "frame": ("moves", "replies", "bars"),
    "end": (),
}


def without_spoilers(line: str) -> dict[str, Any] | None:
    try:
        event = msgspec.json.decode(line, type=dict[str, Any])
    except (msgspec.DecodeError, RecursionError):
        return None
    fields = HARMLESS_FIELDS.get(str(event.get("event")))
    if fields is None:
        return None
    return {name: event[name] for name in ("event", *fields) if name in event}
