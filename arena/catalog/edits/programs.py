"""The jury's programs, each known by a role and a name."""

from dataclasses import dataclass
from typing import TypeVar

from msgspec.structs import replace

from arena.catalog.manifests import Manifest
from arena.catalog.revisions import Refused
from judge.packages.kattis.submissions import folder_expectation
from judge.problem import JurySubmission, Program, Validator

SOLUTION, INPUT_VALIDATOR, OUTPUT_VALIDATOR, INTERACTOR = ROLES = (
    "solution",
    "input-validator",
    "output-validator",
    "interactor",
)
TESTLIB = "testlib.h"

Named = TypeVar("Named", Validator, JurySubmission)


@dataclass(frozen=True)
class Listed:
    role: str
    name: str
    program: Program

    @property
    def may_be_reference(self) -> bool:
        return self.name.startswith("accepted/") and len(self.program.files) == 1


def listed(manifest: Manifest) -> list[Listed]:
    interactors = [manifest.interactor] if manifest.interactor else []
    return [
        *(Listed(SOLUTION, each.name, each.program) for each in manifest.submissions),
        *(Listed(INPUT_VALIDATOR, each.name, each.program) for each in manifest.input_validators),
        *(Listed(OUTPUT_VALIDATOR, each.name, each.program) for each in manifest.output_validators),
        *(Listed(INTERACTOR, each.name, each.program) for each in interactors),
    ]


def add(manifest: Manifest, new: Listed) -> Manifest:
    """A solution's name starts with the folder that says what result it must get."""
    if any((each.role, each.name) == (new.role, new.name) for each in listed(manifest)):
        raise Refused(f"There is already one named {new.name}. Choose another name.")
    validator = Validator(
        new.program, new.name, "testlib" if TESTLIB in new.program.files else "kattis"
    )
    if new.role == INPUT_VALIDATOR:
        return replace(manifest, input_validators=(*manifest.input_validators, validator))
    if new.role == OUTPUT_VALIDATOR:
        return replace(manifest, output_validators=(*manifest.output_validators, validator))
    if new.role == INTERACTOR:
        if manifest.interactor:
            raise Refused("The problem already has an interactor. Edit that one.")
        return replace(manifest, interactor=validator, interactive=True, answers="none")
    expectation = folder_expectation(new.name.partition("/")[0])
    solution = JurySubmission(new.name, new.program, (expectation,))
    return _with_solutions(manifest, (*manifest.submissions, solution))


def change(manifest: Manifest, old: Listed, program: Program | None) -> Manifest:
    """None removes it."""
    if old.role == SOLUTION:
        return _with_solutions(manifest, _changed(manifest.submissions, old.name, program))
    if old.role == INPUT_VALIDATOR:
        validators = _changed(manifest.input_validators, old.name, program)
        return replace(manifest, input_validators=validators)
    if old.role == OUTPUT_VALIDATOR:
        validators = _changed(manifest.output_validators, old.name, program)
        return replace(manifest, output_validators=validators)
    if program and manifest.interactor:
        return replace(manifest, interactor=replace(manifest.interactor, program=program))
    return replace(manifest, interactor=None, interactive=False, answers="reference")


def make_reference(manifest: Manifest, solution: Listed) -> Manifest:
    if not solution.may_be_reference:
        raise Refused("Only an accepted solution in a single file can be the reference.")
    return replace(manifest, reference=solution.name)


def _changed(items: tuple[Named, ...], name: str, program: Program | None) -> tuple[Named, ...]:
    if program is None:
        return tuple(item for item in items if item.name != name)
    return tuple(replace(item, program=program) if item.name == name else item for item in items)


def _with_solutions(manifest: Manifest, solutions: tuple[JurySubmission, ...]) -> Manifest:
    names = {each.name for each in solutions}
    able = (s.name for s in solutions if Listed(SOLUTION, s.name, s.program).may_be_reference)
    return replace(
        manifest,
        submissions=solutions,
        reference=manifest.reference if manifest.reference in names else next(able, None),
        baselines=tuple(each for each in manifest.baselines if each.submission in names),
    )
