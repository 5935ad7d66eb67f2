import numpy as np
import pytest

from wartable.agents import Decisions, make_agent
from wartable.benchmarks import match, simulate
from wartable.envs import make_game
from wartable.envs.team_battle_v0 import Seat, position


def choice(table):
    action = make_agent("scripted")(Decisions(table.batch()))[0]
    return table.game.action_name(action, table.state)


@pytest.mark.parametrize("options", [{}, {"mode": "3v3"}, {"mode": "ffa", "players": 2}, {"heroes": "pick"}])
def test_it_beats_random(options):
    assert simulate("team_battle", "scripted,random", 2000, **options)["wins"][0] >= 0.99 * 2000


def test_it_beats_one_decision_lookahead():
    assert simulate("team_battle", "scripted,lookahead", 400)["win_rates"][0]["low"] >= 0.6


def test_it_judges_by_figures_and_not_by_names():
    content = make_game("team_battle").content
    renamed = {
        table: {key: {"name": key[::-1]} for key in getattr(content, table)} for table in ("cards", "skills")
    }
    assert match("team_battle", games=50, content=renamed)["decisions"].equals(
        match("team_battle", games=50)["decisions"]
    )
    useless = {"cards": {"lightning": {"effects": [{"do": "heal", "amount": 1}], "enhanced": []}}}
    seats = Seat(hand=["Lightning"]), Seat(life=1)
    assert choice(position(*seats)).startswith("play Lightning")
    assert not choice(position(*seats, content=useless)).startswith("play Lightning")


def test_it_takes_the_winning_push():
    assert choice(position(Seat(life=1, hand=["Blue Bottle"]), durability=(4, 1))) == "push"


def test_it_teleports_to_an_empty_lane_to_win():
    table = position(Seat(hand=["Teleport"]), Seat(), durability=(4, 1), auto_pass=True)
    while table.to_act == 0:
        table.act(0, choice(table))
    assert (table.ending, table.returns[0]) == ("push", 1)


def test_it_blocks_a_lethal_attack():
    table = position(Seat(hand=["Attack (agility)"]), Seat(life=1, hand=["Block"]))
    table.act(0, "play Attack (agility)")
    assert choice(table).startswith("play Block")


def test_it_foresees_an_enemys_winning_move_but_not_a_team_mates():
    seats = Seat(hand=["Teleport (agility)"]), Seat(hand=["Foresight"]), Seat(hand=["Foresight"])
    table = position(*seats, durability=(4, 1))
    table.act(0, "play Teleport (agility)", "go to right")
    assert choice(table).startswith("play Foresight")
    table.act(1, "pass")
    assert choice(table) == "pass"


def test_it_runs_to_guard_the_lane_that_would_lose_the_game():
    table = position(Seat(), Seat(zone="right"), Seat(), Seat(), durability=(1, 4))
    assert choice(table) == "run"
    table.act(0, "run")
    assert choice(table) == "go to right"


def test_it_never_attacks_a_team_mate():
    table = position(Seat(hand=["Attack", "Lightning"], tapped=True), Seat(zone="right"), Seat(life=1))
    assert choice(table) == "pass"


def test_evaluate_favours_the_side_that_is_ahead():
    def value(*seats, **more):
        return position(*seats, **more).batch().evaluate()[0]

    level = value(Seat(), Seat())
    assert (
        value(Seat(), Seat(), durability=(4, 2))[0] > value(Seat(), Seat(), durability=(4, 3))[0] > level[0]
    )
    assert value(Seat(), Seat(honour=1))[0] < level[0] < value(Seat(), Seat(life=2))[0]
    assert np.array_equal(level[:2], level[2:])
