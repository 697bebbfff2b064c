"""Celery, set up only to carry assignments: the queue table does the ordering and the retrying."""

import socket

from celery import Celery

from judge.redis_keys import KEY_PREFIX

# A worker only listens on its connection, so without these it would not notice for hours that
# the other end had gone.
_OVER_TCP = {
    "socket_connect_timeout": 3,
    "socket_keepalive": True,
    "socket_keepalive_options": {
        socket.TCP_KEEPIDLE: 2,
        socket.TCP_KEEPINTVL: 1,
        socket.TCP_KEEPCNT: 3,
        socket.TCP_USER_TIMEOUT: 5000,
    },
}


def celery_app(redis_url: str) -> Celery:
    app = Celery("arena", broker=redis_url.replace("unix://", "redis+socket://", 1), fixups=[])
    app.conf.update(
        accept_content=["json"],
        broker_connection_max_retries=None,
        broker_connection_retry_on_startup=True,
        broker_transport_options={
            "global_keyprefix": KEY_PREFIX,
            "ack_emulation": False,
            "priority_steps": [0],
            **({} if redis_url.startswith("unix://") else _OVER_TCP),
        },
        task_ignore_result=True,
        task_publish_retry=False,
        # It applies to none of our tasks, but Celery warns at length unless it is set.
        worker_cancel_long_running_tasks_on_connection_loss=True,
        worker_enable_remote_control=False,
        worker_hijack_root_logger=False,
        # The coordinator already limits what a worker holds.
        worker_prefetch_multiplier=0,
        worker_proc_alive_timeout=60,
        worker_redirect_stdouts=False,
    )
    return app


def queue_name(worker: str) -> str:
    return f"jobs:{worker}"
