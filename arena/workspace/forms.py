from collections.abc import Sized
from typing import Any

from django import forms
from django.core.files.uploadedfile import UploadedFile

from arena.web.templatetags.display import size
from judge.authoring.seeds import PUBLIC_SEEDS
from judge.problem import MIB

# A source meets its problem's own limit long before this one.
MOST_BYTES = 8 * MIB
MOST_SEEDS = 100


def fits(content: Sized) -> None:
    if len(content) > MOST_BYTES:
        raise forms.ValidationError(
            f"It is {size(len(content))}, and the site reads no more than {size(MOST_BYTES)}."
        )


class SourceForm(forms.Form):
    language = forms.CharField(error_messages={"required": "Choose a language."})
    source = forms.CharField(required=False, strip=False)
    file = forms.FileField(required=False, allow_empty_file=True, validators=[fits])
    request_key = forms.SlugField(required=False, max_length=64)

    def source_and_name(self) -> tuple[bytes, str]:
        upload: UploadedFile[bytes] | None = self.cleaned_data["file"]
        if upload:
            return upload.read(), upload.name or ""
        return self.cleaned_data["source"].encode(), ""


class TrialForm(SourceForm):
    on = forms.ChoiceField(choices=[(way, way) for way in ("samples", "input", "seed")])
    input = forms.CharField(required=False, strip=False, validators=[fits])
    input_file = forms.FileField(required=False, allow_empty_file=True, validators=[fits])
    seed = forms.IntegerField(required=False, min_value=0, max_value=PUBLIC_SEEDS[-1])

    def clean(self) -> dict[str, Any]:
        fields = self.cleaned_data
        if fields.get("on") == "seed" and fields.get("seed", 0) is None:
            raise forms.ValidationError("Give a seed, such as 0.")
        return fields

    def own_input(self) -> bytes:
        upload: UploadedFile[bytes] | None = self.cleaned_data["input_file"]
        return upload.read() if upload else str(self.cleaned_data["input"]).encode()


class SeedsForm(forms.Form):
    first = forms.IntegerField(min_value=0, max_value=PUBLIC_SEEDS[-MOST_SEEDS])
    count = forms.IntegerField(min_value=1, max_value=MOST_SEEDS)

    def seeds(self) -> tuple[int, ...]:
        first = self.cleaned_data["first"]
        return tuple(range(first, first + self.cleaned_data["count"]))


def first_error(form: forms.BaseForm) -> str:
    name, errors = next(iter(form.errors.items()))
    return str(errors[0]) if name == "__all__" else f"{form[name].label}: {errors[0]}"
