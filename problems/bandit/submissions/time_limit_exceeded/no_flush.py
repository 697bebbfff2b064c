"""Never flushes, so it waits for the reply to a move that the judge has not seen."""

import sys

while (header := input().split()) != ["0", "0"]:
    tokens, machines = map(int, header)
    input()
    for _ in range(tokens):
        sys.stdout.write("1\n")
        sys.stdin.readline()
