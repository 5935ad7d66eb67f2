"""Combat, damage and corruption (I25-I35)."""

import pytest
from invasion.helpers import Duel, chaos, dwarf, empire, orc

from wartable.envs.invasion_v0 import Card


def test_i25_a_window_follows_each_of_the_five_steps():
    game = Duel(orc(battlefield=["Boar Boyz"]), dwarf(quest=["Troll Slayers"]), phase="battlefield")
    steps = [
        (0, "attack enemy quest zone"),
        (0, "attack with Boar Boyz"),
        (1, "pass"),
        (0, "assign to enemy quest zone"),
    ]
    seen = []
    for step in [*steps, None]:
        if step:
            game.table.act(*step)
        seen.append((game.view["combat"]["step"], game.decision))
        game.table.act(0, "pass")
        game.table.act(1, "pass")
    assert seen == [(step, (0, "window")) for step in ("zone", "attackers", "defenders", "assign", "apply")]
    assert (game.view["combat"], game.view["phase"]) == (None, "end")


def test_i25_units_attack_from_the_battlefield_and_defend_their_own_zone():
    own = orc(battlefield=["Boar Boyz", "Armoury"], quest=["Big 'Uns"])
    foe = dwarf(
        quest=[Card("Prepare for War!", quester="Huntsmen"), "Armoury"], battlefield=["Troll Slayers"]
    )
    game = Duel(own, foe, phase="battlefield").act(0, "attack enemy quest zone").pass_on()
    assert game.legal(0) == {"pass", "attack with Boar Boyz"}
    assert game.act(0, "attack with Boar Boyz").pass_on().legal(1) == {"pass", "defend with Huntsmen"}
    assert game.act(1, "pass").fight().zone(1, "quest")["damage"] == 1


def test_i25_combat_ends_without_attackers():
    assert Duel(orc(battlefield=["Boar Boyz"])).attack("kingdom").view["phase"] == "end"
    game = Duel(orc(battlefield=["Boar Boyz"]), dwarf(hand=["Pilgrimage"], kingdom=["Troll Slayers"]))
    game.attack("kingdom", "Boar Boyz").play(1, "play Pilgrimage", "target enemy Boar Boyz")
    assert game.act(0, "pass").act(1, "pass").view["phase"] == "end"


def test_i26_both_split_freely_and_may_over_assign():
    game = Duel(
        orc(battlefield=["Ironclaw's Horde", "Boar Boyz"]), dwarf(quest=["Runesmith", "Mountain Brigade"])
    )
    game.attack("quest zone", "Ironclaw's Horde", "Boar Boyz").defend("Runesmith", "Mountain Brigade")
    game.assign(*["Runesmith"] * 4, "Mountain Brigade")
    assert game.legal(1) == {"assign to enemy Ironclaw's Horde", "assign to enemy Boar Boyz"}
    game.fight("Boar Boyz", "Boar Boyz", "Ironclaw's Horde")
    assert [card["damage"] for card in game.zone(0, "battlefield")["cards"]] == [1, 2]
    assert (game.seat(1)["discards"], game.card(1, "Mountain Brigade")["damage"]) == (["Runesmith"], 1)


@pytest.mark.parametrize(
    ("rules", "damage", "needed"), [("current", 0, 3), ("original", 0, 2), ("current", 1, 2)]
)
def test_i27_the_zone_gets_only_what_the_defenders_do_not_need(rules, damage, needed):
    game = Duel(
        chaos(battlefield=["Ironclaw's Horde"]),
        dwarf(quest=[Card("Hammerer of Karak Azul", damage=damage)]),
        rules=rules,
    )
    game.attack("quest zone", "Ironclaw's Horde").defend("Hammerer of Karak Azul").pass_on(combat="assign")
    for _ in range(needed):
        assert game.legal(0) == {"assign to enemy Hammerer of Karak Azul"}
        game.act(0, "assign to enemy Hammerer of Karak Azul")
    assert game.fight("quest zone").zone(1, "quest")["damage"] == 4 - needed
    assert game.names(1, "quest") == ["Hammerer of Karak Azul"] * (rules == "original")


def test_i27_redirection_is_ignored_and_a_truce_keeps_all_from_the_zone():
    seats = (
        orc(battlefield=["Ironclaw's Horde"]),
        empire(quest=["Warrior Priests"], hand=["Master Rune of Valaya"]),
    )
    game = Duel(*seats).attack("quest zone", "Ironclaw's Horde").defend("Warrior Priests")
    assert "assign to enemy quest zone" in game.assign("Warrior Priests").legal(0)
    game = (
        Duel(*seats)
        .attack("quest zone", "Ironclaw's Horde")
        .defend("Warrior Priests")
        .play(1, "play Master Rune of Valaya")
    )
    assert game.assign().card(1, "Warrior Priests")["assigned"] == 4


