"""The abilities of the Orc, Chaos and Dark Elf cards. Seats start with 10 resources."""

import pytest
from invasion.helpers import Duel, at_turn_start, chaos, dwarf, empire, orc

from wartable.envs.invasion_v0 import Card


@pytest.mark.parametrize("unit", ["Crooked Teef Goblins", "Ironclaw's Horde", "Servants of Khorne"])
def test_crooked_teef_goblins_and_ironclaws_horde_and_servants_of_khorne_enter_the_battlefield(unit):
    assert Duel(orc(hand=[unit])).act(0, f"play {unit}").legal(0) == {"target battlefield"}


@pytest.mark.parametrize(("unit", "power"), [("Squig Herders", 2), ("Boar Boyz", 3)])
def test_squig_herders_and_boar_boyz_rage_while_an_own_unit_is_damaged(unit, power):
    hurt = Card("Black Orc Squad", damage=1)
    assert Duel(orc(quest=[unit]), orc(quest=[hurt])).card(0, unit)["power"] == 1
    assert Duel(orc(quest=[unit], kingdom=[hurt])).card(0, unit)["power"] == power
    assert Duel(orc(quest=[Card(unit, damage=1)])).card(0, unit)["power"] == power


def test_i34_followers_of_mork_deal_indirect_damage_that_lands_together():
    game = Duel(orc(hand=["Followers of Mork"]), dwarf(quest=["Runesmith"], burning=["kingdom"]))
    game.play(0, "play Followers of Mork", "target kingdom").act(
        0, "choose Followers of Mork", "choose quest zone"
    )
    assert game.card(0, "Followers of Mork")["damage"] == 0
    assert game.act(1, "choose Runesmith").legal(1) == {"choose quest zone", "choose battlefield"}
    game.play(1, "choose battlefield")
    hurt = (game.card(0, "Followers of Mork"), game.zone(0, "quest"), game.zone(1, "battlefield"))
    assert ([each["damage"] for each in hurt], game.seat(1)["discards"]) == ([1, 1, 1], ["Runesmith"])


def test_urguck_pays_with_his_damage_in_the_own_capital_phase():
    own = orc(resources=2, hand=["Black Orc Squad", "Pillage"], quest=[Card("Urguck", damage=2), "Armoury"])
    game = Duel(own).act(0, "play Black Orc Squad", "target kingdom")
    assert game.legal(0) == {"yes"}
    game.play(0, "yes", "pass")
    assert (game.seat(0)["resources"], game.card(0, "Urguck")["damage"]) == (0, 1)
    poor = orc(resources=0, hand=["Pillage"], quest=[Card("Urguck", damage=2), "Armoury"])
    assert "play Pillage" in Duel(poor).legal(0)
    assert Duel(poor, phase="end").legal(0) == {"pass"}


def test_grimgor_ironhide_razes_his_zone_and_the_matching_one():
    own = orc(
        hand=["Grimgor Ironhide"], quest=["Armoury"], kingdom=["Rock Lobber"], developments={"quest": 1}
    )
    game = Duel(own, dwarf(quest=["Keystone Forge", "Runesmith"], developments={"quest": 2, "kingdom": 1}))
    game.play(0, "play Grimgor Ironhide", "target quest zone")
    assert (game.names(0, "quest"), game.names(1, "quest")) == (["Grimgor Ironhide"], ["Runesmith"])
    assert [game.zone(*place)["hp"] for place in ((0, "quest"), (1, "quest"), (1, "kingdom"))] == [8, 8, 9]
    assert game.names(0, "kingdom") == ["Rock Lobber"]


def test_night_goblins_must_destroy_an_attachment_in_a_matching_zone():
    own = orc(hand=["Night Goblins"], battlefield=[Card("Boar Boyz", attachments=["Choppa"]), "Armoury"])
    game = Duel(own, dwarf(quest=[Card("Runesmith", attachments=["Organ Gun"])]))
    assert game.play(0, "play Night Goblins", "target battlefield").seat(0)["discards"] == ["Choppa"]


