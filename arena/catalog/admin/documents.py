"""Writing the statement and the editorial, beside a preview."""

from pathlib import PurePosixPath
from typing import Any
from urllib.parse import quote

from django import forms
from django.http import Http404, HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.utils.html import format_html
from django.views.decorators.http import require_POST
from msgspec.structs import replace

from arena.catalog import documents, files, revisions
from arena.catalog.admin.asking import ask_worker
from arena.catalog.admin.fields import (
    LimitedFileField,
    PlainForm,
    SeveralFilesField,
    VerbatimField,
    uploaded_text,
)
from arena.catalog.admin.pages import back_to, edit_through, posted, problem_page, url
from arena.catalog.manifests import Manifest
from arena.catalog.models import Problem
from arena.dispatch.store import site_store
from judge.jobs.preparation import Converted, ConvertLatex
from judge.packages.statements import render_markdown
from judge.problem import KIB, MIB, Document
from judge.store import EMPTY, Hash

STATEMENT, EDITORIAL = "statement", "editorial"
MAX_TEXT_LENGTH = 256 * KIB
MAX_FILE_BYTES = 64 * MIB
TYPED_FORMATS = {"md": "Markdown", "tex": "LaTeX"}
SUFFIXES = {".md": "md", ".markdown": "md", ".txt": "md", ".tex": "tex", ".pdf": "pdf"}
OUTLINE = r"""Describe the task here.

## Input

One line holds $n$ ($1 \le n \le 10^5$).

## Output
"""


