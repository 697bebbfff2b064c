"""Fits a mixture of two letter distributions, and so ignores the letters' order."""

import sys

import numpy as np

_, _, letters, *strings = sys.stdin.read().split()
counts = np.array([[string.count(letter) for letter in letters] for string in strings])
shares = np.random.default_rng(0).random(len(strings))
for _ in range(100):
    seen = np.stack((1 - shares, shares)) @ counts + 0.1
    first, second = np.log(seen / seen.sum(axis=1, keepdims=True))
    shares = (1 + np.tanh(counts @ (second - first) / 2)) / 2
print(*(shares > 0.5).astype(int), sep="\n")
