"""The problems that the play tests share, on the live site."""

from pathlib import Path

from msgspec.structs import replace

from judge.packages import read_package

ROOT = Path(__file__).parents[2]
GUESS = Path(__file__).parent / "packages/guess"
HALVING = GUESS / "submissions/accepted/halving.py"
UCB1 = ROOT / "problems/bandit/submissions/accepted/ucb1.py"


def add_bandit(site, name="slots"):
    """The real package, with one cheap secret test."""
    bandit, _ = read_package("bandit", site.store)
    recipes = bandit.recipes[:1]
    return site.add_problem(replace(bandit, recipes=recipes, baselines=()), name)


def add_guess(site, name="guessing", contest="practice"):
    return site.add_problem(GUESS, name, contest)


def add_untraced(site):
    """What an imported problem offers: an interactor and tests, but no trace and no generator."""
    guess, _ = read_package(GUESS, site.store)
    tests = tuple(replace(test, output_validator_args=("untraced",)) for test in guess.tests)
    return site.add_problem(replace(guess, tests=tests, play=None), "untraced")
