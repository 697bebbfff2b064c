"""How outputs are compared and scored, for problems simple enough to say it in a form."""

from collections.abc import Callable
from decimal import Decimal
from itertools import pairwise

from msgspec.structs import replace

from arena.catalog.manifests import Manifest
from judge.problem import Scoring, Test

TOLERANCES = ("float_tolerance", "float_absolute_tolerance", "float_relative_tolerance")
SCORINGS = {
    "pass-fail": Scoring(),
    "share": Scoring("sum", Decimal(100)),
    "validator": Scoring("sum"),
}


def scoring_kind(manifest: Manifest) -> str | None:
    """None when the package's groups say more than one of `SCORINGS` can."""
    if len(manifest.groups) > len(Manifest("", "").groups):
        return None
    rule = manifest.groups[-1].scoring
    return next((kind for kind, each in SCORINGS.items() if each == rule), None)


def set_scoring(manifest: Manifest, kind: str) -> Manifest:
    *others, secret = manifest.groups
    groups = (*others, replace(secret, scoring=SCORINGS[kind]))
    return replace(manifest, scored=kind != "pass-fail", groups=groups)


def points_scale(manifest: Manifest) -> Decimal | None:
    checkers = (each for each in manifest.output_validators if each.protocol == "testlib")
    return next((checker.points_scale for checker in checkers), None)


def set_points_scale(manifest: Manifest, scale: Decimal) -> Manifest:
    checkers = (replace(each, points_scale=scale) for each in manifest.output_validators)
    return replace(manifest, output_validators=tuple(checkers))


def comparison_flags(manifest: Manifest) -> tuple[str, ...]:
    return manifest.groups[-1].template.output_validator_args


def tolerance(flags: tuple[str, ...]) -> str | None:
    return next((value for flag, value in pairwise(flags) if flag in TOLERANCES), None)


def set_tolerance(manifest: Manifest, value: float | None) -> Manifest:
    def rewrite(flags: tuple[str, ...]) -> tuple[str, ...]:
        pairs = pairwise(("", *flags))
        kept = [flag for before, flag in pairs if not {before, flag} & set(TOLERANCES)]
        return (*kept, TOLERANCES[0], repr(value)) if value else tuple(kept)

    return _rewrite_flags(manifest, rewrite)


def set_flag(manifest: Manifest, flag: str, present: bool) -> Manifest:
    added = (flag,) if present else ()
    return _rewrite_flags(manifest, lambda flags: (*(f for f in flags if f != flag), *added))


def _rewrite_flags(
    manifest: Manifest, rewrite: Callable[[tuple[str, ...]], tuple[str, ...]]
) -> Manifest:
    def rewritten(test: Test) -> Test:
        return replace(test, output_validator_args=rewrite(test.output_validator_args))

    return replace(
        manifest,
        tests=tuple(map(rewritten, manifest.tests)),
        groups=tuple(replace(each, template=rewritten(each.template)) for each in manifest.groups),
    )