def test_i24_doom_divers_let_each_player_choose_what_they_can_complete():
    game = at_turn_start(orc(battlefield=["Doom Divers"], developments={"quest": 1}), dwarf())
    assert game.legal(0) == {"yes", "pass"}
    game.play(0, "yes")
    assert [zone["damage"] for seat in (0, 1) for zone in game.seat(seat)["zones"].values()] == [
        0,
        0,
        0,
        1,
        1,
        1,
    ]
    assert game.zone(0, "quest")["developments"] == 0


def test_lobber_crew_trades_itself_for_a_unit_of_the_enemys_choice():
    game = Duel(orc(kingdom=["Lobber Crew"]), dwarf(quest=["King Kazador"], kingdom=["Runesmith"]))
    game.play(0, "use Lobber Crew").play(1, "choose Runesmith")
    assert (game.seat(0)["discards"], game.seat(1)["discards"]) == (["Lobber Crew"], ["Runesmith"])


def test_big_uns_toughen_damaged_units_from_the_battlefield():
    others = [Card("Boar Boyz", damage=1), "Black Orc Squad"]
    assert [
        card["toughness"]
        for card in Duel(orc(battlefield=["Big 'Uns"], quest=others)).zone(0, "quest")["cards"]
    ] == [1, 0]
    assert Duel(orc(kingdom=["Big 'Uns"], quest=others)).card(0, "Boar Boyz")["toughness"] == 0


def test_rock_lobber_hurls_a_battlefield_unit_once_a_turn():
    game = Duel(orc(battlefield=["Rock Lobber", "Boar Boyz", "Big 'Uns"], quest=["Black Orc Squad"]))
    assert game.act(0, "use Rock Lobber").legal(0) == {"sacrifice Boar Boyz", "sacrifice Big 'Uns"}
    game.play(0, "sacrifice Big 'Uns").play(0, "choose enemy kingdom")
    assert (game.zone(1, "kingdom")["damage"], game.seat(0)["resources"], game.legal(0)) == (2, 8, {"pass"})


def test_totem_of_gork_boosts_its_zones_fighters():
    game = Duel(
        orc(battlefield=["Totem of Gork", "Boar Boyz", "Big 'Uns"]), dwarf(battlefield=["Troll Slayers"])
    )
    assert game.attack("battlefield", "Boar Boyz").defend("Troll Slayers").pass_on(combat="assign").view[
        "combat"
    ]["unassigned"] == [2, 1]


def test_banna_of_da_red_sunz_punishes_an_income_of_seven():
    banna = orc(kingdom=["Banna of Da Red Sunz"])
    game = Duel(
        dwarf(kingdom=["Mountain Brigade", "Master Rune of Dismay"]), banna, phase="kingdom"
    ).resolve()
    assert (game.seat(0)["resources"], game.card(0, "Mountain Brigade")["damage"]) == (6, 1)
    game = Duel(dwarf(kingdom=["Mountain Brigade", "Armoury"]), banna, phase="kingdom").resolve()
    assert (game.seat(0)["resources"], game.card(0, "Mountain Brigade")["damage"]) == (6, 0)


def test_smash_em_all_destroys_every_enemy_support():
    own = orc(quest=[Card("Smash 'Em All!", tokens=3, quester="Boar Boyz"), "Armoury"])
    game = Duel(own, dwarf(kingdom=["Keystone Forge"], quest=[Card("Runesmith", attachments=["Organ Gun"])]))
    game.play(0, "use Smash 'Em All!")
    assert (game.seat(0)["discards"], game.seat(1)["discards"]) == (
        ["Boar Boyz"],
        ["Keystone Forge", "Organ Gun"],
    )


def test_grimgors_camp_cheapens_the_first_orc_unit():
    game = Duel(
        orc(
            resources=12,
            kingdom=["Grimgor's Camp"],
            hand=["Dark Zealot", "Black Orc Squad", "Black Orc Squad"],
        )
    )
    plays = ["play Dark Zealot", "play Black Orc Squad", "play Black Orc Squad"]
    assert [game.play(0, each, "target kingdom").seat(0)["resources"] for each in plays] == [8, 6, 3]


