"""The abilities of the Dwarf, Empire and High Elf cards. Seats start with 10 resources."""

import pytest
from invasion.helpers import Duel, at_turn_start, chaos, dwarf, empire, orc

from wartable.envs.invasion_v0 import Card


def test_defender_of_the_hold_and_huntsmen_enter_only_their_zones():
    game = Duel(dwarf(hand=["Defender of the Hold", "Huntsmen"]))
    assert game.act(0, "play Defender of the Hold").legal(0) == {"target battlefield"}
    assert game.resolve().act(0, "play Huntsmen").legal(0) == {"target quest zone"}


def test_zhufbar_engineers_take_an_enemy_from_the_matching_zone_with_them():
    game = Duel(
        dwarf(hand=["Pilgrimage"], quest=["Zhufbar Engineers"]),
        orc(quest=["Boar Boyz", "Big 'Uns"], kingdom=["Black Orc Squad"]),
    )
    game.play(0, "play Pilgrimage", "target Zhufbar Engineers")
    assert game.legal(1) == {"choose Boar Boyz", "choose Big 'Uns"}
    assert game.play(1, "choose Boar Boyz").seat(1)["discards"] == ["Boar Boyz"]


def test_hammerer_of_karak_azul_cancels_a_point_each_time():
    game = Duel(
        chaos(hand=["Nurgle's Pestilence", "Flames of Tzeentch"]), dwarf(quest=["Hammerer of Karak Azul"])
    )
    assert game.play(0, "play Nurgle's Pestilence").card(1, "Hammerer of Karak Azul")["damage"] == 0
    game.play(0, "play Flames of Tzeentch", "yes", "yes", "pass")
    assert game.card(1, "Hammerer of Karak Azul")["damage"] == 1


@pytest.mark.parametrize(
    ("zone", "developments", "power"), [("battlefield", 2, 3), ("battlefield", 1, 1), ("quest", 2, 1)]
)
def test_troll_slayers_need_two_developments_in_the_battlefield(zone, developments, power):
    game = Duel(dwarf(**{zone: ["Troll Slayers"]}, developments={zone: developments, "kingdom": 2}))
    assert game.card(0, "Troll Slayers")["power"] == power


def test_runesmith_buys_a_point_of_power_from_the_quest_zone():
    assert Duel(dwarf(kingdom=["Runesmith"])).legal(0) == {"pass"}
    game = Duel(dwarf(quest=["Runesmith"])).play(0, "use Runesmith")
    assert (game.card(0, "Runesmith")["power"], game.seat(0)["resources"]) == (2, 8)
    assert game.pass_on("beginning").card(0, "Runesmith")["power"] == 1


def test_durgnar_the_bold_gains_power_once_an_own_zone_burns():
    assert (
        Duel(dwarf(quest=["Durgnar the Bold"]), orc(burning=["quest"])).card(0, "Durgnar the Bold")["power"]
        == 2
    )
    assert (
        Duel(dwarf(quest=["Durgnar the Bold"], burning=["kingdom"])).card(0, "Durgnar the Bold")["power"] == 4
    )


def test_king_kazador_taxes_enemy_effects_only():
    king = dwarf(quest=["King Kazador", "Runesmith"])
    game = Duel(empire(hand=["Demoralise"], resources=2), king).act(0, "play Demoralise")
    assert game.legal(0) == {"target enemy Runesmith"}
    game = Duel(empire(hand=["Demoralise"]), king).play(0, "play Demoralise", "target enemy King Kazador")
    assert (game.seat(0)["resources"], game.card(1, "King Kazador")["toughness"]) == (7, 2)
    assert game.play(1, "use Runesmith", "target King Kazador").seat(1)["resources"] == 8


def test_dwarf_cannon_crew_fetches_a_cheap_support_from_the_top_five():
    top = ["Keystone Forge", "Master Rune of Dismay", "Runesmith", "Organ Gun", "Demolition!", "Armoury"]
    game = Duel(dwarf(hand=["Dwarf Cannon Crew"], deck=top)).play(
        0, "play Dwarf Cannon Crew", "target quest zone"
    )
    assert game.legal(0) == {"pass", "take Keystone Forge", "take Organ Gun"}
    game.play(0, "take Keystone Forge")
    assert game.names(0, "quest") == ["Dwarf Cannon Crew", "Keystone Forge"]
    assert (game.seat(0)["resources"], game.seat(0)["deck_size"]) == (7, 19)
    assert game.seat(0)["deck"][:5] != top[1:]


