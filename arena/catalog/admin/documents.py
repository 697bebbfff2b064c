"""Writing the statement and the editorial, beside a preview."""

from pathlib import PurePosixPath
from typing import Any
from urllib.parse import quote

from django import forms
from django.http import Http404, HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.views.decorators.http import require_POST
from msgspec.structs import replace

from arena.catalog import documents, files, revisions
from arena.catalog.admin.fields import (
    LimitedFileField,
    SeveralFilesField,
    VerbatimField,
    uploaded_text,
)
from arena.catalog.admin.pages import back_to, edit_through, posted, problem_page, url
from arena.catalog.manifests import Manifest
from arena.catalog.models import Problem
from arena.dispatch.store import site_store
from judge.packages.statements import render_markdown
from judge.problem import KIB, MIB, Document
from judge.store import EMPTY, Hash

STATEMENT, EDITORIAL = "statement", "editorial"
MAX_TEXT_LENGTH = 256 * KIB
MAX_FILE_BYTES = 64 * MIB
OUTLINE = r"""Describe the task here.

## Input

One line holds $n$ ($1 \le n \le 10^5$).

## Output
"""


class DocumentForm(forms.Form):
    title = forms.CharField(max_length=revisions.TITLE_LENGTH)
    text = VerbatimField(
        rows=24,
        max_length=MAX_TEXT_LENGTH,
        help_text="Markdown, with $formulas$ and ![pictures](name.png). "
        "The page adds the title, the limits and the samples.",
    )
    whole = LimitedFileField(
        max_bytes=MAX_FILE_BYTES, required=False, label="Or upload it as Markdown or PDF"
    )
    pictures = SeveralFilesField(max_bytes=MAX_FILE_BYTES, required=False, label="Add pictures")
    attachments = SeveralFilesField(
        max_bytes=MAX_FILE_BYTES, required=False, label="Add files for participants to download"
    )
    dropped = forms.MultipleChoiceField(
        required=False, widget=forms.CheckboxSelectMultiple, label="Remove downloads"
    )

    def __init__(self, manifest: Manifest, kind: str, *args: Any) -> None:
        self.kind, self.old = kind, document_of(manifest, kind)
        text = ""
        if self.old and self.old.format == "md":
            text = site_store().read(self.old.source).decode(errors="replace")
        super().__init__(*args, initial={"title": manifest.title, "text": text}, label_suffix="")
        attributes = self.fields["text"].widget.attrs
        attributes |= {
            "wrap": "soft",
            "spellcheck": "true",
            "placeholder": OUTLINE * (kind == STATEMENT),
        }
        if self.old and self.old.format != "md":
            attributes["placeholder"] = "This one was imported. Markdown typed here replaces it."
        self.fields["dropped"].choices = {name: name for name in manifest.attachments}  # type: ignore[attr-defined]
        if kind == EDITORIAL:
            del self.fields["title"], self.fields["attachments"]
        if kind == EDITORIAL or not manifest.attachments:
            del self.fields["dropped"]

    def clean_whole(self) -> Document | None:
        if not (file := self.cleaned_data["whole"]):
            return None
        suffix = PurePosixPath(file.name).suffix.lower()
        if suffix == ".pdf":
            return Document(site_store().put_stream(file), "pdf")
        if suffix not in {".md", ".markdown", ".txt"}:
            raise forms.ValidationError(f"{file.name} is neither Markdown (.md) nor a PDF.")
        if file.size > MAX_TEXT_LENGTH:
            raise forms.ValidationError(f"{file.name} is over {MAX_TEXT_LENGTH // KIB} KiB.")
        return Document(site_store().put(uploaded_text(file)))

    def clean_pictures(self) -> dict[str, Hash]:
        return {file.name: site_store().put_stream(file) for file in self.cleaned_data["pictures"]}

    def clean_attachments(self) -> dict[str, Hash]:
        uploads = self.cleaned_data["attachments"]
        return {file.name: site_store().put_stream(file) for file in uploads}

    def apply(self, manifest: Manifest) -> Manifest:
        data = self.cleaned_data
        document = document_of(manifest, self.kind) or Document(EMPTY)
        if data["whole"]:
            document = replace(document, source=data["whole"].source, format=data["whole"].format)
        elif "text" in self.changed_data:
            document = replace(
                document, source=site_store().put(data["text"].encode()), format="md"
            )
        document = replace(document, files=document.files | data["pictures"])
        written = (document,) if document.source != EMPTY or document.files else ()
        if self.kind == EDITORIAL:
            return replace(manifest, editorial=next(iter(written), None))
        kept = {n: h for n, h in manifest.attachments.items() if n not in data.get("dropped", ())}
        return replace(
            manifest,
            title=data["title"],
            statements=written + manifest.statements[1:],
            attachments=kept | data["attachments"],
        )


def document_of(manifest: Manifest, kind: str) -> Document | None:
    if kind not in {STATEMENT, EDITORIAL}:
        raise Http404
    return manifest.editorial if kind == EDITORIAL else next(iter(manifest.statements), None)


def edit(request: HttpRequest, problem: Problem, kind: str) -> HttpResponse:
    form = DocumentForm(problem.latest.manifest, kind, *posted(request))
    if form.is_valid() and edit_through(form, request, problem, form.apply, f"Edited the {kind}."):
        return back_to(problem, "document", kind)
    html = documents.html(form.old, _files_url(problem, kind)) if form.old else ""
    return problem_page(
        request, problem, "document", kind.capitalize(), form=form, kind=kind, preview=html
    )


@require_POST
def preview(request: HttpRequest, problem: Problem, kind: str) -> HttpResponse:
    document = document_of(problem.latest.manifest, kind) or Document(EMPTY)

    def file_url(name: str) -> str | None:
        return _files_url(problem, kind) + quote(name) if name in document.files else None

    return HttpResponse(render_markdown(request.POST.get("text", "")[:MAX_TEXT_LENGTH], file_url))


def file(request: HttpRequest, problem: Problem, kind: str, name: str) -> HttpResponseBase:
    document = document_of(problem.latest.manifest, kind)
    # Unlike participants, staff may see a picture that the saved text does not name yet.
    if document and name in document.files:
        return files.serve(request, document.files[name], name)
    return files.serve_document_file(request, document, name)


def _files_url(problem: Problem, kind: str) -> str:
    return url(problem, "document", kind) + "files/"