def test_i28_damage_is_simultaneous_and_stays():
    game = Duel(chaos(battlefield=["Savage Marauders"]), dwarf(quest=["Troll Slayers"]))
    game.attack("quest zone", "Savage Marauders").defend("Troll Slayers").fight().pass_on("capital")
    assert (game.seat(0)["discards"], game.card(1, "Troll Slayers")["damage"]) == (["Savage Marauders"], 2)


def test_i28_assignments_vanish_with_their_recipient():
    game = Duel(orc(battlefield=["Ironclaw's Horde"]), dwarf(quest=["Mountain Brigade"], hand=["Pilgrimage"]))
    game.attack("quest zone", "Ironclaw's Horde").defend("Mountain Brigade").assign()
    game.play(1, "play Pilgrimage", "target Mountain Brigade").pass_on(combat="apply")
    assert (game.zone(1, "quest")["damage"], game.seat(0)["discards"]) == (0, ["Ironclaw's Horde"])


def test_i29_a_counterstrike_can_kill_before_damage_is_assigned():
    game = Duel(orc(battlefield=["Ironclaw's Horde", "Boar Boyz"]), empire(quest=["Reiksguard Knights"]))
    game.attack("quest zone", "Ironclaw's Horde", "Boar Boyz").defend("Reiksguard Knights").play(
        1, "choose enemy Ironclaw's Horde"
    )
    assert game.pass_on(combat="assign").view["combat"]["unassigned"] == [1, 1]


def test_i30_each_surviving_scout_costs_a_card_defenders_too():
    game = Duel(
        orc(battlefield=["Boar Boyz"], hand=["Big 'Uns"] * 3),
        empire(quest=["Free Company", "Dwarf Ranger"], kingdom=["Free Company"]),
    )
    game.attack("quest zone", "Boar Boyz").defend("Free Company", "Dwarf Ranger").fight("Free Company")
    assert game.play(1, "resolve Free Company").seat(0)["discards"] == ["Big 'Uns"] * 2


def test_i31_a_unit_whose_damage_is_all_cancelled_was_dealt_none():
    foe = empire(battlefield=["Big 'Uns"], quest=[Card("Silver Helm Brigade", damage=1)])
    assert (
        Duel(chaos(hand=["Nurgle's Pestilence"]), foe)
        .play(0, "play Nurgle's Pestilence")
        .seat(1)["hand_size"]
        == 0
    )


def test_i32_toughness_stacks():
    foe = dwarf(battlefield=["Big 'Uns"], quest=[Card("King Kazador", damage=1)])
    game = (
        Duel(orc(battlefield=["Ironclaw's Horde"]), foe)
        .attack("quest zone", "Ironclaw's Horde")
        .defend("King Kazador")
    )
    assert game.fight().card(1, "King Kazador")["damage"] == 1 + 4 - 3


def test_i32_redirection_comes_before_cancellation():
    foe = empire(quest=["Contested Fortress", Card("Defend the Border", tokens=3)])
    game = Duel(orc(battlefield=["Boar Boyz"]), foe).attack("kingdom", "Boar Boyz").fight()
    assert game.play(1, "target enemy Boar Boyz").card(0, "Boar Boyz")["damage"] == 1
    assert not game.card(1, "Contested Fortress")["used"]


def test_i33_moved_damage_is_not_dealt():
    own = dwarf(hand=["Stubborn Refusal"], quest=[Card("Troll Slayers", damage=1), "Silver Helm Brigade"])
    game = Duel(own).play(0, "play Stubborn Refusal", "target Troll Slayers")
    assert (game.card(0, "Silver Helm Brigade")["damage"], game.seat(0)["hand_size"]) == (1, 0)


def test_i34_indirect_damage_stops_at_what_burns_a_zone_counting_cancellation():
    for kingdom, still_open in (([], False), (["Contested Fortress"], True)):
        game = Duel(orc(hand=["Followers of Mork"], kingdom=kingdom, damage={"quest": 7}))
        game.play(0, "play Followers of Mork", "target kingdom").act(0, "choose quest zone")
        assert ("choose quest zone" in game.legal(0)) == still_open


def test_i35_a_corrupted_unit_keeps_its_power_and_abilities_but_cannot_be_declared():
    own = dwarf(
        quest=[Card("Runesmith", corrupted=True)],
        battlefield=[Card("Troll Slayers", corrupted=True), "Huntsmen"],
    )
    game = Duel(own, orc(quest=[Card("Boar Boyz", corrupted=True)]))
    assert (game.zone(0, "quest")["power"], "use Runesmith" in game.legal(0)) == (2, True)
    assert game.pass_on().act(0, "attack enemy quest zone").pass_on().legal(0) == {
        "pass",
        "attack with Huntsmen",
    }
    assert game.act(0, "attack with Huntsmen").pass_on(combat="defenders").decision == (0, "window")


def test_i35_corruption_after_the_declaration_leaves_it_fighting():
    game = Duel(dwarf(battlefield=["Mountain Brigade"]), chaos(hand=["Seduced by Darkness"])).attack(
        "kingdom", "Mountain Brigade"
    )
    assert game.play(1, "play Seduced by Darkness").fight().zone(1, "kingdom")["damage"] == 2
