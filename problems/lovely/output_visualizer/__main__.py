"""Draw the chain on standard input and what it earns: `INPUT ANSWER FEEDBACK_FOLDER`."""

import sys
from pathlib import Path

from drawing import picture

Path(sys.argv[3], "teamimage.svg").write_text(
    picture(Path(sys.argv[1]).read_text(), sys.stdin.buffer.read()), encoding="utf-8"
)