def test_dwarf_cannon_crew_attaches_what_it_fetches_within_its_zone():
    game = Duel(dwarf(hand=["Dwarf Cannon Crew"], deck=["Organ Gun"], kingdom=["Runesmith"]))
    game.play(0, "play Dwarf Cannon Crew", "target quest zone").act(0, "take Organ Gun")
    assert game.legal(0) == {"target Dwarf Cannon Crew"}
    assert game.resolve().card(0, "Organ Gun")["on"] == "Dwarf Cannon Crew"


def test_dwarf_masons_develop_the_top_card():
    game = Duel(dwarf(hand=["Dwarf Masons"], deck=["Armoury"])).play(0, "play Dwarf Masons", "target kingdom")
    assert game.zone(0, "kingdom")["face_down"] == ["Armoury"]


def test_dwarf_ranger_shoots_when_another_own_dwarf_leaves():
    own = dwarf(hand=["Pilgrimage"] * 2, quest=["Dwarf Ranger", "Huntsmen", "Runesmith"])
    game = Duel(own, orc(burning=["quest"])).play(0, "play Pilgrimage", "target Huntsmen")
    assert game.decision == (0, "window")
    game.play(0, "play Pilgrimage", "target Runesmith")
    assert "target enemy quest zone" not in game.legal(0)
    assert game.play(0, "target enemy kingdom").zone(1, "kingdom")["damage"] == 1


def test_ironbreakers_of_ankhor_are_as_tough_as_their_zone_is_developed():
    game = Duel(dwarf(quest=["Ironbreakers of Ankhor"], developments={"quest": 3, "kingdom": 1}))
    assert game.card(0, "Ironbreakers of Ankhor")["toughness"] == 3


def test_rune_of_fortitude_takes_a_resource_or_a_power_from_each_attacker():
    game = Duel(
        orc(resources=1, battlefield=["Ironclaw's Horde", "Boar Boyz"]), dwarf(quest=["Rune of Fortitude"])
    )
    game.attack("quest zone", "Ironclaw's Horde", "Boar Boyz")
    assert game.view["decision"]["about"].startswith("Boar Boyz")
    game.play(0, "yes")
    assert [card["power"] for card in game.zone(0, "battlefield")["cards"]] == [3, 1]
    assert game.seat(0)["resources"] == 0
    elsewhere = Duel(orc(battlefield=["Boar Boyz"]), dwarf(quest=["Rune of Fortitude"])).attack(
        "kingdom", "Boar Boyz"
    )
    assert elsewhere.decision == (0, "window")


def test_keystone_forge_mends_one_zone_from_the_kingdom():
    game = at_turn_start(dwarf(kingdom=["Keystone Forge"], quest=["Keystone Forge"], damage={"quest": 3}))
    assert game.zone(0, "quest")["damage"] == 2


def test_organ_gun_arms_a_defender_only():
    game = Duel(orc(battlefield=["Boar Boyz"]), dwarf(quest=[Card("Runesmith", attachments=["Organ Gun"])]))
    assert game.attack("quest zone", "Boar Boyz").card(1, "Runesmith")["power"] == 1
    assert game.defend("Runesmith").card(1, "Runesmith")["power"] == 3


def test_master_rune_of_dismay_makes_enemy_units_dearer():
    game = Duel(orc(hand=["Black Orc Squad", "Armoury"]), dwarf(kingdom=["Master Rune of Dismay"]))
    assert game.play(0, "play Black Orc Squad", "target kingdom").seat(0)["resources"] == 6
    assert game.play(0, "play Armoury", "target kingdom").seat(0)["resources"] == 4


