import gc
import os
import resource

import django


def start_django() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "arena.settings")
    # Every viewer is a socket, and the usual soft limit is 1,024.
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))
    django.setup()
    # Modules live for ever, so no collection need look at them again.
    gc.freeze()
