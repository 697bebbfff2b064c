"""What a cell sees of the host: bubblewrap's arguments."""

import marshal
import os
import py_compile
import shutil
import site
import sys
from functools import cache
from pathlib import Path

from judge.sandbox import seccomp
from judge.sandbox.cache import FolderCache, default_folder, key_of
from judge.sandbox.records import DATA, FEEDBACK, PROGRAM, WORKING, Executable, SandboxError

# Not a virtual environment's copy, which could not find the standard library from a cell.
PYTHON = Path(getattr(sys, "_base_executable", sys.executable)).resolve()
OWN_TOOLS = "/supervisor/bin"
SYSTEM_TOOLS = ("/usr/bin", "/bin")

_SYSTEM = ("bin", "lib", "lib64", "usr/bin", "usr/lib", "usr/lib64", "usr/libexec")
_SYSTEM_SETTINGS = ("/etc/alternatives", "/etc/ld.so.cache")
_DISPLACED = "/displaced"
_DEVICES = ("null", "zero", "full", "random", "urandom")
_LINKS = {
    "/dev/fd": "/proc/self/fd",
    "/dev/stdin": "/proc/self/fd/0",
    "/dev/stdout": "/proc/self/fd/1",
    "/dev/stderr": "/proc/self/fd/2",
    "/dev/shm": WORKING,
    f"{OWN_TOOLS}/python": str(PYTHON),
    f"{OWN_TOOLS}/python3": str(PYTHON),
}
_ENVIRONMENT = {
    "PATH": ":".join((OWN_TOOLS, *SYSTEM_TOOLS)),
    "HOME": WORKING,
    "LANG": "C.UTF-8",
    "PYTHONHASHSEED": "0",
    "PYTHONDONTWRITEBYTECODE": "1",
    "OPENBLAS_NUM_THREADS": "1",
    "OMP_NUM_THREADS": "1",
    "MKL_NUM_THREADS": "1",
}
_CAPABILITIES = ("SYS_ADMIN", "SYS_PTRACE")
_ROOT_CAPABILITIES = ("SETUID", "SETGID", "KILL", "DAC_OVERRIDE", "FOWNER")
_BOOT = (
    "import sys; sys.path.insert(0, '/supervisor/code');"
    "from _cell.supervisor import Supervisor; Supervisor().serve()"
)


def bubblewrap_command(executable: Executable, supervisor: Path) -> list[str]:
    bubblewrap = shutil.which("bwrap")
    if not bubblewrap:
        raise SandboxError("bubblewrap is not installed.", "sudo apt install bubblewrap")
    command = [bubblewrap, "--as-pid-1", "--die-with-parent", "--hostname", "cell"]
    command += [f"--unshare-{kind}" for kind in ("pid", "net", "ipc", "uts", "cgroup-try")]
    command += ["--cap-drop", "ALL"]
    for name in _CAPABILITIES + (() if os.getuid() else _ROOT_CAPABILITIES):
        command += ["--cap-add", f"CAP_{name}"]
    command += _file_system({**executable.mounts, "/supervisor/code": str(supervisor)})
    for name, value in (_ENVIRONMENT | executable.environment).items():
        command += ["--setenv", name, value]
    return [*command, "--chdir", "/", str(PYTHON), "-S", "-P", "-c", _BOOT]


def supervisor_folder() -> Path:
    """The supervisor's compiled code and its filter, where any user can read them."""
    return FolderCache().get(_supervisor_key(), _install_supervisor)


@cache
def _supervisor_key() -> str:
    sources = [Path(__file__), Path(seccomp.__file__), *_supervisor_sources()]
    contents = [path.read_bytes() for path in sources]
    return key_of(contents, sys.version, os.uname().machine, seccomp.PHYSICAL_BYTES)


def _supervisor_sources() -> list[Path]:
    return sorted(Path(__file__).with_name("inside").glob("*.py"))


def _install_supervisor(folder: Path) -> None:
    (folder / "filters").write_bytes(marshal.dumps(seccomp.compile_filters()))
    for source in _supervisor_sources():
        compiled = folder / "_cell" / f"{source.stem}.pyc"
        py_compile.compile(str(source), str(compiled), source.name, doraise=True)


def _file_system(mounts: dict[str, str]) -> list[str]:
    arguments = []
    links = dict(_LINKS)
    mounts = _system_mounts() | mounts
    # Scratch space would cover a tool installed under /tmp. The supervisor repeats these links.
    for target in [target for target in mounts if target.startswith(f"{WORKING}/")]:
        mounts[_DISPLACED + target] = mounts.pop(target)
        top = str(Path(*Path(target).parts[:3]))
        links[top] = _DISPLACED + top
    for target, source in sorted(mounts.items()):
        if target == source and target[1:] in _SYSTEM and Path(source).is_symlink():
            links[target] = str(Path(mounts.pop(target)).readlink())
        else:
            arguments += ["--dir", str(Path(target).parent), "--ro-bind", source, target]
    for hidden in _hidden_folders(mounts):
        arguments += ["--tmpfs", hidden, "--remount-ro", hidden]
    for folder in ("/dev", OWN_TOOLS, PROGRAM, DATA, FEEDBACK, WORKING):
        arguments += ["--dir", folder]
    # With --dev, bubblewrap would nest user namespaces, and the supervisor could not mount.
    for device in _DEVICES:
        arguments += ["--dev-bind", f"/dev/{device}", f"/dev/{device}"]
    for link, target in links.items():
        arguments += ["--symlink", target, link]
    return [*arguments, "--proc", "/proc", "--remount-ro", "/"]


@cache
def _system_mounts() -> dict[str, str]:
    paths = [*(f"/{name}" for name in _SYSTEM), *_SYSTEM_SETTINGS]
    for path in (PYTHON, Path(sys.base_prefix, sys.platlibdir).resolve()):
        if not any(path.is_relative_to(system) for system in paths):
            paths.append(str(path))
    return {path: path for path in paths if Path(path).exists()}


def _hidden_folders(mounts: dict[str, str]) -> list[str]:
    """Where private folders would show through a mount. A wheel puts solvers in site-packages."""
    sources = {target: os.path.realpath(source) for target, source in mounts.items()}
    hidden = sorted(
        Path(target, private.relative_to(source))
        for private in _private_folders()
        for target, source in sources.items()
        if str(private).startswith(f"{source}/")
    )
    return [str(path) for path in hidden if set(path.parents).isdisjoint(hidden)]


@cache
def _private_folders() -> set[Path]:
    folders = [
        Path(__file__).parents[2],
        default_folder(),
        Path(os.environ.get("ARENA_DATA") or default_folder()),
        *map(Path, site.getsitepackages([sys.prefix, sys.base_prefix])),
        *Path("/usr/lib").glob("python3*/*-packages"),
        *Path("/usr/local/lib").glob("python3*/*-packages"),
    ]
    return {folder.resolve() for folder in folders if folder.is_dir()}
