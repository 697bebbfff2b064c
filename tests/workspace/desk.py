"""Built-in problems cut down to a few cheap tests, and a client that fills in the page's forms."""

from pathlib import Path

import httpx
from msgspec.structs import replace

from judge.packages import read_package

PROBLEMS = Path(__file__).parents[2] / "problems"


def jury_source(problem, name):
    return (PROBLEMS / problem / "submissions" / name).read_text()


def wrong_answers():
    """Those of the problems that offer the bug search."""
    folders = (
        PROBLEMS / name / "submissions/wrong_answer" for name in ("typos", "alignment", "feed")
    )
    return [path for folder in folders for path in sorted(folder.glob("*.*"))]


def add_small(site, builtin, slug=None, contest="practice", baselines=()):
    manifest, _ = read_package(builtin, site.store)
    kept = tuple(each for each in manifest.baselines if each.name in baselines)
    small = replace(manifest, recipes=manifest.recipes[:1], baselines=kept)
    return site.add_problem(small, slug or f"small-{builtin}", contest)


def client_of(site, username):
    token = "t" * 32
    cookie = f"{site.cookie(site.create_user(username))}; csrftoken={token}"
    headers = {"Cookie": cookie, "X-CSRFToken": token}
    return httpx.Client(base_url=site.url, headers=headers, timeout=None, verify=False)
