"""Statements and editorials as HTML, rendered once in each process."""

from functools import lru_cache
from urllib.parse import quote

import msgspec
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

from arena.dispatch.store import site_store
from judge.packages import statements
from judge.problem import Document, Problem

# The file name under which a document that is itself a PDF is served.
PDF_NAME = "document.pdf"


def statement_in(manifest: Problem, language: str | None) -> Document | None:
    def preference(document: Document) -> tuple[bool, bool]:
        return document.language != language, document.language != "en"

    return min(manifest.statements, key=preference, default=None)


def html(document: Document, files_url: str) -> SafeString:
    """`files_url` + a name must lead to `files.serve_document_file`."""
    if document.format == "pdf":
        return format_html(
            '<p><a href="{0}">Open the PDF</a></p>'
            '<iframe class="pdf" src="{0}" title="PDF" width="100%" height="900"></iframe>',
            files_url + PDF_NAME,
        )
    return mark_safe(_render(msgspec.json.encode(document), files_url)[0])


def named_files(document: Document) -> frozenset[str]:
    if document.format == "pdf":
        return frozenset()
    return _render(msgspec.json.encode(document), "/")[1]


@lru_cache(maxsize=256)
def _render(encoded: bytes, files_url: str) -> tuple[str, frozenset[str]]:
    named = set()

    def file_url(name: str) -> str:
        named.add(name)
        return files_url + quote(name)

    document = msgspec.json.decode(encoded, type=Document)
    return statements.render(document, site_store(), file_url), frozenset(named)
