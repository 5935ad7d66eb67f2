"""Every adapter's `reset` uses its seed and options, or refuses them."""

import copy
import pickle

import gymnasium
import numpy as np
import pytest
import torch
from games import each_game

from wartable.agents import Decisions, against
from wartable.envs import Table, UserError, frontline_v0, invasion_v0, make_batch, make_env, make_game
from wartable.envs.core import piles
from wartable.envs.team_battle_v0 import Seat, position
from wartable.training import make_vec_env

ID = "wartable/TeamBattle-v0"


def duel(**arguments):
    return position(Seat("Sacred Warrior", hand=["Attack (strength)"]), Seat("Gale Archer"), **arguments)


def started(adapter, seed=None, options=None, **made):
    """The state of an adapter's first game, after a reset."""
    if adapter == "pettingzoo":
        env = make_env("team_battle", **made)
        env.reset(seed=seed, options=options)
        return env.table.state
    if adapter == "sb3":
        env = make_vec_env("team_battle", 2, "random", seed, **made)
        env.set_options(options)
        env.reset()
        return env.env.games.batch.state[0]
    env = gymnasium.make_vec(ID, 2, **made) if adapter == "vector" else gymnasium.make(ID, **made)
    env.reset(seed=seed, options=options)
    return (env if adapter == "vector" else env.unwrapped._one).games.batch.state[0]


def draw_pile(state):
    return piles.cards(state.draw_pile).tolist()


each_adapter = pytest.mark.parametrize("adapter", ["pettingzoo", "gymnasium", "vector", "sb3"])


@each_adapter
def test_a_deal_is_that_of_a_match_with_the_seed(adapter):
    table = Table(make_game("team_battle"))
    for deal in range(3):
        table.reset(7, deal)
        state = started(adapter, 7, {"deal": deal})
        assert state.heroes["identity"].tolist() == table.state.heroes["identity"].tolist()
        assert draw_pile(state)[:20] == draw_pile(table.state)[:20]


@each_adapter
def test_a_position_is_copied_and_a_seed_shuffles_all_but_its_named_cards(adapter):
    table = duel(draw_pile=["Lightning (agility)", "Block (strength)"])
    pile = draw_pile(table.state)
    assert draw_pile(started(adapter, None, {"position": table})) == pile
    states = [started(adapter, seed, {"position": table}) for seed in (1, 1, 2)]
    first, again, other = map(draw_pile, states)
    assert pile != first == again != other
    assert first[-2:] == other[-2:] == pile[-2:]
    assert sorted(first) == sorted(pile)
    assert states[0].heroes["hand"].tolist() == table.state.heroes["hand"].tolist()
    assert states[0].chance.bits == states[1].chance.bits != states[2].chance.bits
    assert draw_pile(table.state) == pile


def test_a_seed_gives_the_other_games_positions_their_chance_too():
    table = invasion_v0.position(invasion_v0.Seat(deck=["Troll Slayers"]))
    env, decks = invasion_v0.env(), []
    for seed in (1, 2):
        env.reset(seed=seed, options={"position": table})
        decks.append(env.game.draw_piles(env.table.state)[0].tolist())
    assert decks[0] != decks[1]
    assert {env.game.titles[deck[-1]] for deck in decks} == {"Troll Slayers"}
    table, env, dice = frontline_v0.position(phase="production"), frontline_v0.env(), set()
    for seed in (1, 2):
        env.reset(seed=seed, options={"position": table})
        dice.add(int(env.table.state.chance.bits))
    assert len(dice) == 2


def test_from_a_position_the_learner_is_to_act_unless_its_side_is_fixed():
    options = {"position": duel(active=1)}
    assert {gymnasium.make(ID).reset(seed=seed, options=options)[1]["seat"] for seed in range(4)} == {1}
    assert gymnasium.make(ID, side=0).reset(seed=0, options=options)[1]["seat"] in (0, 2)


