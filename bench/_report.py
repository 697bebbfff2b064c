"""Printing figures as Markdown tables, ready for the manual."""

from collections.abc import Iterable, Sequence


def print_table(title: str, headings: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    """Each row is printed as soon as it has been measured."""
    print(f"\n## {title}\n\n| {' | '.join(headings)} |\n|{'---|' * len(headings)}", flush=True)
    for row in rows:
        print(f"| {' | '.join(row)} |", flush=True)


def duration(seconds: float | None) -> str:
    if seconds is None:
        return "-"
    unit, scale = ("s", 1) if seconds >= 0.9995 else ("ms", 1e3) if seconds >= 2e-4 else ("µs", 1e6)
    return f"{seconds * scale:.3g} {unit}"


def met(target: str, holds: bool) -> str:
    return f"{target}: {'met' if holds else 'MISSED'}"
