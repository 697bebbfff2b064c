"""Turns LaTeX documents into HTML, with pandoc in a cell. `statements` sanitises the result."""

import html
import posixpath
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress

from msgspec.structs import replace

from judge.languages.tools import system_tool
from judge.problem import MIB, Document, Problem
from judge.sandbox.cell import Cell
from judge.sandbox.records import RunLimits, SandboxError
from judge.store import Hash, Store

LIMITS = RunLimits(cpu_seconds=10, wall_seconds=60, memory_bytes=1024 * MIB, output_bytes=16 * MIB)
MAX_SOURCE_BYTES = MIB
MAX_DOCUMENTS = 32
MAX_CONVERTED_FIGURES = 32
PANDOC = ("--sandbox", "-flatex", "-thtml", "--mathjax", "--wrap=none", "--no-highlight")
PDF_TO_PNG = ("-png", "-singlefile", "-scale-to", "1400", "-", "-")
# On the first line with the document's own, so that pandoc's line numbers are the author's.
MACROS = "".join(
    r"""
\newcommand{\problemname}[1]{}
\newcommand{\nextsample}{}
\newcommand{\remainingsamples}{}
\newenvironment{Input}{\section*{Input}}{}
\newenvironment{Output}{\section*{Output}}{}
\newenvironment{Interaction}{\section*{Interaction}}{}
\newcommand{\illustration}[3]{\begin{aside}\includegraphics{#2}\par #3\end{aside}}
\newcommand{\wideillustration}[3]{\begin{center}\includegraphics{#2}\par #3\end{center}}
\newcommand{\shortstack}[2][]{#2}
\newcommand{\mbox}[1]{\textrm{#1}}
\newcommand{\t}[1]{\texttt{#1}}
""".splitlines()
)
WIDE = re.compile(r"\\illustration(?=\{(?:1|0?\.[6-9]))")
INCLUSION = re.compile(r"\\(?:input|include)\{([^{}\n]{1,255})\}")
FIGURE = re.compile(r'<(?:img|embed) src="([^"]*)"([^>]*)>')
WIDTH = re.compile(r"width:(\d{1,4}(?:\.\d+)?)(%|cm|mm|in|px|pt)")
PIXELS = {"cm": 38, "mm": 3.8, "in": 96, "px": 1, "pt": 1.33}
SUFFIXES = ("", ".png", ".jpg", ".jpeg", ".svg", ".pdf")
GUILLEMETS = re.compile(
    r'<code>.*?</code>|<span class="math.*?</span>|(&lt;&lt;|&gt;&gt;)', re.DOTALL
)


class ConversionError(Exception):
    pass


def convert_documents(problem: Problem, store: Store) -> tuple[Problem, list[str]]:
    """Also returns a warning for each that failed; its PDF stands in for it, if there is one."""
    warnings = []

    def converted(document: Document) -> Document:
        try:
            return convert(document, store) if document.format == "tex" else document
        except ConversionError as error:
            files = document.files
            pdf = files.get(f"problem.{document.language}.pdf") or files.get("problem.pdf")
            shown = "its PDF" if pdf else "its source"
            warnings.append(f"LaTeX in the language {document.language}: {shown} is shown. {error}")
            return Document(pdf, "pdf", document.language) if pdf else document

    statements = tuple(map(converted, problem.statements[:MAX_DOCUMENTS]))
    editorial = problem.editorial and converted(problem.editorial)
    return replace(problem, statements=statements, editorial=editorial), warnings


def convert(document: Document, store: Store) -> Document:
    source = _with_inclusions(document, store)
    source = MACROS + WIDE.sub(r"\\wideillustration", source)
    page = _run("pandoc", [*PANDOC, "--shift-heading-level-by=1"], source.encode()).decode()
    page = GUILLEMETS.sub(lambda m: "«»"[m[1] == "&gt;&gt;"] if m[1] else m[0], page)
    files, attempts = dict(document.files), iter(range(MAX_CONVERTED_FIGURES))
    page = FIGURE.sub(lambda match: _figure(match, files, store, attempts), page)
    return replace(document, html=store.put(page.encode()), files=files)


def _with_inclusions(document: Document, store: Store) -> str:
    """pandoc may open no file, so the document's own are put in place here."""
    room = MAX_SOURCE_BYTES

    def text(digest: Hash) -> str:
        nonlocal room
        room -= store.size(digest)
        if room < 0:
            raise ConversionError(f"It is larger than {MAX_SOURCE_BYTES // MIB} MiB.")
        return store.read(digest).decode("utf-8-sig", errors="replace")

    def included(match: re.Match[str]) -> str:
        digest = document.files.get(match[1]) or document.files.get(f"{match[1]}.tex")
        return text(digest) if digest else ""

    return INCLUSION.sub(included, INCLUSION.sub(included, text(document.source)))


def _figure(
    match: re.Match[str], files: dict[str, Hash], store: Store, attempts: Iterator[int]
) -> str:
    """LaTeX finds a picture without its extension, and browsers cannot show a PDF as one."""
    stem = posixpath.normpath(html.unescape(match[1]))
    name = next((stem + suffix for suffix in SUFFIXES if stem + suffix in files), stem)
    if name.endswith(".pdf") and name in files:
        if f"{name}.png" not in files and next(attempts, None) is not None:
            with suppress(ConversionError):
                picture = _run("pdftocairo", PDF_TO_PNG, store.read(files[name], 64 * MIB))
                files[f"{name}.png"] = store.put(picture)
        if f"{name}.png" not in files:
            return f'<a href="{html.escape(name)}">Open the figure</a>'
        name += ".png"
    width = ""
    if found := WIDTH.search(match[2]):
        pixels = float(found[1]) * PIXELS.get(found[2], 1)
        width = f' width="{pixels:.0f}{"%" if found[2] == "%" else ""}"'
    return f'<img src="{html.escape(name)}" alt=""{width}>'


def _run(tool: str, arguments: Sequence[str], stdin: bytes) -> bytes:
    data = ("/usr/share/pandoc", "/usr/share/poppler", "/usr/share/fonts", "/etc/fonts")
    try:
        with Cell(system_tool(tool, data)) as cell, cell.run(LIMITS, arguments, stdin=stdin) as run:
            if run.wait().limit:
                raise ConversionError(f"{tool} ran out of time or memory.")
            if not run.wait().succeeded:
                said = " ".join(run.stderr.read(500).decode(errors="replace").split())
                raise ConversionError(f"{tool} cannot read it: {said}")
            return run.stdout.read(LIMITS.output_bytes)
    except SandboxError as error:
        raise ConversionError(str(error)) from error
