"""Where a language's tools and libraries are on this machine."""

import glob
import importlib.util
import shutil
import subprocess
import sys
from functools import cache
from pathlib import Path

from judge.languages.registry import Language, LanguageError
from judge.problem import Record
from judge.sandbox.cache import key_of
from judge.sandbox.view import OWN_TOOLS, PYTHON, SYSTEM_TOOLS

LIBRARIES = "/libraries"


class Toolchain(Record, frozen=True):
    # The real path of each tool, by name.
    tools: dict[str, str]
    mounts: dict[str, str]
    environment: dict[str, str]
    # Changes when the declaration does, or when a tool or a library is replaced.
    identity: str


def find_toolchain(declared: Language) -> Toolchain:
    tools = {name: _find_tool(declared, name) for name in declared.tools}
    matches = [path for pattern in declared.mounts for path in glob.glob(pattern)]  # noqa: PTH207
    mounts = {path: path for path in matches}
    mounts |= {str(path): str(path) for tool in tools.values() for path in _installation(tool)}
    folders = [str(tool.parent) for tool in tools.values() if str(tool.parent) not in SYSTEM_TOOLS]
    environment = {"PATH": ":".join(dict.fromkeys((OWN_TOOLS, *folders, *SYSTEM_TOOLS)))}
    if declared.flags_with:
        found = [
            tool for tool in declared.flags_with if shutil.which(tool, path=environment["PATH"])
        ]
        environment["FLAGS"] = " ".join(declared.flags_with[tool] for tool in found)
    files = [PYTHON, *tools.values(), *map(Path, mounts.values())]
    for library in declared.libraries:
        origin, paths = _find_library(library)
        files.append(origin)
        mounts |= {f"{LIBRARIES}/{path.name}": str(path) for path in paths}
        environment["PYTHONPATH"] = LIBRARIES
    stamps = [(str(path), path.stat().st_size, path.stat().st_mtime_ns) for path in files]
    return Toolchain(
        {name: str(path) for name, path in tools.items()},
        mounts,
        environment | declared.environment,
        key_of(declared, stamps, environment),
    )


def _find_tool(declared: Language, name: str) -> Path:
    home = _ask_for_home(declared.locate) if declared.locate else None
    found = (home and shutil.which(name, path=f"{home}/bin")) or shutil.which(name)
    if not found:
        raise LanguageError(f"{declared.name} needs {name}, which is not here.", declared.install)
    return Path(found).resolve()


@cache
def _ask_for_home(command: tuple[str, ...]) -> str | None:
    """A version manager's proxy cannot work in a cell, but can say where the real tool is."""
    try:
        answer = subprocess.run(command, capture_output=True, text=True, timeout=60, cwd="/")
    except (OSError, subprocess.TimeoutExpired):
        return None
    return answer.stdout.strip() if answer.returncode == 0 else None


def _installation(tool: Path) -> list[Path]:
    """What to mount for a tool that the system's folders do not already hold."""
    if tool.is_relative_to("/usr/bin") or tool.is_relative_to("/usr/lib"):
        return []
    home = tool.parent.parent
    shared = (Path("/"), Path("/usr"), Path("/opt"), Path.home(), Path.home() / ".local")
    if tool.parent.name != "bin" or home in shared:
        return [tool]
    if home == Path("/usr/local"):
        parts = (home / name for name in ("bin", "lib", "lib64", "libexec", "include"))
        return [part for part in parts if part.exists()]
    return [home]


def _find_library(name: str) -> tuple[Path, list[Path]]:
    """A Python package's first file; and the package with its wheel's shared objects."""
    spec = importlib.util.find_spec(name) if name.isidentifier() else None
    if not spec or not spec.origin:
        remedy = f"uv pip install --python {sys.executable} {name}"
        raise LanguageError(
            f"The Python library {name} is not installed (give the name that imports it).", remedy
        )
    path = Path(spec.origin).parent if spec.submodule_search_locations else Path(spec.origin)
    return Path(spec.origin), [path, *path.parent.glob(f"{name}.libs")]


def write_bytecode(modules: tuple[str, ...]) -> None:
    """uv installs none, and a cell cannot write any, so each would compile NumPy afresh."""
    subprocess.run(
        [sys.executable, "-I", "-c", f"import {', '.join(('ctypes', *modules))}"],
        capture_output=True,
    )
