"""The short fault run. `python -m bench faults` is the full one, which also times each recovery."""

import random
import time
from contextlib import closing

import pytest

from tests.cluster.crowd import Crowd
from tests.cluster.faults import FAULTS, postgresql_restarted
from tests.cluster.layout import cluster_in


@pytest.mark.parametrize("database", ["postgresql", pytest.param("sqlite", marks=pytest.mark.slow)])
def test_every_fault_in_turn_loses_nothing(tmp_path, database):
    dice = random.Random(1)
    faults = [f for f in FAULTS if database == "postgresql" or f is not postgresql_restarted]
    dice.shuffle(faults)
    with cluster_in(tmp_path, database) as cluster:
        site = cluster.add_site(slots=1)
        cluster.add_worker()
        with closing(Crowd(site, dice)) as crowd:
            cluster.wait_for_workers(2)
            crowd.submit("broken")
            for fault in faults:
                first, *_ = [crowd.submit() for _ in range(2)]
                first.result()
                with fault(cluster, dice):
                    crowd.submit()
                    time.sleep(0.5)
            assert crowd.check() == 1 + 3 * len(faults)
