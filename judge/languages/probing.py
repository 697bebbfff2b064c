"""A language is offered only once its probe program has run in the real sandbox."""

import shlex
import tempfile
from pathlib import Path

import msgspec

from judge.languages.builder import Builder, shell_for
from judge.languages.detection import source_name
from judge.languages.registry import Language, LanguageError, language
from judge.languages.toolchain import Toolchain, find_toolchain
from judge.problem import MIB, Program, Record
from judge.sandbox.cache import FolderCache, key_of
from judge.sandbox.cell import Cell
from judge.sandbox.records import Executable, RunLimits, SandboxError
from judge.sandbox.view import supervisor_folder
from judge.store import Store

_LIMITS = RunLimits(cpu_seconds=30, wall_seconds=120, memory_bytes=1024 * MIB)
_REPORT = "report.json"


class LanguageReport(Record, frozen=True):
    id: str
    name: str
    version: str
    compile_command: str
    run_command: str
    # Each with its version.
    libraries: tuple[str, ...]
    extensions: tuple[str, ...]
    note: str


def check_sandbox() -> str:
    """Returns the accounting mode, or raises `SandboxError` with the remedy."""
    with Cell(Executable(("/bin/sh", "-c", ":"))) as cell, cell.run(_LIMITS) as run:
        if not run.wait().succeeded:
            raise SandboxError(f"An empty program failed in the sandbox: {run.wait()}.")
        return run.wait().accounting


def probe(language_id: str, cache_dir: Path | None = None) -> LanguageReport:
    """Raises `LanguageError` if it fails. A pass is remembered until the toolchain changes."""
    declared = language(language_id)
    toolchain = find_toolchain(declared)

    def examine(folder: Path) -> None:
        _run_probe(declared, cache_dir)
        (folder / _REPORT).write_bytes(msgspec.json.encode(_describe(declared, toolchain)))

    key = key_of("probe", toolchain.identity, supervisor_folder().name)
    report = FolderCache(cache_dir).get(key, examine) / _REPORT
    return msgspec.json.decode(report.read_bytes(), type=LanguageReport)


def prepare(language_id: str, cache_dir: Path | None = None) -> None:
    """Does now the shared work, such as precompiling headers, that a first build would do."""
    with (
        tempfile.TemporaryDirectory() as folder,
        Builder(Store(Path(folder)), cache_dir) as builder,
    ):
        builder.prepare(language_id)


def _run_probe(declared: Language, cache_dir: Path | None) -> None:
    source = declared.probe.encode()
    with tempfile.TemporaryDirectory() as folder:
        store = Store(Path(folder))
        program = Program({source_name(declared.id, source): store.put(source)}, declared.id)
        with Builder(store, cache_dir) as builder:
            build = builder.build(program)
    if not build.executable:
        cause = f"{declared.name} could not compile its probe: {build.message[:1000].strip()}"
        raise LanguageError(cause, declared.install)
    said = _output(declared, build.executable, [])
    if said != "42":
        raise LanguageError(f"Given 20 22, {declared.name}'s probe printed {said!r} and not 42.")


def _output(declared: Language, executable: Executable, arguments: list[str]) -> str:
    try:
        with Cell(executable) as cell, cell.run(_LIMITS, arguments, stdin=b"20 22\n") as run:
            output, errors = run.stdout.read(1000), run.stderr.read(1000)
            measured = run.wait()
    except SandboxError as error:
        raise LanguageError(error.cause, error.remedy or declared.install) from error
    if not measured.succeeded:
        said = (errors + output).decode(errors="replace").strip() or measured
        raise LanguageError(f"{declared.name} failed in the sandbox: {said}", declared.install)
    return (output or errors).decode(errors="replace").strip()


def _describe(declared: Language, toolchain: Toolchain) -> LanguageReport:
    version = _output(declared, shell_for(toolchain, toolchain.mounts), [declared.version, ""])
    main = f"main{declared.extensions[0]}"
    entry = main if declared.entry == "file" else "CLASS"
    run = [
        word.replace("{entry}", entry).replace("{heap_mb}", "HEAP").replace("{stack_kb}", "STACK")
        for word in declared.run
    ]
    compile_command = (
        declared.compile.replace('"$@"', "FILES")
        .replace('"./$ENTRY"', main)
        .replace("$FLAGS", toolchain.environment.get("FLAGS", ""))
    )
    return LanguageReport(
        id=declared.id,
        name=declared.name,
        version=version.partition("\n")[0],
        compile_command=" ".join(compile_command.split()),
        run_command=shlex.join(["python3", *run] if declared.warm else run),
        libraries=tuple(map(_with_version, declared.libraries)),
        extensions=declared.extensions,
        note=declared.note,
    )


def _with_version(library: str) -> str:
    from importlib import metadata

    try:
        return f"{library} {metadata.version(library)}"
    except metadata.PackageNotFoundError:
        return library