@pytest.mark.parametrize(
    "quest",
    ["A Glorious Death", "Defend the Border", "Smash 'Em All!", "Journey to the Gate", "Prepare for War!"],
)
def test_quests_gain_a_token_at_their_own_turns_start_with_a_quester(quest):
    seat = dwarf(quest=[Card(quest, quester="Runesmith"), quest])
    game = at_turn_start(seat, seat)
    assert [card["tokens"] for number in (0, 1) for card in game.cards(number, quest)] == [1, 0, 0, 0]


def test_a_glorious_death_trades_its_quester_for_two_attackers():
    attackers = ["Boar Boyz", "Big 'Uns", "Black Orc Squad"]
    for tokens in (2, 3):
        defender = dwarf(resources=0, quest=[Card("A Glorious Death", tokens=tokens, quester="Runesmith")])
        game = Duel(orc(battlefield=attackers), defender).attack("kingdom", *attackers)
        assert ("use A Glorious Death" in game.legal(1)) == (tokens == 3)
    game.play(1, "use A Glorious Death", "target enemy Boar Boyz", "target enemy Big 'Uns")
    assert (game.names(0, "battlefield"), game.seat(1)["discards"]) == (["Black Orc Squad"], ["Runesmith"])


def test_i46_grudge_thrower_boosts_both_sides():
    own = dwarf(battlefield=["Grudge Thrower", "Mountain Brigade", "Troll Slayers"], kingdom=["Runesmith"])
    game = Duel(own, orc(quest=["Boar Boyz"])).attack("quest zone", "Mountain Brigade").defend("Boar Boyz")
    game.play(0, "use Grudge Thrower", "sacrifice Runesmith")
    assert [card["power"] for card in game.zone(0, "battlefield")["cards"]] == [0, 3, 1]
    assert (game.card(1, "Boar Boyz")["power"], game.seat(0)["resources"]) == (2, 9)


def test_burying_the_grudge_counts_this_turns_discarded_units():
    own = dwarf(
        hand=["Burying the Grudge"], kingdom=["Keystone Forge", "Runesmith"], discards=["Troll Slayers"]
    )
    game = Duel(orc(hand=["Troll Vomit"], quest=["Boar Boyz"]), own).play(0, "play Troll Vomit")
    assert game.play(1, "play Burying the Grudge").seat(1)["resources"] == 12


def test_i33_stubborn_refusal_moves_what_destroys_the_recipient_past_toughness():
    own = dwarf(hand=["Stubborn Refusal"], quest=[Card("Mountain Brigade", damage=5)], kingdom=["Runesmith"])
    game = Duel(own, dwarf(quest=["Hammerer of Karak Azul"])).act(0, "play Stubborn Refusal")
    assert game.legal(0) == {"target Mountain Brigade", "target enemy Hammerer of Karak Azul"}
    game.play(0, "target Mountain Brigade")
    assert (game.card(0, "Mountain Brigade")["damage"], game.seat(1)["discards"]) == (
        3,
        ["Hammerer of Karak Azul"],
    )


def test_striking_the_grudge_needs_a_fighter():
    game = Duel(dwarf(hand=["Striking the Grudge"], battlefield=["Runesmith"]))
    assert "play Striking the Grudge" not in game.legal(0)
    assert (
        game.attack("kingdom", "Runesmith").play(0, "play Striking the Grudge").card(0, "Runesmith")["power"]
        == 3
    )


def test_i28_grudge_thrower_assault_kills_an_attacker_whose_damage_still_lands():
    game = Duel(orc(battlefield=["Ironclaw's Horde"]), dwarf(hand=["Grudge Thrower Assault"]))
    assert game.attack("kingdom", "Ironclaw's Horde").legal(1) == {"pass"}
    game.assign().play(1, "play Grudge Thrower Assault").pass_on(combat="apply")
    assert (game.seat(0)["discards"], game.zone(1, "kingdom")["damage"]) == (["Ironclaw's Horde"], 4)


