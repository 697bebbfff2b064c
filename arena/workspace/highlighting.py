from django.utils.safestring import SafeString, mark_safe
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import TextLexer, find_lexer_class_for_filename


def highlighted_lines(text: str, file_name: str) -> list[SafeString]:
    """Pygments escapes the text, and closes its tags at the end of each line."""
    lexer = find_lexer_class_for_filename(file_name) or TextLexer
    html = highlight(text, lexer(stripnl=False), HtmlFormatter(nowrap=True))
    return [mark_safe(line) for line in html.removesuffix("\n").split("\n")]


def highlighted(text: str, file_name: str) -> SafeString:
    """The inside of a `pre`, a span to a line."""
    lines = highlighted_lines(text, file_name)
    return mark_safe("".join(f'<span class="code-line">{line}\n</span>' for line in lines))
