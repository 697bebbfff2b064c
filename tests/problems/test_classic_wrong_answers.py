"""A site's secret picks the seeds, so the tests must defeat wrong programs under every seed."""

import subprocess

import pytest

from tests.problems.classics import PROBLEMS, generate, is_right, recipes, run, settings

DEFEATED_BY = [
    ("typos", "every_occurrence.py", "05-three-errors"),
    ("typos", "first_occurrence.py", "05-three-errors"),
    ("typos", "skips_overlaps.py", "07-overlapping"),
    ("typos", "equal_lengths.py", "09-resizing"),
    ("typos", "short_words_only.py", "10-detour"),
    ("feed", "drops_postponed.py", "02-small-backlog"),
    ("feed", "appends_leftovers.py", "02-small-backlog"),
    ("alignment", "best_path.cpp", "01-tiny"),
    ("alignment", "ignores_splits.cpp", "02-small"),
    ("alignment", "subtracts_phi.cpp", "05-outlier"),
    ("alignment", "underflows.cpp", "07-few-sources"),
    ("alignment", "scales_rows.cpp", "07-few-sources"),
    ("clustering", "by_length.py", "06-mirrored"),
    ("clustering", "by_letter_frequency.py", "06-mirrored"),
]


@pytest.fixture(scope="module")
def fails(tmp_path_factory):
    binaries = tmp_path_factory.mktemp("binaries")

    def fails(problem, name, case):
        source = f"submissions/wrong_answer/{name}"
        if name.endswith(".py"):
            return not is_right(problem, run(problem, source, stdin=case.input).output, case.answer)
        binary = binaries / name.removesuffix(".cpp")
        if not binary.exists():
            subprocess.run(["g++", "-o", binary, PROBLEMS / problem / source], check=True)
        output = subprocess.check_output([binary], input=case.input, text=True)
        return not is_right(problem, output, case.answer)

    return fails


def test_every_wrong_submission_is_covered():
    problems = {problem for problem, _, _ in DEFEATED_BY}
    assert {(problem, name) for problem, name, _ in DEFEATED_BY} == {
        (problem, path.name)
        for problem in problems
        for path in (PROBLEMS / problem / "submissions/wrong_answer").glob("*.*")
    }


@pytest.mark.parametrize("seeds", [3, pytest.param(200, marks=pytest.mark.slow)])
@pytest.mark.parametrize(("problem", "name", "test"), DEFEATED_BY)
def test_one_recipe_defeats_it_under_every_seed(fails, problem, name, test, seeds):
    for seed in range(seeds):
        assert fails(problem, name, generate(problem, recipes(problem)[test], seed)), seed


@pytest.mark.parametrize(
    ("problem", "name"), [entry[:2] for entry in DEFEATED_BY if entry[0] != "clustering"]
)
def test_a_tiny_input_exposes_it(fails, problem, name):
    largest = 12 if name == "short_words_only.py" else 6
    assert any(
        fails(problem, name, generate(problem, recipe, seed=size, size=size))
        for size in range(1, largest + 1)
        for recipe in settings(problem)["small_inputs"]
    )
