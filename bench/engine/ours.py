"""A workload in Arena's engine, as a worker slot runs it."""

import time

from bench.engine import workloads
from bench.engine.workloads import Workload
from judge.grading.engine import Engine
from judge.problem import MIB, Limits, Problem, Program, Test, Validator
from judge.results import TestResult, Verdict


def program(engine: Engine, language: str, source: str) -> Program:
    name = "main.cpp" if language == "cpp" else "main.py"
    return Program({name: engine.store.put(source.encode())}, language)


def problem(engine: Engine, work: Workload) -> Problem:
    put = engine.store.put
    flags = ("float_tolerance", str(workloads.TOLERANCE)) if work.checking == "floats" else ()
    validator = workloads.PYTHON_VALIDATOR.replace("ACCEPTED", "42").replace("OUTPUT", "sys.stdin")
    validators = {
        "validator": Validator(program(engine, "python3", validator)),
        "interactor": Validator(
            program(engine, "cpp", workloads.CPP_INTERACTOR.replace("ACCEPTED", "42"))
        ),
    }
    return Problem(
        "bench",
        work.name,
        limits=Limits(workloads.SECONDS, workloads.MEMORY_MIB * MIB, workloads.OUTPUT_MIB * MIB),
        tests=tuple(
            Test(str(n), f"secret/{n}", put(given), put(answer), output_validator_args=flags)
            for n, (given, answer) in enumerate(work.tests)
        ),
        output_validators=(validators["validator"],) if work.checking == "validator" else (),
        interactor=validators["interactor"] if work.checking == "interactor" else None,
    )


def run(engine: Engine, work: Workload) -> list[float]:
    """When grading began, and when each test ended."""
    task = problem(engine, work)
    source = program(engine, work.language, workloads.distinct(work) if work.whole else work.source)
    moments = [time.perf_counter()]
    for event in engine.grade(task, source, task.tests):
        if isinstance(event, TestResult):
            moments.append(time.perf_counter())
            assert event.verdict == Verdict.AC, event
        else:
            assert event.succeeded, event.message
    return moments
