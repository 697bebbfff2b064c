def fewest_errors(meant: str, typed: str, rules: list[list[str]]) -> int:
    # Your code here. Each rule is [left, right].
    return -1


meant = input()
typed = input()
rules = [input().split() for _ in range(int(input()))]
print(fewest_errors(meant, typed, rules))
