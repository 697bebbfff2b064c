import random
import sys

seed, size = map(int, sys.argv[1:3])
rng = random.Random(seed)
print(size)
print(*(rng.randint(1, 10**9) for _ in range(size)))