def test_smash_go_boom_destroys_x_developments_of_one_zone():
    game = Duel(
        orc(hand=["Smash-Go-Boom!"], quest=["Boar Boyz"]), dwarf(developments={"quest": 2, "kingdom": 1})
    )
    assert game.act(0, "play Smash-Go-Boom!", "yes", "yes").legal(0) == {"pass"}
    assert game.act(0, "pass").legal(0) == {"target enemy quest zone development"}
    game.resolve()
    assert ([zone["developments"] for zone in game.seat(1)["zones"].values()], game.seat(0)["resources"]) == (
        [1, 0, 0],
        8,
    )


def test_rip_dere_eads_off_borrows_a_developed_unit_until_the_turn_ends():
    laid = [Card("Grimgor Ironhide", face_down=True), Card("Choppa", face_down=True), "Armoury"]
    game = Duel(orc(hand=["Rip Dere 'eads Off!"] * 2, battlefield=laid))
    game.play(0, "play Rip Dere 'eads Off!", "choose Grimgor Ironhide")
    assert (game.names(0, "battlefield"), game.zone(0, "battlefield")["hp"]) == (
        ["Grimgor Ironhide", "Armoury"],
        9,
    )
    assert "Choppa" in game.play(0, "play Rip Dere 'eads Off!").seat(0)["discards"]
    assert game.attack("kingdom", "Grimgor Ironhide").fight().zone(1, "kingdom")["damage"] == 3
    assert game.pass_on("beginning").names(0, "battlefield") == ["Armoury"]


def test_wez_bigga_cheapens_and_wounds_the_next_unit_only():
    game = Duel(orc(hand=["We'z Bigga!", "Black Orc Squad", "Black Orc Squad"])).play(0, "play We'z Bigga!")
    assert [
        game.play(0, "play Black Orc Squad", "target kingdom").seat(0)["resources"] for _ in range(2)
    ] == [8, 5]
    assert [card["damage"] for card in game.cards(0, "Black Orc Squad")] == [1, 0]


def test_favour_of_mork_shifts_a_power_between_two_units():
    assert "play Favour of Mork" not in Duel(orc(hand=["Favour of Mork"], quest=["Boar Boyz"])).legal(0)
    game = Duel(orc(hand=["Favour of Mork"], quest=["Boar Boyz"]), dwarf(quest=["Runesmith"]))
    game.play(0, "play Favour of Mork", "target enemy Runesmith")
    assert (game.card(0, "Boar Boyz")["power"], game.card(1, "Runesmith")["power"]) == (2, 0)


def test_pillage_destroys_a_support():
    assert Duel(orc(hand=["Pillage"]), dwarf(quest=["Armoury", "Runesmith"])).play(0, "play Pillage").seat(1)[
        "discards"
    ] == ["Armoury"]


def test_waaagh_boosts_the_attackers_of_the_moment():
    game = Duel(orc(hand=["Waaagh!"], battlefield=["Boar Boyz", "Big 'Uns", "Black Orc Squad"]))
    game.attack("kingdom", "Boar Boyz", "Big 'Uns").play(0, "play Waaagh!")
    assert [card["power"] for card in game.zone(0, "battlefield")["cards"]] == [3, 3, 1]


def test_troll_vomit_destroys_every_unit():
    game = Duel(orc(hand=["Troll Vomit"], quest=["Boar Boyz", "Armoury"]), dwarf(kingdom=["King Kazador"]))
    game.play(0, "play Troll Vomit")
    assert (game.names(0, "quest"), game.seat(1)["discards"]) == (["Armoury"], ["King Kazador"])


def test_festering_nurglings_corrupt_a_unit_of_a_matching_zone():
    game = Duel(chaos(hand=["Festering Nurglings"]), dwarf(quest=["Runesmith"], kingdom=["Troll Slayers"]))
    game.play(0, "play Festering Nurglings", "target quest zone")
    assert game.legal(0) == {"target Festering Nurglings", "target enemy Runesmith"}
    assert game.play(0, "target enemy Runesmith").card(1, "Runesmith")["corrupted"]