def test_demolition_destroys_a_support_or_a_development():
    game = Duel(
        dwarf(hand=["Demolition!"] * 2), orc(quest=["Armoury", "Boar Boyz", Card("Choppa", face_down=True)])
    )
    assert game.act(0, "play Demolition!").legal(0) == {
        "target enemy Armoury",
        "target enemy quest zone development",
    }
    game.play(0, "target enemy Armoury").play(0, "play Demolition!")
    assert game.seat(1)["discards"] == ["Choppa", "Armoury"]


def test_wake_the_mountain_lays_three_developments_outside_the_quest_zone():
    game = Duel(dwarf(hand=["Wake the Mountain"])).play(0, "play Wake the Mountain")
    assert game.legal(0) == {"choose kingdom", "choose battlefield"}
    assert (game.play(0, "choose kingdom").zone(0, "kingdom")["hp"], game.seat(0)["deck_size"]) == (11, 17)


def test_master_rune_of_valaya_cancels_both_sides_damage():
    game = Duel(
        orc(battlefield=["Ironclaw's Horde"]), dwarf(hand=["Master Rune of Valaya"], quest=["Runesmith"])
    )
    game.attack("quest zone", "Ironclaw's Horde").defend("Runesmith").assign("Runesmith", "quest zone")
    game.play(1, "play Master Rune of Valaya").pass_on(combat="apply")
    hurt = (game.card(0, "Ironclaw's Horde"), game.card(1, "Runesmith"), game.zone(1, "quest"))
    assert [each["damage"] for each in hurt] == [0, 0, 0]


def test_master_rune_of_valaya_does_nothing_outside_the_battlefield_phase():
    game = Duel(
        chaos(hand=["Nurgle's Pestilence"]), dwarf(hand=["Master Rune of Valaya"], quest=["Troll Slayers"])
    )
    game.play(1, "play Master Rune of Valaya").play(0, "play Nurgle's Pestilence")
    assert game.card(1, "Troll Slayers")["damage"] == 1


@pytest.mark.parametrize(
    ("unit", "points"), [("Reiksguard Knights", 2), ("Johannes Broheim", 2), ("Cold One Riders", 1)]
)
def test_i29_reiksguard_knights_and_cold_one_riders_counterstrike_through_toughness(unit, points):
    game = Duel(dwarf(battlefield=["King Kazador", "Runesmith"]), empire(resources=0, quest=[unit]))
    game.pass_on()
    while game.decision[1] == "offer":
        game.act(1, "pass")
    game.attack("quest zone", "King Kazador", "Runesmith").defend(unit).play(1, "choose enemy King Kazador")
    assert (game.card(0, "King Kazador")["damage"], game.card(1, unit)["role"]) == (points, "defending")


def test_bright_wizard_apprentice_cancels_a_units_action_once_a_turn():
    game = Duel(dwarf(quest=["Runesmith"], hand=["Demoralise"]), empire(quest=["Bright Wizard Apprentice"]))
    assert game.act(0, "play Demoralise", "target enemy Bright Wizard Apprentice").legal(1) == {"pass"}
    game.resolve().act(0, "use Runesmith", "target Runesmith").play(1, "use Bright Wizard Apprentice")
    assert (game.card(0, "Runesmith")["power"], game.seat(1)["resources"]) == (1, 8)
    assert game.act(0, "use Runesmith", "target Runesmith").legal(1) == {"pass"}


def test_bright_wizard_apprentice_cannot_cancel_a_quest():
    own = dwarf(quest=[Card("Prepare for War!", quester="Huntsmen")])
    game = Duel(own, empire(quest=["Bright Wizard Apprentice"])).act(
        0, "use Prepare for War!", "sacrifice Huntsmen"
    )
    assert game.legal(1) == {"pass"}


def test_nuln_tinkerers_cheapen_the_first_support_of_a_turn():
    game = Duel(empire(kingdom=["Nuln Tinkerers"], hand=["City Gates", "City Gates", "Pistoliers"]))
    plays = ["play Pistoliers", "play City Gates", "play City Gates"]
    assert [game.play(0, each, "target kingdom").seat(0)["resources"] for each in plays] == [8, 7, 5]


