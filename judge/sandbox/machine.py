"""Facts about this machine that participants and organisers are told."""

import os
import re
from pathlib import Path

from judge.problem import Record
from judge.sandbox.cgroups import accounting_mode

TIME_RULE = (
    "A run is charged the user and system CPU time of all its processes and threads, on one core. "
    "Setting up the sandbox, checking the output and, for CPython, starting the interpreter and "
    "loading NumPy are not charged."
)


class Machine(Record, frozen=True):
    cpu: str
    accounting: str
    time_rule: str = TIME_RULE


def describe_machine() -> Machine:
    model = re.search(r"^model name\s*: (.+)", Path("/proc/cpuinfo").read_text(), re.MULTILINE)
    return Machine(model[1] if model else os.uname().machine, accounting_mode())
