"""Other libraries' games, doing the work that ours are timed on. Each needs its library installed."""

import functools
import importlib
import random
import time
from collections.abc import Iterator
from typing import Any

import numpy as np

from wartable.envs.core.testing.playing import random_actions

# A workload plays for ever. After each piece of work it yields the decisions made and the seconds taken.
Workload = Iterator[tuple[int, float]]
clock = time.process_time
HEARTS_SIMULATIONS, EXPLORATION = 500, 1.4
PGX_GAMES = 1024


def hearts() -> Workload:
    """OpenSpiel's hearts at random, with the observation and mask at each decision."""
    import pyspiel
    from open_spiel.python.observation import make_observation

    game, lots = pyspiel.load_game("hearts"), random.Random(0)
    observation = make_observation(game, pyspiel.IIGObservationType(perfect_recall=True))
    mask = np.zeros(game.num_distinct_actions(), np.bool_)
    while True:
        began, decisions, state = clock(), 0, game.new_initial_state()
        while not state.is_terminal():
            if state.is_chance_node():
                action = pyspiel.sample_action(state.chance_outcomes(), lots.random())[0]
            else:
                observation.set_from(state, state.current_player())
                legal = state.legal_actions()
                mask.fill(False)
                mask[legal] = True
                action = lots.choice(legal)
                decisions += 1
            state.apply_action(action)
        yield decisions, clock() - began


def hearts_rollouts() -> Workload:
    """The same game played to its end inside C++, with no observations."""
    import pyspiel

    game = pyspiel.load_game("hearts")
    bots = [pyspiel.make_uniform_random_bot(seat, seat) for seat in range(game.num_players())]
    seed = 0
    while True:
        began, states = clock(), [game.new_initial_state() for _ in range(200)]
        for state in states:
            pyspiel.evaluate_bots(state, bots, seed := seed + 1)
        spent = clock() - began
        yield sum(move.player >= 0 for state in states for move in state.full_history()), spent


def hearts_search() -> Workload:
    """Simulations of OpenSpiel's C++ ISMCTS, each with one random rollout, a quarter to half into a game."""
    import pyspiel

    game, lots = pyspiel.load_game("hearts"), random.Random(0)
    bot = pyspiel.ISMCTSBot(0, pyspiel.RandomRolloutEvaluator(1, 0), EXPLORATION, HEARTS_SIMULATIONS)
    while True:
        state, positions = game.new_initial_state(), []
        while not state.is_terminal():
            if not state.is_chance_node():
                positions.append(state.clone())
            state.apply_action(lots.choice(state.legal_actions()))
        position = positions[lots.randrange(len(positions) // 4, len(positions) // 2)]
        if len(position.legal_actions()) > 1:
            began = clock()
            bot.step(position)
            yield HEARTS_SIMULATIONS, clock() - began


def pgx(name: str) -> Workload:
    """A batch of one of Pgx's games. As for ours, choosing the actions is not timed."""
    import jax

    (deal, step), rng = _pgx_functions(name), np.random.default_rng(0)
    keys = jax.random.split(jax.random.PRNGKey(0), PGX_GAMES)
    state = deal(keys)
    while True:
        actions = random_actions(np.asarray(state.legal_action_mask), rng).astype(np.int32)
        began = clock()
        state, keys = jax.block_until_ready(step(state, actions, keys))
        yield PGX_GAMES, clock() - began


@functools.cache
def _pgx_functions(name: str) -> tuple[Any, Any]:
    import jax
    from pgx import make
    from pgx.experimental import auto_reset

    env: Any = make(name)

    def step(state: Any, action: Any, key: Any) -> tuple[Any, Any]:
        now, later = jax.random.split(key)
        return auto_reset(env.step, env.init)(state, action, now), later

    return jax.jit(jax.vmap(env.init)), jax.jit(jax.vmap(step))


def uno() -> Workload:
    """RLCard's UNO at random, with the observation and the legal actions at each step."""
    import rlcard

    env, lots = rlcard.make("uno", {"seed": 0}), random.Random(0)
    while True:
        began, decisions, seen = clock(), 0, env.reset()[0]
        while not env.is_over():
            seen = env.step(lots.choice(list(seen["legal_actions"])))[0]
            decisions += 1
        yield decisions, clock() - began


def connect_four() -> Workload:
    yield from aec_at_random(importlib.import_module("pettingzoo.classic.connect_four.connect_four").env())


def aec_at_random(env: Any) -> Workload:
    """Any AEC environment, ours too. Choosing the action is part of the time."""
    lots = random.Random(0)
    env.reset(seed=0)
    while True:
        began, decisions = clock(), 0
        for _ in env.agent_iter():
            seen, _, terminated, truncated, _ = env.last()
            if terminated or truncated:
                break
            env.step(int(lots.choice(seen["action_mask"].nonzero()[0])))
            decisions += 1
        env.reset()
        yield decisions, clock() - began