@pytest.mark.parametrize(("corrupted", "damage"), [(False, 0), (True, 1)])
def test_nurgle_sorcerer_deals_two_to_the_corrupted_as_one_hit(corrupted, damage):
    game = Duel(
        chaos(quest=["Nurgle Sorcerer"]), dwarf(quest=[Card("Hammerer of Karak Azul", corrupted=corrupted)])
    )
    game.play(0, "use Nurgle Sorcerer", "target enemy Hammerer of Karak Azul")
    assert (game.card(1, "Hammerer of Karak Azul")["damage"], game.seat(0)["resources"]) == (damage, 7)
    assert (
        game.play(0, "use Nurgle Sorcerer", "target Nurgle Sorcerer").card(0, "Nurgle Sorcerer")["damage"]
        == 1
    )


def test_cultist_of_slaanesh_destroys_a_development():
    game = Duel(chaos(quest=["Cultist of Slaanesh"]), dwarf(developments={"kingdom": 2})).play(
        0, "use Cultist of Slaanesh"
    )
    assert (game.zone(1, "kingdom")["hp"], game.seat(0)["resources"]) == (9, 6)


def test_valkia_the_bloody_moves_as_much_damage_as_she_likes():
    foe = dwarf(quest=[Card("Mountain Brigade", corrupted=True), "Runesmith"])
    game = Duel(chaos(quest=[Card("Valkia the Bloody", damage=3)]), foe).play(0, "use Valkia the Bloody")
    game.play(0, "yes", "yes", "pass")
    assert (game.card(0, "Valkia the Bloody")["damage"], game.card(1, "Mountain Brigade")["damage"]) == (1, 2)


def test_melekh_the_changer_feeds_on_enemy_corruption():
    corrupted = [Card("Dark Zealot", corrupted=True)] * 2
    game = Duel(
        chaos(kingdom=["Melekh the Changer"], quest=corrupted), chaos(quest=[*corrupted, "Dark Zealot"])
    )
    assert game.card(0, "Melekh the Changer")["power"] == 3


def test_fledgling_chaos_spawn_bites_when_destroyed_but_not_when_sacrificed():
    own = chaos(hand=["Culling the Weak", "Nurgle's Pestilence"], battlefield=["Fledgling Chaos Spawn"] * 2)
    game = Duel(own, dwarf(battlefield=["Mountain Brigade"])).play(0, "play Culling the Weak")
    assert game.card(1, "Mountain Brigade")["damage"] == 0
    assert game.play(0, "play Nurgle's Pestilence").card(1, "Mountain Brigade")["damage"] == 2


@pytest.mark.parametrize(("developments", "damage"), [(1, 1), (2, 3)])
def test_savage_gors_deal_more_damage_without_more_power(developments, damage):
    game = Duel(chaos(battlefield=["Savage Gors"], developments={"battlefield": developments}))
    game.attack("kingdom", "Savage Gors").fight()
    assert (game.zone(1, "kingdom")["damage"], game.card(0, "Savage Gors")["power"]) == (damage, 1)


def test_bloodthirster_stops_all_cancellation():
    game = Duel(
        chaos(battlefield=["Bloodthirster"]), dwarf(quest=["Hammerer of Karak Azul", "Contested Fortress"])
    )
    game.attack("quest zone", "Bloodthirster").defend("Hammerer of Karak Azul")
    game.fight(*["Hammerer of Karak Azul"] * 2, "quest zone")
    assert (game.seat(1)["discards"], game.zone(1, "quest")["damage"]) == (["Hammerer of Karak Azul"], 3)


def test_bloodthirster_claims_a_unit_from_each_matching_zone():
    game = at_turn_start(
        chaos(quest=["Bloodthirster", "Dark Zealot"]), dwarf(quest=["Runesmith"], kingdom=["Troll Slayers"])
    )
    game.play(0, "choose Dark Zealot")
    assert (game.seat(0)["discards"], game.seat(1)["discards"]) == (["Dark Zealot"], ["Runesmith"])


def test_cloud_of_flies_may_hurt_its_host_and_a_target_past_toughness():
    seats = (
        chaos(quest=[Card("Dark Zealot", attachments=["Cloud of Flies"])]),
        dwarf(quest=["Hammerer of Karak Azul"]),
    )
    assert at_turn_start(*seats).play(0, "pass").card(0, "Dark Zealot")["damage"] == 0
    game = at_turn_start(*seats).play(0, "yes", "target enemy Hammerer of Karak Azul")
    assert (game.card(0, "Dark Zealot")["damage"], game.card(1, "Hammerer of Karak Azul")["damage"]) == (1, 1)


