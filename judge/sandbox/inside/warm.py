"""Runs a Python program in a fork of the supervisor, as `python main.py` would run it.

The interpreter and the program's libraries are loaded once per cell. Shutting an interpreter down
costs several times more than a whole small test, so the part that a program can observe is done
by hand.
"""

import _io
import _signal  # type: ignore[import-not-found]
import _thread
import _weakref
import atexit
import builtins
import gc
import os
import site
import sys
from _frozen_importlib_external import SourceFileLoader
from types import CodeType, ModuleType

from . import kernel

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, NoReturn

_THREAD_STACK_BYTES = 64 << 20
# The supervisor's own calls beneath the program, which must not eat into its recursion limit.
# Until 3.12, the call to `exec` counts as well.
_OWN_FRAMES = 6 if sys.version_info < (3, 12) else 5


class WarmPython:
    def __init__(self, modules: tuple[str, ...], path: str) -> None:
        for name in modules:
            __import__(name)
        site.setquit()
        site.setcopyright()
        site.sethelper()
        self.loader = SourceFileLoader("__main__", path)
        # A file of the program hides a library module of the same name, loaded or not.
        self.folder = os.path.dirname(path)
        own = {name.removesuffix(".py") for name in os.listdir(self.folder)} - {"__main__"}
        own -= {*sys.builtin_module_names, "os", "io", "abc", "site", "stat", "codecs", "encodings"}
        self.hidden = [name for name in sys.modules if name.partition(".")[0] in own]
        _discount_own_frames()
        _thread.stack_size(_THREAD_STACK_BYTES)
        self.loaded = sys.modules.keys() - {"__main__", *self.hidden}
        self.supervisor_main = sys.modules["__main__"]

    def run(self, arguments: list[str]) -> "NoReturn":
        status = 1
        try:
            self._prepare(arguments)
            status = self._execute()
            status = self._finish() or status
        finally:
            os._exit(status & 0xFF)

    def _prepare(self, arguments: list[str]) -> None:
        # Only in the fork: the supervisor's own imports must never find a file of the program.
        sys.path[0] = self.folder
        for name in self.hidden:
            del sys.modules[name]
        sys.argv = list(arguments)
        _signal.signal(_signal.SIGINT, _signal.default_int_handler)
        _signal.signal(_signal.SIGPIPE, _signal.SIG_IGN)
        _signal.signal(_signal.SIGXFSZ, _signal.SIG_IGN)
        for number, name in enumerate(("stdin", "stdout", "stderr")):
            stream = _open_standard(number)
            stream.buffer.raw.name = f"<{name}>"
            setattr(sys, name, stream)
            setattr(sys, f"__{name}__", stream)
        # `random` reseeds itself after a fork.
        if "numpy.random" in self.loaded:
            sys.modules["numpy.random"].seed(memoryview(os.urandom(32)).cast("I").tolist())

    def _execute(self) -> int:
        main = sys.modules["__main__"] = ModuleType("__main__")
        vars(main).update(
            __file__=self.loader.path,
            __loader__=self.loader,
            __builtins__=builtins,
            __cached__=None,
            __annotations__={},
        )
        try:
            code: CodeType = self.loader.get_code("__main__")  # type: ignore[assignment]
            exec(code, vars(main))
        except SystemExit as stop:
            if stop.code is None or isinstance(stop.code, int):
                return stop.code or 0
            print(stop.code, file=sys.stderr)
            return 1
        except BaseException as error:
            trace = error.__traceback__ and error.__traceback__.tb_next
            sys.excepthook(type(error), error.with_traceback(trace), trace)
            return 1
        return 0

    def _finish(self) -> int:
        """Returns 120 if output could not be written, as the interpreter does."""
        if join_threads := getattr(sys.modules.get("threading"), "_shutdown", None):
            join_threads()
        atexit._run_exitfuncs()
        flushed = _flush(sys.stdout)
        _flush(sys.stderr)
        vars(sys).update(stdin=sys.__stdin__, stdout=sys.__stdout__, stderr=sys.__stderr__)
        self._release_modules()
        flushed &= _flush(sys.stdout)
        _flush(sys.stderr)
        kernel.flush_c_streams()
        return 0 if flushed else 120

    def _release_modules(self) -> None:
        """Runs the finalisers of whatever the program's modules still hold."""
        # As at a real exit. It also puts each file before its descriptor in the collector's order.
        gc.collect()
        names = sys.modules.keys() - self.loaded
        markers = [_release(name) for name in names if _is_own(name)]
        gc.collect()
        if survivors := [marker for reference in markers if (marker := reference())]:
            # A library still refers to one of the program's functions or classes.
            for namespace in gc.get_referrers(*survivors):
                if isinstance(namespace, dict):
                    for name in [*namespace]:
                        namespace[name] = None
            gc.collect()
        # What is left was given to a library, such as a file kept in `builtins`.
        _flush_files(gc.get_objects())


def _discount_own_frames() -> None:
    """Programs set the limit just above the depth that they need."""
    get_limit, set_limit = sys.getrecursionlimit, sys.setrecursionlimit

    def getrecursionlimit() -> int:
        return get_limit() - _OWN_FRAMES

    def setrecursionlimit(limit: int, /) -> None:
        set_limit(limit + _OWN_FRAMES if 0 < limit < 1 << 30 else limit)

    setrecursionlimit(get_limit())
    vars(sys).update(getrecursionlimit=getrecursionlimit, setrecursionlimit=setrecursionlimit)


class _Marker:
    """Lives as long as a module's globals, to which there can be no weak reference."""


def _is_own(name: str) -> bool:
    module = sys.modules[name]
    return type(module) is ModuleType and str(vars(module).get("__file__")).startswith("/program/")


def _release(name: str) -> "_weakref.ReferenceType[_Marker]":
    namespace = vars(sys.modules.pop(name))
    marker = namespace["__marker__"] = _Marker()
    return _weakref.ref(marker)


def _open_standard(number: int) -> "Any":
    """Anew for each run, because a stream remembers its position and whether it can seek."""
    return open(
        number,
        "w" if number else "r",
        buffering=1 if number == 2 else -1,
        encoding="utf-8",
        errors="backslashreplace" if number == 2 else "surrogateescape",
        newline="\n",
        closefd=False,
    )


def _flush_files(objects: list[object]) -> None:
    for each in objects:
        if issubclass(type(each), _io._IOBase):
            _flush(each)


def _flush(stream: "Any") -> bool:
    try:
        if stream is not None and not getattr(stream, "closed", False):
            stream.flush()
    except Exception:
        return False
    return True
