"""What browsers receive: a snapshot of a table, then numbered frames of the rows that changed.

An epoch is one build of a table. A frame applies to the snapshot or frame with the same epoch and
the number before its own; on any other, a browser fetches a new snapshot.
"""

from collections.abc import Iterable

from msgspec import Raw, Struct

from arena.standings.formats import FORMATS
from arena.standings.insights import Insights
from arena.standings.records import Column, Rules


class Heading(Struct, frozen=True):
    """A column, without the scores of secret tests."""

    id: int
    label: str
    scored: bool
    minimise: bool
    weight: float
    provisional: bool
    first_solver: int | None


class Layout(Struct, frozen=True):
    rules: Rules
    total_heading: str
    has_penalty: bool
    decimals: int


class Snapshot(Struct, frozen=True):
    # None for a table that no frames will follow.
    epoch: str | None
    number: int
    layout: Layout
    columns: list[Heading]
    # Encoded `Row`s, in no order.
    rows: list[Raw]
    insights: Insights


class Frame(Struct, frozen=True, omit_defaults=True):
    """With nothing but an epoch and the latest number, it is a heartbeat."""

    epoch: str
    number: int
    rows: list[Raw] | None = None
    removed: list[int] = []
    columns: list[Heading] | None = None
    insights: Insights | None = None


def layout_of(rules: Rules) -> Layout:
    form = FORMATS[rules.format]
    return Layout(rules, form.total_heading, form.has_penalty, form.decimals)


def headings(columns: Iterable[Column]) -> list[Heading]:
    return [
        Heading(
            column.id,
            column.label,
            column.scored,
            column.minimise,
            column.weight,
            column.has_final_tests and not column.in_final_phase,
            column.first_solver,
        )
        for column in columns
    ]
