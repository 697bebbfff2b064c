"""Moves a job's files between the site and a worker that shares no disk with it."""

import tempfile
import time
from collections.abc import Callable
from contextlib import suppress

import httpx

from judge.jobs.base import named_files
from judge.store import CHUNK_BYTES, EMPTY, Store
from judge.worker.protocol import Assignment

TIMEOUT = httpx.Timeout(60, connect=5)
# Long enough for a web process to be restarted.
RETRY_PAUSES = (0.1, 1, 2, 4)


class LeaseLost(Exception):
    """The site no longer wants this attempt."""


def site_client(site_url: str) -> httpx.Client:
    return httpx.Client(base_url=f"{site_url.rstrip('/')}/work/files/", timeout=TIMEOUT)


class Transfer:
    def __init__(self, client: httpx.Client, store: Store, assignment: Assignment) -> None:
        self._client = client
        self._store = store
        self._headers = {"Authorization": f"Bearer {assignment.token}"}
        self._at_site = named_files(assignment.job.encode()) | {EMPTY}

    def download(self) -> None:
        for digest in self._at_site:
            if digest not in self._store:
                _persist(self._download, digest)

    def upload(self, encoded: bytes) -> None:
        for digest in named_files(encoded) - self._at_site:
            # Text can look like a hash without being one.
            if digest in self._store:
                _persist(self._upload, digest)
            self._at_site.add(digest)

    def _upload(self, digest: str) -> None:
        with self._store.path(digest).open("rb") as file:
            _check(self._client.put(digest, content=file, headers=self._headers))

    def _download(self, digest: str) -> None:
        with self._client.stream("GET", digest, headers=self._headers) as response:
            if response.status_code == httpx.codes.NOT_FOUND:
                return
            _check(response)
            with tempfile.TemporaryFile(dir=self._store.root) as file:
                file.writelines(response.iter_bytes(CHUNK_BYTES))
                file.seek(0)
                if self._store.put_stream(file) != digest:
                    raise OSError(f"The file {digest} was damaged on its way here.")


def _persist(move: Callable[[str], None], digest: str) -> None:
    for pause in RETRY_PAUSES:
        with suppress(httpx.TransportError):
            move(digest)
            return
        time.sleep(pause)
    move(digest)


def _check(response: httpx.Response) -> None:
    if response.status_code == httpx.codes.FORBIDDEN:
        raise LeaseLost
    if response.is_server_error:
        raise httpx.TransportError(f"The site answered {response.status_code}.")
    response.raise_for_status()
