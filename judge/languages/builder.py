"""Turns a program's sources into something that a cell can run, once per source and toolchain."""

import re
import shutil
from codecs import BOM_UTF8
from contextlib import suppress
from functools import cache, partial
from pathlib import Path
from typing import Self

import msgspec

from judge.languages import compiling, detection, elf, registry
from judge.languages.compiling import (
    CompileError,
    collect,
    compile_limits,
    compiler_message,
    failed_with,
)
from judge.languages.registry import SCRIPT, Language, LanguageError, Step
from judge.languages.toolchain import Toolchain, find_toolchain, write_bytecode
from judge.problem import MIB, Program, Record
from judge.sandbox.cache import FolderCache, key_of
from judge.sandbox.cell import Cell
from judge.sandbox.records import PROGRAM, Executable, RunLimits, SandboxError
from judge.store import Store

# Raise this when the same source and toolchain would now be built differently.
_LAYOUT = 1
_DETAILS = ".build.json"
_OPEN_COMPILERS = 4
_PREPARATION_LIMITS = compile_limits(600, 4096 * MIB)
# ENTRY comes first among the arguments, because a cell's environment is fixed.
_SHELL = ("/bin/sh", "-c", 'script=$1; export ENTRY=$2; shift 2; eval "$script"', "compile")
_BUILD_SCRIPT = (
    "if [ -f build ]; then ./build || exit; fi;"
    "[ -f run ] || { echo 'There is no file named run after building.' >&2; exit 1; }"
)


class Build(Record, frozen=True):
    # None if it did not compile.
    executable: Executable | None
    message: str = ""


class _Details(Record, frozen=True):
    entry: str
    message: str
    warm_modules: tuple[str, ...]
    static_bytes: int


class Builder:
    """For one thread at a time. It keeps a few compilers' cells open until it is closed."""

    def __init__(
        self, store: Store, cache_dir: Path | None = None, core: int | None = None
    ) -> None:
        self._store = store
        self._cache = FolderCache(cache_dir)
        self._core = core
        self._compilers: dict[str, Cell] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        while self._compilers:
            self._compilers.popitem()[1].close()

    def build(self, program: Program, seconds: float = 60, memory_bytes: int = 2048 * MIB) -> Build:
        """Failures are not cached, so a passing trouble of the machine's cannot stick."""
        declared = _declaration(program.language)
        limits = compile_limits(seconds, memory_bytes)
        try:
            toolchain = find_toolchain(declared)
            files = sorted(program.files.items())
            folder = self._cache.get(
                key_of(_LAYOUT, files, program.entry_point, toolchain.identity, limits),
                lambda target: self._compile(program, declared, toolchain, limits, target),
            )
            details = msgspec.json.decode((folder / _DETAILS).read_bytes(), type=_Details)
        except CompileError as error:
            return Build(None, str(error))
        except OSError as error:
            raise SandboxError(f"A program could not be built: {error}.") from error
        first, *rest = (word.replace("{entry}", details.entry) for word in declared.run)
        executable = Executable(
            command=(toolchain.tools.get(first, first), *rest),
            mounts=toolchain.mounts | {PROGRAM: str(folder)},
            environment=toolchain.environment,
            warm_modules=details.warm_modules if declared.warm else None,
            out_of_memory_messages=declared.out_of_memory,
            static_bytes=details.static_bytes,
        )
        return Build(executable, details.message)

    def prepare(self, language_id: str) -> None:
        declared = registry.language(language_id)
        if declared.prepare:
            self._prepared(declared.prepare, find_toolchain(declared))

    def _compile(
        self,
        program: Program,
        declared: Language,
        toolchain: Toolchain,
        limits: RunLimits,
        target: Path,
    ) -> None:
        files = {name: self._store.read(digest) for name, digest in program.files.items()}
        if declared.id == SCRIPT:
            files |= {name: _as_script(files[name]) for name in files.keys() & {"build", "run"}}
        # Windows editors write a byte order mark, which javac refuses.
        sources = {
            name: files[name].removeprefix(BOM_UTF8)
            for name in detection.sources_of(declared, files)
        }
        files |= sources
        entry = program.entry_point or detection.entry_point(declared, sources)
        if not sources:
            extensions = " or ".join(declared.extensions)
            raise CompileError(f"No file is named as {declared.name} source is, with {extensions}.")
        arguments = [f"./{name}" for name in sources]
        if declared.warm:
            key = key_of("bytecode", toolchain.identity)
            self._cache.get(key, lambda _: write_bytecode(declared.preload))
            compiler = self._python_compiler()
        else:
            compiler = self._shell(declared, toolchain, files)
            arguments = [declared.compile, entry or "", *arguments]
        run = self._cell(compiler).run(limits, arguments, working_files=files)
        if (fallback := declared.fallback) and failed_with(run, fallback.when):
            run.close()
            arguments[0] = fallback.command
            run = self._cell(compiler).run(limits, arguments, working_files=files)
        with run:
            message = compiler_message(run, limits)
            collect(run, declared.keep if declared.compile else ["*"], target)
        if any("{entry}" in word for word in declared.run):
            _check_entry(declared, entry, sources)
        details = _Details(
            entry or "",
            message,
            _mentioned(declared.preload, sources),
            elf.static_bytes(target / "program"),
        )
        (target / _DETAILS).write_bytes(msgspec.json.encode(details))

    def _shell(
        self, declared: Language, toolchain: Toolchain, files: dict[str, bytes]
    ) -> Executable:
        mounts = dict(toolchain.mounts)
        step = declared.prepare
        if step and any(re.search(step.when.encode(), content) for content in files.values()):
            mounts["/prepared"] = str(self._prepared(step, toolchain))
        return shell_for(toolchain, mounts)

    def _prepared(self, step: Step, toolchain: Toolchain) -> Path:
        def prepare(target: Path) -> None:
            cell = self._cell(shell_for(toolchain, toolchain.mounts))
            with cell.run(_PREPARATION_LIMITS, [step.command, ""]) as run:
                try:
                    compiler_message(run, _PREPARATION_LIMITS)
                    collect(run, ["*"], target, prefix="prepared/")
                except CompileError as error:
                    raise LanguageError(f"`{step.command}` failed: {error}") from error

        return self._cache.get(key_of("prepared", toolchain.identity), prepare)

    def _python_compiler(self) -> Executable:
        script = Path(__file__).with_name("compile_python.py")
        folder = self._cache.get(key_of(script.read_bytes()), partial(shutil.copy, script))
        return Executable(
            (f"/compiler/{script.name}",), {"/compiler": str(folder)}, warm_modules=()
        )

    def _cell(self, compiler: Executable) -> Cell:
        key = key_of(compiler)
        cell = self._compilers.pop(key, None)
        self._compilers[key] = cell or Cell(compiler, self._core, False, compiling.SCRATCH_BYTES)
        if len(self._compilers) > _OPEN_COMPILERS:
            self._compilers.pop(next(iter(self._compilers))).close()
        return self._compilers[key]


