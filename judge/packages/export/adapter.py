#!/usr/bin/env python3
"""Calls the programs that plan.json lists, and answers in the ICPC package format's protocol.

Exported packages carry this file as a validator's `run` script, so it uses only Python's library.
"""

import json
import re
import shutil
import signal
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

HERE = Path(__file__).resolve().parent
ACCEPTED, REJECTED, FAILED = 42, 43, 1
TESTLIB_CODES = {0: ACCEPTED, 1: REJECTED, 2: REJECTED, 4: REJECTED, 8: REJECTED}


def command(step: dict[str, Any]) -> list[str]:
    return [word.replace("{}", str(HERE / step["folder"])) for word in step["command"]]


def call_testlib(step: dict[str, Any], output: Path, scored: bool) -> int:
    input, answer, feedback = sys.argv[1:4]
    arguments = [*command(step), input, str(output), answer]
    run = subprocess.run(arguments, stderr=subprocess.PIPE, restore_signals=False)
    Path(feedback, "judgemessage.txt").write_bytes(run.stderr)
    partial = re.match(rb"(?:points |partially correct \()([^\s)]+)", run.stderr)
    if not partial:
        return TESTLIB_CODES.get(run.returncode, FAILED)
    share = float(partial[1]) / step["points_scale"]
    if scored and 0 < share < 1:
        Path(feedback, "score_multiplier.txt").write_text(repr(share))
    return ACCEPTED if share >= 1 or (scored and share > 0) else REJECTED


def judge(plan: dict[str, Any], output: Path) -> int:
    with output.open("wb") as file:
        if not plan["interactive"]:
            shutil.copyfileobj(sys.stdin.buffer, file)
    for number, step in enumerate(plan["steps"]):
        if step["protocol"] == "testlib":
            code = call_testlib(step, output, plan["scored"])
        else:
            with output.open("rb") as file:
                stdin = None if plan["interactive"] and not number else file
                code = subprocess.call(command(step) + sys.argv[1:], stdin=stdin)
        if code != ACCEPTED:
            return code
    return ACCEPTED


def main() -> int:
    signal.signal(signal.SIGPIPE, signal.SIG_IGN)
    plan = json.loads((HERE / "plan.json").read_text())
    if plan["checks_input"]:
        return REJECTED if subprocess.call(command(plan["steps"][0]) + sys.argv[1:]) else ACCEPTED
    with tempfile.TemporaryDirectory() as folder:
        return judge(plan, Path(folder, "output"))


if __name__ == "__main__":
    sys.exit(main())
