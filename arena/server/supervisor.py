"""Starts a site's processes, keeps them running, and stops them in order."""

import logging
import os
import signal
import socket
import sys
import time
from contextlib import ExitStack

from click import ClickException

from arena import environment
from arena.server.children import Child, stop
from arena.server.data_folder import using_data_folder
from arena.server.private_redis import private_redis

log = logging.getLogger(__name__)

WATCH_SECONDS = 0.2
SITE_SECRETS = ("ARENA_DATABASE_URL", "ARENA_EMAIL_URL")
STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)


def serve(slots: int, web_processes: int) -> None:
    for number in STOP_SIGNALS:
        signal.signal(number, _leave)
    redis_is_ours = environment.REDIS_URL == environment.PRIVATE_REDIS_URL
    with ExitStack() as stack:
        listener = stack.enter_context(_listen()).fileno()
        stack.enter_context(using_data_folder(alone=redis_is_ours))
        children = []
        if redis_is_ours:
            children.append(stack.enter_context(private_redis()))

        setup = Child("set-up", _python("arena.server.setup"))
        site = [Child("coordinator", _python("arena.server.coordinator"))]
        for _ in range(web_processes):
            command = _python("arena.server.web", str(listener))
            site.append(Child("web process", command, descriptors=(listener,)))
        graders = [_worker(slots)] if slots else []
        # Workers stop first, so that the coordinator still records what they finish.
        stack.callback(stop, [setup, *site])
        stack.callback(stop, graders)

        for grader in graders:
            grader.start()
        if setup.start().wait():
            raise ClickException("The site could not be set up; the cause is above.")
        while True:
            for child in (*children, *site, *graders):
                child.keep_alive()
            time.sleep(WATCH_SECONDS)


def _leave(number: int, frame: object) -> None:
    for stop_signal in STOP_SIGNALS:
        signal.signal(stop_signal, signal.SIG_IGN)
    log.info("Stopping")
    raise SystemExit


def _listen() -> socket.socket:
    """Bound here, so that requests wait rather than fail while a web process restarts."""
    host, port = environment.HOST, environment.PORT
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family, backlog=4096)
    except OverflowError:
        raise ClickException("ARENA_PORT must be at most 65535.") from None
    except OSError as error:
        reason = os.strerror(error.errno) if error.errno and error.errno > 0 else error.strerror
        message = f"Cannot listen on {host}:{port}: {reason}. Set ARENA_PORT or ARENA_HOST."
        raise ClickException(message) from None


def _python(module: str, *arguments: str) -> list[str]:
    # -P keeps the working folder off the import path.
    return [sys.executable, "-P", "-m", module, *arguments]


def _worker(slots: int) -> Child:
    """Like a remote worker it is told no secret, but it reads the site's files in place."""
    variables = {key: value for key, value in os.environ.items() if key not in SITE_SECRETS}
    variables |= {"ARENA_REDIS_URL": environment.REDIS_URL, "ARENA_DATA": str(environment.DATA)}
    variables.setdefault("ARENA_CACHE", str(environment.DATA / "cache"))
    options = ["--slots", str(slots), "--store", str(environment.FILES)]
    return Child("worker", _python("arena", "worker", *options), variables, grace_seconds=5)
