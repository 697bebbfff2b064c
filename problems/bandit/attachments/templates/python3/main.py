def play(tokens: int, machines: int, alpha: float, beta: float) -> None:
    wins = [0] * machines
    plays = [0] * machines
    for step in range(tokens):
        machine = step % machines  # Choose better than this.

        print(machine + 1, flush=True)  # Without the flush, the judge never sees the move.
        wins[machine] += int(input())
        plays[machine] += 1


while True:
    tokens, machines = map(int, input().split())
    if tokens == 0:
        break
    alpha, beta = map(float, input().split())
    play(tokens, machines, alpha, beta)
