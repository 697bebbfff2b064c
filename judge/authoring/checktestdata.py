"""A `.ctd` input validator as a Python program, so that it is parsed and run in the sandbox."""

from judge.problem import Program
from judge.store import Store

LANGUAGE = "checktestdata"
# The library exits with 1 for an invalid input, and with 2 for a fault in the script.
DRIVER = b"""\
import os, sys
from checktestdata.pyctd import main

sys.argv = ["checktestdata", os.path.join(os.path.dirname(__file__), "script.ctd")]
try:
    main()
except SystemExit as stop:
    sys.exit(43 if stop.code == 1 else stop.code)
sys.exit(42)
"""


def as_python(store: Store, program: Program) -> Program:
    from importlib.resources import files

    sources = {
        f"checktestdata/{module.name}": store.put(module.read_bytes())
        for module in files("checktestdata").iterdir()
        if module.name.endswith(".py")
    }
    script = next(digest for name, digest in program.files.items() if name.endswith(".ctd"))
    sources |= {"__main__.py": store.put(DRIVER), "script.ctd": script}
    return Program(sources, "python3", "__main__.py")
