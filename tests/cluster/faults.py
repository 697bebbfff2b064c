"""Things that go wrong. Each is a context that the fault lasts for."""

import os
import random
import signal
import threading
from contextlib import contextmanager, suppress

from redis import RedisError

from judge.redis_keys import REPORTS_KEY
from tests.cluster.layout import DISK_MEGABYTES
from tests.live_site import descendants


def _kill(processes, marker):
    for pid, command in processes.items():
        if marker in command:
            with suppress(ProcessLookupError):
                os.kill(pid, signal.SIGKILL)


@contextmanager
def remote_worker_killed(cluster, dice):
    worker = dice.choice(cluster.workers)
    worker.kill()
    yield
    worker.start()


@contextmanager
def local_worker_killed(cluster, dice):
    _kill(descendants(cluster.site.process.pid), "arena worker")
    yield


@contextmanager
def web_processes_killed(cluster, dice):
    _kill(descendants(cluster.site.process.pid), "arena.server.web")
    yield


@contextmanager
def coordinator_killed(cluster, dice):
    _kill(descendants(cluster.site.process.pid), "arena.server.coordinator")
    yield


@contextmanager
def redis_restarted(cluster, dice):
    cluster.redis.close()
    yield
    cluster.redis.start()


@contextmanager
def redis_emptied(cluster, dice):
    cluster.redis.client.flushall()
    yield
    cluster.redis.client.flushall()


@contextmanager
def postgresql_restarted(cluster, dice):
    cluster.postgresql.crash()
    yield
    cluster.postgresql.start()


@contextmanager
def worker_cut_off(cluster, dice):
    worker = dice.choice(cluster.workers)
    worker.unplug()
    yield
    worker.plug_in()


@contextmanager
def results_repeated_and_delayed(cluster, dice):
    """Takes what it can of workers' reports. Half come twice at once, and all again at the end."""
    redis, over, withheld = cluster.redis.client, threading.Event(), []
    choices = random.Random(dice.random())

    def meddle():
        while not over.is_set():
            with suppress(RedisError):
                if taken := redis.blpop([REPORTS_KEY], timeout=0.1):
                    withheld.append(taken[1])
                    if choices.random() < 0.5:
                        redis.rpush(REPORTS_KEY, taken[1], taken[1])
                        over.wait(0.02)

    meddler = threading.Thread(target=meddle, daemon=True)
    meddler.start()
    yield
    over.set()
    meddler.join()
    for message in reversed(withheld):
        redis.rpush(REPORTS_KEY, message)


@contextmanager
def data_disk_full(cluster, dice):
    filler = cluster.disk / "filler"
    with filler.open("wb", buffering=0) as file, suppress(OSError):
        for _ in range(DISK_MEGABYTES + 1):
            file.write(bytes(1 << 20))
    yield
    filler.unlink()


FAULTS = (
    remote_worker_killed,
    local_worker_killed,
    web_processes_killed,
    coordinator_killed,
    redis_restarted,
    redis_emptied,
    postgresql_restarted,
    worker_cut_off,
    results_repeated_and_delayed,
    data_disk_full,
)
