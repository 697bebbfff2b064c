"""Numbers the machines from 0."""

while (header := input().split()) != ["0", "0"]:
    tokens, machines = map(int, header)
    input()
    for step in range(tokens):
        print(step % machines, flush=True)
        input()
