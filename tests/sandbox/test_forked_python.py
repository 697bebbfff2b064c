"""A forked run against its twin, a real `python main.py`."""

import subprocess
import sys
import textwrap

import pytest

from tests.sandbox.shop import AMPLE

GIVEN = "3 4\r\nпривет\nlast".encode()

PROGRAMS = {
    "main module": """
        import os, sys, __main__
        print(__name__, __main__.__dict__ is globals(), sorted(globals()), __spec__, __package__)
        print(sys.argv == [__file__], sys.path[0] == os.path.dirname(__file__))
    """,
    "input": "print(repr(input()), input(), input()); input()",
    "open(0)": "print(open(0).read().split())",
    "bytes": "import os; print(os.read(0, os.fstat(0).st_size))",
    "mapped input": "import mmap; print(mmap.mmap(0, 0, access=mmap.ACCESS_READ).readline())",
    "/dev/stdin": "open('/dev/stdout', 'w').write(open('/dev/stdin').read())",
    "buffering": """
        import os, sys
        print("buffered"); os.write(1, b"direct\\n")
        for s in sys.stdin, sys.stdout, sys.stderr:
            print(s.name, s.mode, s.encoding, s.errors, s.line_buffering, s.isatty())
    """,
    "os._exit loses the buffer": "import os; print('lost'); os._exit(3)",
    "unclosed file": "out = open(1, 'w')\ndef f(): pass\nout.write('kept')",
    "unclosed file's method": "write = open(1, 'w').write\ndef f(): pass\nwrite('kept')",
    "unclosed file in an object": """
        class Writer:
            def __init__(self): self.file = open(1, "w")
        writer = Writer()
        writer.file.write("kept")
    """,
    "unclosed file in builtins": "import builtins; builtins.o = open(1, 'w'); o.write('kept')",
    "unclosed file at sys.exit": """
        def main():
            out = open(1, "wb"); out.write(b"kept"); raise SystemExit
        main()
    """,
    "replaced stdout": """
        import io, os, sys
        class Fast(io.IOBase):
            parts = []
            def write(self, text): self.parts.append(text)
            def flush(self): os.write(1, "".join(self.parts).encode()); self.parts.clear()
        sys.stdout = Fast()
        print("kept")
    """,
    "closed stdout": "import sys; print('kept'); sys.stdout.close()",
    "C's stdout": "import ctypes; ctypes.CDLL(None).puts(b'kept')",
    "__del__": """
        class Last:
            def __del__(self): print("finalised", word)
        word, last = "late", Last()
    """,
    "__del__ when a library holds the class": """
        import functools, typing
        class Last:
            def __del__(self): print("finalised")
        last, hint = Last(), typing.List[Last]
        @functools.cache
        def f(): pass
    """,
    "atexit after threads": """
        import atexit, threading, time
        atexit.register(print, "third"); atexit.register(print, "second")
        threading.Thread(target=lambda: (time.sleep(0.02), print("first"))).start()
        threading.Thread(target=time.sleep, args=(100,), daemon=True).start()
    """,
    "exit code": "print('kept'); exit(259)",
    "exit message": "quit('why')",
    "traceback": "def f():\n    return 1 / 0\nprint('kept')\nf()",
    "hook": "import sys; sys.excepthook = lambda *a: print('hooked', a[0]); [][0]",
    "abort": "import os; os.abort()",
    "alarm": "import signal; signal.setitimer(0, 0.001); signal.pause()",
    "usable depth": """
        import sys
        def depth(n=1):
            try: return depth(n + 1)
            except RecursionError: return n
        print(sys.getrecursionlimit(), depth())
        sys.setrecursionlimit(100_005)
        print(sys.getrecursionlimit(), depth())
        sys.setrecursionlimit(2**31 - 1)
    """,
    "deep recursion in a thread": """
        import sys, threading
        sys.setrecursionlimit(10**6); threading.stack_size(1 << 27)
        def f(n): return n and 1 + f(n - 1)
        threading.Thread(target=lambda: print(f(200_000))).start()
    """,
    "pickling and processes": """
        import multiprocessing
        def square(n): return n * n
        if __name__ == "__main__":
            with multiprocessing.Pool(2) as pool: print(pool.map(square, range(4)))
    """,
    "numpy": """
        import numpy as np
        np.random.seed(1)
        print(np.linalg.inv(np.eye(2) * 2), np.fft.rfft([1, 2]), np.random.randint(1000))
    """,
}


@pytest.mark.parametrize("name", PROGRAMS)
def test_it_behaves_as_a_real_interpreter_does(shop, tmp_path, name):
    script, given, printed = (tmp_path / name for name in ("main.py", "in", "out"))
    script.write_text(textwrap.dedent(PROGRAMS[name]))
    given.write_bytes(GIVEN)
    with given.open() as stdin, printed.open("w") as stdout:
        real = subprocess.run(
            ["sh", "-c", 'ulimit -c 0; exec "$@"', "twin", sys.executable, script],
            stdin=stdin,
            stdout=stdout,
            stderr=subprocess.PIPE,
            env={"LANG": "C.UTF-8"},
        )
    with shop.run(PROGRAMS[name], stdin=GIVEN) as run:
        assert run.stderr.read() == real.stderr.replace(bytes(tmp_path), b"/program")
        assert run.stdout.read() == printed.read_bytes()
        measured = run.wait()
    assert (-measured.signal if measured.signal else measured.exit_code) == real.returncode


def test_each_run_has_fresh_seeds_and_one_thread(shop):
    source = """
        import os, random, numpy
        numpy.ones((99, 99)) @ numpy.ones((99, 99))
        assert len(os.listdir("/proc/self/task")) == 1
        print(random.random(), numpy.random.random(), numpy.random.default_rng().random())
    """
    with shop.cell(source) as cell:
        assert {"random", "numpy.random"} <= set(cell.executable.warm_modules)
        numbers = [n for _ in range(3) for n in cell.run(AMPLE).stdout.read().split()]
    assert len(set(numbers)) == 9


def test_a_file_of_the_program_hides_a_loaded_module(shop):
    with shop.run("import heapq; print(heapq.own)", heapq="own = 1") as run:
        assert run.stdout.read() == b"1\n"


def test_memoised_recursion_may_use_the_memory_limit(shop):
    source = """
        import functools, sys
        sys.setrecursionlimit(10**6)
        @functools.lru_cache(None)
        def f(n): return n and 1 + f(n - 1)
        print(f(100_000))
    """
    with shop.run(source) as run:
        if sys.version_info[:2] in ((3, 12), (3, 13)):
            # These versions give recursion through C a fixed limit, in any interpreter.
            assert b"RecursionError" in run.stderr.read()
        else:
            assert run.stdout.read() == b"100000\n"
