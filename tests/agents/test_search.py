from pathlib import Path

import numpy as np
import pytest
from games import CASES, each_game, played, run_python, subject_of
from nim import Nim, NimForThree, NimWithMate

from wartable.agents import Decisions, Search, make_agent
from wartable.benchmarks import simulate
from wartable.envs import Batch, UserError, make_batch


def assert_chooses_alike(name, search, games, steps, **options):
    rng = np.random.default_rng(0)
    for moment in steps:
        batch, step = played(name, games, moment, **options)
        before = batch.states.tobytes()
        twins = subject_of(name, **options).twins(batch, step.seat, rng)
        chosen = [search(Decisions(each, rng=5)) for each in (batch, twins)]
        assert np.array_equal(*chosen)
        assert step.action_mask[np.arange(games), chosen[0]].all()
        assert batch.states.tobytes() == before


@pytest.mark.parametrize(
    ("name", "options"),
    [("kuhn_poker", {}), *(("team_battle", options) for options in CASES["team_battle"].VARIANTS.values())],
)
def test_it_chooses_alike_in_states_that_its_seat_cannot_tell_apart(name, options):
    assert_chooses_alike(name, Search(100), 16, (1, 30, 120), **options)


@each_game
def test_it_does_so_in_every_game_with_compilation_off(name):
    """Python checks the indices too."""
    program = f"import test_search as it; it.assert_chooses_alike({name!r}, it.Search(16, 1), 1, (60,))"
    run_python("-c", program, cwd=Path(__file__).parent, NUMBA_DISABLE_JIT="1")


def choices(game, stones, seat=0):
    batch = Batch(game, 40, seed=0)
    batch.reset()
    batch.states["stones"], batch.states["seat"] = stones, seat
    return set((make_agent("ismcts:2000")(Decisions(batch, rng=0)) + 1).tolist())


@pytest.mark.parametrize("stones", [5, 6, 7, 9, 10, 11])
def test_with_no_help_from_the_game_the_tree_finds_the_winning_move(stones):
    assert choices(Nim(), stones) == {stones % 4}


def test_a_mate_is_played_as_a_friend_and_a_rival_as_a_rival():
    """From five stones, taking one hands the next seat four, and so hands the game to the seat after it."""
    assert choices(NimWithMate(), 5, seat=0) <= {2, 3}  # The mate takes the rest.
    assert choices(NimWithMate(), 5, seat=1) == {1}  # The enemy must leave the rest to the mate.
    # Among three rivals, four stones cannot be won, but three can.
    assert choices(NimForThree(), 3) == {3}


def test_it_beats_random_in_free_for_all():
    assert simulate("team_battle", "ismcts:50,random", games=12, mode="ffa", players=3)["wins"][0] >= 10


def test_it_beats_scripted_in_team_battle():
    assert simulate("team_battle", "ismcts:100,scripted", games=120, workers=2)["win_rates"][0]["value"] > 0.5


@pytest.mark.parametrize("simulations", [1, 2, 3, 17, 100])
def test_the_budget_is_kept(simulations):
    batch = make_batch("team_battle", 1, seed=0)
    step, made = batch.reset(), []
    for seed in range(40):
        actions, count = Search(simulations).choose(batch.game, batch.resample(step.seat, seed).states)
        made.append(count)
        step = batch.step(actions)
    assert simulations // 2 <= max(made) <= simulations


@pytest.mark.parametrize("name", ["ismcts", "ismcts:", "ismcts:0", "ismcts:1e3", "ismcts:99999999999"])
def test_a_budget_that_makes_no_sense_is_refused(name):
    with pytest.raises(UserError, match="simulations"):
        make_agent(name)
