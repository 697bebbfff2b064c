"""Input and output validators, the interactor, the custom grader and the visualiser."""

from pathlib import PurePosixPath

from msgspec.structs import replace

from judge.packages.kattis.metadata import FILE, Metadata
from judge.packages.package import Package
from judge.packages.programs import UnknownLanguageError, read_program
from judge.packages.report import PackageError
from judge.problem import Problem, Program, Validator

NOT_PROGRAMS = {".h", ".hpp", ".md", ".txt", ".yaml"}


def read_validators(package: Package, metadata: Metadata, problem: Problem) -> Problem:
    def program(path: str) -> Program:
        return read_program(package, path, edit=metadata.substitute)

    def validator(path: str) -> Validator:
        return Validator(program(path), PurePosixPath(path).stem)

    input_validators = []
    for folder in ("input_validators", "input_format_validators"):
        for path in _programs_in(package, folder):
            try:
                input_validators.append(validator(path))
            except UnknownLanguageError as error:
                package.warn(path, f"this input validator is not run: {error.cause}")

    judges = [validator(path) for path in _output_validator_paths(package, metadata)]
    if problem.interactive and len(judges) > 1:
        raise PackageError("output_validators", "an interactive problem needs exactly one")
    static = _whole_folder(package, "static_validator")
    graders = _programs_in(package, "graders")
    visualizers = _whole_folder(package, "output_visualizer")
    return replace(
        problem,
        input_validators=tuple(input_validators),
        output_validators=() if problem.interactive else tuple(judges),
        interactor=judges[0] if problem.interactive else None,
        static_validator=validator(static[0]) if static else None,
        grader=program(graders[0]) if graders else None,
        visualizer=program(visualizers[0]) if visualizers else None,
    )


def _output_validator_paths(package: Package, metadata: Metadata) -> list[str]:
    wanted = metadata.traits & {"custom", "interactive", "multi-pass"}
    if paths := _whole_folder(package, "output_validator"):
        return paths
    if metadata.is_legacy and not wanted:
        if package.under("output_validators"):
            package.warn("output_validators", f"not used, as {FILE} lacks `validation: custom`")
        return []
    paths = _programs_in(package, "output_validators")
    if not paths and (wanted or package.under("output_validators")):
        folder = "output_validators" if metadata.is_legacy else "output_validator"
        raise PackageError(folder, "the problem needs a validator here, and there is none")
    return paths


def _programs_in(package: Package, folder: str) -> list[str]:
    names = package.children(folder)
    # A build script or a header shows that the folder itself is the program.
    if any(name in {"build", "run"} or name.endswith((".h", ".hpp")) for name in names):
        sources = [name for name in names if PurePosixPath(name).suffix not in NOT_PROGRAMS]
        if sources and all(f"{folder}/{name}" in package for name in names):
            return [folder]
    return [
        f"{folder}/{name}"
        for name in names
        if PurePosixPath(name).suffix not in NOT_PROGRAMS and name != "README"
    ]


def _whole_folder(package: Package, folder: str) -> list[str]:
    """The folder is the program, unless it only wraps another folder."""
    names = package.children(folder)
    if len(names) == 1 and f"{folder}/{names[0]}" not in package:
        return [f"{folder}/{names[0]}"]
    return [folder] if names else []
