"""Turning an input into a test: tidy it, validate it, and supply its answer."""

from msgspec.structs import replace

from judge.authoring import checktestdata
from judge.authoring.errors import AuthoringError, InvalidInputError
from judge.authoring.helpers import keep_output, last_words, run_helper
from judge.checking.ruling import MESSAGE_BYTES, as_message
from judge.grading.engine import Engine
from judge.grading.recording import Watcher
from judge.grading.sources import with_included_files
from judge.packages.report import PackageError
from judge.packages.text import normalise
from judge.problem import Problem, Program, Record, Test, Validator
from judge.results import Compilation, TestResult, Verdict
from judge.store import EMPTY, Hash

REFERENCE_SOLVER = "reference solver"
VALID_EXIT_CODES = {"kattis": 42, "testlib": 0}


class OwnRun(Record, frozen=True):
    """Unless `checked`, an AC says only that the program ended well; `note` may say why."""

    compilation: Compilation
    test: Test | None = None
    result: TestResult | None = None
    checked: bool = False
    note: str = ""


def complete_input(engine: Engine, problem: Problem, test: Test) -> Test:
    """The test with a valid input, and with an answer if it had none."""
    if test.answer == EMPTY and (writer := _answer_writer(problem)):
        engine.cells.boot(writer[0], problem.limits, writer[1])
    test = accept_input(engine, problem, test)
    if test.answer == EMPTY:
        return replace(test, answer=write_answer(engine, problem, test))
    answer = as_text("The answer", engine.store.read(test.answer))
    return replace(test, answer=engine.store.put(answer))


def accept_input(engine: Engine, problem: Problem, test: Test) -> Test:
    """Blank space that nobody can see is dropped, but only if the validators object to it."""
    text = as_text("The input", engine.store.read(test.input))
    test = replace(test, input=engine.store.put(text))
    refusal = input_refusal(engine, problem, test)
    if refusal:
        trimmed = b"".join(line.rstrip() + b"\n" for line in text.rstrip().split(b"\n"))
        if trimmed != text:
            test = replace(test, input=engine.store.put(trimmed))
            refusal = input_refusal(engine, problem, test)
    if refusal:
        raise InvalidInputError(f"The input is not valid: {refusal}")
    return test


def as_text(subject: str, content: bytes) -> bytes:
    try:
        text = normalise(subject, content)
    except PackageError as error:
        raise InvalidInputError(str(error)) from error
    return text + b"\n" if text and not text.endswith(b"\n") else text


def input_refusal(engine: Engine, problem: Problem, test: Test) -> str | None:
    """What the first input validator to refuse the test has to say."""
    refusals = (_refusal(engine, problem, test, each) for each in problem.input_validators)
    return next(filter(None, refusals), None)


def _refusal(engine: Engine, problem: Problem, test: Test, validator: Validator) -> str | None:
    with run_helper(
        engine,
        problem,
        _runnable(engine, validator),
        "input validator",
        args=test.named_validator_args.get(validator.name, test.input_validator_args) + test.args,
        stdin=engine.store.path(test.input),
        files=test.files,
    ) as run:
        code = run.wait().exit_code
        if code == VALID_EXIT_CODES[validator.protocol]:
            return None
        said = last_words(run) or as_message(run.stdout.tail(MESSAGE_BYTES))
        return said or f"the validator {validator.name} exited with {code} and gave no reason"


def _runnable(engine: Engine, validator: Validator) -> Program:
    if validator.program.language == checktestdata.LANGUAGE:
        return checktestdata.as_python(engine.store, validator.program)
    return validator.program


def reference_program(problem: Problem) -> Program:
    for submission in problem.submissions:
        if submission.name == problem.reference:
            return with_included_files(problem, submission.program)
    raise AuthoringError(f"{problem.name} has no reference solver or accepted submission.")


def _answer_writer(problem: Problem) -> tuple[Program, str] | None:
    if isinstance(problem.answers, Program):
        return problem.answers, "answer writer"
    if problem.answers == "none" or problem.interactor or problem.multi_pass:
        return None
    return reference_program(problem), REFERENCE_SOLVER


def write_answer(engine: Engine, problem: Problem, test: Test) -> Hash:
    if not (writer := _answer_writer(problem)):
        return EMPTY
    program, role = writer
    stdin = engine.store.path(test.input)
    with run_helper(
        engine, problem, program, role, args=test.args, stdin=stdin, files=test.files
    ) as run:
        if not run.wait().succeeded:
            raise InvalidInputError(f"The {role} gave no answer for this input: {last_words(run)}")
        return keep_output(engine, run)


def run_on_input(
    engine: Engine,
    problem: Problem,
    program: Program,
    content: bytes,
    watch: Watcher | None = None,
    *,
    check: bool = True,
) -> OwnRun:
    """Runs a program on its author's input, in full detail.

    Without `check`, or on an invalid input, the output is not judged. An interactive problem cannot
    run without its judge.
    """
    compilation = engine.compile(problem, program)
    if not compilation.succeeded:
        return OwnRun(compilation)
    test = problem.new_test("own input", engine.store.put(content))
    checked, note = check or problem.interactor is not None, ""
    try:
        test = replace(test, input=engine.store.put(as_text("The input", content)))
        if checked:
            test = complete_input(engine, problem, test)
    except AuthoringError as error:
        checked, note = False, str(error)
    if not checked:
        if problem.interactor:
            return OwnRun(compilation, note=note)
        problem = replace(problem, output_validators=(), multi_pass=False)
        test = replace(test, output_validator_args=())
    result = engine.run(problem, program, test, whole=True, pictures=checked, watch=watch)
    if not checked and result.verdict == Verdict.WA:
        result = replace(result, verdict=Verdict.AC, judge_message="")
    return OwnRun(compilation, test, result, checked, note)
