"""Celery, set up only to carry assignments: the queue table does the ordering and the retrying."""

from celery import Celery

from judge.worker.protocol import KEY_PREFIX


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
            "socket_keepalive": not redis_url.startswith("unix://"),
        },
        task_ignore_result=True,
        task_publish_retry=False,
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
