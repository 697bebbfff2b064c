"""How every page shows verdicts, scores, sizes and times."""

import re
from datetime import datetime, timedelta
from decimal import Decimal

from django import template
from django.utils import timezone
from django.utils.html import format_html

from judge.problem import KIB, MIB
from judge.results import Verdict

register = template.Library()


@register.filter
def verdict(code: str | None) -> str:
    if not code:
        return format_html('<span class="verdict pending">{}</span>', "Pending")
    return format_html('<span class="verdict {}">{}</span>', code.lower(), Verdict(code).label)


@register.filter
def score(value: Decimal | float | None) -> str:
    if value is None:
        return ""
    # Two places would show a small score as nothing.
    return f"{value:,.{2 if abs(float(value)) >= 1 else 4}f}".rstrip("0").rstrip(".")


@register.filter
def difference(value: float) -> str:
    shown = score(abs(value))
    return shown if shown == "0" else f"{'+' if value > 0 else '−'}{shown}"


@register.filter
def test_name(name: str) -> str:
    return re.sub("^sample/", "Sample ", name)


@register.filter
def seconds(value: float | None) -> str:
    if value is None:
        return ""
    return f"{value * 1000:.0f} ms" if value < 1 else f"{round(value, 2):g} s"


@register.filter
def duration(value: float) -> str:
    """An estimate, and so no more exact than is useful."""
    if value < 90:
        return f"about {max(1, round(value))} s"
    return f"about {value / 60:.0f} min" if value < 5400 else f"about {value / 3600:.1f} h"


@register.filter
def size(count: int | None) -> str:
    if count is None:
        return ""
    if count < KIB:
        return f"{count} B"
    unit, name = (KIB, "KiB") if count < MIB else (MIB, "MiB")
    return f"{round(count / unit, 1):g} {name}"


@register.filter
def clock(span: timedelta) -> str:
    minutes, second = divmod(int(span.total_seconds()), 60)
    return f"{minutes // 60}:{minutes % 60:02}:{second:02}"


@register.filter
def moment(at: datetime | None) -> str:
    """A time that the browser rewrites in its own zone."""
    if at is None:
        return ""
    text = at.strftime("%d %b %Y, %H:%M %Z")
    return format_html('<time datetime="{}" data-local>{}</time>', at.isoformat(), text)


@register.filter
def text(content: bytes) -> str:
    """Programs' bytes are kept as they are, and decoded only to be shown."""
    return bytes(content).decode(errors="replace")


@register.simple_tag(takes_context=True)
def nav_link(context: template.Context, href: str, label: str, exact: bool = False) -> str:
    here = getattr(context.get("request"), "path", "")
    if here == href or (here.startswith(href) and not exact):
        return format_html('<a href="{}" aria-current="page">{}</a>', href, label)
    return format_html('<a href="{}">{}</a>', href, label)


@register.filter
def seconds_until(at: datetime) -> str:
    return f"{(at - timezone.now()).total_seconds():.1f}"


@register.filter
def age(at: datetime) -> timedelta:
    return timezone.now() - at
