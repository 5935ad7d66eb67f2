"""The statistics, on simulated results whose true ratings are known."""

import math

import numpy as np
import pytest

from wartable.benchmarks.tournaments.ratings import RoundRobin, expected_score, pairs_of
from wartable.benchmarks.tournaments.sequential import SequentialTest, Sprt
from wartable.envs import UserError

TRIALS = 2000


def simulated(elo, deals, rng, kind):
    """Each game is won with the chance that the ratings give, however the games of a deal are tied together.

    `luck`: the deal favours one seat, so its two games tend to split. `style`: the deal suits some agents,
    in both seats and against every opponent.
    """
    first, second = np.array(pairs_of(len(elo))).T
    chances = np.array([expected_score(gap) for gap in elo[first] - elo[second]])
    lots = rng.random((2, deals, len(chances)))
    tied = rng.random((deals, 1)) < 0.7
    if kind == "luck":
        shared = rng.random((deals, 1))
        lots = np.where(tied, [shared, 1 - shared], lots)
    elif kind == "style":
        suits = np.log(rng.exponential(size=(deals, len(elo))))
        lots = np.where(tied, 1 / (1 + np.exp(suits[:, first] - suits[:, second])), lots)
    return (lots < chances).sum(axis=0).astype(float)


def rated(scores, agents, anchor=0):
    table = RoundRobin(agents)
    for part in np.array_split(scores, 3):
        table.add(part)
    return table.ratings(anchor)


def test_three_games_in_four_are_191_elo():
    ratings = rated(np.tile([[2.0], [1.0]], (50_000, 1)), 2, anchor=1)
    assert ratings.elo == pytest.approx([400 * math.log10(3), 0], abs=0.01)


@pytest.mark.parametrize("kind", ["independent", "luck", "style"])
@pytest.mark.parametrize(("elo", "deals"), [((0, 60), 200), ((0, -300, 40, 150), 50)])
def test_intervals_cover_the_truth_95_times_in_100(kind, elo, deals):
    rng, elo = np.random.default_rng(0), np.array(elo)
    covered = np.zeros(len(elo))
    for _ in range(TRIALS):
        ratings = rated(simulated(elo, deals, rng, kind), len(elo))
        covered += [
            ratings.of(agent).low <= truth <= ratings.of(agent).high for agent, truth in enumerate(elo)
        ]
    print(kind, covered[1:] / TRIALS)
    assert ((0.93 <= covered[1:] / TRIALS) & (covered[1:] / TRIALS <= 0.97)).all()


@pytest.mark.parametrize(("seeds", "spread"), [(3, 100), (5, 40)])
def test_a_methods_interval_covers_the_mean_of_all_its_seeds(seeds, spread):
    rng, covered = np.random.default_rng(0), 0
    for _ in range(TRIALS):
        elo = np.array([0, *rng.normal(80, spread, seeds)])
        method = rated(simulated(elo, 200, rng, "luck"), len(elo)).of_method(list(range(1, len(elo))))
        covered += method.low <= 80 <= method.high
    print(covered / TRIALS)
    assert 0.93 <= covered / TRIALS <= 0.97


@pytest.mark.parametrize("deals", [1, 10, 100_000])
def test_a_clean_sweep_is_finite_and_not_certain(deals):
    ratings = rated(np.full((deals, 6), 2.0), 4, anchor=1)
    assert np.isfinite(ratings.covariance).all()
    assert list(ratings.elo) == sorted(ratings.elo, reverse=True)
    assert ratings.of(0).high - ratings.of(0).low > 400


def test_the_anchor_moves_every_rating_alike():
    scores = simulated(np.array([0, 100, 200]), 100, np.random.default_rng(0), "luck")
    first, last = rated(scores, 3, anchor=0), rated(scores, 3, anchor=2)
    assert first.elo - first.elo[2] == pytest.approx(last.elo)
    assert first.covariance[2, 2] == pytest.approx(last.covariance[0, 0])


@pytest.mark.parametrize("kind", ["independent", "luck", "style"])
@pytest.mark.parametrize("sprt", [Sprt(), Sprt(0, 100, alpha=0.02, beta=0.1)], ids=["default", "wide"])
def test_the_sequential_test_keeps_its_error_rates(kind, sprt):
    rng = np.random.default_rng(0)
    for truth, wrong, allowed in ((sprt.elo0, "elo1", sprt.alpha), (sprt.elo1, "elo0", sprt.beta)):
        errors = 0
        for _ in range(TRIALS):
            test = SequentialTest(sprt)
            while not test.accepted:
                test.add(simulated(np.array([truth, 0]), 500, rng, kind)[:, 0] / 2)
            errors += test.accepted == wrong
        print(kind, allowed, errors / TRIALS)
        assert errors / TRIALS <= allowed + 2 * math.sqrt(allowed / TRIALS)


def test_the_sequential_test_stops_at_the_same_deal_however_they_arrive():
    scores = simulated(np.array([80, 0]), 2000, np.random.default_rng(0), "luck")[:, 0] / 2
    at_once, singly = SequentialTest(Sprt()), SequentialTest(Sprt())
    taken = at_once.add(scores)
    while not singly.accepted:
        singly.add(scores[singly.deals :][:1])
    assert (singly.deals, singly.accepted) == (taken, "elo1")


@pytest.mark.parametrize("figures", [(20, 0), (0, math.nan), (0, 20, 0), (0, 20, 0.05, 0.5)])
def test_a_test_that_makes_no_sense_is_refused(figures):
    with pytest.raises(UserError):
        Sprt(*figures)
