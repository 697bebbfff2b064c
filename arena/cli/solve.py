import os
import shutil
import sys
import threading
from contextlib import suppress

import click
from msgspec.structs import replace

from arena.cli._offline import Workshop, workshop
from judge.authoring.errors import AuthoringError
from judge.authoring.helpers import last_words, run_helper
from judge.authoring.inputs import REFERENCE_SOLVER, accept_input, reference_program
from judge.grading.cells import helper_failure, helper_limits
from judge.grading.wire import CHUNK_BYTES

# The other side may be a person typing.
CONVERSATION_SECONDS = 24 * 3600


@click.command()
@click.argument("package", metavar="PROBLEM")
def command(package: str) -> None:
    """Run the reference solver on standard input and output.

    The input is validated first. For an interactive problem, the solver plays: standard input
    takes the judge's lines, and each move is printed at once.
    """
    with workshop(package, timed=False) as shop:
        if shop.problem.interactor:
            _converse(shop)
        else:
            _solve(shop)


def _solve(shop: Workshop) -> None:
    problem, engine = shop.problem, shop.engines[0]
    program = reference_program(problem)
    # Its cell starts up while the input is read and validated.
    engine.cells.boot(program, problem.limits, REFERENCE_SOLVER)
    test = problem.new_test("input", shop.store.put_stream(sys.stdin.buffer))
    # Input validators know only the first pass's input.
    if not problem.multi_pass:
        test = accept_input(engine, problem, test)
    stdin = shop.store.path(test.input)
    with run_helper(engine, problem, program, REFERENCE_SOLVER, args=test.args, stdin=stdin) as run:
        if not run.wait().succeeded:
            raise AuthoringError(f"The reference solver failed.\n{last_words(run)}")
        with run.stdout.open() as output:
            shutil.copyfileobj(output, sys.stdout.buffer)


def _converse(shop: Workshop) -> None:
    """The solver gets pipes, never this terminal itself."""
    problem = shop.problem
    cell = shop.engines[0].cells.helper(
        reference_program(problem), problem.limits, REFERENCE_SOLVER
    )
    limits = replace(helper_limits(problem.limits), wall_seconds=CONVERSATION_SECONDS)
    (solver_reads, we_write), (we_read, solver_writes) = os.pipe(), os.pipe()
    with cell.start(limits, stdin=solver_reads, stdout=solver_writes) as run:
        os.close(solver_reads)
        os.close(solver_writes)
        threading.Thread(target=_forward, args=(os.dup(0), we_write), daemon=True).start()
        _forward(we_read, os.dup(1))
        if not run.wait().succeeded:
            trouble = (
                helper_failure(run, limits, REFERENCE_SOLVER) or "The reference solver failed."
            )
            reason = last_words(run).rpartition("\n")[2]
            raise AuthoringError(
                f"{trouble} Did the input follow the protocol to its end? {reason}"
            )


def _forward(source: int, target: int) -> None:
    with suppress(BrokenPipeError), open(target, "wb") as sink:
        while chunk := os.read(source, CHUNK_BYTES):
            sink.write(chunk)
            sink.flush()
    os.close(source)
