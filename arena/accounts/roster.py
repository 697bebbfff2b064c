"""Reads a spreadsheet of people, saved as CSV."""

import csv
import io
import re
from dataclasses import dataclass

from judge.problem import MIB

MOST_BYTES = 2 * MIB
MOST_PEOPLE = 2000
MOST_TITLE_ROWS = 20
HEADINGS = {
    "username": {"username", "user", "login", "handle", "account"},
    "name": {"name", "fullname", "displayname"},
    "first_name": {"firstname", "givenname", "forename"},
    "last_name": {"lastname", "familyname", "surname"},
    "email": {"email", "emailaddress", "mail"},
    "affiliation": {"affiliation", "school", "university", "organisation", "organization"},
    "team": {"team", "teamname"},
    "password": {"password"},
}


class RosterError(Exception):
    """Its arguments are messages, one for each fault."""


@dataclass(frozen=True)
class Person:
    line: int
    username: str = ""
    name: str = ""
    email: str = ""
    affiliation: str = ""
    team: str = ""
    password: str = ""


@dataclass(frozen=True)
class Roster:
    people: list[Person]
    ignored_columns: list[str]


def read_roster(content: bytes) -> Roster:
    if len(content) > MOST_BYTES:
        raise RosterError(f"The file is larger than {MOST_BYTES // MIB} MiB.")
    try:
        text = content.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise RosterError("The file is not UTF-8 text. Save it as “CSV UTF-8”.") from None
    delimiter, heading_row = _find_headings(text)
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True)
    try:
        rows = [(reader.line_num, [cell.strip() for cell in row]) for row in reader]
    except csv.Error as error:
        raise RosterError(f"Line {reader.line_num}: {error}.") from None
    headings = rows[heading_row][1]
    fields = [_field(heading) for heading in headings]
    if twice := {field for field in fields if field and fields.count(field) > 1}:
        raise RosterError(f"Two columns both hold the {min(twice).replace('_', ' ')}.")
    filled = [(line, row) for line, row in rows[heading_row + 1 :] if any(row) and row != headings]
    if not 0 < len(filled) <= MOST_PEOPLE:
        raise RosterError(
            f"The file lists {len(filled):,} people; it may list 1 to {MOST_PEOPLE:,}."
        )
    ignored = [name for name, field in zip(headings, fields, strict=True) if name and not field]
    return Roster([_person(line, fields, row) for line, row in filled], ignored)


def _field(heading: str) -> str | None:
    letters = re.sub(r"[\W_]", "", heading.lower())
    return next((field for field, names in HEADINGS.items() if letters in names), None)


def _find_headings(text: str) -> tuple[str, int]:
    """The separator and the row that give the most known columns, a username among them."""
    found = {}
    for delimiter in ",;\t|":
        rows = csv.reader(
            io.StringIO(text[: csv.field_size_limit()], newline=""), delimiter=delimiter
        )
        for number, row in zip(range(MOST_TITLE_ROWS), rows, strict=False):
            fields = {_field(cell) for cell in row} - {None}
            if "username" in fields:
                found[delimiter, number] = len(fields)
    if not found:
        raise RosterError("No row names the columns. One column must be headed “username”.")
    return max(found, key=found.__getitem__)


def _person(line: int, fields: list[str | None], row: list[str]) -> Person:
    if any(row[len(fields) :]):
        raise RosterError(f"Line {line} has more cells than there are headings.")
    if any("\0" in cell for cell in row):
        raise RosterError(f"Line {line} has a null character.")
    cells = {field: cell for field, cell in zip(fields, row, strict=False) if field}
    parts = cells.pop("first_name", ""), cells.pop("last_name", "")
    cells["name"] = cells.get("name") or " ".join(parts)
    for field in ("name", "team", "affiliation"):
        cells[field] = " ".join(cells.get(field, "").split())
    return Person(line, **cells)
