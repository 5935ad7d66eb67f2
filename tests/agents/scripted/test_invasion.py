import numpy as np
import pytest
from invasion.helpers import Duel, chaos, dwarf, orc

from wartable.agents import Decisions, make_agent
from wartable.benchmarks import match


def choice(game):
    (action,) = make_agent("scripted")(Decisions(game.table.batch(), rng=0))
    return game.table.game.action_name(action, game.table.state)


def win_rate(games):
    returns = np.where(games["agent_0"].to_numpy() == "scripted", games["return_0"], games["return_1"])
    return (returns > 0).mean()


@pytest.mark.parametrize("decks", ["random", "draft"])
def test_it_beats_random_and_lookahead(decks):
    assert win_rate(match("invasion", "scripted,random", games=400, decks=decks)) >= 0.9
    assert win_rate(match("invasion", "scripted,lookahead", games=60, decks=decks)) >= 0.6


def test_its_games_against_itself_end():
    assert match("invasion", "scripted,scripted", games=1000)["truncated"].mean() < 0.01


def test_it_attacks_where_it_wins():
    foe = dwarf(burning=["kingdom"], damage={"quest": 7, "battlefield": 4}, quest=["Mountain Brigade"])
    assert (
        choice(Duel(orc(battlefield=["Ironclaw's Horde"]), foe, phase="battlefield"))
        == "attack enemy battlefield"
    )


def test_it_defends_its_last_zone_at_any_cost():
    foe = dwarf(burning=["kingdom"], damage={"quest": 4}, quest=["Runesmith"])
    game = Duel(orc(battlefield=["Ironclaw's Horde"]), foe).attack("quest zone", "Ironclaw's Horde").pass_on()
    assert choice(game) == "defend with Runesmith"


def test_it_pays_the_x_that_kills_and_judges_a_card_by_its_figures():
    for hp in (2, 4):
        content = {"cards": {"chaos_knights": {"hp": hp}}}
        game = Duel(chaos(hand=["Flames of Tzeentch"]), chaos(quest=["Chaos Knights"]), content=content)
        while not game.view["chain"] or not game.view["chain"][0]["waiting"]:
            game.table.act(0, choice(game))
        assert game.view["chain"][0]["x"] == hp
