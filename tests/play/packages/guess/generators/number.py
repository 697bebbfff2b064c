import random
import sys

seed, size = map(int, sys.argv[1:])
print(size, random.Random(seed).randint(1, size))
