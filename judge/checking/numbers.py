"""Numbers as the package format spells them, and whether two are close enough."""

import decimal
import re
from dataclasses import dataclass
from decimal import Decimal

# Python's own parsers would also take nan, inf and underscores.
NUMBER = re.compile(rb"[+-]?+(?:\d++\.?+\d*+|\.\d++)(?:[eE][+-]?+\d++)?+")
NUMBER_CHARACTERS = b"0123456789+-.eE"
PRECISE = decimal.Context(prec=200, Emax=decimal.MAX_EMAX, Emin=decimal.MIN_EMIN, traps=[])
# More than the relative error that a few operations on doubles can gather.
DOUBLE_ERROR = 1e-15
# With fewer numbers than this, importing NumPy costs more than it saves.
BULK_NUMBERS = 2000


def parse_number(token: bytes) -> Decimal | None:
    if not NUMBER.fullmatch(token):
        return None
    number = PRECISE.create_decimal(token.decode())
    return number if number.is_finite() else None


@dataclass(frozen=True, slots=True)
class Tolerance:
    """Errors are measured on the decimal digits, so one exactly at the tolerance is accepted."""

    absolute: Decimal = Decimal(0)
    relative: Decimal = Decimal(0)

    def allows(self, got: bytes, wanted: bytes) -> bool:
        value, target = parse_number(got), parse_number(wanted)
        if value is None or target is None:
            return False
        error = PRECISE.subtract(value, target).copy_abs()
        return error <= self.absolute or error <= PRECISE.multiply(self.relative, target).copy_abs()

    def first_miss(self, got: list[bytes], wanted: list[bytes]) -> int | None:
        """The first place where two equally long lists of tokens are neither equal nor close."""
        places = self._doubtful(got, wanted)
        if places is None:
            # Words are usually equal, which leaves only numbers among the tokens that differ.
            places = [place for place, token in enumerate(got) if token != wanted[place]]
            among = self._doubtful([got[p] for p in places], [wanted[p] for p in places])
            places = places if among is None else [places[index] for index in among]
        misses = (p for p in places if got[p] != wanted[p] and not self.allows(got[p], wanted[p]))
        return next(misses, None)

    def _doubtful(self, got: list[bytes], wanted: list[bytes]) -> list[int] | None:
        """The pairs that doubles cannot prove close; None for short lists, or lists with words."""
        if len(got) < BULK_NUMBERS or b"".join(got + wanted).translate(None, NUMBER_CHARACTERS):
            return None
        import numpy as np

        try:
            values = np.fromiter(map(float, got), float, len(got))
            targets = np.fromiter(map(float, wanted), float, len(got))
        except ValueError:
            return None
        with np.errstate(all="ignore"):
            allowed = np.maximum(float(self.absolute), float(self.relative) * abs(targets))
            doubt = DOUBLE_ERROR * (abs(values) + abs(targets) + allowed) + 1e-300
            close = abs(values - targets) + doubt < allowed
        doubtful: list[int] = np.flatnonzero(~close).tolist()
        return doubtful
