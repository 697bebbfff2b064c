"""How one manifest differs from another, in an organiser's words."""

from django.template.defaultfilters import pluralize
from msgspec.structs import replace

from arena.catalog.manifests import Manifest
from judge.problem import Test

# The manifest's fields that no verdict or score depends on.
PRESENTATION = {
    "title": "title",
    **dict.fromkeys(("authors", "source", "license", "rights_owner"), "credit"),
    "uuid": "package identity",
    "statements": "statement",
    "editorial": "editorial",
    "attachments": "attachments",
    "starter_code": "starter code",
    "input_validators": "input validators",
    "validator_checks": "input validators",
    "submissions": "jury solutions",
    "generators": "generators",
    "recipes": "generators",
}
GRADING = {
    "limits": "limits",
    "output_validators": "output validator",
    "interactor": "interactor",
    "interactive": "interactor",
    "reference": "reference solution",
    "groups": "scoring or comparison",
    "scored": "scoring or comparison",
}


def describe(old: Manifest, new: Manifest) -> list[str]:
    before, after = ({test.id: test for test in each.tests} for each in (old, new))
    kept = [test_id for test_id in after if test_id in before]
    counts = {
        "added": len(after) - len(kept),
        "changed": sum(before[test_id] != after[test_id] for test_id in kept),
        "removed": len(before) - len(kept),
    }
    phrases = [f"{n} test{pluralize(n)} {what}" for what, n in counts.items() if n]
    if kept != [test_id for test_id in before if test_id in after]:
        phrases.append("tests reordered")
    words = ((PRESENTATION | GRADING).get(field, "other settings") for field in _fields(old, new))
    return phrases + [f"{word} changed" for word in dict.fromkeys(words)]


def affect_grading(old: Manifest, new: Manifest) -> bool:
    if any(field not in PRESENTATION for field in _fields(old, new)):
        return True
    return list(map(_as_graded, old.tests)) != list(map(_as_graded, new.tests))


def _fields(old: Manifest, new: Manifest) -> list[str]:
    fields = (field for field in Manifest.__struct_fields__ if field != "tests")
    return [field for field in fields if getattr(old, field) != getattr(new, field)]


def _as_graded(test: Test) -> Test:
    return replace(test, name="", description="", hint="", recipe=None)
