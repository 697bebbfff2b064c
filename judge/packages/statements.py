"""Turns a statement or an editorial into HTML that is safe to put in a page.

The result has no script, no `style` attribute and no picture from another site. What a style
would have said about alignment becomes the class `align-left`, `align-center` or `align-right`.
"""

import posixpath
import re
from collections.abc import Callable
from functools import cache
from html import escape, unescape
from typing import Any
from urllib.parse import unquote

import nh3
from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin
from mdit_py_plugins.footnote import footnote_plugin
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import get_lexer_by_name
from pygments.util import ClassNotFound

from judge.packages.formulas import mathml
from judge.problem import MIB, Document
from judge.store import Store

FileUrl = Callable[[str], str | None]

MATH_TAGS = {
    "math",
    "menclose",
    "merror",
    "mfrac",
    "mi",
    "mmultiscripts",
    "mn",
    "mo",
    "mover",
    "mpadded",
    "mphantom",
    "mprescripts",
    "mroot",
    "mrow",
    "ms",
    "mspace",
    "msqrt",
    "mstyle",
    "msub",
    "msubsup",
    "msup",
    "mtable",
    "mtd",
    "mtext",
    "mtr",
    "munder",
    "munderover",
}
MATH_ATTRIBUTES = {
    "accent",
    "accentunder",
    "columnspan",
    "depth",
    "display",
    "displaystyle",
    "form",
    "height",
    "largeop",
    "linethickness",
    "lspace",
    "mathvariant",
    "maxsize",
    "minsize",
    "movablelimits",
    "notation",
    "rowspan",
    "rspace",
    "scriptlevel",
    "stretchy",
    "symmetric",
    "voffset",
    "width",
}
ALIGNMENT = re.compile(r'(<(?:mtd|td|th)) style="[^"]*?text-align: ?(left|center|right)[^"]*"')
# A statement may not borrow the classes of the page around it.
OWN_CLASSES = re.compile(
    r"align-\w+|math|block|inline|math-core-error|language-\w+|highlight|aside|center"
)
FOOTNOTE_ID = re.compile(r"fn(ref)?\d+")
PANDOC_MATH = re.compile(r'<span class="math (inline|display)">\\[(\[]([^<]*)\\[)\]]</span>')
# The page shows the samples itself.
SAMPLE_PLACES = re.compile(r"\{\{(?:nextsample|remainingsamples)\}\}")
MAX_BYTES = 2 * MIB

_CLEANER_TAGS = nh3.ALLOWED_TAGS - {"map", "area", "nav", "header", "footer"} | MATH_TAGS
_CLEANER_ATTRIBUTES = {
    **nh3.ALLOWED_ATTRIBUTES,
    **dict.fromkeys(MATH_TAGS, MATH_ATTRIBUTES),
    "*": {"class", "title", "lang", "id"},
}


def render(document: Document, store: Store, file_url: Callable[[str], str]) -> str:
    """`file_url` gives the address of one of the document's files, from its name."""

    def own_url(name: str) -> str | None:
        return file_url(name) if name in document.files else None

    text = store.read(document.html or document.source, MAX_BYTES).decode("utf-8-sig", "replace")
    if document.format == "md":
        return render_markdown(text, own_url)
    if document.format == "tex" and not document.html:
        return f"<pre>{escape(text)}</pre>"
    return sanitise(PANDOC_MATH.sub(_pandoc_formula, text), own_url)


def render_markdown(text: str, file_url: FileUrl = lambda name: None) -> str:
    return sanitise(_markdown().render(SAMPLE_PLACES.sub("", text)), file_url)


def sanitise(html: str, file_url: FileUrl) -> str:
    def filter_attribute(tag: str, attribute: str, value: str) -> str | None:
        if attribute == "class":
            # Pygments names its tokens in at most three characters.
            names = [
                name
                for name in value.split()
                if OWN_CLASSES.fullmatch(name) or (tag == "span" and len(name) <= 3)
            ]
            return " ".join(names) or None
        if attribute == "id":
            return value if FOOTNOTE_ID.fullmatch(value) else None
        if attribute in {"src", "href"}:
            own = file_url(posixpath.normpath(unquote(value)))
            return own or (value if attribute == "href" else None)
        return value

    return nh3.clean(
        ALIGNMENT.sub(r'\1 class="align-\2"', html),
        tags=_CLEANER_TAGS,
        attributes=_CLEANER_ATTRIBUTES,
        attribute_filter=filter_attribute,
        url_schemes={"http", "https", "mailto"},
    )


def _pandoc_formula(match: re.Match[str]) -> str:
    return mathml(unescape(match[2]), match[1] == "display")


@cache
def _markdown() -> MarkdownIt:
    def formula(latex: str, options: dict[str, Any]) -> str:
        return mathml(latex, options["display_mode"])

    markdown = MarkdownIt("commonmark", {"highlight": _highlight})
    markdown.enable(["table", "strikethrough"]).use(footnote_plugin)
    return markdown.use(dollarmath_plugin, renderer=formula, double_inline=True, allow_labels=False)


def _highlight(code: str, language: str, _attributes: str) -> str:
    try:
        lexer = get_lexer_by_name(language)
    except ClassNotFound:
        return ""
    tokens = highlight(code, lexer, HtmlFormatter(nowrap=True))
    return f'<pre class="highlight"><code>{tokens}</code></pre>'