def test_the_greatswords_gain_power_for_each_arrival_their_own_included():
    game = Duel(empire(hand=["The Greatswords", "Huntsmen"], kingdom=["Pistoliers"]))
    assert game.play(0, "play The Greatswords", "target battlefield").card(0, "The Greatswords")["power"] == 2
    game.play(0, "play Huntsmen").play(0, "use Pistoliers").play(0, "move to battlefield")
    assert game.card(0, "The Greatswords")["power"] == 3


def test_sigmars_blessed_sends_a_unit_of_a_matching_zone_home():
    game = Duel(
        chaos(hand=["Nurgle's Pestilence"], quest=["Dark Zealot"], kingdom=["Chaos Knights"]),
        empire(quest=["Sigmar's Blessed"]),
    )
    assert game.play(0, "play Nurgle's Pestilence").seat(0)["hand"] == ["Dark Zealot"]


def test_thyrus_gorman_is_hurt_at_the_end_of_his_own_turn():
    game = Duel(empire(quest=["Thyrus Gorman"]), empire(quest=["Thyrus Gorman"])).pass_on("beginning")
    assert [game.card(seat, "Thyrus Gorman")["damage"] for seat in (0, 1)] == [1, 0]


def test_warrior_priests_redirect_one_point_a_turn():
    own = chaos(hand=["Flames of Tzeentch"] * 2, battlefield=["Dark Zealot"])
    game = Duel(own, empire(quest=["Warrior Priests"]))
    game.play(0, "play Flames of Tzeentch", "yes", "pass", "target enemy Warrior Priests")
    assert (game.card(0, "Dark Zealot")["damage"], game.card(1, "Warrior Priests")["damage"]) == (1, 0)
    game.play(0, "play Flames of Tzeentch", "yes", "pass", "target enemy Warrior Priests")
    assert game.seat(1)["discards"] == ["Warrior Priests"]


def test_warrior_priests_with_no_target_take_the_point():
    game = Duel(chaos(hand=["Nurgle's Pestilence"]), empire(quest=["Warrior Priests"]))
    assert game.play(0, "play Nurgle's Pestilence").seat(1)["discards"] == ["Warrior Priests"]


@pytest.mark.parametrize("scout", ["Free Company", "Dwarf Ranger"])
def test_i30_free_company_scouts_if_it_survives_even_with_no_damage(scout):
    for defenders, discarded in (([], 1), (["Ironclaw's Horde"], 0)):
        game = Duel(
            empire(battlefield=[scout]), orc(hand=["Boar Boyz"] * 2, quest=defenders, burning=["quest"])
        )
        game.attack("quest zone", scout).defend(*defenders).fight()
        assert game.seat(1)["discards"] == ["Boar Boyz"] * discarded


def test_pistoliers_pay_to_move():
    game = Duel(empire(quest=["Pistoliers"])).play(0, "use Pistoliers")
    assert game.legal(0) == {"move to kingdom", "move to battlefield"}
    assert (game.play(0, "move to kingdom").names(0, "kingdom"), game.seat(0)["resources"]) == (
        ["Pistoliers"],
        9,
    )


def test_johannes_broheim_may_move_at_the_end_of_every_phase():
    game = Duel(orc(), empire(quest=["Johannes Broheim"]), phase="beginning")
    phases = []
    for _ in range(6):
        phases.append(game.pass_on("setup").view["phase"])
        game.act(1, "pass")
    assert phases == ["beginning", "kingdom", "quest", "capital", "battlefield", "end"]
    assert game.pass_on().play(1, "yes", "move to kingdom").names(1, "kingdom") == ["Johannes Broheim"]


@pytest.mark.parametrize(("attachment", "power"), [("Knight Training", 2), ("Choppa", 3)])
def test_knight_training_and_choppa_arm_an_own_battlefield_unit(attachment, power):
    game = Duel(
        empire(hand=[attachment], battlefield=["Free Company"], quest=["Huntsmen"]),
        orc(battlefield=["Boar Boyz"]),
    )
    assert game.act(0, f"play {attachment}").legal(0) == {"target Free Company"}
    assert game.resolve().card(0, "Free Company")["power"] == power


