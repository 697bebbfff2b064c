"""Score the chain on standard input: `INPUT ANSWER FEEDBACK_FOLDER`."""

import sys
from pathlib import Path

from scoring import BadOutput, probabilities, read_chain, read_task, score


def main() -> int:
    task = read_task(Path(sys.argv[1]).read_text())
    feedback = Path(sys.argv[3])
    try:
        chain = read_chain(sys.stdin.buffer.read(), task.states)
    except BadOutput as fault:
        # Not a team message: quoting the output could pass a secret test back to its author.
        (feedback / "judgemessage.txt").write_text(f"{fault}\n")
        return 43
    (feedback / "score.txt").write_text(f"{score(task, probabilities(task, chain))}\n")
    return 42


sys.exit(main())
