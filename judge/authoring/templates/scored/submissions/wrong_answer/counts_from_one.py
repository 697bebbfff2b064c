print(*(1 + stone % 2 for stone in range(int(input()))))
