"""Score lovely's solvers with the exact checker, each run in a cold process of its own.

python bench/solvers/lovely.py                          the reference, on 20 generated inputs
python bench/solvers/lovely.py --inputs DIR             on the *.txt files of a folder
python bench/solvers/lovely.py --seconds 0.4            with a smaller budget
python bench/solvers/lovely.py cycle.py annealing.cpp   other accepted submissions
"""

import argparse
import os
import resource
import runpy
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

os.environ["OPENBLAS_NUM_THREADS"] = "1"

PACKAGE = Path(__file__).parents[2] / "problems" / "lovely"
# The solvers were tuned on seeds below this.
FIRST_SEED = 10_000

scoring = runpy.run_path(str(PACKAGE / "output_validator" / "scoring.py"))
generate = runpy.run_path(str(PACKAGE / "generators" / "random_words.py"))["generate"]


def command_for(name: str, scratch: Path) -> list[str]:
    source = PACKAGE / "submissions" / "accepted" / name
    if source.suffix == ".py":
        return [sys.executable, str(source)]
    binary = str(scratch / source.stem)
    subprocess.run(["g++", "-O2", "-std=c++20", source, "-o", binary], check=True)
    return [binary]


def children_cpu_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def measure(command: list[str], test: str) -> tuple[int, float, float]:
    """The score, the solver's CPU seconds and the checker's."""
    before = children_cpu_seconds()
    output = subprocess.run(command, input=test.encode(), stdout=subprocess.PIPE, check=True).stdout
    solving = children_cpu_seconds() - before

    before = time.process_time()
    task = scoring["read_task"](test)
    chain = scoring["read_chain"](output, task.states)
    score = scoring["score"](task, scoring["probabilities"](task, chain))
    return score, solving, time.process_time() - before


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("solvers", nargs="*", default=["reference.py"])
    parser.add_argument("--inputs", type=Path, help="a folder of inputs")
    parser.add_argument("--count", type=int, help="how many inputs to use")
    parser.add_argument("--seconds", help="the reference's CPU budget, start-up included")
    options = parser.parse_args()

    if options.inputs:
        tests = [path.read_text() for path in sorted(options.inputs.glob("*.txt"))][: options.count]
    else:
        tests = [generate(FIRST_SEED + index) for index in range(options.count or 20)]
    if not tests:
        parser.error(f"{options.inputs} holds no *.txt file")

    print(f"{len(tests)} inputs")
    print(f"{'solver':26}{'mean score':>11}{'most CPU s':>12}{'checker ms: mean':>18}{'most':>6}")
    with tempfile.TemporaryDirectory() as scratch:
        for name in options.solvers:
            command = command_for(name, Path(scratch))
            command += [options.seconds] if options.seconds else []
            scores, solving, checking = zip(
                *(measure(command, test) for test in tests), strict=True
            )
            print(
                f"{name:26}{statistics.mean(scores):11,.0f}{max(solving):12.2f}"
                f"{1000 * statistics.mean(checking):18.1f}{1000 * max(checking):6.1f}",
                flush=True,
            )


if __name__ == "__main__":
    main()
