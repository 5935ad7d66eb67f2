"""The twelve heroes and their 48 skills: T45 and T46."""

import pytest
from team_battle.helpers import A1, A2, AWAY, B1, B2, start, target

from wartable.envs.team_battle_v0 import Seat

HEROES = {
    "Sacred Warrior": ("strength", 7, ["Blood Spear", "Fervour", "Reckless Leap", "Prayer"]),
    "Gate Keeper": ("strength", 8, ["Grudge", "Barbs", "Brace", "Slam"]),
    "Hill Giant": ("strength", 8, ["Tremor", "Crush", "Nap", "Rouse"]),
    "Siege Bull": ("strength", 9, ["Gallop", "Momentum", "Onward", "Plunder"]),
    "Dusk Knife": ("agility", 8, ["Slip", "Ambush", "Finisher", "Fade"]),
    "Gale Archer": ("agility", 6, ["Aim", "Splinter", "Pin", "Sure Shot"]),
    "Mirror Duellist": ("agility", 7, ["Sidestep", "Riposte", "Lunge", "Poise"]),
    "Marsh Stalker": ("agility", 8, ["Pilfer", "Snare", "Corner", "Feed"]),
    "Cloud Seer": ("intelligence", 6, ["Spark", "Static", "Tempest", "Recharge"]),
    "Dream Spinner": ("intelligence", 7, ["Lull", "Bad Dream", "Forget", "Drowse"]),
    "Grove Healer": ("intelligence", 7, ["Mend", "Bark", "Brambles", "Roots"]),
    "Rune Brewer": ("intelligence", 7, ["Distil", "Catalyst", "Tonic", "Acid"]),
}
OWNERS = {skill: hero for hero, (_, _, skills) in HEROES.items() for skill in skills}
ATTACKER = Seat(hand=["Attack"])
BLOCKER = Seat(hand=["Block"])


def knowing(skill, **facts):
    """The hero that has this skill, with no other learned."""
    return Seat(OWNERS[skill], skills=[skill], **facts)


def offered(game, skill):
    return f"use {skill}" in game.legal(game.table.to_act)


def attack(attacker, victim, *answers):
    """The game after A1's Attack on B1, who gives these answers or else lets it land."""
    game = start(attacker, victim)
    if answers:
        game.act(A1, "play Attack")
        game.act(B1, *answers)
    else:
        game.play(A1, "play Attack")
    return game


def action_phase_ended(*seats):
    game = start(*seats)
    game.act(A1, "pass")
    return game


def test_t45_the_sacred_warriors_skills_complement_each_other():
    warrior = Seat("Sacred Warrior", life=6, skills=["Fervour", "Reckless Leap"], hand=["Attack"])
    game = start(warrior, Seat())
    game.act(A1, "use Reckless Leap", "play Attack")
    assert game[B1].wounds == 2 + 2


@pytest.mark.parametrize("hero", HEROES)
def test_t46_attribute_life_and_skills_in_slot_order(hero):
    attribute, life, skills = HEROES[hero]
    seat = start(Seat(hero, skills=sorted(skills)))[A1]
    assert (seat.attribute, seat.life, seat.skills) == (attribute, life, skills)


# Sacred Warrior


def test_blood_spear_pays_a_life_for_one_more_damage_after_a_hit():
    game = attack(knowing("Blood Spear", life=2, hand=["Attack"]), Seat())
    game.act(A1, "use Blood Spear")
    assert (game[A1].life, game[B1].wounds) == (1, 2)


def test_blood_spear_needs_a_hit_and_a_life_to_spare():
    assert not offered(attack(knowing("Blood Spear", life=1, hand=["Attack"]), Seat()), "Blood Spear")
    assert not offered(attack(knowing("Blood Spear", hand=["Attack"]), BLOCKER, "play Block"), "Blood Spear")


