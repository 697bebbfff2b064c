import json
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import TYPE_CHECKING, Any

import click
from rich.console import Console
from rich.text import Text

from arena.cli._board import draw
from arena.cli._finding import PRACTICE, contests_meant
from arena.cli._site import Refusal, Site, Unreachable, contest_option, open_site, site_option

if TYPE_CHECKING:
    from websockets.sync.client import ClientConnection

PAGE_ROWS = 1000
# The title, the headings, the viewer's own row and the status line.
OTHER_LINES = 4
LEAST_PAUSE_SECONDS = 1
# A virtual entrant's table moves with their clock, and no frame announces that.
LONGEST_PAUSE_SECONDS = 10
RETRY_SECONDS = 2


@click.command()
@click.argument("name", metavar="[CONTEST]", required=False)
@contest_option
@click.option("--watch", "-w", is_flag=True, help="Keep the table current until Ctrl-C.")
@click.option("--top", type=click.IntRange(1), help="Only this many rows, and your own.")
@click.option("--jury", is_flag=True, help="For staff: the table without the freeze.")
@click.option("--json", "as_json", is_flag=True, help="As the API gives it, a table to a line.")
@site_option
def command(
    name: str | None,
    contest: str | None,
    watch: bool,
    top: int | None,
    jury: bool,
    as_json: bool,
    site: str | None,
) -> None:
    """Show a contest's standings."""
    remote, console = open_site(site), Console(highlight=False)
    slug, *others = contests_meant(remote, name or contest) or [PRACTICE]
    if others:
        raise click.ClickException(f"Say which contest: {' or '.join([slug, *others])}.")
    audience = "jury" if jury else "public"
    on_screen = watch and console.is_terminal and not as_json

    def fetch() -> Any:
        fitting = max(console.height - OTHER_LINES, 1)
        return _table(remote, slug, audience, min(top or fitting, fitting) if on_screen else top)

    tables: Iterator[Any] = iter([fetch()])
    if watch:
        tables = _changes(remote, f"/ws/contests/{slug}/standings/{audience}/", next(tables), fetch)
    with suppress(KeyboardInterrupt):
        if on_screen:
            _show_live(console, tables)
        else:
            _print_each(console, tables, as_json)


def _table(site: Site, contest: str, audience: str, top: int | None) -> Any:
    def page(offset: int) -> Any:
        limit = min(PAGE_ROWS, top - offset) if top else PAGE_ROWS
        path = f"/contests/{contest}/standings"
        return site.get(path, audience=audience, limit=limit, offset=offset)

    table = page(0)
    for offset in range(PAGE_ROWS, min(table["count"], top or table["count"]), PAGE_ROWS):
        table["items"] += page(offset)["items"]
    del table["next"]
    return table


def _changes(site: Site, path: str, first: Any, fetch: Callable[[], Any]) -> Iterator[Any]:
    """The table whenever it may have changed, and None while the site is out of reach."""
    from websockets.exceptions import ConnectionClosed

    yield first
    while True:
        try:
            with suppress(Unreachable, ConnectionClosed), site.socket(path) as socket:
                for _ in _news(socket):
                    yield fetch()
            yield fetch()
        except (Unreachable, Refusal) as error:
            if isinstance(error, Refusal) and error.status != 429:
                raise
            yield None
        time.sleep(RETRY_SECONDS)


def _news(socket: "ClientConnection") -> Iterator[None]:
    """Frames are only a sign to fetch again, so that the ranking is the site's alone."""
    version = None
    while True:
        yield
        fetched, known = time.monotonic(), version
        while True:
            pause = LONGEST_PAUSE_SECONDS if version == known else LEAST_PAUSE_SECONDS
            try:
                frame = json.loads(socket.recv(max(fetched + pause - time.monotonic(), 0)))
            except TimeoutError:
                break
            version = frame["epoch"], frame["number"]


def _show_live(console: Console, tables: Iterator[Any]) -> None:
    shown = None
    with console.screen() as screen:
        for table in tables:
            shown = table or shown
            status = Text("Live. Ctrl-C ends it.", "dim") if table else Text("Reconnecting…", "red")
            text = Text("\n").join([draw(shown, console.width), status])
            text.no_wrap = True
            screen.update(text)


def _print_each(console: Console, tables: Iterator[Any], as_json: bool) -> None:
    shown = None
    for table in tables:
        if table and table != shown:
            shown = table
            if as_json:
                click.echo(json.dumps(table))
            else:
                width = console.width if console.is_terminal else None
                console.print(draw(table, width), soft_wrap=True)
