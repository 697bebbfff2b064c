import json
import subprocess
import threading
from contextlib import suppress
from typing import IO, Any

import click
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import ClientConnection

from arena.cli._finding import find_problem
from arena.cli._site import Site, Unreachable, contest_option, open_site, site_option
from arena.cli._tables import coloured, plain
from judge.results import Verdict

COLUMN = 30
LONGEST_LINE = 1 << 19
EXIT_SECONDS = 1
SILENCE_SECONDS = 5


@click.command()
@click.argument("problem")
@click.argument("program", metavar="-- COMMAND...", nargs=-1, required=True)
@contest_option
@click.option("--quiet", "-q", is_flag=True, help="Leave out the transcript.")
@site_option
def command(
    problem: str, program: tuple[str, ...], contest: str | None, quiet: bool, site: str | None
) -> None:
    """Let a local program play a fresh game against the site's interactor.

    The program runs here, with no sandbox or time limit, and keeps its standard error. Nothing is
    submitted. The exit status is 0 if the game is accepted.

    \b
        arena play bandit -- python3 solution.py
    """
    with _join(open_site(site), contest, problem) as socket:
        process = _start(program)
        try:
            ended = _relay(socket, process, quiet)
        finally:
            with suppress(subprocess.TimeoutExpired):
                process.wait(EXIT_SECONDS)
            status = process.poll()
            process.kill()
            process.wait()
    if ended["verdict"] is None:
        raise click.ClickException(plain(ended["message"]))
    _report(ended)
    if status:
        click.secho(f"Your program ended with status {status}.", fg="red")
    raise SystemExit(int(ended["verdict"] != Verdict.AC or bool(status)))


def _join(site: Site, contest: str | None, name: str) -> ClientConnection:
    found = find_problem(site, contest, [name])
    slug, contest = found["slug"], found["contest"]
    try:
        return site.socket(f"/ws/contests/{contest}/play/{slug}/?events")
    except Unreachable:
        if site.get(f"/problems/{slug}", contest=contest)["playable"]:
            raise
        raise click.ClickException(f"{slug} has no interactive game to play.") from None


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
        # The first message comes once the game is set up; until then the wait is the site's.
        message = json.loads(socket.recv())
        while message["type"] != "Ended":
            for line in message["lines"] if message["type"] == "Said" else ():
                if not quiet:
                    click.secho(" " * COLUMN + plain(line), fg="cyan")
                with suppress(OSError):
                    process.stdin.write(line.encode() + b"\n")
                    process.stdin.flush()
            message = _receive(socket)
    except ConnectionClosed:
        raise click.ClickException("The connection was lost before the game ended.") from None
    finally:
        with suppress(OSError):
            process.stdin.close()
    return message


def _receive(socket: ClientConnection) -> Any:
    try:
        return json.loads(socket.recv(SILENCE_SECONDS))
    except TimeoutError:
        click.secho("Waiting. Does your program flush after each line?", fg="yellow", err=True)
        return json.loads(socket.recv())


def _send_moves(output: IO[bytes], socket: ClientConnection, quiet: bool) -> None:
    with suppress(ConnectionClosed, ValueError):
        while line := output.readline(LONGEST_LINE):
            move = line.decode(errors="replace").rstrip("\r\n")
            if not quiet:
                click.echo(plain(move))
            socket.send(move)
        socket.send(b"")


def _report(ended: Any) -> None:
    verdict = Verdict(ended["verdict"])
    score = "" if ended["score"] is None else f", score {ended['score']:.10g}"
    click.secho(coloured(verdict, verdict.label + score), bold=True)
    if ended["message"]:
        click.echo(plain(ended["message"]))
