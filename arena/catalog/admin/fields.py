"""Form fields for text that may be typed or uploaded."""

from typing import Any

from django import forms
from django.core.files.uploadedfile import UploadedFile

from arena.dispatch.store import site_store
from judge.packages import PackageError
from judge.packages.text import normalise
from judge.problem import KIB, MIB
from judge.store import Hash

# A larger file would make its page slow, so it can only be replaced by an upload.
MAX_EDITABLE_BYTES = 256 * KIB
MAX_EDITABLE_LINES = 10_000


class VerbatimField(forms.CharField):
    """Keeps white space. A browser sends CRLF for every line end, so those become LF."""

    def __init__(self, *, rows: int, **options: Any) -> None:
        widget = forms.Textarea({"rows": rows, "spellcheck": "false", "wrap": "off"})
        super().__init__(strip=False, required=False, widget=widget, **options)

    def to_python(self, value: Any) -> str:
        return (super().to_python(value) or "").replace("\r\n", "\n")


class LimitedFileField(forms.FileField):
    def __init__(self, *, max_bytes: int, **options: Any) -> None:
        super().__init__(**options)
        self.max_bytes = max_bytes

    def validate(self, value: "UploadedFile[bytes] | None") -> None:
        super().validate(value)
        if value and (value.size or 0) > self.max_bytes:
            raise forms.ValidationError(f"{value.name} is over {self.max_bytes // MIB:,} MiB.")


class PlainForm(forms.Form):
    """Its labels stand above their fields, so they need no colon."""

    def __init__(self, *bound: Any, **options: Any) -> None:
        super().__init__(*bound, **options)
        self.label_suffix = ""


class SeveralFilesInput(forms.FileInput):
    allow_multiple_selected = True


class SeveralFilesField(LimitedFileField):
    widget = SeveralFilesInput

    def clean(self, data: Any, initial: Any = None) -> "list[UploadedFile[bytes]]":
        clean_one = super().clean
        return [file for file in map(clean_one, data or [None]) if file]


def uploaded_text(file: "UploadedFile[bytes]") -> bytes:
    try:
        return normalise(file.name or "The file", file.read())
    except PackageError as error:
        raise forms.ValidationError(str(error)) from error


def editable_text(digest: Hash) -> str | None:
    store = site_store()
    if store.size(digest) > MAX_EDITABLE_BYTES:
        return None
    content = store.read(digest)
    if b"\0" in content or content.count(b"\n") > MAX_EDITABLE_LINES:
        return None
    return content.decode(errors="replace")
