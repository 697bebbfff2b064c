def cluster(letters: str, strings: list[str]) -> list[int]:
    # Your code here. Return 0 or 1 for each string. NumPy is available.
    return [0] * len(strings)


n, k = map(int, input().split())
letters = input()
strings = [input() for _ in range(n)]
print(*cluster(letters, strings), sep="\n")