class DocumentForm(PlainForm):
    title = forms.CharField(max_length=revisions.TITLE_LENGTH)
    text = VerbatimField(
        rows=24,
        max_length=MAX_TEXT_LENGTH,
        help_text="With $formulas$ and ![pictures](name.png). "
        "The page adds the title, the limits and the samples.",
    )
    format = forms.ChoiceField(choices=TYPED_FORMATS, required=False, label="Written in")
    whole = LimitedFileField(
        max_bytes=MAX_FILE_BYTES, required=False, label="Or upload it as Markdown, LaTeX or PDF"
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
        initial = {"title": manifest.title, "text": "", "format": "md"}
        if self.old and self.old.format in TYPED_FORMATS:
            text = site_store().read(self.old.source).decode(errors="replace")
            initial |= {"text": text.replace("\r\n", "\n"), "format": self.old.format}
        super().__init__(*args, initial=initial)
        attributes = self.fields["text"].widget.attrs
        attributes |= {
            "wrap": "soft",
            "spellcheck": "true",
            "placeholder": OUTLINE * (kind == STATEMENT),
        }
        if self.old and self.old.format not in TYPED_FORMATS:
            attributes["placeholder"] = "This one was uploaded. Text typed here replaces it."
        self.fields["dropped"].choices = {name: name for name in manifest.attachments}  # type: ignore[attr-defined]
        if kind == EDITORIAL:
            del self.fields["title"], self.fields["attachments"]
        if kind == EDITORIAL or not manifest.attachments:
            del self.fields["dropped"]

    def clean_whole(self) -> Document | None:
        if not (file := self.cleaned_data["whole"]):
            return None
        format: Any = SUFFIXES.get(PurePosixPath(file.name).suffix.lower())
        if format is None:
            raise forms.ValidationError(
                f"{file.name} is not Markdown (.md), LaTeX (.tex) or a PDF."
            )
        if format == "pdf":
            if b"%PDF-" not in file.read(KIB):
                raise forms.ValidationError(f"{file.name} is named as a PDF, but is not one.")
            file.seek(0)
            return Document(site_store().put_stream(file), "pdf")
        if file.size > MAX_TEXT_LENGTH:
            raise forms.ValidationError(f"{file.name} is over {MAX_TEXT_LENGTH // KIB} KiB.")
        return Document(site_store().put(uploaded_text(file)), format)

    def clean_pictures(self) -> dict[str, Hash]:
        return {file.name: site_store().put_stream(file) for file in self.cleaned_data["pictures"]}

    def clean_attachments(self) -> dict[str, Hash]:
        uploads = self.cleaned_data["attachments"]
        return {file.name: site_store().put_stream(file) for file in uploads}

    def clean(self) -> None:
        if self.errors:
            return
        data, document = self.cleaned_data, self.old or Document(EMPTY)
        format = data["format"] or self.initial["format"]
        if new := data["whole"]:
            document = replace(document, source=new.source, format=new.format, html=None)
        elif "text" in self.changed_data or (data["text"] and format != document.format):
            source = site_store().put(data["text"].encode())
            document = replace(document, source=source, format=format, html=None)
        if data["pictures"]:
            document = replace(document, files=document.files | data["pictures"], html=None)
        self.document = document

    def convert(self, request: HttpRequest) -> bool:
        try:
            self.document = _converted(request, self.document)
        except forms.ValidationError as error:
            self.add_error("text", error)
        return not self.errors

    def apply(self, manifest: Manifest) -> Manifest:
        data, document = self.cleaned_data, self.document
        written = (document,) if document.source != EMPTY or document.files else ()
        if self.kind == EDITORIAL:
            return replace(manifest, editorial=next(iter(written), None))
        kept = {n: h for n, h in manifest.attachments.items() if n not in data.get("dropped", ())}
        languages = [each.language for each in manifest.statements]
        at = languages.index(document.language) if document.language in languages else 0
        return replace(
            manifest,
            title=data["title"],
            statements=manifest.statements[:at] + written + manifest.statements[at + 1 :],
            attachments=kept | data["attachments"],
        )


def document_of(manifest: Manifest, kind: str) -> Document | None:
    kinds = {EDITORIAL: manifest.editorial, STATEMENT: None, **_translations(manifest)}
    if kind not in kinds:
        raise Http404
    return kinds[kind]


def _translations(manifest: Manifest) -> dict[str, Document]:
    """The first is the kind "statement", and others are like "statement-sv"."""
    return {
        f"{STATEMENT}-{each.language}" if number else STATEMENT: each
        for number, each in enumerate(manifest.statements)
    }


def _converted(request: HttpRequest, document: Document) -> Document:
    if document.format != "tex" or document.html:
        return document
    converted: Converted = ask_worker(request, ConvertLatex(document))
    return converted.document


def edit(request: HttpRequest, problem: Problem, kind: str) -> HttpResponse:
    form = DocumentForm(problem.latest.manifest, kind, *posted(request))
    if (
        form.is_valid()
        and form.convert(request)
        and edit_through(form, request, problem, form.apply, f"Edited the {kind}.")
    ):
        return back_to(problem, "document", kind)
    html = documents.html(form.old, _files_url(problem, kind)) if form.old else ""
    translations = {} if kind == EDITORIAL else _translations(problem.latest.manifest)
    context = {"form": form, "kind": kind, "preview": html, "translations": translations}
    return problem_page(request, problem, "document", kind.split("-")[0].capitalize(), **context)


@require_POST
def preview(request: HttpRequest, problem: Problem, kind: str) -> HttpResponse:
    document = document_of(problem.latest.manifest, kind) or Document(EMPTY)

    def file_url(name: str) -> str | None:
        return _files_url(problem, kind) + quote(name) if name in document.files else None

    text = request.POST.get("text", "")[:MAX_TEXT_LENGTH]
    if request.POST.get("format") != "tex":
        return HttpResponse(render_markdown(text, file_url))
    typed = Document(site_store().put(text.encode()), "tex", files=document.files)
    try:
        return HttpResponse(documents.html(_converted(request, typed), _files_url(problem, kind)))
    except forms.ValidationError as error:
        return HttpResponse(format_html('<p class="notice warning">{}</p>', error.message))


def file(request: HttpRequest, problem: Problem, kind: str, name: str) -> HttpResponseBase:
    document = document_of(problem.latest.manifest, kind)
    # Unlike participants, staff may see a picture that the saved text does not name yet.
    if document and name in document.files:
        return files.serve(request, document.files[name], name)
    return files.serve_document_file(request, document, name)


def _files_url(problem: Problem, kind: str) -> str:
    return url(problem, "document", kind) + "files/"
