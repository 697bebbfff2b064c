"""WebSockets to the site's whole ASGI application, in this process."""

from asgiref.testing import ApplicationCommunicator

from arena.asgi import application
from tests.live_site import PATIENCE_SECONDS


class Socket(ApplicationCommunicator):
    def __init__(self, path, **headers):
        headers = {"host": "localhost:8000"} | headers
        encoded = [(name.encode(), value.encode()) for name, value in headers.items()]
        scope = {"type": "websocket", "path": path, "query_string": b"", "headers": encoded}
        super().__init__(application, scope | {"client": ("127.0.0.1", 1), "subprotocols": []})

    async def open(self):
        await self.send_input({"type": "websocket.connect"})
        return (await self.next())["type"] == "websocket.accept"

    async def next(self):
        return await self.receive_output(PATIENCE_SECONDS)

    def heard(self):
        waiting = (self.output_queue.get_nowait() for _ in range(self.output_queue.qsize()))
        return "\n".join(message.get("text") or "" for message in waiting)

    async def close(self):
        await self.send_input({"type": "websocket.disconnect", "code": 1000})
        await self.wait(PATIENCE_SECONDS)
