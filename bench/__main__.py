"""The benchmarks: `python -m bench SECTION [ARGUMENTS]`, or `python -m bench all`.

A section is `bench/NAME.py` or `bench/NAME/__main__.py`, run as a script. The first line of its
docstring describes it. Modules whose names start with `_` are shared by sections.
"""

import ast
import runpy
import subprocess
import sys
from pathlib import Path

FOLDER = Path(__file__).parent


def sections() -> dict[str, Path]:
    modules = {path.stem: path for path in FOLDER.glob("[!_]*.py")}
    packages = {path.parent.name: path for path in FOLDER.glob("[!_]*/__main__.py")}
    return dict(sorted((modules | packages).items()))


def main() -> None:
    name = sys.argv.pop(1) if len(sys.argv) > 1 else ""
    if name in sections():
        runpy.run_module(f"bench.{name}", run_name="__main__", alter_sys=True)
    elif name == "all":
        command = [sys.executable, "-m", "bench"]
        sys.exit(any([subprocess.call([*command, each]) for each in sections()]))  # noqa: C419
    else:
        print("Usage: python -m bench SECTION [ARGUMENTS], or python -m bench all\n")
        for each, path in sections().items():
            summary = (ast.get_docstring(ast.parse(path.read_text())) or "").partition("\n")[0]
            print(f"  {each:12}{summary}")
        sys.exit(0 if name in ("", "-h", "--help") else 2)


main()