@pytest.mark.parametrize(("life", "damage"), [(3, 2), (4, 1)])
def test_fervour_boosts_an_attack_at_low_life(life, damage):
    assert attack(knowing("Fervour", life=life, hand=["Attack"]), Seat())[B1].wounds == damage


def test_reckless_leap_pays_three_life_for_two_damage_to_one_enemy():
    game = start(knowing("Reckless Leap", life=4), Seat(), Seat(), Seat())
    game.act(A1, "use Reckless Leap")
    assert game.legal(A1) == {target(B1), target(B2)}
    game.act(A1, target(B2))
    assert (game[A1].life, game[B1].wounds, game[B2].wounds) == (1, 0, 2)


def test_reckless_leap_needs_an_enemy_and_life_to_spare():
    assert not offered(start(knowing("Reckless Leap"), AWAY, Seat()), "Reckless Leap")
    assert not offered(start(knowing("Reckless Leap", life=3), Seat()), "Reckless Leap")


@pytest.mark.parametrize(("life", "after"), [(1, 2), (3, 4), (4, 4)])
def test_prayer_heals_one_after_supply_at_low_life(life, after):
    assert start(knowing("Prayer", life=life), phase="supply")[A1].life == after


# Gate Keeper


@pytest.mark.parametrize(("life", "cards"), [(5, 1), (6, 0)])
def test_grudge_draws_when_damage_leaves_its_owner_low(life, cards):
    assert attack(ATTACKER, knowing("Grudge", life=life))[B1].hand_size == cards


def test_barbs_discards_a_card_to_damage_the_source():
    game = attack(ATTACKER, knowing("Barbs", hand=["Teleport"]), "pass", "use Barbs", "pay Teleport")
    assert (game[A1].wounds, game[B1].wounds, game[B1].hand) == (1, 1, [])


def test_barbs_needs_a_card_and_life_lost():
    assert not offered(attack(ATTACKER, knowing("Barbs")), "Barbs")
    assert not offered(attack(ATTACKER, knowing("Barbs", hand=["Teleport"], shield=1)), "Barbs")


def test_brace_discards_a_card_to_shield_one_ally():
    game = start(knowing("Brace", hand=["Block"]), Seat(), Seat())
    game.act(A1, "use Brace")
    assert game.legal(A1) == {target(A1), target(A2)}
    game.act(A1, target(A2), "pay Block")
    assert (game[A1].shield, game[A2].shield, game[A1].hand) == (0, 1, [])


def test_brace_needs_a_card():
    assert not offered(start(knowing("Brace")), "Brace")


@pytest.mark.parametrize(("shield", "damage"), [(1, 2), (0, 1)])
def test_slam_boosts_an_attack_while_shielded(shield, damage):
    assert attack(knowing("Slam", shield=shield, hand=["Attack"]), Seat())[B1].wounds == damage


# Hill Giant


def test_tremor_taps_to_damage_and_strip_every_enemy():
    game = start(knowing("Tremor"), Seat(hand=["Block", "Block"]), BLOCKER, Seat())
    game.play(A1, "use Tremor")
    assert game[A1].tapped
    assert [(game[seat].wounds, game[seat].hand_size) for seat in (B1, A2, B2)] == [(1, 1), (0, 1), (1, 0)]


def test_tremor_needs_an_enemy_and_an_untapped_hero():
    assert not offered(start(knowing("Tremor"), AWAY, Seat()), "Tremor")
    assert not offered(start(knowing("Tremor", tapped=True), Seat()), "Tremor")


@pytest.mark.parametrize(("tapped", "damage"), [(True, 2), (False, 1)])
def test_crush_boosts_an_attack_while_tapped(tapped, damage):
    assert attack(knowing("Crush", tapped=tapped, hand=["Attack"]), Seat())[B1].wounds == damage


@pytest.mark.parametrize(("tapped", "life"), [(True, 4), (False, 2)])
def test_nap_heals_two_when_the_action_phase_ends_tapped(tapped, life):
    assert action_phase_ended(knowing("Nap", life=2, tapped=tapped))[A1].life == life


