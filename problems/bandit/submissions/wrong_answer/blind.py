"""Plays at random, and learns nothing from the replies."""

import random

while (header := input().split()) != ["0", "0"]:
    tokens, machines = map(int, header)
    input()
    for _ in range(tokens):
        print(random.randint(1, machines), flush=True)
        input()
