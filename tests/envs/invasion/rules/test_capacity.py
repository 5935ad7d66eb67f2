"""Designers' cards with huge figures play by the rules, or end the game by the bounds of I51."""

import pytest
from invasion.cases import effect, tactic, unit
from invasion.helpers import Duel, dwarf, orc

from wartable.envs.invasion_v0 import Card

BY_TOKENS = {"of": "tokens", "times": 99}


def duel(own, enemy=None, **cards):
    content = {"cards": {key: {**card, "copies": 0} for key, card in cards.items()}}
    return Duel(own, enemy or orc(), content=content, auto_pass=True)


def ward(amount, subject="self"):
    return {
        "when": "damage_pending",
        "subject": subject,
        "effects": [effect("cancel_damage", "that", amount)],
    }


@pytest.mark.slow
def test_i51_indirect_damage_that_nothing_stops_taking_ends_the_game():
    engine = unit(ward("all", "own"), {"effects": [effect("indirect_damage", amount=BY_TOKENS)]})
    own = dwarf(quest=[Card("Engine", tokens=1000)], burning=["kingdom"])
    table = duel(own, engine=engine).table
    table.act(0, "use Engine")
    for point in range(30_010):
        if table.to_act is not None:
            legal = table.state.mask.nonzero()[0]
            table.step(legal[point % len(legal)])
    assert (table.ending, table.returns) == ("figure_too_large", [0, 0])


def test_i34_indirect_damage_beyond_any_counter_stops_when_nothing_can_take_more():
    engine = unit({"effects": [effect("indirect_damage", amount=BY_TOKENS, player="enemy")]})
    table = duel(dwarf(quest=[Card("Engine", tokens=1000)]), engine=engine).table
    table.act(0, "use Engine")
    for _ in range(3 * 8):
        if table.to_act is not None:
            table.step(table.state.mask.argmax())
    assert (table.ending, table.returns) == ("burned", [1, -1])


def test_i32_cancellation_counts_against_all_the_damage():
    blast = tactic(*[effect("damage", "unit", 99)] * 2, effect("damage", "unit", 3))
    own = dwarf(hand=["Blast"], quest=["Wall", "Saint"])
    game = duel(own, blast=blast, wall=unit(ward(99), ward(99), hp=5), saint=unit(ward("all")))
    game.table.act(0, "play Blast")
    while game.decision[1] == "trigger":
        game.table.step(game.table.state.mask.argmax())
    assert [game.card(0, name)["damage"] for name in ("Wall", "Saint")] == [3, 0]


def test_all_of_a_players_resources_may_be_more_than_127():
    own, enemy = dwarf(hand=["Heist", "Armoury"]), orc(resources=500)
    game = duel(own, enemy, heist=tactic(effect("steal", amount="all")))
    game.table.act(0, "play Heist")
    assert [game.seat(seat)["resources"] for seat in (0, 1)] == [510, 0]


@pytest.mark.slow
def test_a_set_of_targets_may_have_more_than_127():
    count = {"count": "development"}
    quake = tactic(effect("destroy", "target"), target={"of": "development", "count": count})
    own, enemy = dwarf(hand=["Quake"], developments={"quest": 70}), orc(developments={"quest": 70})
    game = duel(own, enemy, quake=quake)
    game.table.act(0, "play Quake")
    for _ in range(2 * 140):
        if game.decision[1] == "target":
            game.table.step(game.table.state.mask.argmax())
    assert [len(game.seat(seat)["discards"]) for seat in (0, 1)] == [71, 70]


def test_i23_what_a_trigger_raises_comes_first_however_deep():
    """Each wound raises the next, and leaves a count waiting that would otherwise have to be ordered."""
    again = {"when": "damaged", "constant": True, "effects": [effect("damage", "self", 1)]}
    tally = {"when": "damaged", "subject": "own", "effects": [effect("gain", amount=1)]}
    other = {"when": "damaged", "subject": "own", "effects": [effect("gain", amount=1, player="enemy")]}
    own = dwarf(hand=["Spark", "Armoury"], quest=["Fuse", "Clerk"])
    spark = tactic(effect("damage", "orc unit", 1))
    game = duel(own, spark=spark, fuse=unit(again, race="orc", hp=30), clerk=unit(tally, other))
    game.table.act(0, "play Spark")
    while game.decision[1] == "trigger":
        assert game.table.state.option_count == 2
        game.table.step(game.table.state.mask.argmax())
    assert [game.seat(seat)["resources"] for seat in (0, 1)] == [40, 40]
