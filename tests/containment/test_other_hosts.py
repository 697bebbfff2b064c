import os

import pytest

from judge.sandbox.cgroups import WATCH, accounting_mode
from tests.containment import hosts


@pytest.mark.parametrize(
    ("ordinary_user", "cgroups"),
    [(False, False), (True, False), (True, True)],
    ids=["same user, watch", "ordinary user, watch", "ordinary user, cgroup"],
)
def test_the_suite_passes(tmp_path, ordinary_user, cgroups):
    if ordinary_user and os.getuid():
        pytest.skip("The suite already runs as an ordinary user.")
    if accounting_mode() == WATCH and (cgroups or not ordinary_user):
        pytest.skip("This host offers no cgroup, so the suite already runs under the watch.")
    assert hosts.run_suite(tmp_path, ordinary_user, cgroups) == 0
