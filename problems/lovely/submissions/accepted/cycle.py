"""Print the most valuable word over and over."""

count, states, _ = map(int, input().split())
entries = [input().split() for _ in range(count)]
word = max(entries, key=lambda entry: int(entry[1]))[0]

for state in range(states):
    row = [0] * states
    row[(state + 1) % len(word)] = 100
    print(word[state % len(word)], *row)
