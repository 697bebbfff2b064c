"""The default validator's arguments."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal

from judge.checking.numbers import Tolerance, parse_number

TOLERANCES = {
    "float_absolute_tolerance": ("absolute",),
    "float_relative_tolerance": ("relative",),
    "float_tolerance": ("absolute", "relative"),
}


class FlagError(ValueError):
    pass


@dataclass(frozen=True, slots=True)
class Flags:
    case_sensitive: bool = False
    space_change_sensitive: bool = False
    tolerance: Tolerance | None = None


def parse_flags(arguments: Sequence[str]) -> Flags:
    """Of a repeated tolerance the last counts, as legacy packages expect of their test groups."""
    errors: dict[str, Decimal] = {}
    remaining = iter(arguments)
    for flag in remaining:
        if flag in TOLERANCES:
            error = parse_number(next(remaining, "").encode())
            if error is None or error < 0:
                raise FlagError(f"{flag} must be followed by a number, such as 1e-6.")
            errors |= dict.fromkeys(TOLERANCES[flag], error)
        elif flag not in ("case_sensitive", "space_change_sensitive"):
            raise FlagError(f"The default output validator has no argument {flag!r}.")
    return Flags(
        "case_sensitive" in arguments,
        "space_change_sensitive" in arguments,
        Tolerance(**errors) if errors else None,
    )
