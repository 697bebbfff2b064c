import json
import subprocess
import sys
import threading
from contextlib import suppress
from typing import IO, Any
from urllib.parse import quote

import click
from websockets.exceptions import ConnectionClosed, InvalidStatus, WebSocketException
from websockets.sync.client import ClientConnection, connect

from arena.cli._login import saved_login
from judge.results import Verdict

COLUMN = 30
LONGEST_LINE = 1 << 19
EXIT_SECONDS = 1


@click.command()
@click.argument("problem")
@click.argument("program", metavar="-- COMMAND...", nargs=-1, required=True)
@click.option("--site", metavar="URL", help="The site's address; by default, your saved login's.")
@click.option("--quiet", "-q", is_flag=True, help="Leave out the transcript.")
def command(problem: str, program: tuple[str, ...], site: str | None, quiet: bool) -> None:
    """Let a local program play a fresh game against the site's interactor.

    The program runs here, with no sandbox or time limit, and keeps its standard error. Nothing is
    submitted. The exit status is 0 if the game is accepted.

    \b
        arena play bandit -- python3 solution.py
    """
    with _join(site, problem) as socket, _start(program) as process:
        try:
            ended = _relay(socket, process, quiet)
        finally:
            with suppress(subprocess.TimeoutExpired):
                process.wait(EXIT_SECONDS)
            status = process.poll()
            process.kill()
    if ended["verdict"] is None:
        raise click.ClickException(ended["message"])
    _report(ended)
    if status:
        click.secho(f"Your program ended with status {status}.", fg="red")
    sys.exit(ended["verdict"] != Verdict.AC or bool(status))


def _join(site: str | None, problem: str) -> ClientConnection:
    if site is None and (login := saved_login()):
        site = login.site
    if not site:
        raise click.UsageError("Say where the site is, with --site or `arena login`.")
    if not site.startswith(("http://", "https://")):
        raise click.UsageError(f"The site's address must start with http:// or https://: {site}")
    address = f"ws{site.removeprefix('http').rstrip('/')}/ws/play/{quote(problem, safe='')}/?events"
    try:
        return connect(address, max_size=None)
    except InvalidStatus:
        message = f"{site} has no interactive problem called {problem!r} that is open for play."
        raise click.ClickException(message) from None
    except (OSError, ValueError, WebSocketException) as error:
        raise click.ClickException(f"Cannot reach {site}: {error}") from None


def _start(program: tuple[str, ...]) -> subprocess.Popen[bytes]:
    try:
        return subprocess.Popen(program, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
    except OSError as error:
        raise click.ClickException(f"Cannot run {program[0]}: {error.strerror}") from None


def _relay(socket: ClientConnection, process: subprocess.Popen[bytes], quiet: bool) -> Any:
    """Passes lines both ways, and returns the message that ends the game."""
    assert process.stdin and process.stdout
    if not quiet:
        click.secho(f"{'Program':<{COLUMN}}Judge", bold=True)
    threading.Thread(target=_send_moves, args=(process.stdout, socket, quiet), daemon=True).start()
    try:
        while (message := json.loads(socket.recv()))["type"] != "Ended":
            for line in message["lines"] if message["type"] == "Said" else ():
                if not quiet:
                    click.secho(" " * COLUMN + line, fg="cyan")
                with suppress(OSError):
                    process.stdin.write(line.encode() + b"\n")
                    process.stdin.flush()
    except ConnectionClosed:
        raise click.ClickException("The connection was lost before the game ended.") from None
    finally:
        with suppress(OSError):
            process.stdin.close()
    return message


def _send_moves(output: IO[bytes], socket: ClientConnection, quiet: bool) -> None:
    with suppress(ConnectionClosed, ValueError):
        while line := output.readline(LONGEST_LINE):
            move = line.decode(errors="replace").rstrip("\r\n")
            if not quiet:
                click.echo(move)
            socket.send(move)
        socket.send(b"")


def _report(ended: Any) -> None:
    verdict = Verdict(ended["verdict"])
    score = "" if ended["score"] is None else f", score {ended['score']:.10g}"
    click.secho(verdict.label + score, fg="green" if verdict == Verdict.AC else "red", bold=True)
    if ended["message"]:
        click.echo(ended["message"])
