"""One web process, on a listening socket that the supervisor passes down."""

import socket
import sys

import uvicorn

from arena import environment
from arena.server.startup import start_django

MAX_MESSAGE_BYTES = 1 << 20


def main(listener: int) -> None:
    start_django()
    config = uvicorn.Config(
        "arena.asgi:application",
        lifespan="off",
        log_config=None,
        access_log=False,
        server_header=False,
        forwarded_allow_ips=environment.TRUSTED_PROXIES,
        backlog=4096,
        timeout_graceful_shutdown=2,
        ws_max_size=MAX_MESSAGE_BYTES,
        # Compression would be redone, and its buffers kept, for every viewer of the same frame.
        ws_per_message_deflate=False,
    )
    uvicorn.Server(config).run([socket.socket(fileno=listener)])


if __name__ == "__main__":
    main(int(sys.argv[1]))