def test_sb3_takes_options_for_each_game():
    env, single = make_vec_env("team_battle", 2, seed=3, side=0), gymnasium.make(ID, side=0)
    env.set_options([{"deal": 5}, {"deal": 9}])
    expected = [single.reset(seed=seed, options={"deal": deal})[0] for seed, deal in ((3, 5), (4, 9))]
    assert np.array_equal(env.reset(), expected)


@each_adapter
@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"mode": "3v3"}, "give mode when you make the environment"),
        ({"opponent": "random"}, "when you make the environment"),
        ({"seed": 1}, r"as reset\(seed="),
        ({"postion": None}, "did you mean 'position'"),
        ({"deal": -1}, "a deal is a whole number"),
        ({"position": "start"}, "must be a Table with an unfinished game"),
    ],
)
def test_an_option_that_cannot_be_used_is_refused(adapter, options, message):
    with pytest.raises(UserError, match=message):
        started(adapter, 0, options)


@each_adapter
def test_a_position_cannot_lift_a_ban(adapter):
    with pytest.raises(UserError, match="bans that the position lacks"):
        started(adapter, 0, {"position": duel()}, bans="0:attack")


def first_seen(env):
    seen = env.reset()
    return (env.state() if seen is None else seen if isinstance(seen, np.ndarray) else seen[0]).tobytes()


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
@pytest.mark.parametrize(
    ("make", "also_once_used"),
    [
        (lambda: make_env("team_battle"), True),
        (lambda: gymnasium.make(ID), True),
        (lambda: gymnasium.make_vec(ID, 2), True),
        (lambda: make_vec_env("team_battle", 2), True),
        (lambda: make_batch("team_battle", 2), False),
        (lambda: against(make_batch("team_battle", 2)), False),
    ],
)
def test_copies_of_what_was_never_seeded_deal_apart(make, also_once_used, clone):
    env = make()
    for _ in range(1 + also_once_used):
        assert len({first_seen(clone(env)) for _ in range(4)}) == 4
        env.reset()


def test_a_seed_that_was_drawn_deals_the_same_game_again():
    env, batch = gymnasium.make(ID), make_batch("team_battle", 3)
    seen = env.reset()[0]
    assert np.array_equal(gymnasium.make(ID).reset(seed=env.unwrapped.np_random_seed)[0], seen)
    seen = batch.reset().observation
    assert np.array_equal(make_batch("team_battle", 3, batch.seed).reset().observation, seen)
    np.random.RandomState(batch.seed)  # as SB3 seeds its learners


@pytest.mark.parametrize("number", [np.int8, np.uint64, torch.tensor])
@each_adapter
def test_a_seed_and_a_deal_may_be_any_whole_number(adapter, number):
    given = started(adapter, number(127), {"deal": number(2)})
    assert draw_pile(given) == draw_pile(started(adapter, 127, {"deal": 2}))


@each_game
def test_a_batch_knows_each_seats_first_decision(name):
    batch, seen = make_batch(name, 4, seed=0, max_turns=3), set()
    step = batch.reset()
    for _ in range(150):
        keys = list(enumerate(step.seat.tolist()))
        assert Decisions(batch).first.tolist() == [key not in seen for key in keys]
        step = batch.step(step.action_mask.argmax(axis=1))
        seen = {key for key in seen.union(keys) if not (step.terminated | step.truncated)[key[0]]}


@pytest.mark.parametrize("game", ["team_battle", make_game("team_battle")])
def test_who_is_selected_does_not_tell_whether_the_target_can_block(game):
    for card in ("Block (agility)", "Lightning (agility)"):
        env = make_env(game)
        table = position(Seat("Sacred Warrior", hand=["Attack (strength)"]), Seat("Gale Archer", hand=[card]))
        env.reset(options={"position": table})
        env.table.act(0, "play Attack (strength)")
        assert env.table.to_act == 1
    assert make_env("team_battle", auto_pass=True).game.options.auto_pass
    assert make_game("team_battle").packed["auto_pass"].all()
