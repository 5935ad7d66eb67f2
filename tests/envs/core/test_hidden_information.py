"""Each game is played beside twins that differ in all that one seat cannot know."""

import json
import re

import numpy as np
import pytest
from games import CASES, each_variant, played, same_records

from wartable.agents import Decisions, make_agent
from wartable.agents.compiled import choose, scripted_kernel
from wartable.benchmarks.speed.peers import random_actions
from wartable.envs import Batch, Table, make_env, make_game
from wartable.envs.core import kernel
from wartable.envs.core.engine import drivers

GAMES, STEPS = 12, 60


@kernel
def refresh_masks(rules, states, packed):
    for row in range(len(states)):
        drivers.refresh_mask(rules, states[row], packed[0])


def twins_of(batch, seats, rng):
    twins = Batch.holding(batch.game, batch.states, seed=int(rng.integers(2**32)))
    for state, seat in zip(twins.state, seats.tolist(), strict=True):
        CASES[batch.game.name].scramble(batch.game, state, seat, rng)
    for streams in (twins.states["chance"], twins.states["shuffles"]):
        streams["bits"] = rng.integers(2**63, size=streams.shape)
    batch.game.compiled(refresh_masks)(twins.states, batch.game.packed)
    return twins


def moments(name, options, steps=STEPS):
    """Games at ever later stages, each with an observer and a twin. Every other observer is to act."""
    batch, step = played(name, GAMES, 0, **options)
    rng = np.random.default_rng(1)
    for moment in range(steps):
        seats = np.where(np.arange(GAMES) % 2, step.seat, rng.integers(batch.game.seats, size=GAMES))
        yield batch, twins_of(batch, seats, rng), seats
        for _ in range(1 + moment // 8):
            step = batch.step(random_actions(step.action_mask, rng))


def assert_same_observations(name, options, observe=Batch.observe):
    for batch, twins, seats in moments(name, options):
        assert np.array_equal(observe(batch, seats), observe(twins, seats)), "the observation leaks"
        to_act = seats == batch.states["seat"]
        assert np.array_equal(batch.states["mask"][to_act], twins.states["mask"][to_act]), "the mask leaks"


def assert_same_samples(name, options, resample=Batch.resample):
    for batch, twins, seats in moments(name, options):
        samples = [resample(each, seats, seed=5) for each in (batch, twins)]
        assert same_records(*(each.states for each in samples)).all(), "the sample leaks"
        assert same_records(*(each.slots for each in samples)).all(), "the sample's later games leak"


@each_variant
def test_observation_and_mask_hide_what_the_seat_cannot_know(name, options):
    assert_same_observations(name, options)


@each_variant
def test_indistinguishable_states_give_identical_samples(name, options):
    assert_same_samples(name, options)


@each_variant
def test_views_text_infos_and_off_turn_masks_hide_it_too(name, options):
    envs = [make_env(name, **options) for _ in range(2)]
    for batch, twins, seats in moments(name, options, steps=40):
        for row in range(2):
            seen, agent = [], f"player_{seats[row]}"
            for env, games in zip(envs, (batch, twins), strict=True):
                table = Table(env.game)
                table.load(games.state[row])
                env.reset(options={"position": table})
                arrays = [array.tolist() for array in env.observe(agent).values()]
                text = env.game.text(table.state, int(seats[row]))
                seen.append(json.dumps([env.view(agent), text, env.infos, arrays]))
            assert seen[0] == seen[1]


@each_variant
def test_a_sample_keeps_what_the_seat_knows_and_leaves_the_game_alone(name, options):
    for batch, _, seats in moments(name, options):
        before = batch.states.copy()
        sample = batch.resample(seats, seed=3)
        assert same_records(before, batch.states).all()
        assert np.array_equal(sample.observe(seats), batch.observe(seats))
        assert (sample.states["chance"]["bits"] != batch.states["chance"]["bits"]).all()
        assert sample.states["mask"].any(axis=1).all()
        CASES[name].check(batch.game, sample.states)


@each_variant
def test_evaluate_reads_public_facts_only_and_sums_to_zero(name, options):
    for batch, twins, _ in moments(name, options):
        values = batch.evaluate()
        assert np.array_equal(values, twins.evaluate())
        assert np.abs(values).max() <= batch.game.stake
        assert np.allclose(values.sum(axis=1), 0, atol=1e-5)


@each_variant
def test_scripted_chooses_alike_in_resampled_copies(name, options):
    """On the true states, as in a match: calling the agent itself would only ever show it copies."""
    batch, step = played(name, 64, 0, **options)
    game, rng = batch.game, np.random.default_rng(0)

    def chosen(games):
        actions = np.empty(games.num_envs, np.int64)
        game.compiled(choose, scripted_kernel(game))(games.states.copy(), game.packed, np.uint64(7), actions)
        return actions

    for seed in range(400):
        actions = chosen(batch)
        assert np.array_equal(actions, chosen(batch.resample(step.seat, seed)))
        step = batch.step(np.where(rng.random(64) < 0.85, actions, random_actions(step.action_mask, rng)))


@pytest.mark.parametrize("name", CASES)
def test_decisions_show_an_agent_nothing_hidden(name):
    for batch, twins, seats in moments(name, {}, steps=20):
        rows = np.flatnonzero(seats == batch.states["seat"])
        real, twin = (Decisions(each, rows, rng=0) for each in (batch, twins))
        assert real.text(0) == twin.text(0)
        assert same_records(real.resample().states, twin.resample().states).all()
        assert np.array_equal(make_agent("lookahead")(real), make_agent("lookahead")(twin))


def keep_generator(game, sample, truth, seat):
    sample.chance.bits = truth.chance.bits


def keep_shuffles(game, sample, truth, seat):
    sample.shuffles = truth.shuffles


@pytest.mark.parametrize(
    ("name", "leak"),
    [
        pytest.param(name, leak, id=f"{name}-{label}")
        for name, cases in CASES.items()
        for label, leak in {"generator": keep_generator, "shuffles": keep_shuffles, **cases.LEAKS}.items()
    ],
)
def test_the_check_notices_a_sample_that_leaks(name, leak):
    def resample(batch, seats, seed):
        sample = batch.resample(seats, seed)
        for copy, truth, seat in zip(sample.state, batch.state, seats.tolist(), strict=True):
            leak(batch.game, copy, truth, seat)
        return sample

    with pytest.raises(AssertionError, match="the sample leaks"):
        assert_same_samples(name, {}, resample)


@pytest.mark.parametrize("name", CASES)
def test_the_check_notices_an_off_turn_seat_that_sees_the_actors_secrets(name):
    with pytest.raises(AssertionError, match="the observation leaks"):
        assert_same_observations(name, {}, lambda batch, seats: batch.observe(batch.states["seat"]))


def assert_same_logs(name, options):
    """Wherever a game and its twin take a step and still look alike to a seat, it must be told the same."""
    table, rng, compared = Table(make_game(name, **options), listen=True), np.random.default_rng(2), 0
    twin = Table(table.game, listen=True)
    table.reset(0)
    for _ in range(120):
        if table.to_act is None:
            table.reset()
        seat = (table.to_act + 1) % table.game.seats
        scrambled = table.batch()
        CASES[name].scramble(table.game, scrambled.state[0], seat, rng)
        table.game.compiled(refresh_masks)(scrambled.states, table.game.packed)
        twin.load(scrambled.state[0])
        table.load(table.state.copy())
        action = rng.choice(np.flatnonzero(table.state.mask))
        table.step(action)
        twin.step(action if twin.state.mask[action] else rng.choice(np.flatnonzero(twin.state.mask)))
        if (table.view(seat), table.returns) == (twin.view(seat), twin.returns):
            # The seat's own cards may have been drawn in another order.
            told = [sorted(re.findall(r"\w+", " ".join(each.log(seat)))) for each in (table, twin)]
            assert told[0] == told[1], "the log leaks"
            compared += 1
    assert compared > 10


@each_variant
def test_the_log_hides_it_too(name, options):
    assert_same_logs(name, options)


@pytest.mark.parametrize("name", [name for name in CASES if make_game(name).secret_events])
def test_the_check_notices_a_log_that_tells_other_seats_secrets(name, monkeypatch):
    everything = Table.events_known
    monkeypatch.setattr(Table, "events_known", lambda table, seat: everything(table, None))
    with pytest.raises(AssertionError, match="the log leaks"):
        assert_same_logs(name, {})
