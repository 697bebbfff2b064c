"""Results on a terminal. Programs' own text is printed with its control characters removed."""

import re
import textwrap
from collections.abc import Sequence
from decimal import Decimal
from itertools import islice

import click

from judge.results import Verdict

CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")
DIFFERENCE_LINES, DIFFERENCE_COLUMNS = 20, 96
COLOURS = {
    Verdict.AC: "green",
    Verdict.WA: "red",
    Verdict.TLE: "yellow",
    Verdict.MLE: "magenta",
    Verdict.OLE: "magenta",
    Verdict.RTE: "magenta",
    Verdict.CE: "cyan",
    Verdict.JE: "bright_red",
}


def coloured(verdict: Verdict, text: str = "") -> str:
    return click.style(text or verdict, fg=COLOURS[verdict])


def plain(text: str) -> str:
    return CONTROL.sub("", text)


def number(score: Decimal | None) -> str:
    return "" if score is None else f"{score:,f}"


def print_details(text: str, heading: str = "") -> None:
    if text.strip():
        click.echo(f"{heading}\n" * bool(heading) + textwrap.indent(plain(text).rstrip(), "    "))


def print_difference(answer: bytes, output: bytes) -> None:
    from difflib import unified_diff

    wanted, got = (text.decode(errors="replace").splitlines() for text in (answer, output))
    lines = unified_diff(wanted, got, "expected", "your output", n=2, lineterm="")
    for line in islice(lines, DIFFERENCE_LINES):
        colour = {"-": "green", "+": "red"}.get(line[0])
        click.secho(f"    {plain(line)[:DIFFERENCE_COLUMNS]}", fg=colour)


def print_table(
    headings: Sequence[str], rows: Sequence[Sequence[str]], right: Sequence[str]
) -> None:
    """Columns with nothing in them are left out; those named in `right` are aligned that way."""
    columns = []
    for heading, cells in zip(headings, zip(*rows, strict=True), strict=False):
        if any(cells):
            width = max(len(click.unstyle(cell)) for cell in (heading, *cells))
            texts = (click.style(heading, bold=True), *cells)
            gaps = ((text, " " * (width - len(click.unstyle(text)))) for text in texts)
            columns.append([gap + text if heading in right else text + gap for text, gap in gaps])
    for line in zip(*columns, strict=True):
        click.echo("  ".join(line).rstrip())
