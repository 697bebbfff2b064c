"""A real Redis at the address in the test settings."""

import shutil
import subprocess
import time

import pytest

from arena import environment
from arena.web.redis import site_redis


@pytest.fixture(scope="session")
def redis_server():
    environment.SOCKETS.mkdir(mode=0o700, exist_ok=True)
    socket = environment.SOCKETS / "redis.sock"
    command = ["redis-server", "--port", "0", "--unixsocket", socket, "--save", ""]
    with subprocess.Popen(command, cwd=environment.SOCKETS, stdout=subprocess.DEVNULL) as server:
        while not socket.exists():
            assert server.poll() is None
            time.sleep(0.01)
        yield
        server.terminate()
    shutil.rmtree(environment.SOCKETS)


@pytest.fixture
def redis(redis_server):
    site_redis().flushall()
    return site_redis()


@pytest.fixture(autouse=True)
def redis_beside_the_database(request):
    marked = request.node.get_closest_marker("django_db")
    if marked or {"db", "transactional_db"} & set(request.fixturenames):
        request.getfixturevalue("redis")
