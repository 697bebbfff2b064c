"""Accepts labels that agree with the hidden ones on 80% of the strings, under either naming."""

import sys
from pathlib import Path

ACCEPTED, REJECTED = 42, 43


def judge(hidden: list[bytes], given: list[bytes]) -> tuple[int, str]:
    for place, label in enumerate(given[: len(hidden)], start=1):
        if label not in (b"0", b"1"):
            shown = label[:20].decode(errors="replace")
            return REJECTED, f"Label {place} is {shown!r}, but must be 0 or 1."
    if len(given) != len(hidden):
        found = "more" if len(given) > len(hidden) else len(given)
        return REJECTED, f"Expected {len(hidden)} labels, found {found}."
    same = sum(a == b for a, b in zip(hidden, given, strict=True))
    right = max(same, len(hidden) - same)
    verdict = ACCEPTED if 5 * right >= 4 * len(hidden) else REJECTED
    return verdict, f"{right} of {len(hidden)} labels are right, and 80% are needed."


def main() -> None:
    test, answer, feedback = map(Path, sys.argv[1:4])
    count = int(test.read_bytes().split(maxsplit=1)[0])
    hidden = answer.read_bytes().split()
    if len(hidden) != count or not set(hidden) <= {b"0", b"1"}:
        sys.exit(f"The answer file must hold {count} labels, each 0 or 1.")
    verdict, message = judge(hidden, sys.stdin.buffer.read().split(maxsplit=count))
    for name in "judgemessage.txt", "teammessage.txt":
        (feedback / name).write_text(message + "\n", encoding="utf-8")
    sys.exit(verdict)


if __name__ == "__main__":
    main()
