from datetime import timedelta
from typing import Any

from django import forms
from django.forms.utils import flatatt
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

A_YEAR_IN_MINUTES = 366 * 24 * 60


class MinutesField(forms.FloatField):
    """A duration typed in minutes. Django's own field would read "60" as seconds."""

    def __init__(self, **options: Any) -> None:
        super().__init__(min_value=0, max_value=A_YEAR_IN_MINUTES, required=False, **options)

    def prepare_value(self, value: Any) -> Any:
        return f"{value / timedelta(minutes=1):g}" if isinstance(value, timedelta) else value

    def clean(self, value: Any) -> timedelta | None:
        minutes = super().clean(value)
        return timedelta(minutes=minutes) if minutes else None

    def has_changed(self, initial: Any, data: Any) -> bool:
        return super().has_changed(
            initial / timedelta(minutes=1) if initial else None, data or None
        )


class LongSelect(forms.Select):
    """Django renders two templates for each option, which is slow for hundreds."""

    def render(self, name: str, value: Any, attrs: Any = None, renderer: Any = None) -> SafeString:
        choices: Any = self.choices
        chosen = self.format_value(value) or ()
        rows = ((key, " selected" * (str(key) in chosen), label) for key, label in choices)
        options = format_html_join("", '<option value="{}"{}>{}</option>', rows)
        attributes = flatatt(self.build_attrs(self.attrs, attrs))
        return format_html('<select name="{}"{}>{}</select>', name, attributes, options)


class MomentField(forms.DateTimeField):
    """The browser's own picker."""

    widget = forms.DateTimeInput({"type": "datetime-local", "step": 1}, "%Y-%m-%dT%H:%M:%S")