def shell_for(toolchain: Toolchain, mounts: dict[str, str]) -> Executable:
    """Its arguments are a shell command, the entry point, and the command's own arguments."""
    return Executable(
        _SHELL,
        mounts,
        toolchain.environment,
        out_of_memory_messages=compiling.COMPILER_OUT_OF_MEMORY,
    )


def _declaration(language_id: str) -> Language:
    return _script_language() if language_id == SCRIPT else registry.language(language_id)


@cache
def _script_language() -> Language:
    """`build` and `run` scripts may call on any language that is installed."""
    installed = []
    for declared in registry.languages().values():
        with suppress(LanguageError):
            find_toolchain(declared)
            installed.append(declared)
    return Language(
        id=SCRIPT,
        name="a script",
        extensions=("build", "run"),
        run=("/bin/sh", "-c", f'exec {PROGRAM}/run "$@"', "run"),
        probe="",
        version="",
        tools=tuple(tool for each in installed for tool in each.tools),
        locate=next((each.locate for each in installed if each.locate), ()),
        mounts=tuple(mount for each in installed for mount in each.mounts),
        libraries=tuple(library for each in installed for library in each.libraries),
        compile=_BUILD_SCRIPT,
        keep=("*",),
    )


def _as_script(content: bytes) -> bytes:
    """A script saved on Windows names an interpreter that does not exist."""
    if content.startswith(b"\x7fELF"):
        return content
    return content.replace(b"\r\n", b"\n")


def _check_entry(declared: Language, entry: str | None, sources: dict[str, bytes]) -> None:
    if declared.entry != "file":
        if not entry:
            raise CompileError("There is no main method to start from.")
    elif entry not in sources:
        name = entry or f"main{declared.extensions[0]}"
        raise CompileError(f"There is no file {name} to start from.")


def _mentioned(modules: tuple[str, ...], sources: dict[str, bytes]) -> tuple[str, ...]:
    """Loading a module that a program does not use only costs time, so a word is enough."""
    words = set(re.findall(rb"\w+", b" ".join(sources.values()))) if modules else set()
    return tuple(name for name in modules if words.issuperset(name.encode().split(b".")))
