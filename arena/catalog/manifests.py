"""Manifests are files in the site's store, so each has a hash to be cached by."""

from functools import lru_cache

import msgspec

from arena.dispatch.store import site_store
from judge.problem import Problem as Manifest
from judge.problem import Recipe
from judge.store import Hash

__all__ = ["Manifest", "is_ready", "load", "pending_recipes", "save"]

# Raise this when a stored manifest would decode to something else, and convert in `load`.
FORMAT_VERSION = 1


class Stored(msgspec.Struct):
    format_version: int
    problem: msgspec.Raw


class NewerManifestError(Exception):
    pass


def save(manifest: Manifest) -> Hash:
    stored = Stored(FORMAT_VERSION, msgspec.Raw(msgspec.json.encode(manifest)))
    return site_store().put(msgspec.json.encode(stored))


@lru_cache(maxsize=256)
def load(digest: Hash) -> Manifest:
    stored = msgspec.json.decode(site_store().read(digest), type=Stored)
    if stored.format_version > FORMAT_VERSION:
        raise NewerManifestError("This problem was saved by a newer version of Arena.")
    return msgspec.json.decode(stored.problem, type=Manifest)


def pending_recipes(manifest: Manifest) -> tuple[Recipe, ...]:
    """Those for final tests are never pending: each contest draws its own from them."""
    return tuple(recipe for recipe in manifest.recipes if recipe.phase != "final")


def is_ready(manifest: Manifest) -> bool:
    return bool(manifest.tests and manifest.limits.time_seconds and not pending_recipes(manifest))
