"""A guessing program that makes each move of the sample only when the test lets it."""

import os
import secrets
import signal
from contextlib import suppress
from pathlib import Path

from tests.live_site import wait_until

SOURCE = """
import ctypes, signal
signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGRTMIN])
low, high = 1, int(input())
on_strings = high == 16
if on_strings:
    ctypes.CDLL(None).prctl(15, b"NAME")
reply = ""
while reply != "correct":
    if on_strings:
        signal.sigwait([signal.SIGRTMIN])
    guess = (low + high) // 2
    print(guess, flush=True)
    reply = input()
    low, high = (guess + 1, high) if reply == "higher" else (low, guess - 1)
"""


class Puppet:
    def __init__(self):
        self.name = secrets.token_hex(7)
        self.source = SOURCE.replace("NAME", self.name)

    def move(self):
        os.kill(wait_until(self._process, "the program to start"), signal.SIGRTMIN)

    def _process(self):
        for path in Path("/proc").glob("[0-9]*/comm"):
            with suppress(OSError):
                if path.read_text().strip() == self.name:
                    return int(path.parent.name)
        return None
