"""Messages between a `Cell` and its supervisor, one packet each.

The host sends marshalled dictionaries: the settings once, then a request per run with the three
standard streams attached. Replies are fixed structs, so the host parses nothing complex.
"""

from struct import Struct

CONTROL_FD = 3
MAX_PACKET_BYTES = 1 << 18

KILL = b"k"
# Answered by itself and a `WAITING`, unless the run has ended: then `ENDED` is the answer.
IS_WAITING = b"?"
# Whether any thread is blocked on its input, and, if all are, their context switches; else -1.
WAITING = Struct("=?q")

# Carries the data, working and feedback folders.
READY = b"r"
# Followed by a `REPORT`. Carries a new folder for each one that the run changed.
ENDED = b"e"
# Followed by the reason why the program could not be started.
FAILED = b"f"

# Wait status, why it was stopped, CPU seconds, wall seconds, when it ended, memory bytes, whether
# it was waiting for input, and the supervisor's own CPU seconds since the last report.
REPORT = Struct("=iBdddq?d")
# Ends both `ENDED` and `FAILED`: whether the working and the feedback folder were renewed.
RENEWED = Struct("=??")

NOT_STOPPED, KILLED, OUT_OF_CPU, OUT_OF_WALL, OUT_OF_MEMORY, OUT_OF_OUTPUT = range(6)