def test_horrific_mutation_kills_a_weak_defender_at_once():
    own = chaos(battlefield=[Card("Dark Zealot", attachments=["Horrific Mutation"])])
    game = Duel(own, dwarf(quest=["Runesmith", "Troll Slayers"])).attack("quest zone", "Dark Zealot")
    game.defend("Runesmith", "Troll Slayers")
    assert (game.seat(1)["discards"], game.card(1, "Troll Slayers")["hp"]) == (["Runesmith"], 2)


def test_i31_sadistic_mutation_needs_a_point_of_its_sides_damage_to_land():
    own = chaos(battlefield=[Card("Dark Zealot", attachments=["Sadistic Mutation"])])
    game = Duel(own).attack("kingdom", "Dark Zealot").fight().play(0, "target enemy kingdom")
    assert game.zone(1, "kingdom")["damage"] == 2
    game = Duel(own, dwarf(quest=["Hammerer of Karak Azul"])).attack("quest zone", "Dark Zealot")
    assert game.defend("Hammerer of Karak Azul").fight().decision == (0, "window")


def test_warpstone_meteor_asks_each_player_for_a_corruption_or_a_point():
    game = at_turn_start(
        chaos(quest=["Warpstone Meteor", "Dark Zealot"]), dwarf(quest=[Card("Runesmith", corrupted=True)])
    )
    game.play(0, "yes").play(1, "choose battlefield")
    assert (game.card(0, "Dark Zealot")["corrupted"], game.zone(1, "battlefield")["damage"]) == (True, 1)


def test_journey_to_the_gate_empties_the_enemys_hand_on_the_own_turn():
    own = chaos(quest=[Card("Journey to the Gate", tokens=3, quester="Dark Zealot")])
    assert Duel(dwarf(), own).legal(1) == {"pass"}
    game = Duel(own, dwarf(hand=["Runesmith", "Armoury"])).play(0, "use Journey to the Gate")
    assert (game.seat(1)["hand"], game.seat(1)["discards"]) == ([], ["Runesmith", "Armoury"])


def test_shrine_to_nurgle_corrupts_enemies_dealt_combat_damage_only():
    own = chaos(kingdom=["Shrine to Nurgle"], battlefield=["Dark Zealot"], hand=["Nurgle's Pestilence"])
    game = Duel(own, dwarf(quest=["Mountain Brigade"], kingdom=["Troll Slayers"])).play(
        0, "play Nurgle's Pestilence"
    )
    assert not game.card(1, "Troll Slayers")["corrupted"]
    assert (
        game.attack("quest zone", "Dark Zealot")
        .defend("Mountain Brigade")
        .fight()
        .card(1, "Mountain Brigade")["corrupted"]
    )


def test_seduced_by_darkness_corrupts_a_unit():
    game = Duel(chaos(hand=["Seduced by Darkness"]), dwarf(quest=["Runesmith"])).play(
        0, "play Seduced by Darkness"
    )
    assert game.card(1, "Runesmith")["corrupted"]


def test_will_of_tzeentch_replaces_both_hands():
    game = Duel(chaos(hand=["Will of Tzeentch", "Dark Zealot"]), dwarf(hand=["Armoury"])).play(
        0, "play Will of Tzeentch"
    )
    assert [game.seat(seat)["hand_size"] for seat in (0, 1)] == [3, 3]
    assert (game.seat(0)["discards"], game.seat(1)["discards"]) == (
        ["Dark Zealot", "Will of Tzeentch"],
        ["Armoury"],
    )


def test_nurgles_pestilence_hurts_all_and_the_corrupted_twice():
    game = Duel(
        chaos(hand=["Nurgle's Pestilence"], quest=["Dark Zealot"]),
        dwarf(quest=[Card("Troll Slayers", corrupted=True)]),
    )
    game.play(0, "play Nurgle's Pestilence")
    assert (game.card(0, "Dark Zealot")["damage"], game.card(1, "Troll Slayers")["damage"]) == (1, 2)


