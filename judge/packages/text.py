"""Text as the judge keeps it: UTF-8, with LF line ends and no byte order mark."""

from judge.packages.report import PackageError


def normalise(file: str, content: bytes) -> bytes:
    if content.isascii() and b"\r" not in content:
        return content
    try:
        text = content.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + 1
        raise PackageError(file, f"line {line} is not UTF-8 text; save it as UTF-8") from error
    return text.replace("\r\n", "\n").replace("\r", "\n").encode()
