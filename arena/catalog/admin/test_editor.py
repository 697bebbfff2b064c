"""Adding or editing one test."""

import re
from typing import Any

from django import forms
from django.contrib import messages
from django.core import signing
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from msgspec.structs import replace

from arena.catalog import workload
from arena.catalog.admin import test_list
from arena.catalog.admin.asking import ask_worker
from arena.catalog.admin.fields import (
    LimitedFileField,
    PlainForm,
    VerbatimField,
    editable_text,
    uploaded_text,
)
from arena.catalog.admin.pages import back_to, edit_through, posted, problem_page
from arena.catalog.edits import tests
from arena.catalog.manifests import Manifest
from arena.catalog.models import Problem
from arena.catalog.revisions import Refused
from arena.dispatch.store import site_store
from judge.jobs.preparation import CompleteTest, TestsMade
from judge.packages.entries import MAX_FILE_BYTES
from judge.problem import Test
from judge.store import EMPTY, Hash

UPLOADS = signing.Signer(salt="arena.catalog.uploaded-test")
PHASES = [("", "Provisional and final"), ("provisional", "Provisional"), ("final", "Final")]


class TestForm(PlainForm):
    __test__ = False

    input = VerbatimField(rows=12)
    input_file = LimitedFileField(
        max_bytes=MAX_FILE_BYTES, required=False, label="Or upload the input"
    )
    answer = VerbatimField(rows=12)
    answer_file = LimitedFileField(
        max_bytes=MAX_FILE_BYTES, required=False, label="Or upload the answer"
    )
    # Uploads too large for their boxes, if the form has come back.
    input_kept = forms.CharField(required=False, widget=forms.HiddenInput)
    answer_kept = forms.CharField(required=False, widget=forms.HiddenInput)
    group = forms.ChoiceField(label="Kind", required=False)
    name = forms.CharField(max_length=80, required=False)
    position = forms.IntegerField(min_value=1, required=False, help_text="Within its group.")
    phase = forms.ChoiceField(
        choices=PHASES,
        required=False,
        label="Counts in",
        help_text="This matters only in a contest with final tests.",
    )
    description = forms.CharField(
        required=False,
        widget=forms.Textarea({"rows": 3}),
        help_text="Markdown. Participants see it under a sample.",
    )

    def __init__(self, manifest: Manifest, old: Test | None, *args: Any) -> None:
        groups = tests.secret_groups(manifest)
        initial: dict[str, Any] = {"group": groups[-1]}
        if old:
            initial = {
                "input": editable_text(old.input),
                "answer": editable_text(old.answer),
                "group": old.group,
                "name": old.name.rpartition("/")[2],
                "position": tests.position(manifest, old),
                "phase": old.phase,
                "description": old.description,
            }
        super().__init__(*args, initial=initial)
        self.data: dict[str, Any] = dict(self.data.items())
        self.manifest, self.old = manifest, old
        choices = {"sample": "Sample, shown to everyone"}
        for name in (*groups, initial["group"]):
            choices.setdefault(name, name.capitalize().replace("/", ", in group ", 1))
        self.fields["group"].choices = choices  # type: ignore[attr-defined]
        self.fields["answer"].help_text = _answer_help(manifest)
        for part in ("input", "answer"):
            if old and initial[part] is None:
                self._say_too_large(part)

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        if name and "name" in self.changed_data and not re.fullmatch(r"\w[\w.-]*", name, re.ASCII):
            raise forms.ValidationError("Use letters, digits, dots, hyphens and underscores.")
        return name

    def clean_input_file(self) -> Hash | None:
        return self._stored_upload("input")

    def clean_answer_file(self) -> Hash | None:
        return self._stored_upload("answer")

    def clean(self) -> None:
        if self.errors:
            return
        data, old = self.cleaned_data, self.old
        input, answer = self._content("input"), self._content("answer")
        if input == answer == EMPTY and not old:
            raise forms.ValidationError({"input": "Type an input, or upload one."})
        # The old answer belongs to the old input.
        if old and input != old.input and answer == old.answer and _can_answer(self.manifest):
            answer = EMPTY
        group = data["group"] or self.initial["group"]
        test = old or tests.blank(self.manifest, group)
        if "name" in self.changed_data:
            test = replace(test, name=f"{group}/{data['name']}" if data["name"] else "")
        if (input, answer) != (test.input, test.answer):
            test = replace(test, shown_input=None, shown_output=None, interaction=None, recipe=None)
        self.test = replace(
            test,
            input=input,
            answer=answer,
            group=group,
            phase=data["phase"] or None,
            description=data["description"].replace("\r\n", "\n"),
            recipe=test.recipe if group == "secret" else None,
        )

    def apply(self, manifest: Manifest) -> Manifest:
        manifest = tests.save(manifest, self.test)
        if "position" in self.changed_data and self.cleaned_data["position"]:
            return tests.move(manifest, self.test.id, self.cleaned_data["position"])
        return manifest

    def _stored_upload(self, part: str) -> Hash | None:
        """A browser forgets a file if the form comes back, so the form keeps its text or hash."""
        if file := self.cleaned_data[f"{part}_file"]:
            digest = site_store().put(uploaded_text(file))
        elif (kept := self.data.get(f"{part}_kept")) and not self.data.get(part):
            try:
                digest = UPLOADS.unsign(kept)
            except signing.BadSignature as error:
                raise forms.ValidationError(f"Upload the {part} again.") from error
        else:
            self.data[f"{part}_kept"] = ""
            return None
        text = editable_text(digest)
        self.data[part] = text or ""
        self.data[f"{part}_kept"] = UPLOADS.sign(digest) if text is None else ""
        if text is None:
            self._say_too_large(part)
        return digest

    def _say_too_large(self, part: str) -> None:
        placeholder = "Too large to show. Leave this empty to keep it."
        self.fields[part].widget.attrs["placeholder"] = placeholder

    def _content(self, part: str) -> Hash:
        if uploaded := self.cleaned_data[f"{part}_file"]:
            return str(uploaded)
        if self.old and self.cleaned_data[part] == (self.initial[part] or ""):
            return str(getattr(self.old, part))
        return site_store().put(self.cleaned_data[part].removeprefix("\ufeff").encode())


