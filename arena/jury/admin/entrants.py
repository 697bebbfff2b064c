from datetime import timedelta
from typing import Any

from django import forms
from django.contrib import admin
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest

from arena.accounts import audit
from arena.accounts.models import User
from arena.catalog.admin.pages import actor
from arena.contests.models import NO_TIME, Entry, Membership
from arena.jury.admin.contest_forms import UsernamesField
from arena.jury.admin.scoped import ContestFilter, ContestScopedAdmin
from arena.jury.fields import MinutesField

RANKED_KINDS = [Entry.Kind.OFFICIAL, Entry.Kind.UNOFFICIAL]


class EntryForm(forms.ModelForm[Entry]):
    logins = UsernamesField(
        required=False,
        widget=forms.TextInput({"class": "vTextField"}),
        help_text="Usernames: one for a person, several for a team.",
    )
    extra_time = MinutesField(label="Extra time (minutes)")

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.initial["logins"] = list(self.instance.members.all()) if self.instance.pk else []
        kinds = dict.fromkeys([*RANKED_KINDS, Entry.Kind(self.instance.kind)])
        self.fields["kind"] = forms.ChoiceField(choices=[(kind, kind.label) for kind in kinds])

    def clean_extra_time(self) -> timedelta:
        return self.cleaned_data["extra_time"] or NO_TIME

    def clean_logins(self) -> list[User]:
        users: list[User] = self.cleaned_data["logins"]
        contest = self.cleaned_data.get("contest") or self.instance.contest_id
        elsewhere = Membership.objects.filter(contest=contest, user__in=users)
        if clash := elsewhere.exclude(entry=self.instance.pk).first():
            raise forms.ValidationError(f"{clash.user} has already entered, as {clash.entry}.")
        return users


@transaction.atomic
def change_entries(entries: QuerySet[Entry], by: User, words: str, **values: bool) -> int:
    """Saved one by one, so that the standings hear of it."""
    changed = list(entries.exclude(**values))
    for entry in changed:
        vars(entry).update(values)
        entry.save(update_fields=list(values))
        audit.record(by, entry, words)
    return len(changed)


@admin.register(Entry)
class EntryAdmin(ContestScopedAdmin[Entry]):
    form = EntryForm
    list_display = ["name", "contest", "affiliation", "kind", "approved", "status"]
    list_filter = [ContestFilter, "approved", "disqualified", "kind"]
    list_select_related = ["contest"]
    search_fields = ["name", "affiliation", "members__username"]
    actions = ["approve", "disqualify", "reinstate"]
    fields = [
        "contest",
        "name",
        "logins",
        "affiliation",
        "kind",
        "extra_time",
        "approved",
        "disqualified",
    ]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Entry]:
        return super().get_queryset(request).exclude(kind=Entry.Kind.BASELINE)

    def get_readonly_fields(self, request: HttpRequest, obj: Entry | None = None) -> list[str]:
        return ["contest"] if obj else []

    def has_add_permission(self, request: HttpRequest) -> bool:
        return request.user.is_staff

    def has_delete_permission(self, request: HttpRequest, obj: Entry | None = None) -> bool:
        """An entrant who has submitted can be disqualified instead."""
        return request.user.is_staff and not (obj and obj.submissions.exists())

    def save_related(self, request: HttpRequest, form: Any, formsets: Any, change: bool) -> None:
        entry = form.instance
        entry.members.set(form.cleaned_data["logins"], through_defaults={"contest": entry.contest})

    @admin.display()
    def status(self, entry: Entry) -> str:
        if entry.disqualified:
            return "Disqualified"
        return f"{entry.extra_time} extra" if entry.extra_time else ""

    @admin.action(description="Approve")
    def approve(self, request: HttpRequest, entries: QuerySet[Entry]) -> None:
        count = change_entries(entries, actor(request), "Approved.", approved=True)
        self.message_user(request, f"Approved {count}.")

    @admin.action(description="Disqualify")
    def disqualify(self, request: HttpRequest, entries: QuerySet[Entry]) -> None:
        count = change_entries(entries, actor(request), "Disqualified.", disqualified=True)
        self.message_user(request, f"Disqualified {count}.")

    @admin.action(description="Undo a disqualification")
    def reinstate(self, request: HttpRequest, entries: QuerySet[Entry]) -> None:
        count = change_entries(entries, actor(request), "Reinstated.", disqualified=False)
        self.message_user(request, f"Reinstated {count}.")
