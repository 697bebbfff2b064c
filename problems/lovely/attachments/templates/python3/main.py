n, m, length = map(int, input().split())
points: dict[str, int] = {}
for _ in range(n):
    word, value = input().split()
    points[word] = int(value)

# A valid chain to improve on: two states for each letter, and every move about equally likely.
letters = ["abcdef"[state // 2] for state in range(m)]
percentages = [[100 // m + (target < 100 % m) for target in range(m)] for _ in range(m)]

for letter, row in zip(letters, percentages, strict=True):
    print(letter, *row)
