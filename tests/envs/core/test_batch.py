import copy
import pickle

import numpy as np
import pytest
from games import each_game, played

from wartable.envs import IllegalActionError, UserError, make_batch, make_env
from wartable.envs.core.testing.playing import actions_by_observation, same_records


def trajectory(batch, steps, rows, seeds=None):
    step, seen = batch.reset(seeds), []
    for _ in range(steps):
        step = batch.step(actions_by_observation(step))
        seen.append([array[:rows].tolist() for array in step])
    return seen


@each_game
def test_batch_size_and_threads_change_no_game(name):
    sizes = [(3, 1), (17, 1), (400, 3)]
    runs = [trajectory(make_batch(name, size, 5, threads, max_turns=3), 150, 3) for size, threads in sizes]
    assert runs[0] == runs[1] == runs[2]
    assert any(any(step[-1]) or any(step[-2]) for step in runs[0]), "no game ended, so no reset was compared"
    assert runs[0] != trajectory(make_batch(name, 3, 6, max_turns=3), 150, 3)


@each_game
def test_threads_share_out_every_row(name):
    one, three = (played(name, 1000, 40, threads=threads) for threads in (1, 3))
    assert same_records(one[0].states, three[0].states).all()
    assert all(map(np.array_equal, one[1], three[1]))


@each_game
def test_a_seeded_slot_plays_the_environments_games_and_resets_in_the_same_step(name):
    batch, env = make_batch(name, 2, max_turns=12), make_env(name, max_turns=12, auto_pass=True)
    step, ends = batch.reset(seeds=[8, 9]), 0
    env.reset(seed=9)
    while ends < 3:
        seen = env.last()[0]
        assert env.agent_selection == f"player_{step.seat[1]}"
        assert np.array_equal(seen["observation"], step.observation[1])
        assert np.array_equal(seen["action_mask"], step.action_mask[1])
        assert np.array_equal(env.state(), batch.privileged()[1])
        actions = actions_by_observation(step)
        step = batch.step(actions)
        env.step(actions[1])
        assert (step.terminated[1], step.truncated[1]) == env.last()[2:4]
        assert step.rewards[1].tolist() == list(env.rewards.values())
        if env.table.to_act is None:
            env.reset()
            ends += 1


@each_game
def test_steps_are_fresh_unless_out_is_given(name):
    batch, first = played(name, 8, 0)
    kept = copy.deepcopy(first)
    second = batch.step(actions_by_observation(first))
    assert all(map(np.array_equal, first, kept))
    assert batch.step(actions_by_observation(second), out=second) is second
    assert np.array_equal(second.observation, batch.observe(second.seat))
    assert np.array_equal(second.action_mask, batch.current().action_mask)


@each_game
@pytest.mark.parametrize(
    "clone",
    [copy.deepcopy, lambda batch: pickle.loads(pickle.dumps(batch)), lambda batch: batch.take(range(300))],
)
def test_a_copy_goes_on_alike_and_apart(name, clone):
    batch, _ = played(name, 300, 20, threads=2, max_turns=5)
    twin = clone(batch)
    for each in (batch, twin):
        for _ in range(80):
            each.step(actions_by_observation(each.current()))
    assert same_records(batch.states, twin.states).all()


def test_no_seed_draws_one_that_can_be_given_again():
    first, second = make_batch("team_battle", 4), make_batch("team_battle", 4)
    assert first.seed != second.seed
    assert trajectory(first, 20, 4) == trajectory(make_batch("team_battle", 4, first.seed), 20, 4)


@pytest.mark.parametrize(
    ("last", "message"),
    [
        (-1, "row 299: action -1 is outside 0 to 135"),
        (-2, "row 299: action -2 is outside"),
        (136, "row 299: action 136 is outside"),
        (0, r"row 299: action 0 \(pass\) is not legal"),
        (106.5, "must be whole numbers, not float64"),
    ],
)
def test_one_bad_action_changes_no_game(last, message):
    batch, step = played("team_battle", 300, 0, threads=2)
    before = batch.states.copy()
    with pytest.raises(IllegalActionError, match=message):
        batch.step([*actions_by_observation(step)[:-1], last])
    assert same_records(before, batch.states).all()


def test_with_forfeits_only_the_offenders_game_ends():
    batch, step = played("team_battle", 3, 0, illegal="forfeit")
    actions = actions_by_observation(step) * [1, 0, 1]
    after = batch.step(actions.astype(np.uint8))
    assert after.terminated.tolist() == [False, True, False]
    assert after.rewards[1, step.seat[1]] == -1


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda batch: batch.step([106]), r"shape \(4,\)"),
        (lambda batch: batch.step([106] * 4, out=played("team_battle", 3, 0)[1]), "out must be a step"),
        (lambda batch: batch.observe(4), "seats must be from 0 to 3"),
        (lambda batch: batch.resample([0, 1, 2, -1]), "seats must be from 0 to 3"),
        (lambda batch: batch.reset(seeds=[1, 2]), "one for each slot"),
        (lambda batch: batch.reset(seeds=[1, 2, 3, -4]), "a seed is a whole number"),
        (lambda batch: make_batch("team_battle", 4).step([0] * 4), r"call reset\(\) first"),
        (lambda batch: make_batch("team_battle", 0), "num_envs must be a whole number"),
        (lambda batch: make_batch("teambattle"), "did you mean 'team_battle'"),
        (lambda batch: make_batch("team_battle_v7"), "did you mean 'team_battle_v0'"),
    ],
)
def test_a_wrong_argument_is_named(call, message):
    with pytest.raises(UserError, match=message):
        call(played("team_battle", 4, 0)[0])


def test_the_layout_names_slices_of_the_observation():
    batch, step = played("team_battle", 16, 30)
    own = batch.state.heroes[np.arange(16), step.seat]
    assert np.array_equal(step.observation[:, batch.layout["hand"]], own.hand)
    assert np.array_equal(step.observation[:, batch.layout["seats.0.life"]][:, 0], own.life)
    assert batch.states.itemsize - batch.states.dtype["history"].itemsize <= 2048, (
        "only resampling reads the history"
    )
    with pytest.raises(KeyError, match="did you mean 'hand'"):
        batch.layout["hands"]
