"""Turns a Markdown statement or editorial into HTML that is safe to put in a page.

The result has no script, no `style` attribute and no picture from another site. What a style
would have said about alignment becomes the class `align-left`, `align-center` or `align-right`.
"""

import posixpath
import re
from collections.abc import Callable
from functools import cache
from typing import Any
from urllib.parse import unquote

import nh3
from markdown_it import MarkdownIt
from math_core import LatexToMathML
from mdit_py_plugins.dollarmath import dollarmath_plugin
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import get_lexer_by_name
from pygments.util import ClassNotFound

from judge.problem import Document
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
OWN_CLASSES = re.compile(r"align-\w+|math|block|inline|math-core-error|language-\w+|highlight")

_CLEANER_TAGS = nh3.ALLOWED_TAGS - {"map", "area", "nav", "header", "footer"} | MATH_TAGS
_CLEANER_ATTRIBUTES = {
    **nh3.ALLOWED_ATTRIBUTES,
    **dict.fromkeys(MATH_TAGS, MATH_ATTRIBUTES),
    "*": {"class", "title", "lang"},
}


def render(document: Document, store: Store, file_url: Callable[[str], str]) -> str:
    """`file_url` gives the address of one of the document's files, from its name."""
    text = store.read(document.source).decode("utf-8-sig", errors="replace")
    return render_markdown(text, lambda name: file_url(name) if name in document.files else None)


def render_markdown(text: str, file_url: FileUrl = lambda name: None) -> str:
    return sanitise(_markdown().render(text), file_url)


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


@cache
def _markdown() -> MarkdownIt:
    converter = LatexToMathML(
        continue_on_error=True, allow_unreliable_rendering=True, fancy_error=False
    )

    def formula(latex: str, options: dict[str, Any]) -> str:
        return converter.convert_with_local_state(latex, displaystyle=options["display_mode"])

    markdown = MarkdownIt("commonmark", {"highlight": _highlight})
    markdown.enable(["table", "strikethrough"])
    return markdown.use(dollarmath_plugin, renderer=formula, double_inline=True, allow_labels=False)


def _highlight(code: str, language: str, _attributes: str) -> str:
    try:
        lexer = get_lexer_by_name(language)
    except ClassNotFound:
        return ""
    tokens = highlight(code, lexer, HtmlFormatter(nowrap=True))
    return f'<pre class="highlight"><code>{tokens}</code></pre>'
