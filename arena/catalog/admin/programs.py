"""The jury's solutions, the validators and the interactor."""

from functools import partial
from pathlib import PurePosixPath
from typing import Any

from django import forms
from django.http import Http404, HttpRequest, HttpResponse
from django.utils.text import slugify
from msgspec.structs import replace

from arena.catalog import revisions
from arena.catalog.admin.fields import (
    LimitedFileField,
    PlainForm,
    SeveralFilesField,
    VerbatimField,
    editable_text,
    uploaded_text,
)
from arena.catalog.admin.pages import actor, back_to, edit_through, posted, problem_page
from arena.catalog.edits import programs
from arena.catalog.edits.programs import (
    INPUT_VALIDATOR,
    INTERACTOR,
    OUTPUT_VALIDATOR,
    SOLUTION,
    TESTLIB,
)
from arena.catalog.manifests import Manifest
from arena.catalog.models import Problem
from arena.dispatch.store import site_store
from judge.languages.detection import detect_language, source_name
from judge.languages.registry import languages
from judge.packages.letter_case import with_usual_ending
from judge.packages.programs import CHECKTESTDATA
from judge.problem import MIB, Program

CALL = (
    "It is called with the input file, the answer file and a feedback folder. Exit code 42 accepts "
    "and 43 rejects. It may write judgemessage.txt and score.txt in the folder."
)
ROLES = {
    SOLUTION: (
        "solution",
        "The reference solution writes the answers of new tests. Checking the problem runs them "
        "all, and tells you if one does not get its expected result.",
    ),
    INPUT_VALIDATOR: (
        "input validator",
        "It reads a test on standard input and exits with 42 if the test is valid. Otherwise it "
        "says why on standard error, and exits with 43.",
    ),
    OUTPUT_VALIDATOR: (
        "output validator",
        "Needed only when several outputs are right. It reads the participant's output on standard "
        f"input. {CALL}",
    ),
    INTERACTOR: (
        "interactor",
        f"It makes the problem interactive, talking to the program on its standard streams. {CALL}",
    ),
}
EXPECTED = {
    "accepted": "Accepted",
    "wrong_answer": "Wrong answer",
    "time_limit_exceeded": "Time limit exceeded",
    "run_time_error": "Run-time error",
    "rejected": "Anything but accepted",
}


class ProgramForm(PlainForm):
    name = forms.SlugField(max_length=60, required=False)
    expected = forms.ChoiceField(choices=EXPECTED, label="Expected result")
    language = forms.ChoiceField(help_text="An uploaded file's name decides instead.")
    source = VerbatimField(rows=22)
    file = LimitedFileField(max_bytes=2 * MIB, required=False, label="Or upload it")
    companions = SeveralFilesField(
        max_bytes=2 * MIB,
        required=False,
        label="Files that it includes",
        help_text="A validator or an interactor that comes with testlib.h is called testlib's way.",
    )

    def __init__(self, role: str, old: programs.Listed | None, file_name: str, *args: Any) -> None:
        source = editable_text(old.program.files[file_name]) if old else ""
        super().__init__(*args, initial={"source": source, "language": "python3"})
        self.role, self.old, self.file_name = role, old, file_name
        self.fields["language"].choices = {id: each.name for id, each in languages().items()}  # type: ignore[attr-defined]
        if old:
            del self.fields["name"], self.fields["language"]
        if old or role != SOLUTION:
            del self.fields["expected"]

    def clean(self) -> None:
        if self.errors:
            return
        data, file = self.cleaned_data, self.cleaned_data["file"]
        source = uploaded_text(file) if file else data["source"].encode()
        if not source.strip():
            raise forms.ValidationError({"source": "Type the program, or upload it."})
        digest = site_store().put(source)
        others = {each.name: site_store().put(uploaded_text(each)) for each in data["companions"]}
        if self.old:
            files = self.old.program.files | others | {self.file_name: digest}
            self.program = replace(self.old.program, files=files)
            return
        uploaded = with_usual_ending(file.name) if file else ""
        language = detect_language([uploaded]) or data["language"]
        file_name = source_name(language, source, uploaded)
        if uploaded.endswith(".ctd") and self.role == INPUT_VALIDATOR:
            language, file_name = CHECKTESTDATA, uploaded
        if TESTLIB.encode() in source and TESTLIB not in others and language == "cpp":
            raise forms.ValidationError(
                {"companions": f"The program needs {TESTLIB}; add it here."}
            )
        self.program = Program(others | {file_name: digest}, language)
        path = PurePosixPath(file_name)
        self.full_name = (
            data["name"] or (slugify(PurePosixPath(file.name).stem) if file else "") or self.role
        )
        if self.role == SOLUTION:
            self.full_name = f"{data['expected']}/{self.full_name}{path.suffix}"

    def apply(self, manifest: Manifest) -> Manifest:
        if self.old:
            return programs.change(manifest, self.old, self.program)
        return programs.add(manifest, programs.Listed(self.role, self.full_name, self.program))


def show(request: HttpRequest, problem: Problem) -> HttpResponse:
    listed = programs.listed(problem.latest.manifest)
    sections = [
        (role, label, explanation, [each for each in listed if each.role == role])
        for role, (label, explanation) in ROLES.items()
    ]
    return problem_page(request, problem, "programs", "Solutions and validators", sections=sections)


def edit(request: HttpRequest, problem: Problem, role: str) -> HttpResponse:
    if role not in ROLES:
        raise Http404
    label, explanation = ROLES[role]
    old = _find(problem, role, request.GET["name"]) if "name" in request.GET else None
    if old and (button := request.POST.get("action")):
        _act(request, problem, old, button)
        return back_to(problem, "programs")
    names = sorted(old.program.files, key=_headers_last) if old else [""]
    file_name = request.GET["file"] if request.GET.get("file") in names else names[0]
    form = ProgramForm(role, old, file_name, *posted(request))
    action = f"Edited the {label} {old.name}." if old else f"Added the {label}."
    if form.is_valid() and edit_through(form, request, problem, form.apply, action):
        return back_to(problem, "programs")
    context = {"form": form, "label": label, "explanation": explanation, "names": names}
    return problem_page(request, problem, "program", "Solutions and validators", **context)


def _headers_last(name: str) -> tuple[bool, str]:
    return name.endswith((".h", ".hpp", "__init__.py")), name


def _find(problem: Problem, role: str, name: str) -> programs.Listed:
    for each in programs.listed(problem.latest.manifest):
        if (each.role, each.name) == (role, name):
            return each
    raise revisions.Refused("That program has been removed.")


def _act(request: HttpRequest, problem: Problem, old: programs.Listed, button: str) -> None:
    if button == "reference":
        change = partial(programs.make_reference, solution=old)
        revisions.edit(problem, change, actor(request), f"Made {old.name} the reference.")
    elif button == "remove":
        change = partial(programs.change, old=old, program=None)
        revisions.edit(problem, change, actor(request), f"Removed {old.name}.")