def test_church_of_sigmar_taxes_an_effect_once_however_many_units_it_targets():
    foe = empire(kingdom=["Church of Sigmar"] * 2, quest=["Huntsmen", "Free Company", "Church of Sigmar"])
    game = Duel(orc(hand=["Favour of Mork"], quest=["Big 'Uns"]), foe)
    game.play(0, "play Favour of Mork", "target enemy Huntsmen", "target enemy Free Company")
    assert game.seat(0)["resources"] == 10 - 1 - 2


def test_city_gates_develop_their_zone_each_turn():
    assert at_turn_start(empire(quest=["City Gates"], deck=["Armoury"])).zone(0, "quest")["face_down"] == [
        "Armoury"
    ]


def test_shrine_to_taal_lends_a_unit_its_zones_developments():
    game = at_turn_start(
        empire(kingdom=["Shrine to Taal", "Free Company"], quest=["Huntsmen"], developments={"kingdom": 3})
    )
    assert game.pass_on("kingdom").seat(0)["resources"] == 3 + 1 + 3


def test_temple_of_shallya_moves_a_unit_before_income():
    game = Duel(empire(kingdom=["Temple of Shallya"], quest=["Huntsmen"]), phase="kingdom")
    assert game.play(0, "yes", "move to kingdom").seat(0)["resources"] == 3 + 2 + 1


def test_defend_the_border_redirects_the_first_point_with_three_tokens():
    for tokens, landed in ((2, 4), (3, 3)):
        game = Duel(
            orc(battlefield=["Ironclaw's Horde"]), empire(quest=[Card("Defend the Border", tokens=tokens)])
        )
        game.attack("kingdom", "Ironclaw's Horde").fight()
        if tokens == 3:
            zones = {f"target enemy {zone}" for zone in ("kingdom", "quest zone", "battlefield")}
            assert game.legal(1) == {*zones, "target enemy Ironclaw's Horde"}
            assert game.play(1, "target enemy kingdom").zone(0, "kingdom")["damage"] == 1
        assert game.zone(1, "kingdom")["damage"] == landed


def test_will_of_the_electors_moves_two_developments_of_one_zone():
    game = Duel(empire(hand=["Will of the Electors"]), orc(developments={"quest": 3, "kingdom": 1}))
    game.act(0, "play Will of the Electors", "target enemy quest zone development")
    assert game.legal(0) == {"pass", "target enemy quest zone development"}
    game.play(0, "target enemy quest zone development").play(0, "move to enemy battlefield")
    assert [zone["developments"] for zone in game.seat(1)["zones"].values()] == [1, 1, 2]


def test_twin_tailed_comet_copies_a_tactic_with_fresh_targets():
    game = Duel(
        orc(hand=["Pillage"], quest=["Armoury"]), empire(hand=["Twin-Tailed Comet"], quest=["City Gates"])
    )
    game.act(0, "play Pillage", "target enemy City Gates").play(1, "play Twin-Tailed Comet").play(
        1, "target enemy Armoury"
    )
    assert (game.seat(0)["discards"], game.seat(1)["discards"]) == (
        ["Pillage", "Armoury"],
        ["City Gates", "Twin-Tailed Comet"],
    )
    assert game.seat(1)["resources"] == 10 - 2 - 2


def test_i22_a_copy_has_an_x_of_zero():
    game = Duel(chaos(hand=["Flames of Tzeentch"], quest=["Dark Zealot"]), empire(hand=["Twin-Tailed Comet"]))
    game.act(0, "play Flames of Tzeentch", "yes", "pass", "target Dark Zealot").play(
        1, "play Twin-Tailed Comet"
    )
    assert game.card(0, "Dark Zealot")["damage"] == 1


def test_i10_demoralise_takes_two_power_but_stops_at_zero():
    game = Duel(empire(hand=["Demoralise"] * 2), chaos(kingdom=["Chaos Knights"]))
    assert [game.play(0, "play Demoralise").zone(1, "kingdom")["power"] for _ in range(2)] == [3 + 1, 3]


