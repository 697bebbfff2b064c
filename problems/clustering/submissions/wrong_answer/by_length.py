"""Separates the longer half of the strings from the shorter."""

import sys
from statistics import median

lengths = [len(string) for string in sys.stdin.read().split()[3:]]
middle = median(lengths)
print(*[int(length > middle) for length in lengths], sep="\n")
