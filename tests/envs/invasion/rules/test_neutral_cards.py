"""The abilities of the neutral cards. Seats start with 10 resources."""

import pytest
from invasion.helpers import Duel, at_turn_start, dwarf, empire, orc

from wartable.envs.invasion_v0 import Card


def test_i17_contested_village_is_one_of_the_limited_cards():
    limited = [
        "Contested Village",
        "Contested Fortress",
        "Contested Stronghold",
        "Armoury",
        "Forgotten Cemetery",
    ]
    game = Duel(dwarf(hand=["Contested Village", *limited, "Runesmith"]))
    assert game.play(0, "play Contested Village", "target kingdom").legal(0) == {
        "pass",
        "develop",
        "play Runesmith",
    }


def test_contested_fortress_cancels_a_point_each_once_a_turn():
    own = orc(battlefield=["Ironclaw's Horde", "Rock Lobber"])
    game = Duel(own, dwarf(quest=["Contested Fortress"] * 2)).attack("kingdom", "Ironclaw's Horde").fight()
    assert game.zone(1, "kingdom")["damage"] == 2
    assert game.play(0, "use Rock Lobber").play(0, "choose enemy kingdom").zone(1, "kingdom")["damage"] == 4


def test_contested_fortress_lets_its_controller_pick_among_hit_zones():
    game = at_turn_start(orc(battlefield=["Doom Divers"]), dwarf(quest=["Contested Fortress"]))
    game.act(1, "pass", "yes").resolve()
    assert [zone["damage"] for zone in game.seat(1)["zones"].values()] == [1, 0, 1]


def test_contested_stronghold_grows_with_its_zones_developments():
    game = Duel(
        dwarf(quest=["Contested Stronghold"], developments={"quest": 3, "kingdom": 1}),
        orc(developments={"quest": 1}),
    )
    assert game.card(0, "Contested Stronghold")["power"] == 4


@pytest.mark.parametrize(
    ("support", "home", "away"), [("Armoury", "kingdom", "quest"), ("Forgotten Cemetery", "quest", "kingdom")]
)
def test_armoury_and_forgotten_cemetery_need_two_developments_in_their_own_zone(support, home, away):
    for zone, developments, power in ((home, 2, 2), (home, 1, 1), (away, 2, 1)):
        assert (
            Duel(dwarf(**{zone: [support]}, developments={zone: developments})).card(0, support)["power"]
            == power
        )


def test_warpstone_excavation_corrupts_own_units_that_arrive():
    game = Duel(
        empire(hand=["Free Company", "Huntsmen"], kingdom=["Warpstone Excavation"], quest=["Pistoliers"])
    )
    game.play(0, "play Free Company", "target kingdom").play(0, "play Huntsmen")
    game.play(0, "use Pistoliers").play(0, "move to kingdom")
    assert [game.card(0, name)["corrupted"] for name in ("Free Company", "Pistoliers", "Huntsmen")] == [
        True,
        True,
        False,
    ]


@pytest.mark.parametrize(("developments", "price"), [(0, 4), (3, 1), (5, 0)])
def test_pilgrimage_returns_a_unit_for_less_with_each_quest_development(developments, price):
    game = Duel(
        dwarf(hand=["Pilgrimage"], developments={"quest": developments, "kingdom": 1}),
        orc(quest=["Boar Boyz"]),
    )
    game.play(0, "play Pilgrimage")
    assert (game.seat(1)["hand"], game.seat(0)["resources"]) == (["Boar Boyz"], 10 - price)


def test_burn_it_down_reaches_supports_as_cheap_as_the_battlefield_is_developed():
    game = Duel(
        dwarf(hand=["Burn It Down"], developments={"battlefield": 2}), orc(quest=["Armoury", "Totem of Gork"])
    )
    assert game.act(0, "play Burn It Down").legal(0) == {"target enemy Armoury"}
    assert game.resolve().seat(1)["discards"] == ["Armoury"]


def test_innovation_pays_for_each_kingdom_development():
    game = Duel(dwarf(hand=["Innovation"], developments={"kingdom": 3, "quest": 1})).play(
        0, "play Innovation"
    )
    assert game.seat(0)["resources"] == 13


@pytest.mark.parametrize(("token_first", "milled"), [("yes", 3), ("pass", 2)])
def test_infiltrate_mills_by_its_tokens_in_the_order_that_its_controller_picks(token_first, milled):
    game = at_turn_start(dwarf(quest=[Card("Infiltrate!", tokens=2, quester="Runesmith")]))
    game.play(0, token_first)
    assert (len(game.seat(1)["discards"]), game.card(0, "Infiltrate!")["tokens"]) == (milled, 3)


def test_i19_prepare_for_war_reshuffles_as_many_cards_as_it_had_tokens():
    own = dwarf(
        quest=[Card("Prepare for War!", tokens=2, quester="Huntsmen")],
        discards=["Armoury", "Armoury", "Pillage"],
    )
    game = Duel(own).act(0, "use Prepare for War!", "target Pillage")
    assert game.legal(0) == {"target Armoury"}
    game.resolve()
    assert (game.seat(0)["discards"], game.seat(0)["deck_size"]) == (["Huntsmen", "Armoury"], 22)
    assert game.card(0, "Prepare for War!")["tokens"] == 0


@pytest.mark.parametrize(
    ("alliance", "capital", "units"),
    [
        ("Dwarf/Empire Alliance", "orc", ["Troll Slayers", "Free Company"]),
        ("Empire/High Elf Alliance", "orc", ["Free Company", "Silver Helm Brigade"]),
        ("Dwarf/High Elf Alliance", "orc", ["Troll Slayers", "Silver Helm Brigade"]),
        ("Chaos/Orc Alliance", "dwarf", ["Dark Zealot", "Black Orc Squad"]),
        ("Chaos/Dark Elf Alliance", "dwarf", ["Dark Zealot", "Disciple of Khaine"]),
        ("Orc/Dark Elf Alliance", "dwarf", ["Black Orc Squad", "Disciple of Khaine"]),
    ],
)
def test_an_alliance_gives_a_symbol_of_each_of_its_races(alliance, capital, units):
    game = Duel(dwarf(capital=capital, hand=units, kingdom=[alliance]))
    assert [game.play(0, f"play {unit}", "target kingdom").seat(0)["resources"] for unit in units] == [7, 4]
