import os
from typing import Any

from channels.routing import ProtocolTypeRouter, URLRouter
from django.core.asgi import get_asgi_application


def build_application() -> Any:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "arena.settings")
    pages = get_asgi_application()

    # These import models, which must wait until Django is set up.
    from channels.sessions import SessionMiddlewareStack

    from arena.accounts.sockets import BearerSockets, SameOrigin
    from arena.routing import websocket_urlpatterns
    from arena.server.bodies import LimitedBodies
    from arena.web.assets import with_static_files

    sockets = SameOrigin(BearerSockets(SessionMiddlewareStack(URLRouter(websocket_urlpatterns))))
    http = with_static_files(LimitedBodies(pages))
    return ProtocolTypeRouter({"http": http, "websocket": sockets})


application = build_application()
