"""Statements and tutorials, rewritten from olymp.sty's markup to that of the ICPC format."""

import posixpath
import re
from xml.etree.ElementTree import Element

from msgspec.structs import replace

from judge.packages.package import Package
from judge.problem import Document, Problem

TEX, PDF = "application/x-tex", "application/pdf"
LANGUAGE_CODES = {
    "chinese": "zh",
    "german": "de",
    "japanese": "ja",
    "kazakh": "kk",
    "polish": "pl",
    "portuguese": "pt",
    "spanish": "es",
    "swedish": "sv",
    "turkish": "tr",
}
# In English and in Russian.
HEADINGS = {
    "InputFile": ("Input", "Входные данные"),
    "OutputFile": ("Output", "Выходные данные"),
    "Interaction": ("Interaction", "Протокол взаимодействия"),
    "Scoring": ("Scoring", "Система оценки"),
    "Note": ("Note", "Примечание"),
    "Notes": ("Notes", "Примечания"),
}
HEADING = re.compile(rf"\\({'|'.join(HEADINGS)})\b")
# The page shows the title, the limits and the samples itself.
FRAME = re.compile(
    r"\\begin\{(?:problem|tutorial)\}(?:\s*+\{(?:[^{}]|\{[^{}]*+\})*+\}){1,5}"
    r"|\\end\{(?:problem|tutorial)\}|\\Examples?\b"
    r"|\\begin\{(example\w*)\}.*?(?:\\end\{\1\}|\Z)",
    re.DOTALL,
)
NOT_FIGURES = re.compile(r"example\.\d+.*|.*\.json|problem\.tex|tutorial\.tex")


def read_documents(package: Package, root: Element, problem: Problem) -> Problem:
    statements = _documents(package, root.findall("statements/statement"))
    if not statements:
        package.warn("statements", "the package has no statement")
    names = sorted(root.findall("names/name"), key=lambda name: _language(name) != "en")
    attachments = [each.get("path", "") for each in root.findall("files/attachments/file")]
    return replace(
        problem,
        title=names[0].get("value", "") if names else package.name,
        statements=tuple(statements),
        editorial=next(iter(_documents(package, root.findall("tutorials/tutorial"))), None),
        attachments={posixpath.basename(p): package.put(p) for p in attachments if p in package},
    )


def _documents(package: Package, elements: list[Element]) -> list[Document]:
    """One for each language, English first."""
    present = [each for each in elements if each.get("path", "") in package]
    pdfs = {_language(e): package.put(e.get("path", "")) for e in present if e.get("type") == PDF}
    documents = {language: Document(digest, "pdf", language) for language, digest in pdfs.items()}
    for element in (each for each in present if each.get("type") == TEX):
        language, path = _language(element), element.get("path", "")
        folder = posixpath.dirname(path)
        names = (name for name in package.under(folder) if not NOT_FIGURES.fullmatch(name))
        files = {name: package.put(f"{folder}/{name}") for name in names}
        if language in pdfs:
            files[f"problem.{language}.pdf"] = pdfs[language]
        is_cyrillic = "1251" in element.get("charset", "")
        text = package.read(path).decode("cp1251" if is_cyrillic else "utf-8-sig", "replace")
        source = package.store.put(_as_icpc(text, language).encode())
        documents[language] = Document(source, "tex", language, files)
    return sorted(documents.values(), key=lambda each: (each.language != "en", each.language))


def _language(element: Element) -> str:
    name = re.sub(r"[^a-z]", "", element.get("language", "").lower())
    return LANGUAGE_CODES.get(name, name[:2] or "en")


def _as_icpc(text: str, language: str) -> str:
    body = FRAME.sub("", text.replace("\r\n", "\n"))
    body = HEADING.sub(lambda match: rf"\section*{{{HEADINGS[match[1]][language == 'ru']}}}", body)
    return f"\\problemname{{}}\n\n{body.strip()}\n"
