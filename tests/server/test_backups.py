"""`arena backup` on a running site, and `arena restore` on an empty one."""

import stat
import zipfile
from datetime import timedelta

import pytest
from click import ClickException

from arena.server.backups.restoring import restore
from tests import site_helper
from tests.doubling import DOUBLE, doubling
from tests.live_site import Site
from tests.postgresql import new_database

EVERYTHING = """
    from django.apps import apps
    from django.conf import settings
    from arena.contests.access import take_seat
    from arena.standings.tables import fresh_table

    changing = (Worker, Notice)
    result = {
        model._meta.label: list(model._base_manager.order_by("pk").values())
        for model in apps.get_models(include_auto_created=True)
        if model not in changing
    }
    result["sources"] = [each.source_text for each in Submission.objects.order_by("pk")]
    result["tests"] = Problem.objects.get(slug="double").current.manifest.tests
    result["table"] = fresh_table(take_seat(User.objects.get(username="Zoë"), "practice")).rows
    result["secrets"] = [path.read_text() for path in sorted(settings.DATA.glob("secrets/*"))]
"""


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    """A running site, its backup, and all that it then held."""
    folder = tmp_path_factory.mktemp("saved")
    with Site(folder / "data", ARENA_SLOTS="1") as site:
        site.add_problem(doubling(site.store))
        site.run("ContestProblem.objects.update(wait=wait)", wait=timedelta(microseconds=1))
        for user, source in (("Zoë", DOUBLE), ("wrong", "print('größer')")):
            site.wait_for_verdict(site.submit(site.create_user(user), "double", source))
        assert site.command("backup", folder).returncode == 0
        (backup,) = folder.glob("*.zip")
        yield site, backup, site.run(EVERYTHING)


def test_a_backup_is_private_and_overwrites_nothing(saved):
    site, backup, _ = saved
    assert stat.S_IMODE(backup.stat().st_mode) == 0o600
    assert "exists already" in site.command("backup", backup).stderr
    assert "already running" in site.command("restore", backup).stderr


def test_a_site_moves_to_postgresql_and_goes_on_grading(saved, tmp_path, postgresql):
    _, backup, everything = saved
    site = Site(tmp_path, ARENA_SLOTS="1", ARENA_DATABASE_URL=new_database(postgresql.url))
    assert site.command("restore", backup).stderr == ""
    with site:
        assert site.run(EVERYTHING) == everything
        later = site.submit(site.create_user("later"), "double", f"{DOUBLE}  # later")
        assert (later, site.wait_for_verdict(later)) == (3, "AC")


def test_a_site_that_was_only_started_is_replaced_but_one_with_accounts_is_not(saved, tmp_path):
    _, backup, everything = saved
    site = Site(tmp_path)
    site.call(site_helper.prepare)
    assert site.command("restore", backup).stderr == ""
    assert "has accounts already" in site.command("restore", backup).stderr
    assert site.run(EVERYTHING) == everything
    site.__exit__()


@pytest.mark.parametrize(
    ("members", "cause"),
    [
        ({"notes.txt": "hello"}, "has no arena-backup.json"),
        ({"arena-backup.json": "{"}, "damaged"),
        ({"arena-backup.json": '{"migrations": [["web", "0999"]], "columns": {}}'}, "newer"),
        ({"arena-backup.json": '{"migrations": [], "columns": {}}', "files/0": "x"}, "that hash"),
    ],
)
def test_a_bad_backup_is_refused_with_its_cause(db, tmp_path, members, cause):
    with zipfile.ZipFile(tmp_path / "bad.zip", "w") as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    with pytest.raises(ClickException, match=cause):
        restore(tmp_path / "bad.zip")


def test_half_a_backup_is_refused(saved, tmp_path):
    whole = saved[1].read_bytes()
    (tmp_path / "half.zip").write_bytes(whole[: len(whole) // 2])
    with pytest.raises(ClickException, match="damaged"):
        restore(tmp_path / "half.zip")
