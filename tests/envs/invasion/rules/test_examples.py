"""The two worked examples, move by move."""

import pytest
from invasion.helpers import Duel, dwarf, orc

from wartable.envs.invasion_v0 import Card


def assert_passes(game, *seats):
    for seat in seats:
        assert game.decision == (seat, "window")
        game.table.act(seat, "pass")


def play(game, seat, *steps):
    """Announce an action, and let it resolve."""
    game.table.act(seat, *steps)
    assert_passes(game, 1 - seat, seat)


def test_i40_i41_the_first_two_turns():
    hand = ["Defender of the Hold", "Contested Village", "Organ Gun", "Runesmith"]
    game = Duel(
        dwarf(resources=0, hand=[*hand, "Troll Slayers", "Dwarf Masons", "Mountain Brigade"]),
        orc(resources=0, hand=["Squig Herders", "Choppa", *["Boar Boyz"] * 3, *["Lobber Crew"] * 2]),
        phase="beginning",
        turn=1,
    )
    assert_passes(game, 0, 1)
    assert (game.view["phase"], game.seat(0)["resources"]) == ("kingdom", 3)
    assert_passes(game, 0, 1)
    assert (game.view["phase"], game.seat(0)["hand_size"]) == ("capital", 7)
    play(game, 0, "play Defender of the Hold", "target battlefield")
    assert game.seat(0)["resources"] == 2
    play(game, 0, "play Contested Village", "target kingdom")
    assert game.seat(0)["resources"] == 1
    play(game, 0, "play Organ Gun", "target Defender of the Hold")
    play(game, 0, "develop", "develop Runesmith", "target quest zone")
    assert (game.seat(0)["resources"], game.seat(0)["hand_size"]) == (1, 3)
    assert (game.zone(0, "kingdom")["power"], game.zone(0, "quest")["hp"]) == (4, 9)
    assert_passes(game, 0, 1)
    assert game.view["phase"] == "end"

    assert_passes(game, 0, 1, 1, 0)
    assert (game.view["turn"], game.seat(1)["resources"]) == (2, 3)
    assert_passes(game, 1, 0)
    assert game.seat(1)["hand_size"] == 8
    assert_passes(game, 1, 0)
    play(game, 1, "play Squig Herders", "target battlefield")
    assert game.seat(1)["resources"] == 1
    play(game, 1, "play Choppa", "target Squig Herders")
    assert (game.seat(1)["resources"], game.seat(1)["hand_size"]) == (0, 6)
    assert_passes(game, 1, 0)
    game.table.act(1, "attack enemy quest zone")
    assert_passes(game, 1, 0)
    game.table.act(1, "attack with Squig Herders")
    assert_passes(game, 1, 0, 1, 0)
    assert game.view["combat"]["unassigned"] == [0, 3]
    game.table.act(1, "assign to enemy quest zone")
    assert_passes(game, 1, 0)
    zone = game.zone(0, "quest")
    assert (zone["damage"], zone["hp"], zone["burning"]) == (3, 9, False)


def second_example(herders, rules="current"):
    """Up to the assignment of damage."""
    game = Duel(
        dwarf(
            resources=0,
            hand=["Durgnar the Bold", "Keystone Forge", "Striking the Grudge"],
            kingdom=["Mountain Brigade", "Contested Village"],
            quest=["Forgotten Cemetery"],
            battlefield=["Troll Slayers", "Defender of the Hold"],
            developments={"battlefield": 2},
            damage={"kingdom": 7},
            burning=["quest"],
        ),
        orc(
            resources=0,
            kingdom=["Lobber Crew"],
            quest=["Night Goblins"],
            battlefield=[herders, "Black Orc Squad"],
            developments={"quest": 2},
            damage={"battlefield": 5},
            burning=["kingdom"],
        ),
        phase="beginning",
        rules=rules,
    )
    if rules == "current":
        assert_passes(game, 0, 1)
    assert game.seat(0)["resources"] == 6
    assert_passes(game, 0, 1)
    assert game.seat(0)["hand_size"] == 3 + 2
    assert_passes(game, 0, 1)
    play(game, 0, "play Durgnar the Bold", "target battlefield")
    assert game.seat(0)["resources"] == 3
    play(game, 0, "develop", "develop Keystone Forge", "target kingdom")
    assert game.zone(0, "kingdom")["hp"] == 9
    assert_passes(game, 0, 1)
    game.table.act(0, "attack enemy battlefield")
    assert_passes(game, 0, 1)
    game.table.act(
        0, "attack with Troll Slayers", "attack with Defender of the Hold", "attack with Durgnar the Bold"
    )
    assert_passes(game, 0, 1)
    game.table.act(1, "defend with Squig Herders", "defend with Black Orc Squad")
    play(game, 0, "play Striking the Grudge", "target Troll Slayers")
    assert game.seat(0)["resources"] == 2
    assert_passes(game, 0, 1)
    return game


@pytest.mark.parametrize("rules", ["current", "original"])
def test_i42_i43_the_winning_attack(rules):
    game = second_example(Card("Squig Herders", attachments=["Choppa"]), rules=rules)
    assert [card["power"] for card in game.zone(0, "battlefield")["cards"]] == [5, 1, 4]
    assert game.view["combat"]["unassigned"] == [10, 4]
    game.table.act(0, *["assign to enemy Squig Herders"] * 2, *["assign to enemy Black Orc Squad"] * 3)
    assert "assign to enemy battlefield" not in game.legal(0)
    game.table.act(0, "assign to enemy Black Orc Squad", "assign to enemy battlefield")
    game.table.act(1, *["assign to enemy Troll Slayers"] * 2, *["assign to enemy Durgnar the Bold"] * 2)
    zone = game.zone(1, "battlefield")
    assert (zone["damage"], zone["assigned"], zone["hp"]) == (5, 4, 8)
    assert_passes(game, 0, 1)
    assert game.seat(0)["discards"] == ["Durgnar the Bold", "Striking the Grudge"]
    assert game.seat(1)["discards"] == ["Squig Herders", "Black Orc Squad", "Choppa"]
    assert (game.card(0, "Troll Slayers")["damage"], game.card(0, "Troll Slayers")["hp"]) == (2, 3)
    assert game.zone(1, "battlefield")["burning"]
    assert (game.table.ending, game.table.returns) == ("burned", [1, -1])


def test_i44_without_the_choppa_the_defenders_deal_two():
    assert second_example("Squig Herders").view["combat"]["unassigned"] == [10, 2]


def test_i39_the_capital_counts_towards_durgnars_loyalty():
    for units, price in (([], 5), (["Runesmith"] * 2, 3)):
        game = Duel(dwarf(hand=["Durgnar the Bold"], quest=units))
        assert game.play(0, "play Durgnar the Bold", "target kingdom").seat(0)["resources"] == 10 - price
