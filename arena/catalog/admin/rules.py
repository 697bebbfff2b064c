"""Limits, comparison and scoring."""

from collections.abc import Callable
from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from msgspec.structs import replace

from arena.catalog.admin.fields import PlainForm
from arena.catalog.admin.pages import back_to, edit_through, posted, problem_page
from arena.catalog.edits import rules
from arena.catalog.manifests import Manifest
from arena.catalog.models import Problem
from judge.problem import KIB, MIB

# The size of one unit of each field, in its limit's own unit.
LIMIT_UNITS = {"time_seconds": 1, "memory_bytes": MIB, "output_bytes": MIB, "code_bytes": KIB}
FLAGS = ("case_sensitive", "space_change_sensitive")
SETTERS: dict[str, Callable[[Manifest, Any], Manifest]] = {
    "tolerance": rules.set_tolerance,
    "scoring": rules.set_scoring,
    "points_scale": rules.set_points_scale,
}
SCORING_CHOICES = {
    "pass-fail": "Pass or fail: every test must be accepted",
    "share": "Points: each secret test is worth an equal share of 100",
    "validator": "Score: the sum of what the output validator gives each test",
}


class RulesForm(PlainForm):
    time_seconds = forms.FloatField(
        label="Time limit (seconds)",
        min_value=0.01,
        max_value=600,
        required=False,
        help_text="CPU time for each test. Leave it empty and check the problem to infer one.",
    )
    memory_bytes = forms.IntegerField(
        label="Memory limit (MiB)",
        min_value=16,
        max_value=65536,
        help_text="Java, Kotlin and JavaScript need about 128 MiB to run well.",
    )
    output_bytes = forms.IntegerField(label="Output limit (MiB)", min_value=1, max_value=1024)
    code_bytes = forms.IntegerField(label="Source size limit (KiB)", min_value=1, max_value=2048)
    tolerance = forms.FloatField(
        label="Tolerance for real numbers",
        min_value=0,
        required=False,
        help_text="Absolute or relative, such as 1e-6. Without one, numbers must match as text.",
    )
    case_sensitive = forms.BooleanField(label="Letter case matters", required=False)
    space_change_sensitive = forms.BooleanField(label="Spacing matters", required=False)
    scoring = forms.ChoiceField(choices=SCORING_CHOICES)
    points_scale = forms.DecimalField(
        label="Checker's points scale",
        min_value=1,
        help_text="What the testlib checker's partial credit is out of, often 1, 100 or 200.",
    )

    def __init__(self, manifest: Manifest, *args: Any) -> None:
        flags = rules.comparison_flags(manifest)
        initial: dict[str, Any] = {
            name: value if unit == 1 else max(value // unit, 1)
            for name, unit in LIMIT_UNITS.items()
            for value in [getattr(manifest.limits, name)]
        }
        if not manifest.output_validators and not manifest.interactive:
            initial |= {"tolerance": rules.tolerance(flags)} | {f: f in flags for f in FLAGS}
        if kind := rules.scoring_kind(manifest):
            initial["scoring"] = kind
        if scale := rules.points_scale(manifest):
            initial["points_scale"] = scale
        super().__init__(*args, initial=initial)
        self.fields = {name: field for name, field in self.fields.items() if name in initial}

    def apply(self, manifest: Manifest) -> Manifest:
        for name in self.changed_data:
            value = self.cleaned_data[name]
            if name in LIMIT_UNITS:
                limits = replace(manifest.limits, **{name: value and value * LIMIT_UNITS[name]})
                manifest = replace(manifest, limits=limits)
            elif name in FLAGS:
                manifest = rules.set_flag(manifest, name, value)
            else:
                manifest = SETTERS[name](manifest, value)
        return manifest


def edit(request: HttpRequest, problem: Problem) -> HttpResponse:
    form = RulesForm(problem.latest.manifest, *posted(request))
    if form.is_valid() and edit_through(form, request, problem, form.apply, "Changed the rules."):
        return back_to(problem, "rules")
    return problem_page(request, problem, "rules", "Limits and scoring", form=form)
