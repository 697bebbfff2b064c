"""Pictures of an output, from the visualiser or the validator. They never change a verdict."""

import re

from judge.grading.cells import HelperError
from judge.grading.validators import KATTIS_ARGUMENTS, Validation
from judge.problem import MIB
from judge.sandbox.records import RunLimits
from judge.sandbox.streams import Content
from judge.store import Hash

PICTURE_NAME = re.compile(r"(team|judge)image(-[\w.-]{1,80})?\.(png|jpe?g|svg)", re.ASCII)
MAX_PICTURES = 100
# For all of a test's pictures together.
PICTURE_BYTES = 8 * MIB
VISUALISER_SECONDS = 10


def draw(validation: Validation, output: Content) -> dict[str, Hash]:
    problem, store, folder = validation.problem, validation.cells.store, validation.feedback
    if problem.visualizer:
        try:
            cell = validation.cells.helper(problem.visualizer, problem.limits, "visualiser")
        except HelperError:
            return {}
        seconds = min(VISUALISER_SECONDS, validation.limits.cpu_seconds)
        run = cell.start(
            RunLimits(seconds, 2 * seconds + 1, validation.limits.memory_bytes, PICTURE_BYTES),
            args=KATTIS_ARGUMENTS + validation.test.visualizer_args,
            stdin=output,
            files={"input": store.path(validation.test.input), "answer": validation.answer},
            feedback=folder,
        )
        validation.runs.enter_context(run).wait()
        folder = run.feedback
    if folder is None:
        return {}

    pictures, room = {}, PICTURE_BYTES
    for name in sorted(filter(PICTURE_NAME.fullmatch, folder.names()))[:MAX_PICTURES]:
        content = folder.read(name, room + 1)
        if content and len(content) <= room:
            pictures[name] = store.put(content)
            room -= len(content)
    return pictures
