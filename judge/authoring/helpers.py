"""Running the programs that make and check tests."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from msgspec.structs import replace

from judge.authoring.errors import AuthoringError
from judge.checking.ruling import MESSAGE_BYTES, as_message
from judge.grading.cells import HelperError, helper_failure, helper_limits
from judge.grading.engine import Engine
from judge.problem import MIB, Problem, Program
from judge.sandbox.run import Run
from judge.store import Hash

TEST_FILE_BYTES = 256 * MIB


@contextmanager
def run_helper(
    engine: Engine,
    problem: Problem,
    program: Program,
    role: str,
    *,
    args: tuple[str, ...] = (),
    stdin: bytes | Path = b"",
    files: dict[str, Hash] | None = None,
) -> Iterator[Run]:
    """The run of a program that has exited by itself, with whatever code."""
    limits = replace(helper_limits(problem.limits), output_bytes=TEST_FILE_BYTES)
    try:
        cell = engine.cells.helper(program, problem.limits, role)
    except HelperError as error:
        raise AuthoringError(str(error)) from error
    paths = {name: engine.store.path(digest) for name, digest in (files or {}).items()}
    with cell.run(limits, args=args, stdin=stdin, working_files=paths) as run:
        if trouble := helper_failure(run, limits, role):
            raise AuthoringError(f"{trouble}\n{last_words(run)}".strip())
        yield run


def last_words(run: Run) -> str:
    return as_message(run.stderr.tail(MESSAGE_BYTES))


def keep_output(engine: Engine, run: Run) -> Hash:
    with run.stdout.open() as stream:
        return engine.store.put_stream(stream)
