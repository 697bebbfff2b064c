import re
from functools import cache
from typing import Any
from zoneinfo import available_timezones

from django import forms
from django.db.models import QuerySet

from arena.accounts.models import User
from arena.contests.models import Contest, ContestProblem, Entry
from arena.jury.fields import LongSelect, MinutesField, MomentField
from arena.standings.formats import FORMATS
from arena.submissions.models import Submission
from judge.languages.registry import languages


@cache
def time_zones() -> list[str]:
    return sorted(zone for zone in available_timezones() if "/" in zone or zone == "UTC")


class UsernamesField(forms.CharField):
    """Typed, so that the page need not list every account on the site."""

    def prepare_value(self, value: Any) -> Any:
        return ", ".join(map(str, value)) if isinstance(value, list) else value

    def clean(self, value: Any) -> list[User]:
        users = set()
        for name in re.findall(r"[^\s,;]+", super().clean(value)):
            try:
                users.add(User.objects.get_by_natural_key(name))
            except User.DoesNotExist:
                raise forms.ValidationError(f"Nobody has the username {name}.") from None
        return sorted(users, key=str)

    def has_changed(self, initial: Any, data: Any) -> bool:
        return super().has_changed(self.prepare_value(initial), data)


class ContestForm(forms.ModelForm[Contest]):
    format = forms.ChoiceField(choices=[(key, each.title) for key, each in FORMATS.items()])
    time_zone = forms.ChoiceField(
        choices=lambda: [(zone, zone) for zone in time_zones()],
        initial="UTC",
        widget=LongSelect,
        help_text="Of the start and end above. Participants see times in their own zones.",
    )
    description = forms.CharField(
        required=False, widget=forms.Textarea({"rows": 3}), help_text="Markdown."
    )
    starts_at = MomentField(label="Start")
    ends_at = MomentField(label="End")
    freeze = MinutesField(
        label="Freeze (minutes)", help_text="How long before the end the standings freeze."
    )
    window = MinutesField(
        label="Personal window (minutes)",
        help_text="If given, each entrant starts when they choose, and has this long.",
    )
    languages = forms.MultipleChoiceField(
        choices=lambda: [(each.id, each.name) for each in languages().values()],
        widget=forms.CheckboxSelectMultiple,
        required=False,
        help_text="Tick none to allow them all.",
    )
    staff = UsernamesField(
        required=False,
        widget=forms.TextInput({"class": "vTextField"}),
        help_text="Usernames. They run this contest, and see nothing of any other.",
    )


class ContestProblemForm(forms.ModelForm[ContestProblem]):
    wait = MinutesField(label="Wait (minutes)", help_text="Between two submissions.")
    remove = forms.BooleanField(required=False)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["problem"].disabled = self.instance.pk is not None
        self.fields["remove"].disabled = self.instance.pk is None
        self.fields["label"].required = self.instance.pk is not None
        # In a table's row, a field has no label of its own.
        for name, field in self.fields.items():
            field.widget.attrs["aria-label"] = self[name].label

    def clean_remove(self) -> bool:
        remove: bool = self.cleaned_data["remove"]
        if remove and entrants_submissions(self.instance).exists():
            raise forms.ValidationError("Entrants have submitted to it. Give it a weight of 0.")
        return remove


def entrants_submissions(listed: ContestProblem) -> QuerySet[Submission]:
    """All but the baselines' and the staff's own."""
    return listed.submissions.exclude(entry__kind=Entry.Kind.BASELINE).exclude(
        author__is_staff=True
    )
