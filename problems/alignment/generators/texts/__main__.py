"""Usage: texts SEED SIZE KIND. SIZE is the number of sentences in the longer text.

Texts are drawn until some pair has a probability well inside (0, 1) that ignoring splits would
change. That pair is asked, so neither the best path nor a model without splits can pass.
"""

import math
import sys
from decimal import Decimal
from pathlib import Path

import numpy as np
from numpy.random import Generator
from reference import Lengths, Model, Steps, log_lengths, posteriors, step_weights

LONGEST = 1000
KINDS = ("typical", "short", "narrow", "outlier", "few-sources", "few-targets", "scattered")


def draw_model(rng: Generator, kind: str) -> Model:
    p_h, p_d, p_i, p_ss, p_st = rng.uniform(0.02, 0.2, 5)
    mu_s, mu_t = rng.uniform(0, 1.5, 2) if kind == "short" else rng.uniform(2, 4.5, 2)
    sigma_s, spread = rng.uniform(0.4, 0.9), rng.uniform(0.15, 0.4)
    if kind == "narrow":
        spread = rng.uniform(0.02, 0.05)
    elif kind == "outlier":
        # A sentence of 500 words is then over 40 sigmas out, beyond the range of a double.
        mu_s, sigma_s = rng.uniform(1, 1.7), rng.uniform(0.1, 0.11)
    elif kind == "scattered":
        mu_s, mu_t, sigma_s = 5, 5, rng.uniform(1.5, 2.5)
    elif kind in ("few-sources", "few-targets"):
        p_h, sigma_s, spread = 0.001, rng.uniform(1, 1.3), rng.uniform(0.02, 0.04)
        p_d, p_i = (0.005, 0.95) if kind == "few-sources" else (0.95, 0.005)
    values = p_h, p_d, p_i, p_ss, p_st, mu_s, sigma_s, mu_t, math.hypot(sigma_s, spread)
    return Model(*(Decimal(f"{value:.4f}") for value in values))


def draw_texts(rng: Generator, model: Model, size: int) -> tuple[Lengths, Lengths]:
    """Runs the statement's process, without halting, until one text has `size` sentences."""
    p_h, p_d, p_i, p_ss, p_st, mu_s, sigma_s, mu_t, sigma_t = map(float, model)
    spread = math.sqrt(sigma_t**2 - sigma_s**2)

    def length(mu: float, sigma: float) -> int:
        return min(LONGEST, math.ceil(rng.lognormal(mu, sigma)))

    def split(whole: int, mu: float, sigma: float) -> list[int]:
        log_p = log_lengths(whole, np.array([mu]), sigma)[0]
        first = int(np.argmax(log_p + log_p[::-1] + rng.gumbel(size=whole))) + 1
        return [first, whole + 1 - first]

    source: list[int] = []
    target: list[int] = []
    while max(len(source), len(target)) < size or not source or not target:
        step, parts = rng.uniform(0, 1 - p_h), rng.random()
        if step < p_d:
            source.append(length(mu_s, sigma_s))
        elif step < p_d + p_i:
            target.append(length(mu_t, sigma_t))
        else:
            a = length(mu_s, sigma_s)
            b = length(mu_t - mu_s + math.log(a), spread)
            source += split(a, mu_s, sigma_s) if parts < p_ss else [a]
            target += split(b, mu_t, sigma_t) if parts > 1 - p_st else [b]
    return np.array(source[:size]), np.array(target[:size])


def draw_case(rng: Generator, kind: str, size: int) -> tuple[Model, Lengths, Lengths]:
    model = draw_model(rng, kind)
    if kind == "scattered":
        # Every length differs, which leaves nothing to cache.
        source = rng.permutation(LONGEST)[:size] + 1
        return (
            model,
            source,
            np.ceil(source * rng.lognormal(0, 0.2, size)).astype(int).clip(1, 1000),
        )
    # Beside an outlier, a single pair is never uncertain.
    source, target = draw_texts(rng, model, max(size, 2) if kind == "outlier" else size)
    if kind == "outlier":
        source = source[: LONGEST - 1]
        source = np.insert(source, rng.integers(len(source) + 1), rng.integers(500, LONGEST + 1))
    return model, source, target


def main(seed: str, size: str, kind: str) -> None:
    if kind not in KINDS:
        sys.exit(f"KIND is one of {', '.join(KINDS)}")
    rng = np.random.default_rng(int(seed))
    while True:
        model, source, target = draw_case(rng, kind, int(size))
        steps = step_weights(model, source, target)
        exact = posteriors(steps)
        telling = (exact > 0.1) & (exact < 0.9)
        if exact.size > 1:
            unsplit = Steps(steps.one_one, steps.two_one - np.inf, steps.one_two - np.inf)
            telling &= np.abs(posteriors(unsplit) - exact) > 0.01
        if telling.any():
            break
    j, k = rng.choice(np.argwhere(telling))
    for line in model, exact.shape, source, target, (j + 1, k + 1):
        print(*line)
    Path("testcase.ans").write_text(f"{exact[j, k]:.12f}\n")


if __name__ == "__main__":
    main(*sys.argv[1:])
