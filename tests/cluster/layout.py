"""A site as a championship would run it: PostgreSQL, Redis over TCP, and workers elsewhere.

The site's machine has a small data disk and a cable to each worker's. Workers see neither that
disk nor the database's socket, and know only what `manage.py worker_command` prints.
"""

import os
import shutil
import subprocess
import sys
from contextlib import ExitStack, closing, contextmanager

import pytest
import yaml
from redis import Redis, RedisError

from judge.languages import registry
from tests.cluster.machines import Machine, run
from tests.live_site import Site, wait_until
from tests.postgresql import PostgreSQL, programs_folder

ADDRESS = "10.77.0.1"
REDIS_URL = f"redis://:only-for-the-site@{ADDRESS}:6379/0"
DISK_MEGABYTES = 128
WORKER_COMMAND = """
    import io
    from django.core.management import call_command
    call_command("worker_command", stdout=(output := io.StringIO()))
    result = dict(word.split("=", 1) for word in output.getvalue().split()[:2])
"""


class RedisServer:
    def __init__(self, folder):
        self._folder = folder
        self.client = Redis.from_url(REDIS_URL)
        self.start()

    def start(self):
        command = ["redis-server", "--bind", ADDRESS, "--requirepass", "only-for-the-site"]
        self._process = subprocess.Popen(
            [*command, "--save", ""], cwd=self._folder, stdout=subprocess.DEVNULL
        )
        wait_until(self._answers, "Redis")

    def close(self):
        self._process.kill()
        self._process.wait()

    def _answers(self):
        try:
            return self.client.ping()
        except RedisError:
            return False


class RemoteWorker:
    def __init__(self, cluster, number, languages):
        self._machine = Machine()
        self._cable = f"worker{number}"
        self.log_path = cluster.folder / f"{self._cable}.log"
        home = {key: value for key, value in os.environ.items() if not key.startswith("ARENA_")}
        self._environment = home | cluster.site.run(WORKER_COMMAND) | cluster.only(languages)
        run(f"ip link add {self._cable} type veth peer name eth0 netns {self._machine.network}")
        run(f"ip address add 10.77.{number}.1/24 dev {self._cable}")
        self.plug_in()
        with self._machine.inside():
            run(f"ip address add 10.77.{number}.2/24 dev eth0")
            run("ip link set eth0 up")
            run(f"ip route add default via 10.77.{number}.1")
            for hidden in (cluster.disk, cluster.postgresql.folder):
                run(f"mount -t tmpfs -o ro nothing {hidden}")
        self.start()

    def start(self):
        with self._machine.inside(), self.log_path.open("a") as log:
            command = [sys.executable, "-m", "arena", "worker", "--slots=1"]
            self.process = subprocess.Popen(command, env=self._environment, stdout=log, stderr=log)

    def kill(self):
        self.process.kill()
        self.process.wait()

    def unplug(self):
        run(f"ip link set {self._cable} down")

    def plug_in(self):
        run(f"ip link set {self._cable} up")

    def close(self):
        self.kill()
        self._machine.close()


class Cluster:
    def __init__(self, folder, stack, database):
        self.folder, self._stack = folder, stack
        self.disk = folder / "disk"
        self.disk.mkdir()
        run(f"mount -t tmpfs -o size={DISK_MEGABYTES}m data {self.disk}")
        run(f"ip address add {ADDRESS}/32 dev lo")
        self.postgresql = stack.enter_context(PostgreSQL())
        self.redis = stack.enter_context(closing(RedisServer(folder)))
        self._database_url = self.postgresql.url if database == "postgresql" else ""
        self.sites, self.workers = [], []

    @property
    def site(self):
        return self.sites[0]

    def add_site(self, slots=0, web_processes=1):
        """Workers reach the first, as they would a proxy in front of them all."""
        port = 8000 + len(self.sites)
        site = Site(
            self.disk / "data",
            ARENA_HOST="0.0.0.0",
            ARENA_PORT=str(port),
            ARENA_URL=f"http://{ADDRESS}:8000",
            ARENA_DATABASE_URL=self._database_url,
            ARENA_REDIS_URL=REDIS_URL,
            ARENA_SLOTS=str(slots),
            ARENA_WEB_PROCESSES=str(web_processes),
            **self.only(["python3"]),
        )
        site.log_path = self.folder / f"site{port}.log"
        self.sites.append(self._stack.enter_context(site))
        return site

    def add_worker(self, languages=("python3",)):
        worker = RemoteWorker(self, len(self.workers) + 1, languages)
        self.workers.append(self._stack.enter_context(closing(worker)))
        return worker

    def wait_for_workers(self, count):
        code = """
            ready = Worker.objects.live().filter(draining=False)
            result = sum(not worker.abilities.probing for worker in ready)
        """
        wait_until(lambda: self.site.run(code) == count, f"{count} workers")

    def only(self, languages):
        path = self.folder / f"{'-'.join(languages)}.yaml"
        path.write_text(yaml.dump(dict.fromkeys(registry.languages().keys() - set(languages))))
        return {"ARENA_LANGUAGES": str(path)}


@contextmanager
def cluster_in(folder, database="postgresql"):
    if not (programs_folder() and shutil.which("ip")):
        pytest.skip("Several machines need PostgreSQL and iproute2.")
    try:
        machine = Machine()
    except PermissionError:
        pytest.skip("Only root may make the namespaces for several machines.")
    with closing(machine), machine.inside(), ExitStack() as stack:
        yield Cluster(folder, stack, database)
