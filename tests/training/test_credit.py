"""Each seat is credited with what happens from one of its decisions to its next."""

import numpy as np
import pytest
from games import each_game

from wartable.agents import against, gae
from wartable.agents.neural.flat import FlatAgent, Layer
from wartable.envs import UserError, make_batch, make_game
from wartable.envs.core.testing.playing import random_actions
from wartable.envs.team_battle_v0 import Seat, position
from wartable.training.configuring import make_settings
from wartable.training.evaluation import best_temperature, rated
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


def kuhn(options=None, **settings):
    small = {"num_envs": 64, "hidden": (8,), "gae_lambda": 1, "sure_share": 1, "steps": 10**6}
    alone = {"random_share": 0, "scripted_share": 0, "snapshot_share": 0}
    return Trainer.begin(make_game("kuhn_poker", **options or {}), make_settings(small, alone, settings))


def having(trainer, targets, role):
    """Whether each decision's position has this input."""
    store, number = trainer.network._actor.tape.store, trainer.network.names["position"].index(role)
    return np.array(
        [number in store.entries["role"][slice(*store.bounds[at : at + 2])] for at in targets.inputs]
    )


def always(action):
    """Kuhn's action 0 passes, and 1 bets."""
    arrays = {"hidden.0": (1, 13), "policy": (2, 1), "value": (1, 1)}
    hidden, policy, value = (Layer(np.zeros(shape), np.zeros(shape[0])) for shape in arrays.values())
    policy.bias[action] = 1e4
    return FlatAgent([hidden], policy, value, game="kuhn_poker", env_version=0)


def test_in_self_play_both_seats_train_and_losers_get_negative_returns():
    trainer = kuhn()
    targets = trainer.league.collect(trainer.agent(1))
    own, other = targets.returns[:, :2].T
    ended = np.isclose(abs(own).round(), abs(own), atol=1e-4) & (
        abs(own) > 0.5
    )  # The rest lean on the critic.
    assert ended.mean() > 0.99
    for seat in ("seat=0", "seat=1"):
        assert {-2, -1, 1, 2} <= set(own[having(trainer, targets, seat)].round(4))
    assert np.nanmax(abs(own + other)[ended]) < 1e-4
    faces_bet = having(trainer, targets, "bets=0") | having(trainer, targets, "bets=1")
    assert own[faces_bet & (targets.choices == 0)] == pytest.approx(-1)
    assert own[faces_bet & having(trainer, targets, "card=king") & (targets.choices == 1)] == pytest.approx(2)


def test_a_snapshots_decisions_are_not_learned_from():
    trainer = kuhn(snapshot_share=1)
    trainer.league.snapshots.append(always(1))
    targets = trainer.league.collect(trainer.agent(1))
    assert (trainer.league.games.opponent == Opponent.SNAPSHOT).all()
    # The snapshot always opens with a bet, so only it can be the second seat's opponent who has not.
    second = having(trainer, targets, "seat=1")
    assert (having(trainer, targets, "bets=0")[second]).mean() > 0.98
    assert targets.choices.mean() == pytest.approx(0.5, abs=0.05)
    assert list(trainer.league.results) == ["snapshot"]


def test_a_sparring_agent_plays_its_share_of_the_games(tmp_path):
    always(1).save(path := tmp_path / "bully.safetensors")
    trainer = kuhn(sparring=str(path), sparring_share=1)
    targets = trainer.league.collect(trainer.agent(1))
    assert having(trainer, targets, "bets=0")[having(trainer, targets, "seat=1")].mean() > 0.98
    assert list(trainer.league.results) == ["sparring"]
    assert trainer.record.used["opponents"] == [str(path)]


def test_the_trainer_scores_the_turn_limit_as_a_draw():
    trainer = kuhn({"max_turns": 1})
    trainer.network.value_bias.data[:] = 5
    assert trainer.league.collect(trainer.agent(1)).returns[:, :2] == pytest.approx(0, abs=1e-5)


def test_a_rating_follows_from_the_results_against_past_checkpoints():
    """A seat that always bets wins each of 100 games against one that always folds."""
    earlier = [{"steps": 1, "rating": 0}, {"steps": 2, "rating": 50}]
    found = rated(make_game("kuhn_poker"), always(1), [always(1), always(0)], earlier, 200, seed=0)
    sweep = 400 * np.log10(100.5 / 0.5)
    assert [(each["steps"], each["lead"]) for each in found["past"]] == [(2, pytest.approx(sweep)), (1, 0)]
    assert found["rating"] == pytest.approx((50 + sweep + 0) / 2)


def test_the_saved_agent_is_sharpened_only_if_that_clearly_wins():
    assert best_temperature(make_game("kuhn_poker"), always(1), 400, seed=0) == 1
    leaning = always(1)
    leaning.policy.bias[1] = 0.5  # It folds too often, and less so at a low temperature.
    assert best_temperature(make_game("kuhn_poker"), leaning, 400, seed=0) == 0.25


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


def test_the_barrier_brings_back_actions_that_the_policy_has_ruled_out():
    def neglect_after_training(barrier):
        settings = {"hidden": 8, "num_envs": 64, "steps": 10**9, "warm_start": 0, "barrier": barrier}
        trainer = Trainer.begin(make_game("kuhn_poker"), make_settings(settings, {"learning_rate": 0.05}))
        trainer.network.heads_weight.data *= 100
        for _ in range(25):
            trainer.update()
        targets = trainer.league.collect(trainer.agent(1))
        return float(trainer.learner.judge(targets, *trainer.network.minibatches([targets])).neglect.detach())

    assert neglect_after_training(0.1) < neglect_after_training(0) / 1.5


def test_damping_shrinks_a_circle_and_keeps_the_pace_of_a_straight_line(monkeypatch):
    def path(damping, direction):
        """Where two weights end, if each update moves them by the rate in that direction."""
        settings = {"hidden": 8, "num_envs": 4, "gae_lambda": 0.9, "learning_rate": 1, "damping": damping}
        learner = Trainer.begin(make_game("kuhn_poker"), make_settings(settings)).learner
        point = learner.network.value_bias.detach().numpy()[:2]
        point[:] = 1, 0
        monkeypatch.setattr(
            learner,
            "_descend",
            lambda loss, targets, size, rate, rng: np.add(point, rate * direction(*point), point),
        )
        for _ in range(300):
            learner.improve(None, 0.1, None)
        return point

    circling, straight = (lambda x, y: np.array([-y, x])), (lambda x, y: np.array([0, 1]))
    assert np.hypot(*path(0, circling)) > 1 > 10 * np.hypot(*path(0.25, circling))
    assert path(0.25, straight) == pytest.approx(path(0, straight), rel=0.15)