def test_rouse_pays_a_life_to_untap_when_the_action_phase_ends():
    game = action_phase_ended(knowing("Rouse", life=2, tapped=True))
    game.act(A1, "use Rouse")
    assert (game[A1].life, game[A1].tapped) == (1, False)


def test_rouse_needs_a_tapped_hero_and_life_to_spare():
    assert not offered(action_phase_ended(knowing("Rouse")), "Rouse")
    assert not offered(action_phase_ended(knowing("Rouse", life=1, tapped=True)), "Rouse")


# Siege Bull


def test_gallop_discards_a_card_to_move_without_tapping():
    game = start(knowing("Gallop", hand=["Block"]))
    game.act(A1, "use Gallop", "go to right", "pay Block")
    assert (game[A1].zone, game[A1].tapped, game[A1].hand) == ("right", False, [])


def test_gallop_needs_a_card():
    assert not offered(start(knowing("Gallop")), "Gallop")


@pytest.mark.parametrize("move", ["run", "play Teleport"])
def test_momentum_boosts_the_attack_after_a_move(move):
    game = start(knowing("Momentum", zone="right", hand=["Teleport", "Attack"]), Seat())
    game.act(A1, move, "go to left", "play Attack")
    assert game[B1].wounds == 2


def test_momentum_gains_nothing_from_a_cancelled_move():
    game = start(knowing("Momentum"), Seat(hand=["Foresight"]))
    game.act(A1, "run", "go to right")
    game.act(B1, "play Foresight")
    assert game[A1].boost == 0


def test_onward_discards_a_card_to_move_after_a_push():
    game = start(knowing("Onward", hand=["Block"]))
    game.act(A1, "push", "use Onward", "go to base", "pay Block")
    assert (game[A1].zone, game[A1].hand, game.durability) == ("base", [], [4, 3])


def test_onward_needs_a_card():
    game = start(knowing("Onward"))
    game.act(A1, "push")
    assert not offered(game, "Onward")


@pytest.mark.parametrize(("mode", "action"), [("2v2", "push"), ("ffa", "claim")])
def test_plunder_draws_two_after_a_push_or_claim(mode, action):
    game = start(knowing("Plunder"), mode=mode)
    game.act(A1, action)
    assert game[A1].hand_size == 2


def test_plunder_gains_nothing_from_a_team_mates_push():
    game = start(Seat(), AWAY, knowing("Plunder"))
    game.act(A1, "push")
    assert (game[A1].hand, game[A2].hand) == ([], [])


# Dusk Knife


def test_slip_pays_a_life_to_move():
    game = start(knowing("Slip", life=2))
    game.act(A1, "use Slip", "go to right")
    assert (game[A1].zone, game[A1].life, game[A1].tapped) == ("right", 1, False)


def test_slip_needs_a_life_to_spare():
    assert not offered(start(knowing("Slip", life=1)), "Slip")


def test_ambush_pierces_and_boosts_after_a_move():
    game = start(knowing("Ambush", zone="right", hand=["Attack"]), BLOCKER)
    game.act(A1, "run", "go to left", "play Attack")
    assert (game[B1].wounds, game.asked) == (2, (A1, "action"))


def test_ambush_needs_a_move():
    assert attack(knowing("Ambush", hand=["Attack"]), BLOCKER, "pass")[B1].wounds == 1


@pytest.mark.parametrize(("life", "damage"), [(4, 3), (5, 1)])
def test_finisher_boosts_an_attack_on_a_low_target(life, damage):
    game = attack(knowing("Finisher", life=1, hand=["Attack"]), Seat("Hill Giant", life=life))
    assert game[B1].life == life - damage


