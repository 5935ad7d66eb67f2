"""NumPy's and torch's numbers work wherever Python's do, and give the same results, ready for JSON."""

import json

import gymnasium
import kuhn_poker  # noqa: F401
import numpy as np
import pytest
import torch

from wartable.agents import Decisions, Search, against, make_agent, one_at_a_time
from wartable.benchmarks import Sprt, arena, balance, compare, match, replay_of, simulate, tune
from wartable.envs import Replay, Table, make_batch, make_env, make_game
from wartable.envs.team_battle_v0 import Seat, position
from wartable.training import Settings
from wartable.training.configuring import make_settings


def in_pettingzoo(n):
    env = make_env("team_battle")
    env.reset(seed=n(1))
    action = n(int(env.last()[0]["action_mask"].argmax()))
    name = env.action_name(action)
    env.step(action)
    return name, env.table.view(n(0)), env.table.observe(n(1))[0].tolist(), Replay.of(env.table).text()


def in_gymnasium(n):
    env = gymnasium.make("wartable/TeamBattle-v0", side=n(1))
    action = int(env.reset(seed=n(1))[1]["action_mask"].argmax())
    return env.step(n(action))[0].tolist()


def in_a_batch(n):
    batch = make_batch("team_battle", n(2), n(3), n(1))
    step = batch.reset(seeds=[n(4), n(5)])
    batch.step([n(each) for each in step.action_mask.argmax(axis=1).tolist()])
    copies = batch.take([n(1)]).resample(n(0), seed=n(6))
    chosen = make_agent("random")(Decisions(copies, rng=n(7)))
    games = against(make_batch("team_battle", 2, 0), "random,scripted", n(1), [n(1), n(2)])
    return copies.observe(n(1)).tolist(), chosen.tolist(), games.reset([n(1), n(2)]).seat.tolist(), batch.seed


def in_a_position(n):
    table = position(
        Seat(life=n(2), honour=n(1)), Seat(), active=n(1), turn=n(3), seed=n(4), durability=[n(2)] * 2
    )
    return table.view()


def in_a_match(n):
    last = one_at_a_time(lambda _, mask: n(int(np.flatnonzero(mask)[-1])))
    rows = match("kuhn_poker", [last, Search(n(4), n(2))], n(4), n(1), n(1), max_turns=n(5))
    return rows.rows(), replay_of(match("kuhn_poker", games=4), n(2)).text()


CALLS = [
    in_pettingzoo,
    in_gymnasium,
    in_a_batch,
    in_a_position,
    in_a_match,
    lambda n: Table(
        make_game("team_battle", mode="ffa", players=n(3), bans={n(0): ["block"]}), n(1)
    ).game.to_data(),
    lambda n: simulate(
        "team_battle", games=n(2), seed=n(1), content={"heroes": {"siege_bull": {"life": n(8)}}}
    ),
    lambda n: arena("kuhn_poker", "random,scripted", n(8), n(1), sprt=Sprt(n(0), n(20)), move_seconds=n(5)),
    lambda n: balance("team_battle", games=n(4), pairs=n(0), seed=n(1)).to_json(),
    lambda n: compare(
        "team_battle", {"rules.hand_limit": n(4)}, ban="block", side=n(1), games=n(4)
    ).to_json(),
    lambda n: tune(
        "team_battle", "rules.rounds=2..3", "turns=8", games=n(2), trials=n(2), confirm=n(2)
    ).to_json(),
    lambda n: vars(make_settings(vars(Settings(steps=n(9), seed=n(1), hidden=[n(4)], gamma=n(1))))),
]


@pytest.mark.parametrize("number", [np.int16, np.uint64, torch.tensor])
@pytest.mark.parametrize("call", CALLS)
def test_any_whole_number_gives_what_pythons_does(call, number):
    assert json.dumps(call(number)) == json.dumps(call(int))


def test_what_a_result_reports_makes_the_same_result_again():
    first = simulate("team_battle", "random", 4, seed=None, mode="ffa", bans=["0:block", "1:attack"])
    assert simulate(first["env"], "random", 4, first["seed"], **first["options"]) == first
    assert make_settings({"seed": 2**64 - 1}).seed == 2**64 - 1


def test_every_mask_can_be_sampled_from():
    env = gymnasium.make("wartable/TeamBattle-v0")
    for mask in (env.reset(seed=0)[1]["action_mask"], env.unwrapped.action_masks()):
        assert mask[env.action_space.sample(mask)]
    envs = gymnasium.make_vec("wartable/TeamBattle-v0", 3)
    for masks in (envs.reset(seed=0)[1]["action_mask"], envs.action_masks()):
        assert masks[np.arange(3), envs.action_space.sample(masks)].all()
