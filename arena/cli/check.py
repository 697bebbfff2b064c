from codecs import BOM_UTF8
from decimal import Decimal
from typing import IO

import click
from msgspec.structs import replace

from arena.cli._offline import print_json, workshop
from arena.cli._tables import coloured, number, print_details
from judge.authoring.inputs import as_text, complete_input
from judge.grading.recording import JUDGE, PROGRAM
from judge.grading.validators import boot_validators
from judge.results import Verdict


@click.command()
@click.argument("package", metavar="PROBLEM")
@click.argument("given", metavar="INPUT", type=click.File("rb"))
@click.argument("output", type=click.File("rb"))
@click.argument("answer", type=click.File("rb"), required=False)
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
def command(
    package: str, given: IO[bytes], output: IO[bytes], answer: IO[bytes] | None, as_json: bool
) -> None:
    """Judge one output.

    Without ANSWER, the reference solver supplies it. For an interactive problem, INPUT is the
    judge's file, and OUTPUT holds the lines that a program wrote, or a whole transcript. Any one
    file may be - for standard input. The exit code is 0 for any verdict but a judge error.
    """
    with workshop(package, as_json, timed=False) as shop:
        problem, store, engine = shop.problem, shop.store, shop.engines[0]
        if problem.multi_pass:
            raise click.UsageError("A multi-pass problem needs the program: use `arena judge`.")
        boot_validators(engine.cells, problem)
        test = problem.new_test("input", store.put_stream(given))
        if answer:
            test = replace(test, answer=store.put(as_text("The answer", answer.read())))
            problem = replace(problem, answers="none")
        # Comparing with a given answer does not involve the input.
        if not answer or problem.output_validators or problem.interactor:
            test = complete_input(engine, problem, test)
        written = output.read().removeprefix(BOM_UTF8).replace(b"\r\n", b"\n")
        if problem.interactor and written.startswith((JUDGE, PROGRAM)):
            lines = written.splitlines(keepends=True)
            written = b"".join(line[1:] for line in lines if line.startswith(PROGRAM))
        result = engine.check(problem, test, store.put(written))

    score = result.score if result.score is not None else result.score_multiplier
    if problem.scored and result.verdict == Verdict.WA and not problem.minimise:
        score = score or Decimal(0)
    message = result.judge_message or result.team_message
    if as_json:
        print_json({"verdict": result.verdict, "score": score, "message": message})
    else:
        points = "" if score is None else f", score {number(score)}"
        click.echo(coloured(result.verdict, result.verdict.label) + points)
        print_details(message)
    raise SystemExit(int(result.verdict == Verdict.JE))
