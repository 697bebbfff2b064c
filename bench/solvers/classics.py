"""The four pass/fail problems, on tests from seeds that neither tuning nor the test suite uses."""

import time
from collections.abc import Iterator
from random import Random
from statistics import median

import click
import numpy as np

from bench._report import duration, met, print_table
from bench.solvers.programs import accepted, timed
from tests.problems.classics import agreement, generate, load, recipes, samples

SEED = 10_000
REPEATS = 3


def generated(problem: str, *names: str) -> dict[str, str]:
    return {name: generate(problem, recipes(problem)[name], SEED).input for name in names}


def time_tests(problem: str, tests: dict[str, str], twin: str, target: float) -> None:
    """Time the reference beside the accepted C++ solution, which must print the same."""
    times = []

    def rows(reference: list[str], other: list[str]) -> Iterator[list[str]]:
        for name, test in tests.items():
            outputs, seconds = zip(*(timed(reference, test) for _ in range(REPEATS)), strict=True)
            expected, their_seconds = timed(other, test)
            error = np.abs(np.array(outputs[0].split(), float) - np.array(expected.split(), float))
            if error.max() > 1e-6:
                raise click.ClickException(f"The two solutions disagree on {name}.")
            times.append(median(seconds))
            yield [name, duration(times[-1]), duration(their_seconds), f"{error.max():.1g}"]

    with accepted(problem) as reference, accepted(problem, twin) as other:
        print_table(problem, ["Test", "Reference", "C++", "Difference"], rows(reference, other))
    print(f"\n{met(f'At most {duration(target)}', max(times) <= target)}")


@click.command()
def typos() -> None:
    """The inputs with the most rewrites."""
    names = "14-wide-too-far", "16-wide-reversed-too-far", "17-swelling", "18-two-sided", "19-runs"
    time_tests("typos", generated("typos", *names), "meet_in_the_middle.cpp", 5 / 3)


@click.command()
def alignment() -> None:
    """Texts of 1,000 sentences: typical, lopsided, all lengths different, and in the far tails."""
    tests = generated("alignment", "07-few-sources", "09-large", "10-large-scattered")
    # The longest source sentence is 69 deviations out.
    lengths = " ".join(map(str, Random(SEED).sample(range(1, 1001), 1000)))
    model = "0.1 0.2 0.2 0.1 0.1 0 0.1 0 0.2"
    tests["far tails"] = f"{model}\n1000 1000\n{lengths}\n{lengths}\n500 500\n"
    time_tests("alignment", tests, "forward_backward.cpp", 0.5)


@click.command()
def feed() -> None:
    """Feeds of 100,000 items."""
    tests = generated("feed", "06-all-different", "07-two-types", "11-backlog")
    time_tests("feed", tests, "greedy_queue.cpp", 0.1)


@click.command()
@click.option("--runs", default=1000, help="Seeded runs, spread over the tests and the sample.")
def clustering(runs: int) -> None:
    """Speed for each start against EM in plain Python, and the worst of many seeded runs."""
    reference = load("clustering")
    plain = load("clustering", "submissions/borderline/single_start_em.py")
    cases = {"sample": samples("clustering")[0]}
    cases |= {name: generate("clustering", r, SEED) for name, r in recipes("clustering").items()}
    each = -(-runs // len(cases))
    ratios, worst = [], []

    def rows() -> Iterator[list[str]]:
        for name, case in cases.items():
            letters, strings = reference.parse(case.input)
            started = time.process_time()
            plain.cluster(letters, strings, Random(SEED))
            theirs = time.process_time() - started
            labellings = [
                reference.cluster(reference.pair_counts(letters, strings), rng)
                for rng in np.random.default_rng(SEED).spawn(each)
            ]
            ours = (time.process_time() - started - theirs) / each / reference.STARTS
            outputs = (" ".join(np.where(labels, "1", "0")) for labels in labellings)
            worst.append(min(agreement(output, case.answer) for output in outputs))
            ratios.append(theirs / ours)
            yield [name, duration(ours), duration(theirs), f"{ratios[-1]:.0f}", f"{worst[-1]:.1%}"]

    headings = ["Test", "One start", "In plain Python", "Ratio", f"Worst of {each} runs"]
    print_table("clustering", headings, rows())
    print(f"\n{met('10 times plain Python', min(ratios) >= 10)}")
    print(met("Never under 80%", min(worst) >= 0.8))
