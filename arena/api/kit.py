"""All that a problem's page offers, as one zip for working offline."""

import re
import tempfile
import zipfile
from typing import IO

from django.template.loader import render_to_string

from arena.catalog import documents
from arena.contests.models import ContestProblem
from arena.dispatch.store import site_store
from arena.submissions.submitting import allowed_languages
from arena.workspace.samples import sample_files, shown_samples
from judge.problem import MIB, Document
from judge.store import Hash

# Markdown's two ways to write a note that the page does not show.
HIDDEN_NOTE = re.compile(rb"<!--|^[ \t>]*\[[^\[\]]*\]:", re.MULTILINE)


def pack(listed: ContestProblem, language: str) -> IO[bytes]:
    manifest, store = listed.manifest, site_store()
    document = documents.statement_in(manifest, language)
    files = _statement_files(document) if document else {}
    files |= {f"samples/{name}": digest for name, digest in sample_files(manifest).items()}
    files |= {f"attachments/{name}": digest for name, digest in manifest.attachments.items()}
    for offered in allowed_languages(listed).values():
        if offered.extensions and (starter := manifest.starter_code.get(offered.id)):
            files.setdefault(listed.problem.slug + offered.extensions[0], starter)
    context = {
        "listed": listed,
        "statement": document and documents.html(document, "./"),
        "samples": shown_samples(manifest),
    }

    packed = tempfile.SpooledTemporaryFile(4 * MIB)  # noqa: SIM115 (the response closes it)
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("statement.html", render_to_string("api/statement.html", context))
        for name, digest in files.items():
            archive.write(store.path(digest), name)
    packed.seek(0)
    return packed


def _statement_files(document: Document) -> dict[str, Hash]:
    if document.format == "pdf":
        return {documents.PDF_NAME: document.source}
    files = {name: document.files[name] for name in documents.named_files(document)}
    if document.format == "md" and not HIDDEN_NOTE.search(site_store().read(document.source)):
        files["statement.md"] = document.source
    return files