@pytest.mark.parametrize("life", [1, 5], ids=["kill", "wound"])
def test_fade_moves_again_after_a_hit(life):
    game = attack(knowing("Fade", moved=True, hand=["Attack"]), Seat(life=life))
    game.act(A1, "use Fade", "go to base")
    assert (game[A1].zone, game[A1].tapped, game[A1].wounds) == ("base", False, 0)


def test_fade_needs_a_move_and_a_hit():
    assert not offered(attack(knowing("Fade", hand=["Attack"]), Seat()), "Fade")
    assert not offered(attack(knowing("Fade", moved=True, hand=["Attack"]), BLOCKER, "play Block"), "Fade")


# Gale Archer


def test_aim_discards_a_card_to_boost_the_next_attack():
    game = start(knowing("Aim", hand=["Block", "Attack"]), Seat())
    game.act(A1, "use Aim", "pay Block", "play Attack")
    assert game[B1].wounds == 2


def test_aim_needs_a_card():
    assert not offered(start(knowing("Aim"), Seat()), "Aim")


@pytest.mark.parametrize("answers", [["pass", "play Block"], ["use Sidestep", "pay Block"]])
def test_splinter_damages_a_target_that_blocks_or_evades(answers):
    game = attack(
        knowing("Splinter", hand=["Attack (agility)"]), knowing("Sidestep", hand=["Block"]), *answers
    )
    assert game[B1].wounds == 2


def test_splinter_adds_nothing_to_a_hit():
    assert attack(knowing("Splinter", hand=["Attack"]), Seat())[B1].wounds == 1


def test_pin_discards_a_card_to_tap_the_hero_it_hit():
    game = attack(knowing("Pin", hand=["Attack", "Block"]), Seat())
    game.act(A1, "use Pin", "pay Block")
    assert (game[B1].tapped, game[A1].tapped, game[A1].hand) == (True, False, [])


def test_pin_needs_a_card_and_a_hit():
    assert not offered(attack(knowing("Pin", hand=["Attack"]), Seat()), "Pin")
    assert not offered(attack(knowing("Pin", hand=["Attack", "Block"]), BLOCKER, "play Block"), "Pin")


def test_sure_shot_discards_a_card_for_two_damage_to_a_tapped_enemy():
    game = start(knowing("Sure Shot", hand=["Block"]), Seat(), Seat(tapped=True), Seat(tapped=True))
    game.act(A1, "use Sure Shot", "pay Block")
    assert [game[seat].wounds for seat in (B1, A2, B2)] == [0, 0, 2]


def test_sure_shot_needs_a_card_and_a_tapped_enemy():
    assert not offered(start(knowing("Sure Shot"), Seat(tapped=True)), "Sure Shot")
    assert not offered(start(knowing("Sure Shot", hand=["Block"], tapped=True), Seat()), "Sure Shot")


# Mirror Duellist


def test_sidestep_discards_a_card_to_cancel_an_attack():
    game = attack(ATTACKER, knowing("Sidestep", hand=["Teleport", "Block"]), "use Sidestep", "pay Teleport")
    assert (game[B1].wounds, game[B1].hand, game.asked) == (0, ["Block"], (A1, "action"))


def test_sidestep_needs_a_card_and_an_attack():
    assert attack(ATTACKER, knowing("Sidestep"))[B1].wounds == 1
    game = start(Seat(hand=["Lightning"]), knowing("Sidestep", hand=["Teleport"]))
    game.play(A1, "play Lightning")
    assert (game[B1].wounds, game.asked) == (1, (A1, "action"))


@pytest.mark.parametrize(
    ("answers", "damage"),
    [(["pass", "play Block"], 1), (["use Sidestep", "pay Block"], 1), (["pass", "pass"], 0)],
)
def test_riposte_damages_the_attacker_after_a_block_or_evasion(answers, damage):
    duellist = Seat("Mirror Duellist", skills=["Sidestep", "Riposte"], hand=["Block"])
    assert attack(ATTACKER, duellist, *answers)[A1].wounds == damage