def test_flames_of_tzeentch_deals_as_much_as_is_paid():
    game = Duel(chaos(hand=["Flames of Tzeentch"], resources=5), dwarf(quest=["Mountain Brigade"]))
    assert game.act(0, "play Flames of Tzeentch", "yes", "yes", "yes").legal(0) == {"pass"}
    assert (game.resolve().card(1, "Mountain Brigade")["damage"], game.seat(0)["resources"]) == (3, 0)


def test_blood_for_the_blood_god_turns_a_battlefield_units_power_on_itself():
    foe = dwarf(battlefield=[Card("Mountain Brigade", attachments=["Knight Training"])], quest=["Runesmith"])
    game = Duel(chaos(hand=["Blood for the Blood God"]), foe).play(0, "play Blood for the Blood God")
    assert game.card(1, "Mountain Brigade")["damage"] == 3


def test_culling_the_weak_sacrifices_a_unit_to_boost_the_battlefield():
    assert "play Culling the Weak" not in Duel(chaos(hand=["Culling the Weak"])).legal(0)
    game = Duel(
        chaos(hand=["Culling the Weak"], battlefield=["Dark Zealot"], quest=["Savage Gors", "Chaos Knights"])
    )
    game.play(0, "play Culling the Weak", "sacrifice Savage Gors")
    assert (game.card(0, "Dark Zealot")["power"], game.card(0, "Chaos Knights")["power"]) == (2, 3)


def test_slaaneshs_domination_plays_shown_tactics_free():
    foe = empire(hand=["Demolition!", "Demoralise", "Huntsmen"], quest=["Armoury", "Thyrus Gorman"])
    game = Duel(chaos(hand=["Slaanesh's Domination"]), foe).play(0, "play Slaanesh's Domination")
    assert game.legal(0) == {"pass", "play Demolition!", "play Demoralise"}
    assert game.play(0, "play Demolition!").legal(0) == {"pass", "play Demoralise"}
    game.play(0, "pass")
    assert (game.seat(1)["discards"], game.seat(1)["hand"]) == (
        ["Demolition!", "Armoury"],
        ["Huntsmen", "Demoralise"],
    )
    assert game.seat(0)["resources"] == 10 - 3


def test_slaaneshs_domination_shows_three_cards_at_most():
    game = Duel(chaos(hand=["Slaanesh's Domination"]), empire(hand=["Huntsmen", "Pistoliers"] * 3))
    assert len(game.play(0, "play Slaanesh's Domination").table.view(0)["seats"][1]["shown"]) == 3


def test_disciple_of_khaine_pays_to_redirect_assigned_points():
    game = Duel(dwarf(battlefield=["Mountain Brigade"]), chaos(quest=["Disciple of Khaine"]))
    assert game.attack("quest zone", "Mountain Brigade").defend("Disciple of Khaine").legal(1) == {"pass"}
    game.assign().play(1, "use Disciple of Khaine").pass_on(combat="apply")
    assert (game.card(0, "Mountain Brigade")["damage"], game.card(1, "Disciple of Khaine")["damage"]) == (
        2,
        1,
    )
    assert game.seat(1)["resources"] == 8


def test_vile_sorceress_takes_a_hit_point_for_the_turn():
    game = at_turn_start(chaos(quest=["Vile Sorceress"]), dwarf(quest=["Troll Slayers"])).play(
        0, "target enemy Troll Slayers"
    )
    assert game.card(1, "Troll Slayers")["hp"] == 2
    assert game.pass_on("end").pass_on("beginning").card(1, "Troll Slayers")["hp"] == 3


@pytest.mark.parametrize(("zone", "damage"), [("kingdom", 1), ("battlefield", 0)])
def test_cauldron_of_blood_scalds_an_attacker_of_the_kingdom(zone, damage):
    game = Duel(dwarf(battlefield=["Troll Slayers"]), chaos(kingdom=["Cauldron of Blood"])).attack(
        zone, "Troll Slayers"
    )
    assert game.card(0, "Troll Slayers")["damage"] == damage


@pytest.mark.parametrize(("theirs", "after"), [(3, [10, 2]), (0, [9, 0])])
def test_hate_steals_a_resource_if_there_is_one(theirs, after):
    game = Duel(chaos(hand=["Hate"]), dwarf(resources=theirs)).play(0, "play Hate")
    assert [game.seat(seat)["resources"] for seat in (0, 1)] == after
