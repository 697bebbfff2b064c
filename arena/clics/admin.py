from typing import Any

from django import forms
from django.contrib import admin, messages
from django.core.files.uploadedfile import UploadedFile
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import path

from arena.accounts import audit
from arena.accounts.models import User
from arena.clics import ghosts
from arena.clics.models import Ghost
from arena.clics.recording import FeedError, Recording, read_feed
from arena.contests.models import Contest
from arena.submissions.models import Submission

MOST_BYTES = 1 << 30


class FeedForm(forms.Form):
    feed = forms.FileField(label="Event feed", help_text="Often named event-feed.ndjson.")

    def clean_feed(self) -> Recording:
        upload: UploadedFile[bytes] = self.cleaned_data["feed"]
        if (upload.size or 0) > MOST_BYTES:
            raise forms.ValidationError("The file is larger than 1 GiB.")
        assert upload.file is not None
        try:
            return read_feed(upload.file)
        except FeedError as error:
            raise forms.ValidationError(str(error)) from None


@admin.register(Ghost)
class GhostAdmin(admin.ModelAdmin[Ghost]):
    def get_urls(self) -> list[Any]:
        return [path("<int:pk>/", self.admin_site.admin_view(page), name="clics_ghosts")]

    def has_module_permission(self, request: HttpRequest) -> bool:
        return False


def page(request: HttpRequest, pk: int) -> HttpResponse:
    contest = get_object_or_404(Contest.objects.run_by(request.user).exclude(starts_at=None), pk=pk)
    assert isinstance(request.user, User)
    if "remove" in request.POST:
        ghosts.remove_ghosts(contest)
        audit.record(request.user, contest, "Removed the ghosts.")
        return redirect(request.path)
    form = FeedForm(request.POST, request.FILES) if request.method == "POST" else FeedForm()
    if form.is_valid():
        try:
            imported = ghosts.import_ghosts(contest, form.cleaned_data["feed"])
        except FeedError as error:
            form.add_error("feed", str(error))
        else:
            audit.record(request.user, contest, f"Imported {imported.teams} ghosts.")
            _tell(request, imported)
            return redirect(request.path)
    present = ghosts.ghosts_of(contest)
    context = admin.site.each_context(request) | {
        "title": f"Ghosts in {contest}",
        "contest": contest,
        "form": form,
        "teams": present.count(),
        "submissions": Submission.objects.filter(entry__in=present).count(),
    }
    return render(request, "admin/clics/ghosts.html", context)


def _tell(request: HttpRequest, imported: ghosts.Imported) -> None:
    pairs = "; ".join(f"{label} → {listed}" for label, listed in imported.problems.items())
    messages.success(request, f"The ghosts are in. The feed's problems became: {pairs}.")
    for warning in imported.warnings:
        messages.warning(request, warning)
