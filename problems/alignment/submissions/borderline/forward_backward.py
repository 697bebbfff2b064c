"""Forward-backward in plain Python: right, but too slow for a million pairs of prefixes."""

import sys
from functools import cache
from itertools import pairwise
from math import erfc, exp, expm1, inf, log, log1p, pi, sqrt

tokens = sys.stdin.read().split()
p_h, p_d, p_i, p_ss, p_st, mu_s, sigma_s, mu_t, sigma_t = map(float, tokens[:9])
sources, targets, *lengths, asked_j, asked_k = map(int, tokens[9:])
source, target = lengths[:sources], lengths[sources:]
p_tr = 1 - p_h - p_d - p_i
spread = sqrt((sigma_t - sigma_s) * (sigma_t + sigma_s))


def log_sum(terms: list[float]) -> float:
    top = max(terms)
    return top + log(sum([exp(term - top) for term in terms]))


def log_tail(z: float) -> float:
    if z < 35:
        return log(erfc(z / sqrt(2)) / 2)
    return -z * z / 2 - log(z * sqrt(2 * pi)) + log1p(-(z**-2) + 3 * z**-4 - 15 * z**-6)


def log_length(length: int, mu: float, sigma: float) -> float:
    low = ((log(length - 1) if length > 1 else -100) - mu) / sigma
    high = (log(length) - mu) / sigma
    first, second = log_tail(abs(low)), log_tail(abs(high))
    if low < 0 < high:
        return log1p(-exp(first) - exp(second))
    return max(first, second) + log(-expm1(-abs(first - second)))


def log_splits(text: list[int], log_p: list[float]) -> list[float]:
    return [
        log_p[u] + log_p[v] - log_sum([log_p[i] + log_p[u + v - i] for i in range(1, u + v)])
        for u, v in pairwise(text)
    ]


log_p_s = [-inf] + [log_length(length, mu_s, sigma_s) for length in range(1, 2000)]
log_p_t = [-inf] + [log_length(length, mu_t, sigma_t) for length in range(1, 2000)]


@cache
def log_t_row(a: int) -> list[float]:
    mu = mu_t - mu_s + log(a)
    return [-inf] + [log_p_s[a] + log_length(b, mu, spread) for b in range(1, 2 * max(target))]


def log_weight(a: list[int], b: list[int]) -> float:
    """Of all ways to produce these two texts."""
    split_s, split_t = log_splits(a, log_p_s), log_splits(b, log_p_t)
    one_one, two_one, one_two = (log(p_tr * p) for p in (1 - p_ss - p_st, p_ss, p_st))
    older: list[float] = []
    old: list[float] = []
    for i in range(len(a) + 1):
        row: list[float] = []
        for j in range(len(b) + 1):
            ways = [] if i or j else [0.0]
            if i:
                ways.append(old[j] + log(p_d) + log_p_s[a[i - 1]])
            if j:
                ways.append(row[j - 1] + log(p_i) + log_p_t[b[j - 1]])
            if i and j:
                ways.append(old[j - 1] + one_one + log_t_row(a[i - 1])[b[j - 1]])
            if i > 1 and j:
                translation = log_t_row(a[i - 2] + a[i - 1] - 1)[b[j - 1]]
                ways.append(older[j - 1] + two_one + split_s[i - 2] + translation)
            if i and j > 1:
                translation = log_t_row(a[i - 1])[b[j - 2] + b[j - 1] - 1]
                ways.append(old[j - 2] + one_two + split_t[j - 2] + translation)
            row.append(log_sum(ways))
        older, old = old, row
    return old[-1]


before = log_weight(source[: asked_j - 1], target[: asked_k - 1])
pair = log(p_tr * (1 - p_ss - p_st)) + log_t_row(source[asked_j - 1])[target[asked_k - 1]]
after = log_weight(source[asked_j:], target[asked_k:])
print(f"{exp(before + pair + after - log_weight(source, target)):.9f}")
