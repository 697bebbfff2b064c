"""Stays on one machine: as blind as random play, with far more variance."""

while (header := input().split()) != ["0", "0"]:
    tokens, machines = map(int, header)
    input()
    for _ in range(tokens):
        print(1, flush=True)
        input()
