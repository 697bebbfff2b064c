"""Sends stored files to a browser, so that none can run script as the site."""

import mimetypes
from pathlib import PurePosixPath

from django.http import FileResponse, Http404, HttpRequest
from django.http.response import HttpResponseBase
from django.utils.cache import get_conditional_response

from arena.catalog import documents
from arena.catalog.manifests import Manifest
from arena.dispatch.store import site_store
from judge.problem import Document
from judge.store import Hash

PDF = "application/pdf"
PICTURES = {"image/png", "image/jpeg", "image/gif", "image/webp", "image/svg+xml"}
INERT = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; frame-ancestors 'self'"


def serve(request: HttpRequest, digest: Hash, name: str) -> HttpResponseBase:
    """Pictures and PDFs are shown; anything else is a download. Check access first."""
    etag = f'"{digest}"'
    if unchanged := get_conditional_response(request, etag=etag):
        return unchanged
    kind = mimetypes.guess_type(name)[0]
    shown = kind == PDF or kind in PICTURES
    return FileResponse(
        site_store().path(digest).open("rb"),
        as_attachment=not shown,
        filename=PurePosixPath(name).name,
        content_type=kind if shown else "application/octet-stream",
        headers={
            "ETag": etag,
            "Cache-Control": "private, no-cache",
            # Browsers refuse to start their PDF viewer in a sandbox.
            "Content-Security-Policy": INERT if kind == PDF else f"{INERT}; sandbox",
            "X-Frame-Options": "SAMEORIGIN",
        },
    )


def serve_attachment(request: HttpRequest, manifest: Manifest, name: str) -> HttpResponseBase:
    if name not in manifest.attachments:
        raise Http404
    return serve(request, manifest.attachments[name], name)


def serve_document_file(
    request: HttpRequest, document: Document | None, name: str
) -> HttpResponseBase:
    """Only what the document names: a package may keep notes for the jury beside it."""
    if document and document.format == "pdf" and name == documents.PDF_NAME:
        return serve(request, document.source, name)
    if document is None or name not in documents.named_files(document):
        raise Http404
    return serve(request, document.files[name], name)
