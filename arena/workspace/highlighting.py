from django.utils.safestring import SafeString, mark_safe
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import TextLexer, find_lexer_class_for_filename


def highlighted(text: str, file_name: str) -> SafeString:
    """The inside of a `pre`, a span to a line. Pygments escapes the text."""
    lexer = find_lexer_class_for_filename(file_name) or TextLexer
    html = highlight(text, lexer(stripnl=False), HtmlFormatter(nowrap=True))
    lines = html.removesuffix("\n").split("\n")
    return mark_safe("".join(f'<span class="code-line">{line}\n</span>' for line in lines))
