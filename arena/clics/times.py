"""The specification's two ways of writing a time."""

import re
from datetime import UTC, datetime, timedelta

_RELATIVE = re.compile(r"(-?)(\d{1,6}):(\d\d):(\d\d(?:\.\d+)?)")


def absolute(moment: datetime) -> str:
    return moment.astimezone(UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z")


def relative(span: timedelta) -> str:
    seconds, milliseconds = divmod(abs(span) // timedelta(milliseconds=1), 1000)
    sign = "-" if span < timedelta() else ""
    return f"{sign}{seconds // 3600}:{seconds // 60 % 60:02}:{seconds % 60:02}.{milliseconds:03}"


def parse_relative(text: str) -> timedelta:
    if not (match := _RELATIVE.fullmatch(text)):
        raise ValueError(f"“{text[:40]}” is not a time such as 1:23:45.678")
    span = timedelta(hours=int(match[2]), minutes=int(match[3]), seconds=float(match[4]))
    return -span if match[1] else span
