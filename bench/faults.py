"""The fault run: 1,000 submissions to three machines while things break. Needs root.

Each round sends a share of the submissions, and one fault strikes while they are being graded.
"Resumed" is from the fault's end until a new submission has its verdict; "caught up", until every
submission has one and every worker is back.
"""

import random
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

import click

from bench._report import duration, met, print_table
from tests.cluster.crowd import Crowd
from tests.cluster.faults import FAULTS, postgresql_restarted
from tests.cluster.layout import Cluster, cluster_in

TARGET_SECONDS = 30
WORKERS = 3
# Each fault lasts once for less than a lease, and once for more.
LENGTHS = (2, 20)


@click.command(help=__doc__)
@click.option("--seed", default=1)
@click.option("--submissions", default=1000, type=click.IntRange(100, 5000))
@click.option("--database", default="postgresql", type=click.Choice(["postgresql", "sqlite"]))
def main(seed: int, submissions: int, database: str) -> None:
    dice = random.Random(seed)
    faults = [f for f in FAULTS if database == "postgresql" or f is not postgresql_restarted]
    rounds = [(fault, seconds) for fault in faults for seconds in LENGTHS]
    dice.shuffle(rounds)
    shares = Counter(number % len(rounds) for number in range(submissions - 1))
    folder = Path(tempfile.mkdtemp(prefix="arena-faults-"))
    print(f"Logs are in {folder}")

    def play(cluster: Cluster, crowd: Crowd) -> Iterator[list[str]]:
        for number, (fault, seconds) in enumerate(rounds):
            during = shares[number] // 5
            replies = [crowd.submit() for _ in range(shares[number] - during - 1)]
            replies[dice.randrange(len(replies) // 2, len(replies))].result()
            with fault(cluster, dice):
                for _ in range(during):
                    crowd.submit()
                    time.sleep(seconds / during)
            ended = time.monotonic()
            cluster.site.wait_for_verdict(crowd.submit().result())
            resumed = time.monotonic() - ended
            crowd.wait_for_results()
            cluster.wait_for_workers(WORKERS)
            times = map(duration, (seconds, resumed, time.monotonic() - ended))
            target = met(f"{TARGET_SECONDS} s", resumed <= TARGET_SECONDS)
            yield [fault.__name__.replace("_", " "), *times, target]

    with cluster_in(folder, database) as cluster:
        site = cluster.add_site(slots=1, web_processes=2)
        for _ in range(WORKERS - 1):
            cluster.add_worker()
        with closing(Crowd(site, dice)) as crowd:
            cluster.wait_for_workers(WORKERS)
            crowd.submit("broken")
            headings = ["Fault", "Lasting", "Resumed", "Caught up", "Target"]
            print_table(f"Faults, seed {seed}, on {database}", headings, play(cluster, crowd))
            print(f"\nEach of {crowd.check():,} submissions has one result, the right one.")
            print("The live table equals a recomputation.")


if __name__ == "__main__":
    main()
