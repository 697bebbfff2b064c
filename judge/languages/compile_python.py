"""Runs in a cell: checks Python sources and compiles them, so that no test has to."""

import marshal
import os
import sys
from _frozen_importlib_external import MAGIC_NUMBER

# A hash-based file that the interpreter does not check against its source.
_HEADER = MAGIC_NUMBER + b"\1" + bytes(11)


def main() -> None:
    for argument in sys.argv[1:]:
        name = argument.removeprefix("./")
        with open(name, "rb") as source:
            try:
                code = compile(source.read(), f"/program/{name}", "exec", dont_inherit=True)
            except (SyntaxError, ValueError, RecursionError) as error:
                sys.excepthook(type(error), error.with_traceback(None), None)
                sys.exit(1)
        folder, file = os.path.split(name)
        folder = os.path.join(folder, "__pycache__")
        os.makedirs(folder, exist_ok=True)
        stem = file.rpartition(".")[0]
        with open(f"{folder}/{stem}.{sys.implementation.cache_tag}.pyc", "wb") as compiled:
            compiled.write(_HEADER + marshal.dumps(code))


if __name__ == "__main__":
    main()
