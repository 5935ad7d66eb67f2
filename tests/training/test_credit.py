"""Each seat is credited with what happens from one of its decisions to its next."""

import numpy as np
import pytest
from games import each_game

from wartable.agents import against, gae
from wartable.envs import UserError, make_batch, make_game
from wartable.envs.core.testing.playing import random_actions
from wartable.envs.team_battle_v0 import Seat, position
from wartable.training import Settings
from wartable.training.configuring import make_settings
from wartable.training.league import Opponent
from wartable.training.trainer import Trainer


@pytest.fixture
def last_round():
    """Seats 0, 1 and 2 end their turns. Seat 3 plays a card, then wins with a Push."""
    resting = [Seat(zone="base")] * 3
    table = position(*resting, Seat(hand=["Blue Bottle (agility)"]), durability=(1, 4), auto_pass=True)
    batch, steps = table.batch(), []
    for name in ["pass", "pass", "pass", "play Blue Bottle (agility)", "push"]:
        seat, potentials = batch.current().seat, batch.evaluate()
        after = batch.step([table.game.legal_actions(batch.state[0])[name]])
        steps.append((after.rewards, seat, after.terminated, potentials))
    return [np.stack(column) for column in zip(*steps, strict=True)]


def test_each_seats_rewards_sum_to_its_return_even_for_a_loss_on_anothers_turn(last_round):
    rewards, seats, dones, _ = last_round
    assert seats[:, 0].tolist() == [0, 1, 2, 3, 3]
    # With no critic and no look-ahead, an advantage is just its transition's reward.
    earned = gae(rewards, np.zeros(seats.shape), seats, dones, gae_lambda=0).advantages
    assert earned[:, 0].tolist() == [-1, 1, -1, 0, 1]
    assert [earned[seats == seat].sum() for seat in range(4)] == rewards[-1, 0].tolist() == [-1, 1, -1, 1]


def test_gae_gives_the_hand_worked_advantages(last_round):
    rewards, seats, dones, _ = last_round
    values = np.array([[0.2], [-0.1], [0.3], [0.4], [0.8]])
    result = gae(rewards, values, seats, dones, gamma=0.9, gae_lambda=0.5)
    # Seat 3's Push: 1 - 0.8 = 0.2. Its card before that: (0.9 * 0.8 - 0.4) + 0.9 * 0.5 * 0.2 = 0.41.
    assert result.advantages[:, 0] == pytest.approx([-1.2, 1.1, -1.3, 0.41, 0.2])
    assert result.returns[:, 0] == pytest.approx([-1, 1, -1, 0.81, 1])
    assert result.complete.all()


def test_adding_the_potential_to_the_critic_is_shaping_by_it(last_round):
    rewards, seats, dones, potentials = last_round
    shaped = rewards + np.concatenate([potentials[1:], 0 * potentials[:1]]) - potentials
    own, values = np.take_along_axis(potentials, seats[..., None], axis=2)[..., 0], np.full(seats.shape, 0.1)
    assert own.all()
    by_rewards, by_critic = gae(shaped, values, seats, dones), gae(rewards, values + own, seats, dones)
    assert by_rewards.advantages == pytest.approx(by_critic.advantages, abs=1e-6)


def test_nothing_crosses_a_games_end_and_open_transitions_are_marked():
    # Seat 0 and seat 1 decide, and seat 1's move loses for it. Then seats 1, 0 and 1 play the next game.
    seats, dones = np.array([[0], [1], [1], [0], [1]]), np.array([[0], [1], [0], [0], [0]])
    rewards, values = np.zeros((5, 1, 2)), np.array([[0.5], [0.5], [0.1], [0.2], [0.7]])
    rewards[1, 0] = [1, -1]
    result = gae(rewards, values, seats, dones, gae_lambda=1)
    assert result.advantages[:, 0] == pytest.approx([0.5, -1.5, 0.6, 0, 0])
    assert result.complete[:, 0].tolist() == [True, True, True, False, False]
    closed = gae(rewards, values, seats, dones, gae_lambda=1, last_values=[[-0.4, 0.4]])
    assert closed.advantages[:, 0] == pytest.approx([0.5, -1.5, 0.3, -0.6, -0.3])
    assert closed.complete.all()
    with pytest.raises(UserError, match="shape"):
        gae(rewards[..., 0], values, seats, dones)


