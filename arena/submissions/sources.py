"""What is accepted as a source, and the form in which it is kept."""

import codecs

from django.template.defaultfilters import filesizeformat


class Refused(Exception):
    """Its text is for the submitter. `field` is the input at fault, if one is."""

    def __init__(self, message: str, field: str | None = None, retry_after: int | None = None):
        super().__init__(message)
        self.field = field
        self.retry_after = retry_after


def clean_source(raw: bytes, limit: int) -> bytes:
    """Drop what editors add unasked. Other bytes stay, whatever their encoding."""
    if raw.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        raw = raw.decode("utf-16", errors="replace").encode()
    if b"\0" in raw:
        raise Refused("This is not a text file. Submit your source code, saved as UTF-8.", "source")
    lines = raw.removeprefix(codecs.BOM_UTF8).splitlines()
    source = b"\n".join(lines) + b"\n"
    if source.isspace():
        raise Refused("The source is empty.", "source")
    if len(source) - 1 > limit:
        size, most = filesizeformat(len(source)), filesizeformat(limit)
        raise Refused(f"The source is {size}, and this problem allows {most}.", "source")
    return source