def test_lunge_discards_two_cards_to_pierce_and_boost():
    game = start(knowing("Lunge", hand=["Block", "Block", "Attack"]), BLOCKER)
    game.play(A1, "use Lunge", "pay Block", "pay Block")
    game.act(A1, "play Attack")
    assert (game[B1].wounds, game.asked) == (2, (A1, "action"))


def test_lunge_needs_two_cards():
    assert not offered(start(knowing("Lunge", hand=["Block"]), Seat()), "Lunge")


@pytest.mark.parametrize(("held", "after"), [(0, 2), (1, 3), (2, 2)])
def test_poise_draws_two_when_the_action_phase_ends_with_a_bare_hand(held, after):
    assert action_phase_ended(knowing("Poise", hand=["Block"] * held))[A1].hand_size == after


# Marsh Stalker


def test_pilfer_strips_a_card_from_the_hero_it_hit():
    game = attack(knowing("Pilfer", hand=["Attack"]), Seat(hand=["Teleport", "Teleport"]))
    assert (game[B1].hand, game[A1].hand) == (["Teleport"], [])


def test_pilfer_needs_a_hit():
    game = attack(knowing("Pilfer", hand=["Attack"]), Seat(hand=["Block", "Teleport"]), "play Block")
    assert game[B1].hand == ["Teleport"]


def test_snare_discards_a_card_to_strip_one_from_an_enemy():
    game = start(knowing("Snare", hand=["Block"]), Seat(hand=["Teleport", "Teleport"]), BLOCKER)
    game.play(A1, "use Snare", "pay Block")
    assert (game[A1].hand, game[B1].hand, game[A2].hand) == ([], ["Teleport"], ["Block"])


def test_snare_needs_a_card_and_an_enemy():
    assert not offered(start(knowing("Snare"), BLOCKER), "Snare")
    assert not offered(start(knowing("Snare", hand=["Block"]), AWAY, BLOCKER), "Snare")


@pytest.mark.parametrize(("held", "damage"), [(0, 2), (1, 2), (2, 1)])
def test_corner_boosts_an_attack_on_a_bare_hand(held, damage):
    assert attack(knowing("Corner", hand=["Attack"]), Seat(hand=["Teleport"] * held))[B1].wounds == damage


def test_feed_discards_a_card_to_heal_two_after_hitting_a_bare_hand():
    game = attack(knowing("Feed", life=2, hand=["Attack", "Block", "Block"]), BLOCKER)
    game.act(A1, "use Feed", "pay Block")
    assert (game[A1].life, game[A1].hand, game[B1].wounds) == (4, ["Block"], 1)


def test_feed_needs_a_card_and_a_bare_victim_that_survives():
    stalker = knowing("Feed", life=2, hand=["Attack", "Block"])
    assert not offered(attack(knowing("Feed", life=2, hand=["Attack"]), Seat()), "Feed")
    assert not offered(attack(stalker, Seat(hand=["Teleport", "Teleport"])), "Feed")
    assert not offered(attack(stalker, Seat(life=1)), "Feed")


# Cloud Seer


def test_spark_discards_a_card_to_damage_an_enemy_after_an_action_card():
    game = start(knowing("Spark", hand=["Hypnosis", "Block"]), Seat(), AWAY, Seat())
    game.act(A1, "play Hypnosis", target(B1), "use Spark", target(B2), "pay Block")
    assert (game[B1].wounds, game[B2].wounds, game[A1].hand) == (0, 2, [])


@pytest.mark.parametrize(
    ("hand", "others"), [(["Hypnosis"], [Seat()]), (["Hypnosis", "Block"], [AWAY, Seat()])]
)
def test_spark_needs_a_card_and_an_enemy(hand, others):
    game = start(knowing("Spark", hand=hand), *others)
    game.act(A1, "play Hypnosis")
    assert not offered(game, "Spark")


