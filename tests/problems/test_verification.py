"""The six packages in the real sandbox, through the command that organisers use."""

import json

import pytest
from click.testing import CliRunner

from arena.cli import main
from judge.packages import builtin_names
from tests.problems.classics import PROBLEMS

# A few tests of each. Submissions that must use up the time limit are left to the full run.
QUICK = {
    "typos": "--max-tests 8",
    "feed": "--max-tests 5",
    "alignment": "--max-tests 3 -s reference -s forward_backward",
    "clustering": "--max-tests 1",
    "bandit": "-t sample/1 -t 0030x3 -s accepted/ -s wrong_answer/",
    "lovely": "--max-tests 3 -s reference -s cycle -s word_chain -s wrong_answer/",
}


@pytest.fixture(scope="module", autouse=True)
def own_cache(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_CACHE_HOME", str(tmp_path_factory.mktemp("cache")))
        yield


def arena(*arguments):
    done = CliRunner().invoke(main, [*map(str, arguments), "--json"], catch_exceptions=False)
    return json.loads(done.stdout)


def verified(problem, *options):
    report = arena("verify", problem, *options)
    unmet = {row["name"]: row["unmet"] for row in report["submissions"] if row["unmet"]}
    assert (report["verdict"], report["errors"], unmet) == ("AC", [], {})
    return report


@pytest.mark.parametrize("problem", builtin_names())
def test_a_few_tests_verify(problem):
    report = verified(problem, "--secret", "quick", *QUICK[problem].split())
    assert "accepted/reference.py" in [row["name"] for row in report["submissions"]]


@pytest.mark.slow
@pytest.mark.timeout(1800)
@pytest.mark.parametrize("secret", ["first", "second", "third"])
@pytest.mark.parametrize("problem", builtin_names())
def test_the_whole_package_verifies_under_any_secret(problem, secret):
    assert verified(problem, "--secret", secret)["warnings"] == []


@pytest.mark.parametrize(
    "source", ["python3/main.py", pytest.param("cpp/main.cpp", marks=pytest.mark.slow)]
)
@pytest.mark.parametrize("problem", builtin_names())
def test_starter_code_reads_the_samples_and_prints_an_answer(problem, source):
    path = PROBLEMS / problem / "attachments/templates" / source
    verdicts = {
        test["verdict"] for test in arena("judge", problem, path, "--max-tests", 0)["tests"]
    }
    assert verdicts in ([{"AC"}] if problem in ("bandit", "lovely") else [{"WA"}, {"AC", "WA"}])
