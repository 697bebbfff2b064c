"""Leaves after the first game."""

tokens, machines = map(int, input().split())
input()
for step in range(tokens):
    print(step % machines + 1, flush=True)
    input()
