import os
import shutil
from collections.abc import Callable
from functools import partial
from pathlib import Path

import click

from arena import environment
from arena.cli._tables import plain
from arena.server.private_redis import find_redis
from judge.languages import probing, registry
from judge.languages.tools import system_tool
from judge.sandbox.cgroups import WATCH, restart_with_own_cgroup
from judge.sandbox.machine import describe_machine
from judge.sandbox.records import SandboxError

WITHOUT_CGROUP = (
    "no cgroup is delegated, so memory and CPU time are summed from /proc. For the kernel's own "
    "limits, run Arena as a systemd service with Delegate=yes"
)


@click.command()
@click.option("--cache", envvar="ARENA_CACHE", type=click.Path(path_type=Path), hidden=True)
def command(cache: Path | None) -> None:
    """Report the sandbox, the languages and the remedy for anything missing.

    The exit code is 1 if Arena cannot run here. A missing language or pandoc does not count.
    """
    restart_with_own_cgroup()
    isolated = _report("Sandbox", _sandbox, needed=True)
    essentials = [
        isolated,
        _report("Redis", _redis, needed=True),
        _report("Data folder", _data_folder, needed=True),
        _report("Declarations", _declarations, needed=True),
    ]
    _report("Processor", lambda: describe_machine().cpu)
    _report("LaTeX statements", lambda: system_tool("pandoc").command[0])
    if isolated and essentials[-1]:
        for declared in registry.languages().values():
            _report(declared.name, partial(_language, declared.id, cache))
    if not all(essentials):
        raise SystemExit(1)


def _report(subject: str, examine: Callable[[], str], needed: bool = False) -> bool:
    try:
        click.echo(f"{click.style('ok     ', fg='green')}  {subject:<17} {plain(examine())}")
    except (SandboxError, OSError, click.ClickException) as error:
        mark = click.style("missing", fg="red" if needed else "yellow")
        click.echo(f"{mark}  {subject:<17} {plain(str(error))}")
        return False
    return True


def _sandbox() -> str:
    mode = probing.check_sandbox()
    return f"bubblewrap and seccomp, {mode}" + (f": {WITHOUT_CGROUP}" if mode == WATCH else "")


def _redis() -> str:
    if environment.REDIS_URL != environment.PRIVATE_REDIS_URL:
        return "the server named by ARENA_REDIS_URL"
    return find_redis()


def _data_folder() -> str:
    nearest = next(path for path in (environment.DATA, *environment.DATA.parents) if path.exists())
    if not nearest.is_dir() or not os.access(nearest, os.W_OK):
        raise SandboxError(f"{nearest} is not a folder that you can write.", "set ARENA_DATA")
    return f"{environment.DATA}, {shutil.disk_usage(nearest).free / 1e9:.1f} GB free"


def _declarations() -> str:
    return f"{len(registry.languages())} languages; add your own in {registry.organisers_file()}"


def _language(language_id: str, cache: Path | None) -> str:
    report = probing.probe(language_id, cache)
    return ", ".join((report.version, *report.libraries))
