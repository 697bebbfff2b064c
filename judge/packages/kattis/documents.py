"""Statements, the editorial, attachments and included files."""

import re
from pathlib import PurePosixPath
from typing import Any

from msgspec.structs import replace

from judge.packages.kattis.metadata import LATEX_CONSTANT, Metadata
from judge.packages.package import Package
from judge.packages.programs import language_id
from judge.packages.report import PackageError
from judge.problem import Document, Problem
from judge.store import Hash

# In order of preference, where one language has several.
FORMATS = ("md", "tex", "html", "pdf")
PROBLEM_NAME = re.compile(r"^[^%\n]*\\problemname ?\{(.{1,200})\}", re.MULTILINE)
PLAIN_NAME = re.compile(r"^%+ *plainproblemname: *(.{1,200})", re.MULTILINE)
MARKUP = re.compile(r"\\[a-zA-Z]+(?=\{)|(?<!\\)[${}]|\\")


def read_documents(package: Package, metadata: Metadata, problem: Problem) -> Problem:
    statements = (
        _documents(package, metadata, "statement", "problem")
        or _documents(package, metadata, "problem_statement", "problem")
        or _loose_statement(package)
    )
    if not statements:
        package.warn("statement", "the package has no statement")
    editorial = next(iter(_documents(package, metadata, "solution", "solution")), None)
    if editorial and statements:
        editorial = replace(editorial, files=statements[0].files | editorial.files)
    return replace(
        problem,
        title=problem.title or _latex_title(package, statements) or package.name,
        statements=tuple(statements),
        editorial=editorial,
        attachments={
            name: package.put(f"attachments/{name}")
            for name in package.under("attachments")
            if not name.startswith("templates/")
        },
        starter_code=_starter_code(package),
        included_files={
            language: {
                name: package.store.put(
                    metadata.substitute(package.read(f"include/{language}/{name}"))
                )
                for name in package.under(f"include/{language}")
            }
            for language in package.children("include")
            if f"include/{language}" not in package
        },
    )


def _documents(package: Package, metadata: Metadata, folder: str, stem: str) -> list[Document]:
    """One for each language, English first."""
    pattern = re.compile(rf"{stem}(?:\.([\w-]+))?\.({'|'.join(FORMATS)})")
    names = package.under(folder)
    matches = [match for name in names if (match := pattern.fullmatch(name))]
    if not matches:
        return []
    files = {
        name: package.put(f"{folder}/{name}")
        for name in names
        # A PDF is kept in case its LaTeX cannot be converted.
        if (name.endswith(".pdf") or not pattern.fullmatch(name))
        # Legacy packages keep the solution's slides beside the statement.
        and (stem == "solution" or not name.startswith("solution"))
    }
    documents: dict[str, Document] = {}
    for match in sorted(matches, key=lambda match: FORMATS.index(match[2])):
        language, path = match[1] or "en", f"{folder}/{match[0]}"
        format: Any = match[2]
        if language not in documents:
            documents[language] = Document(
                _source(package, metadata, path), format, language, files
            )
    return sorted(documents.values(), key=lambda each: (each.language != "en", each.language))


def _loose_statement(package: Package) -> list[Document]:
    """DOMjudge's, which is often a link to a file that is built elsewhere."""
    formats: dict[str, Any] = {"problem.pdf": "pdf", "problem.html": "html", "problem.md": "md"}
    for path in filter(package.__contains__, formats):
        try:
            return [Document(package.put(path), formats[path])]
        except PackageError as error:
            package.warn(path, error.cause)
    return []


def _source(package: Package, metadata: Metadata, path: str) -> Hash:
    if path.endswith(".md"):
        return package.store.put(metadata.substitute(package.text(path).encode()))
    if path.endswith(".tex"):
        return package.store.put(metadata.substitute(package.read(path), LATEX_CONSTANT))
    return package.put(path)


def _latex_title(package: Package, statements: list[Document]) -> str:
    for statement in (each for each in statements if each.format == "tex"):
        source = package.store.read(statement.source).decode(errors="replace")
        if match := PLAIN_NAME.search(source) or PROBLEM_NAME.search(source):
            return " ".join(MARKUP.sub("", match[1].replace("~", " ")).split())
    return ""


def _starter_code(package: Package) -> dict[str, Hash]:
    code = {}
    for name in package.under("attachments/templates"):
        language = language_id(PurePosixPath(name).parts[0])
        if "/" in name and language not in code:
            code[language] = package.put_text(f"attachments/templates/{name}")
    return code
