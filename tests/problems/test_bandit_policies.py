import itertools

import numpy as np
import pytest

from problems.bandit.output_validator import rules
from problems.bandit.submissions.accepted import epsilon_greedy, reference, thompson, ucb1
from tests.problems import bandit_lab as lab


def test_the_exact_optimum_matches_a_game_solved_by_hand():
    # The first play wins 1/2. The second wins 2/3 after a win, and 1/2 elsewhere after a loss.
    assert lab.exact_regret(2, 1, 1) == pytest.approx(2 * 2 / 3 - (1 / 2 + 7 / 12))


def test_simulation_agrees_with_the_exact_regret():
    simulated = lab.regrets(lab.draw_games(1, 5000, 12, 2, 2, 3), reference.choose)
    error = simulated.std() / np.sqrt(len(simulated))
    exact = lab.exact_regret(12, 2, 3, reference.choose)
    assert simulated.mean() == pytest.approx(exact, abs=4 * error)


@pytest.mark.parametrize("tokens", [3, 10, 30])
@pytest.mark.parametrize("prior", [(1, 1), (2, 5), (1, 10), (10, 1), (10, 10)])
def test_the_reference_is_nearly_optimal_on_two_machines(tokens, prior):
    excess = lab.exact_regret(tokens, *prior, reference.choose) / lab.exact_regret(tokens, *prior)
    assert 1 - 1e-9 <= excess <= 1.01


@pytest.mark.parametrize(
    ("setting", "most"),
    [((500, 200, 5, 2, 2), 0.65), ((20, 1000, 100, 3, 3), 0.45), ((200, 50, 50, 1, 10), 1)],
)
def test_the_reference_beats_the_sampler(setting, most):
    games = lab.draw_games(2, *setting)
    ours, theirs = lab.regrets(games, reference.choose), lab.regrets(games, thompson.choose)
    assert ours.sum() < most * theirs.sum()


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(("tokens", "machines"), [(20, 2), (30, 3), (50, 5)])
def test_short_games_reject_blind_play_and_pass_the_baselines(seed, tokens, machines):
    games = lab.draw_games(seed, 20_000 // tokens, tokens, machines, 1, 1)
    sampler = lab.regrets(games, thompson.choose, 8)

    def rejected(choose):
        evidence = rules.evidence(lab.regrets(games, choose), sampler, [tokens] * len(games))
        return evidence >= rules.EVIDENCE_LIMIT

    assert rejected(lab.blind(seed))
    assert rejected(lab.first_machine)
    assert not any(rejected(policy.choose) for policy in (epsilon_greedy, ucb1, thompson))


def test_evidence_has_mean_one_for_the_wildest_fair_program():
    """Markov's inequality needs no more: each game is all regret for one side, on a fair coin."""
    winnings = [
        10 ** rules.evidence(ours, [5 - regret for regret in ours], [5] * 8)
        for ours in itertools.product([0, 5], repeat=8)
    ]
    assert np.mean(winnings) == pytest.approx(1)


@pytest.mark.parametrize(
    ("regret", "sampler", "score"), [(0, 0, 100), (0, 3, 100), (3, 3, 50), (9, 3, 25), (1, 0, 0)]
)
def test_score(regret, sampler, score):
    assert rules.score(regret, sampler) == score
