count = int(input())
weights = list(map(int, input().split()))
piles, totals = [0] * count, [0, 0]
for stone in sorted(range(count), key=lambda stone: -weights[stone]):
    piles[stone] = int(totals[1] < totals[0])
    totals[piles[stone]] += weights[stone]
print(*piles)