@pytest.mark.parametrize(("life", "after"), [(4, 3), (5, 5)])
def test_static_damages_every_low_enemy_after_an_action_card(life, after):
    game = start(
        knowing("Static", hand=["Blue Bottle"]), Seat(life=2), Seat(life=2), Seat("Hill Giant", life=life)
    )
    game.act(A1, "play Blue Bottle")
    assert [game[seat].life for seat in (B1, A2, B2)] == [1, 2, after]


def test_tempest_taps_for_two_damage_to_every_enemy():
    game = start(knowing("Tempest"), Seat(), Seat(), Seat())
    game.act(A1, "use Tempest")
    assert game[A1].tapped
    assert [game[seat].wounds for seat in (A1, B1, A2, B2)] == [0, 2, 0, 2]


def test_tempest_needs_an_enemy_and_an_untapped_hero():
    assert not offered(start(knowing("Tempest"), AWAY, Seat()), "Tempest")
    assert not offered(start(knowing("Tempest", tapped=True), Seat()), "Tempest")


@pytest.mark.parametrize(("tapped", "cards"), [(True, 1), (False, 0)])
def test_recharge_draws_after_an_action_card_while_tapped(tapped, cards):
    game = start(knowing("Recharge", tapped=tapped, hand=["Hypnosis"]), Seat())
    game.act(A1, "play Hypnosis")
    assert game[A1].hand_size == cards


# Dream Spinner


def test_lull_discards_a_card_to_put_an_enemy_to_sleep():
    game = start(knowing("Lull", hand=["Block"]), Seat(), Seat())
    game.act(A1, "use Lull", "pay Block")
    assert (game[B1].asleep, game[B1].tapped, game[A2].asleep, game[A1].hand) == (True, False, False, [])


def test_lull_needs_a_card_and_an_enemy():
    assert not offered(start(knowing("Lull"), Seat()), "Lull")
    assert not offered(start(knowing("Lull", hand=["Block"]), AWAY, Seat()), "Lull")


@pytest.mark.parametrize(("asleep", "damage"), [(True, 1), (False, 0)])
def test_bad_dream_damages_every_sleeping_enemy_when_the_action_phase_ends(asleep, damage):
    game = action_phase_ended(knowing("Bad Dream"), Seat(asleep=True), Seat(asleep=True), Seat(asleep=asleep))
    assert [game[seat].wounds for seat in (B1, A2, B2)] == [1, 0, damage]


def test_forget_discards_a_card_to_strip_two_from_a_sleeping_enemy():
    game = start(knowing("Forget", hand=["Block"]), Seat(asleep=True, hand=["Teleport"] * 3), AWAY, BLOCKER)
    game.play(A1, "use Forget", "pay Block")
    assert (game[A1].hand, game[B1].hand, game[B2].hand) == ([], ["Teleport"], ["Block"])


def test_forget_needs_a_card_and_a_sleeping_enemy():
    assert not offered(start(knowing("Forget"), Seat(asleep=True, hand=["Block"])), "Forget")
    assert not offered(start(knowing("Forget", hand=["Block"]), BLOCKER), "Forget")


def test_drowse_discards_a_card_to_tap_the_source():
    game = attack(ATTACKER, knowing("Drowse", hand=["Teleport"]), "pass", "use Drowse", "pay Teleport")
    assert (game[A1].tapped, game[B1].tapped, game[B1].hand) == (True, False, [])


def test_drowse_needs_a_card_and_life_lost():
    assert not offered(attack(ATTACKER, knowing("Drowse")), "Drowse")
    assert not offered(attack(ATTACKER, knowing("Drowse", hand=["Teleport"], shield=1)), "Drowse")


# Grove Healer


def test_mend_discards_a_card_after_supply_to_heal_a_low_ally_by_two():
    game = start(knowing("Mend", life=3), Seat(life=1), Seat(life=1), phase="supply", draw_pile=["Block"] * 3)
    game.act(A1, "use Mend")
    assert game.legal(A1) == {target(A1), target(A2)}
    game.act(A1, target(A2), "pay Block")
    assert (game[A1].life, game[A2].life, game[A1].hand_size, game.asked) == (3, 3, 2, (A1, "action"))