def test_franzs_decree_bars_a_declaration_but_leaves_one_that_stands():
    seats = orc(battlefield=["Boar Boyz", "Big 'Uns"]), empire(hand=["Franz's Decree"] * 2)
    game = Duel(*seats).play(1, "play Franz's Decree", "target enemy Boar Boyz").pass_on()
    assert game.act(0, "attack enemy kingdom").pass_on().legal(0) == {"pass", "attack with Big 'Uns"}
    game.act(0, "attack with Big 'Uns").play(1, "play Franz's Decree", "target enemy Big 'Uns")
    assert game.fight().zone(1, "kingdom")["damage"] == 1


def test_forced_march_moves_any_unit_on_the_own_turn():
    game = Duel(empire(hand=["Forced March"]), empire(hand=["Forced March"], quest=["Huntsmen"]))
    game.play(0, "play Forced March").play(0, "move to enemy battlefield")
    assert (game.names(1, "battlefield"), game.legal(1)) == (["Huntsmen"], {"pass"})


def test_judgement_of_verena_clears_undeveloped_zones():
    own = empire(hand=["Judgement of Verena"], quest=["Huntsmen", "Prepare for War!"])
    game = Duel(own, orc(kingdom=["Armoury"], quest=["Boar Boyz"], developments={"quest": 1}))
    game.play(0, "play Judgement of Verena")
    assert (game.names(0, "quest"), game.names(1, "kingdom"), game.names(1, "quest")) == (
        ["Prepare for War!"],
        [],
        ["Boar Boyz"],
    )


def test_sigmars_intervention_turns_an_attack_to_an_unburnt_zone():
    game = Duel(orc(battlefield=["Boar Boyz"]), empire(hand=["Sigmar's Intervention"] * 2, burning=["quest"]))
    assert game.legal(1) == {"pass"}
    game.attack("kingdom", "Boar Boyz").play(1, "play Sigmar's Intervention")
    assert game.defend().legal(1) == {"pass"}
    assert [zone["damage"] for zone in game.fight().seat(1)["zones"].values()] == [0, 0, 1]


def test_silver_helm_brigade_draws_when_dealt_damage_even_if_it_dies():
    game = Duel(
        chaos(hand=["Nurgle's Pestilence"]),
        empire(quest=[Card("Silver Helm Brigade", damage=2), "Free Company"]),
    )
    game.play(0, "play Nurgle's Pestilence")
    assert (game.seat(1)["hand_size"], game.seat(1)["discards"]) == (1, ["Silver Helm Brigade"])


def test_archmage_of_saphery_heals_once_in_the_own_quest_phase():
    own = empire(quest=["Archmage of Saphery", Card("Free Company", damage=2)])
    assert Duel(own).legal(0) == {"pass"}
    game = Duel(own, phase="quest").play(0, "use Archmage of Saphery")
    assert (game.card(0, "Free Company")["damage"], game.legal(0)) == (1, {"pass"})


def test_blessing_of_isha_restores_its_host_and_keeps_it_pure():
    own = empire(hand=["Blessing of Isha"], quest=[Card("Huntsmen", corrupted=True)])
    game = Duel(own, chaos(hand=["Seduced by Darkness"])).play(0, "play Blessing of Isha")
    assert not game.card(0, "Huntsmen")["corrupted"]
    assert not game.play(1, "play Seduced by Darkness").card(0, "Huntsmen")["corrupted"]


def test_radiant_gaze_weakens_the_units_of_one_enemy_zone():
    game = Duel(
        empire(hand=["Radiant Gaze"], quest=["Huntsmen"]),
        orc(quest=["Boar Boyz", "Armoury"], kingdom=["Big 'Uns"]),
    )
    game.play(0, "play Radiant Gaze").play(0, "choose enemy quest zone")
    assert [game.zone(*place)["power"] for place in ((1, "quest"), (1, "kingdom"), (0, "quest"))] == [2, 4, 2]


def test_greater_heal_mends_every_own_unit():
    hurt = [Card("Mountain Brigade", damage=5)]
    game = Duel(dwarf(hand=["Greater Heal"], quest=hurt), dwarf(quest=hurt)).play(0, "play Greater Heal")
    assert [game.card(seat, "Mountain Brigade")["damage"] for seat in (0, 1)] == [0, 5]
