"""What keeps a worker from grading through no fault of any job. It takes none meanwhile."""

import shutil

import httpx

from judge.worker.setup import Setup

LEAST_FREE_BYTES = 32 << 20
PATIENCE_SECONDS = 5


class Fitness:
    def __init__(self, setup: Setup) -> None:
        self._folders = (setup.cache, setup.store_folder)
        self._site = None
        if isinstance(setup.files, str):
            self._site = httpx.Client(base_url=setup.files, timeout=PATIENCE_SECONDS)

    def trouble(self) -> str | None:
        return self._full_disk() or self._unreachable_site()

    def _full_disk(self) -> str | None:
        for folder in self._folders:
            try:
                folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            except OSError as error:
                return f"Cannot use {folder}: {error.strerror}"
            if shutil.disk_usage(folder).free < LEAST_FREE_BYTES:
                return f"The disk that holds {folder} is full"
        return None

    def _unreachable_site(self) -> str | None:
        if self._site is None:
            return None
        try:
            status = self._site.get("healthz").status_code
        except httpx.TransportError as error:
            return f"Cannot reach the site at {self._site.base_url}: {error}"
        return None if status == 200 else f"The site at {self._site.base_url} answers {status}"