def test_mend_needs_a_low_ally_in_the_zone():
    game = start(knowing("Mend", life=4), Seat(life=1), Seat(life=1, zone="right"), phase="supply")
    assert game.asked == (A1, "action")


def test_bark_taps_to_shield_every_ally_by_two():
    game = start(knowing("Bark"), Seat(), Seat())
    game.act(A1, "use Bark")
    assert game[A1].tapped
    assert [game[seat].shield for seat in (A1, B1, A2)] == [2, 0, 2]


def test_bark_needs_an_untapped_hero():
    assert not offered(start(knowing("Bark", tapped=True)), "Bark")


@pytest.mark.parametrize(("shield", "damage"), [(1, 1), (0, 0)])
def test_brambles_damages_an_attacker_while_shielded(shield, damage):
    assert attack(ATTACKER, knowing("Brambles", shield=shield))[A1].wounds == damage


@pytest.mark.parametrize(("tapped", "cards"), [(True, 1), (False, 0)])
def test_roots_draws_when_the_action_phase_ends_tapped(tapped, cards):
    assert action_phase_ended(knowing("Roots", tapped=tapped))[A1].hand_size == cards


# Rune Brewer


def test_distil_pays_two_life_to_draw_two():
    game = start(knowing("Distil", life=3))
    game.act(A1, "use Distil")
    assert (game[A1].life, game[A1].hand_size) == (1, 2)


def test_distil_needs_life_to_spare():
    assert not offered(start(knowing("Distil", life=2)), "Distil")


def test_catalyst_boosts_the_attack_after_an_action_card():
    game = start(knowing("Catalyst", hand=["Hypnosis", "Attack"]), Seat())
    game.act(A1, "play Hypnosis", "play Attack")
    assert game[B1].wounds == 2


def test_catalyst_gains_nothing_from_an_attack_a_skill_a_run_or_a_cancelled_card():
    brewer = Seat("Rune Brewer", skills=["Distil", "Catalyst"], hand=["Attack", "Hypnosis"])
    game = start(brewer, Seat(hand=["Foresight"]), draw_pile=["Block", "Block"])
    game.act(A1, "play Hypnosis")
    game.act(B1, "play Foresight")
    game.act(A1, "play Attack", "use Distil", "run", "go to right")
    assert game.used == ["hypnosis", "foresight", "attack", "distil"]


def test_tonic_discards_a_card_to_heal_two_after_an_action_card_at_low_life():
    game = start(knowing("Tonic", life=3, hand=["Hypnosis", "Block"]), Seat())
    game.act(A1, "play Hypnosis", "use Tonic", "pay Block")
    assert (game[A1].life, game[A1].hand) == (5, [])


@pytest.mark.parametrize(("life", "hand"), [(3, ["Hypnosis"]), (4, ["Hypnosis", "Block"])])
def test_tonic_needs_a_card_and_low_life(life, hand):
    game = start(knowing("Tonic", life=life, hand=hand), Seat())
    game.act(A1, "play Hypnosis")
    assert not offered(game, "Tonic")


def test_acid_discards_two_cards_for_two_damage_to_an_enemy():
    game = start(knowing("Acid", hand=["Block", "Teleport"]), Seat(), Seat())
    game.act(A1, "use Acid", "pay Block", "pay Teleport")
    assert (game[B1].wounds, game[A2].wounds, game[A1].hand) == (2, 0, [])


def test_acid_needs_two_cards_and_an_enemy():
    assert not offered(start(knowing("Acid", hand=["Block"]), Seat()), "Acid")
    assert not offered(start(knowing("Acid", hand=["Block", "Block"]), AWAY, Seat()), "Acid")
