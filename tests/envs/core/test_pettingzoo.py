import copy
import json
import pickle
from collections import Counter

import numpy as np
import pettingzoo
import pytest
from games import each_game, each_variant
from pettingzoo.test import parallel_seed_test, render_test, state_test
from pettingzoo.utils.conversions import turn_based_aec_to_parallel

from wartable.envs import IllegalActionError, UserError, make_env


def random_action(env, rng):
    return rng.choice(np.flatnonzero(env.last()[0]["action_mask"]))


def play_out(env, seed=0, steps=10**9):
    """All that the agents are shown, as plain data."""
    rng, seen = np.random.default_rng(seed), []
    for agent in env.agent_iter(steps):
        observation, reward, terminated, truncated, _ = env.last()
        seen.append((agent, observation["observation"].tobytes(), reward, terminated, truncated))
        env.step(None if terminated or truncated else random_action(env, rng))
    return seen


@each_game
def test_render(name, capsys):
    render_test(lambda render_mode: make_env(name, render_mode))
    assert capsys.readouterr().out


@each_game
def test_render_returns_text_or_prints_it(name, capsys):
    ansi, human = make_env(name, "ansi"), make_env(name, "human")
    ansi.reset(seed=1)
    human.reset(seed=1)
    assert capsys.readouterr().out.strip() == ansi.render()
    assert human.render() is None
    with pytest.raises(UserError, match="did you mean 'ansi'"):
        make_env(name, "ascii")


@each_game
def test_checkers_that_ignore_masks_pass_with_forfeits(name):
    def parallel():
        return turn_based_aec_to_parallel(make_env(name, illegal="forfeit"))

    state_test(make_env(name, illegal="forfeit"), parallel())
    parallel_seed_test(parallel)


@each_game
def test_registry_makes_it(name):
    env = pettingzoo.make("aec", f"wartable/{name}-v0", max_turns=9)
    assert (env.metadata["name"], env.game.max_turns) == (f"{name}_v0", 9)
    assert env.metadata["is_parallelizable"] is False


@each_variant
def test_every_agent_can_observe_at_any_time_and_rewards_add_up(name, options):
    env, rng, summed = make_env(name, **options), np.random.default_rng(0), Counter()
    env.reset(seed=2, options={"unknown": 1})
    for step, agent in enumerate(env.agent_iter()):
        _, reward, terminated, truncated, info = env.last()
        done = terminated or truncated
        assert (type(terminated), type(truncated), info) == (bool, bool, {})
        summed[agent] += reward
        for observer in env.possible_agents if done or step % 10 == 0 else ():
            seen = env.observe(observer)
            assert env.observation_space(observer).contains(seen)
            assert seen["action_mask"].any() == (observer == agent and not done)
            json.dumps(env.view(observer))
            assert env.state_space.contains(env.state())
        assert done or env.agents == env.possible_agents, "nobody leaves before the end"
        env.step(None if done else np.int32(random_action(env, rng)))
    assert [summed[agent] for agent in env.possible_agents] == env.table.returns
    assert sum(summed.values()) == pytest.approx(0, abs=1e-6)


@each_game
def test_reseeding_a_used_environment_matches_a_fresh_one_and_keeps_its_rules(name):
    used, fresh = make_env(name, max_turns=2), make_env(name, max_turns=2)
    used.reset(seed=1)
    play_out(used)
    for seed in (7, None, None):
        used.reset(seed=seed)
        fresh.reset(seed=seed)
        assert play_out(used) == play_out(fresh)
        assert used.table.state.turns <= 2


@each_game
def test_the_turn_limit_truncates_with_no_reward(name):
    env = make_env(name, max_turns=1)
    env.reset(seed=0)
    assert {seen[2:] for seen in play_out(env)[-env.game.seats :]} == {(0.0, False, True)}
    assert env.table.ending == "turn_limit"


@each_game
@pytest.mark.parametrize("clone", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
def test_a_mid_game_copy_goes_on_alike_and_apart(name, clone):
    env = make_env(name)
    env.reset(seed=3)
    play_out(env, steps=min(30, len(play_out(copy.deepcopy(env))) - env.game.seats - 1))
    twin = clone(env)
    assert play_out(twin) == play_out(env)
    env.reset()
    twin.reset()
    assert play_out(twin) == play_out(env)


@each_game
@pytest.mark.parametrize("action", [-1, 10**6, 10**30, 0.5, 1.0, "pass", None, [0]])
def test_a_malformed_action_leaves_the_game_untouched(name, action):
    env = make_env(name, illegal="forfeit")
    env.reset(seed=0)
    before = env.table.state.tobytes()
    with pytest.raises(IllegalActionError):
        env.step(action)
    assert env.table.state.tobytes() == before


def test_an_illegal_action_is_named_with_the_legal_ones():
    env = make_env("team_battle")
    env.reset(seed=0)
    before = env.table.state.tobytes()
    with pytest.raises(
        IllegalActionError, match=r"action 0 \(pass\) is not legal for player_\d; legal: 106 \(learn"
    ):
        env.step(0)
    assert env.table.state.tobytes() == before


@pytest.mark.parametrize(
    ("options", "losers", "share"), [({}, 2, 1), ({"mode": "ffa", "players": 5}, 1, 0.25)]
)
def test_a_forfeit_loses_for_the_side_and_keeps_the_sum(options, losers, share):
    env = make_env("team_battle", illegal="forfeit", **options)
    env.reset(seed=0)
    offender = env.agent_selection
    env.step(0)
    assert env.rewards[offender] == -1
    assert sorted(env.rewards.values()) == [-1] * losers + [share] * (env.game.seats - losers)
    assert all(env.terminations.values())
    assert not any(env.truncations.values())
    assert env.table.ending == "forfeit"


def test_calls_out_of_order_say_so():
    env = make_env("team_battle")
    for call in (lambda: env.step(0), lambda: env.observe("player_0"), env.state):
        with pytest.raises(UserError, match=r"reset\(\)"):
            call()
    env.reset()
    with pytest.raises(UserError, match="unknown seat 'player_9'"):
        env.observe("player_9")
