"""The three ways to a new problem: import one, write one, or clone one."""

import uuid
from pathlib import PurePosixPath
from typing import Any

from django import forms
from django.contrib import messages
from django.core.files.uploadedfile import UploadedFile
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from arena.catalog import preparing, revisions, variants
from arena.catalog.admin.fields import PlainForm, SeveralFilesField
from arena.catalog.admin.pages import actor, back_to, posted, problem_page, site_page
from arena.catalog.manifests import Manifest
from arena.catalog.models import SLUG_LENGTH, Problem, slug_from
from arena.dispatch.store import site_store
from judge.problem import MIB, Limits

MAX_ARCHIVE_BYTES = 8 * 1024 * MIB
NEW_LIMITS = Limits(time_seconds=2)


class NameForm(PlainForm):
    title = forms.CharField(max_length=revisions.TITLE_LENGTH)
    slug = forms.SlugField(
        max_length=SLUG_LENGTH,
        required=False,
        label="Short name",
        help_text="Part of the problem's address. Leave it empty to take it from the title.",
    )

    def clean(self) -> None:
        if not self.errors:
            self.free_slug = _free_slug(self.cleaned_data["slug"] or self.cleaned_data["title"])


class ImportForm(PlainForm):
    packages = SeveralFilesField(max_bytes=MAX_ARCHIVE_BYTES, label="Zip files")
    slug = forms.SlugField(
        max_length=SLUG_LENGTH,
        required=False,
        label="Short name",
        help_text="Part of the problem's address. Leave it empty to take it from the file's name.",
    )

    def __init__(self, into: Problem | None, *args: Any) -> None:
        super().__init__(*args)
        self.into = into
        if into:
            del self.fields["slug"]
            self.fields["packages"].label = "Zip file"

    def clean(self) -> None:
        if self.errors:
            return
        packages = self.cleaned_data["packages"]
        name = self.into.slug if self.into else self.cleaned_data["slug"]
        if name and len(packages) > 1:
            raise forms.ValidationError(f"Only one package can be {name}.")
        self.by_slug: dict[str, UploadedFile[bytes]] = {}
        for file in packages:
            slug = name if self.into else _free_slug(name or PurePosixPath(file.name).stem)
            if self.by_slug.setdefault(slug, file) is not file:
                raise forms.ValidationError(f"Two of the packages would be named {slug}.")


def _free_slug(name: str) -> str:
    slug = slug_from(name)
    if not slug:
        raise forms.ValidationError("Give the problem a short name in Latin letters.")
    if Problem.objects.filter(slug=slug).exists():
        raise forms.ValidationError(
            f"There is already a problem named {slug}. Choose another short name, or open that "
            "problem to upload a new version of it."
        )
    return slug


def import_packages(request: HttpRequest, into: Problem | None = None) -> HttpResponse:
    form = ImportForm(into, *posted(request))
    if form.is_valid():
        started = [
            preparing.start_import(
                site_store().put_stream(file), file.name or slug, slug, actor(request), into
            )
            for slug, file in form.by_slug.items()
        ]
        return redirect(started[0] if len(started) == 1 else "admin:catalog_problem_changelist")
    title = f"Upload a new version of {into}" if into else "Import problems"
    return site_page(request, "import", title, form=form, problem=into)


def write(request: HttpRequest) -> HttpResponse:
    form = NameForm(*posted(request))
    if form.is_valid():
        manifest = Manifest(
            form.free_slug, form.cleaned_data["title"], uuid=str(uuid.uuid4()), limits=NEW_LIMITS
        )
        return back_to(revisions.create_problem(manifest, actor(request)), "document", "statement")
    return site_page(request, "write", "Write a problem", form=form)


def clone(request: HttpRequest, problem: Problem) -> HttpResponse:
    initial = {"title": f"{problem.title} (variant)"}
    form = NameForm(*posted(request), initial=initial)
    if form.is_valid():
        variant = variants.clone(
            problem, form.free_slug, form.cleaned_data["title"], actor(request)
        )
        messages.success(request, "Only staff can see the variant until you put it in a contest.")
        return redirect(variant.admin_url)
    return problem_page(request, problem, "clone", "Overview", form=form)