def league_of(name, options=None, **settings):
    small = {"num_envs": 64, "hidden": (8,), "gae_lambda": 1, "sure_share": 1, "random_share": 0, "steps": 1}
    return Trainer.begin(
        make_game(name, **options or {}), make_settings(vars(Settings()), small, settings)
    ).league


def test_in_self_play_both_seats_train_and_losers_get_negative_returns():
    league = league_of("kuhn_poker", scripted_share=0, snapshot_share=0)
    rollout, layout = league.collect(), league.games.batch.layout
    observations = np.zeros((len(rollout.actions), layout.size + 2), np.bool_)
    observations[:, league.policy.scaling.columns] = rollout.observations.toarray()
    for seat in observations[:, layout["seat"]].T:
        assert {-2, -1, 1, 2} <= set(rollout.returns[seat == 1].round(4))
    faces_bet = observations[:, layout["bets"]].any(axis=1)
    has_king = observations[:, layout["card"]][:, -1] == 1
    assert rollout.returns[faces_bet & (rollout.actions == 0)] == pytest.approx(-1)
    assert rollout.returns[faces_bet & has_king & (rollout.actions == 1)] == pytest.approx(2)


def test_a_snapshots_decisions_are_not_learned_from():
    league = league_of("kuhn_poker", scripted_share=0, snapshot_share=1)
    league.take_snapshot()
    league.snapshots[0]["action_net.bias"][1] = 1e4  # The snapshot always bets,
    league.policy.action_net.bias.data[0] = 1e4  # and the learner always passes.
    rollout = league.collect()
    assert (league.games.opponent == Opponent.SNAPSHOT).all()
    assert not rollout.actions.any()
    assert rollout.returns == pytest.approx(np.full(len(rollout.returns), -1), abs=0.5)
    assert set(league.results["snapshot"]) == {-1}


def test_the_trainer_scores_the_turn_limit_as_a_draw():
    league = league_of("kuhn_poker", {"max_turns": 1}, scripted_share=0, snapshot_share=0)
    league.policy.value_net.bias.data[0] = 5
    assert league.collect().returns == pytest.approx(0, abs=1e-5)


@each_game
def test_against_stops_only_at_the_callers_side(name):
    games, rng = (
        against(make_batch(name, 32, seed=0, max_turns=20), "random,scripted"),
        np.random.default_rng(0),
    )
    step, sides, met = games.reset(), np.array(games.batch.game.sides), set()
    for _ in range(100):
        assert np.array_equal(sides[step.seat], games.side)
        assert np.array_equal(step.observation, games.batch.observe(step.seat))
        assert step.action_mask.any(axis=1).all()
        met |= set(zip(games.side.tolist(), games.opponent.tolist(), strict=True))
        step = games.step(random_actions(step.action_mask, rng))
    assert met == {(0, 0), (0, 1), (1, 0), (1, 1)}


def test_a_loss_dealt_by_an_opponent_reaches_the_caller():
    games, rng, rewards = against(make_batch("team_battle", 64, seed=0), side=1), np.random.default_rng(0), []
    step = games.reset()
    for _ in range(200):
        step = games.step(random_actions(step.action_mask, rng))
        rewards += step.rewards[step.terminated].tolist()
    assert len(rewards) > 64
    assert rewards.count([1, -1, 1, -1]) > 0.95 * len(rewards)


def test_opponents_are_drawn_by_their_shares():
    games = against(make_batch("kuhn_poker", 4000, seed=0), ["random", "self", "scripted"], shares=[3, 1, 0])
    games.reset()
    assert np.bincount(games.opponent, minlength=3) / 4000 == pytest.approx([0.75, 0.25, 0], abs=0.02)