def edit(request: HttpRequest, problem: Problem) -> HttpResponse:
    manifest = problem.latest.manifest
    old = tests.find(manifest, request.GET["id"]) if "id" in request.GET else None
    if old and old.static:
        raise Refused("That test is the static validator's, and has no input.")
    form = TestForm(manifest, old, *posted(request))
    action = f"Edited the test {old.name}." if old else "Added a test."
    if (
        form.is_valid()
        and _complete(request, form)
        and edit_through(form, request, problem, form.apply, action)
    ):
        saved = tests.find(problem.latest.manifest, form.test.id)
        messages.success(request, f"Saved the test {saved.name}.")
        if "another" in request.POST:
            return back_to(problem, "test")
        return redirect(test_list.address_of(problem, saved))
    return problem_page(request, problem, "test", "Tests", form=form, test=old)


def _complete(request: HttpRequest, form: TestForm) -> bool:
    """Has a worker validate the input and supply the answer."""
    test, old = form.test, form.old
    if old and (old.input, old.answer) == (test.input, test.answer):
        return True
    problem = replace(workload.for_making_tests(form.manifest), generators={})
    job = CompleteTest(problem, workload.languages(problem), test)
    try:
        result: TestsMade = ask_worker(request, job)
    except forms.ValidationError as error:
        form.add_error("input", error)
        return False
    if result.warning:
        messages.warning(request, result.warning)
    (form.test,) = result.tests
    return True


def _can_answer(manifest: Manifest) -> bool:
    if manifest.answers == "reference":
        return bool(manifest.reference) and not manifest.interactive
    return manifest.answers != "none"


def _answer_help(manifest: Manifest) -> str:
    if _can_answer(manifest):
        return "Leave it empty, and the reference solution writes it."
    if manifest.answers == "none" or manifest.interactive:
        return "This problem may not need one."
    return "With an accepted solution on the problem, you could leave this empty."
