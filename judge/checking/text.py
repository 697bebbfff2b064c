"""Test files as people save them, turned into the plain text that programs expect."""


class NotTextError(ValueError):
    pass


def normalise(content: bytes, name: str) -> bytes:
    """UTF-8 with no byte order mark, and with a line feed ending every line."""
    try:
        text = content.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + 1
        raise NotTextError(f"{name} is not UTF-8 text (line {line}). Save it as UTF-8.") from error
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    return (text if not text or text.endswith("\n") else text + "\n").encode()
