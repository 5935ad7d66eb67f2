"""Damage and death: T37 and T38."""

import pytest
from team_battle.helpers import A1, A2, AWAY, B1, effects, kinds, novice, skill, start

from wartable.envs.team_battle_v0 import Seat

THORNY = Seat("Grove Healer", shield=1, skills=["Brambles"])


@pytest.mark.parametrize(("shield", "left", "wounds"), [(1, 0, 1), (2, 0, 0), (3, 1, 0)])
def test_t37_damage_removes_shield_before_life(shield, left, wounds):
    game = start(Seat(hand=["Attack (strength)"]), Seat(shield=shield))
    game.play(A1, "play Attack")
    assert (game[B1].shield, game[B1].wounds) == (left, wounds)


def test_t37_a_killed_hero_loses_its_hand_and_returns_to_base_fresh():
    victim = Seat(life=1, hand=["Eat Tree", "Block"], tapped=True, asleep=True, moved=True)
    game = start(Seat(hand=["Attack (strength)"]), victim)
    game.act(A1, "play Attack")
    dead = game[B1]
    assert (dead.zone, dead.wounds, dead.hand) == ("base", 0, [])
    assert (dead.tapped, dead.asleep, dead.moved) == (False, False, False)
    assert (kinds(game.spent), game.asked) == (["Attack", "Block", "Eat Tree"], (A1, "action"))


def test_t37_a_killed_hero_keeps_skills_experience_and_honour_and_misses_no_turn():
    victim = Seat("Gate Keeper", life=1, skills=["Brace"], experience=["Block"], honour=2)
    game = start(Seat(hand=["Attack"]), victim)
    game.play(A1, "play Attack")
    game.end_turn()
    assert (game[B1].skills, game[B1].experience, game[B1].honour) == (["Brace"], ["Block"], 2)
    assert (game.asked, game[B1].hand_size) == ((B1, "action"), 3)


def test_t37_a_killed_hero_loses_its_queued_skills():
    content = novice(gloat=skill("passive", "dodge", "self", "draw 1"))
    archer = Seat("Gale Archer", skills=["Splinter"], hand=["Attack"])
    game = start(archer, Seat("Novice", life=1, skills=["Gloat"], hand=["Block"]), content=content)
    game.act(A1, "play Attack")
    game.act(B1, "play Block")
    assert (game[B1].zone, game[B1].hand) == ("base", [])


@pytest.mark.parametrize("zone", ["left", "base"])
def test_t37_a_killed_hero_is_no_longer_the_other_of_the_hit(zone):
    warrior = Seat("Sacred Warrior", zone=zone, skills=["Blood Spear"], hand=["Attack"])
    game = start(warrior, AWAY, Seat(zone=zone, life=1))
    game.act(A1, "play Attack")
    assert game.asked == (A1, "action")


def test_t37_a_killed_hero_is_no_longer_the_other_of_a_queued_skill():
    content = novice(
        jab=skill("passive", "hit", "other", "damage 1"), cross=skill("passive", "hit", "other", "damage 1")
    )
    hero = Seat("Novice", zone="base", skills=["Jab", "Cross"], hand=["Attack"])
    game = start(hero, AWAY, Seat(zone="base", life=2), content=content)
    game.act(A1, "play Attack")
    assert (game.used, game[A2].wounds) == (["attack", "jab"], 0)


def test_t37_being_killed_ends_the_heros_own_turn_without_an_end_event():
    game = start(Seat("Mirror Duellist", life=1, skills=["Poise"], hand=["Attack"]), THORNY)
    game.act(A1, "play Attack")
    assert (game[A1].hand, game.turn, game.asked) == ([], 2, (B1, "action"))


def test_t37_the_queue_empties_before_the_killed_heros_turn_ends():
    content = novice(
        spite=skill("passive", "hurt", "other", "damage 1"), sulk=skill("response", "hurt", "self", "draw 1")
    )
    game = start(Seat(life=1, hand=["Attack"]), Seat("Novice", skills=["Spite", "Sulk"]), content=content)
    game.act(A1, "play Attack")
    assert (game[A1].zone, game.turn, game.asked) == ("base", 1, (B1, "response"))
    game.act(B1, "use Sulk")
    assert (game.turn, game.asked) == (2, (B1, "action"))


def test_t37_a_hero_killed_in_its_supply_phase_gets_no_action_phase():
    content = novice(fever=skill("passive", "supply", "self", "damage 1"))
    game = start(Seat("Novice", life=1, skills=["Fever"]), phase="supply", content=content)
    assert (game[A1].hand, game.asked) == ([], (B1, "action"))


def test_t37_being_killed_is_no_move():
    game = start(Seat(hand=["Attack"]), Seat("Siege Bull", life=1, skills=["Momentum"]))
    game.act(A1, "play Attack")
    assert (game[B1].zone, game.used) == ("base", ["attack"])


def test_t38_killing_an_enemy_gives_one_honour_and_the_killer_may_still_push():
    game = start(Seat(hand=["Attack"]), Seat(life=1))
    game.play(A1, "play Attack")
    assert [seat["honour"] for seat in game.seats] == [1, 0, 0, 0]
    assert (game[A1].hand, game.durability, game.legal(A1)) == ([], [4, 4], {"pass", "run", "push"})


def test_t38_the_source_of_the_damage_is_the_killer_whoever_has_the_turn():
    game = start(Seat(life=1, hand=["Attack"]), THORNY)
    game.act(A1, "play Attack")
    assert [seat["honour"] for seat in game.seats] == [0, 1, 0, 0]


def test_t38_killing_a_team_mate_scores_for_nobody():
    game = start(Seat(hand=["Attack"]), AWAY, Seat(life=1))
    game.play(A1, "play Attack")
    assert (game[A2].zone, [seat["honour"] for seat in game.seats]) == ("base", [0, 0, 0, 0])


@pytest.mark.parametrize("mode", ["2v2", "ffa"])
def test_t38_killing_oneself_scores_for_nobody(mode):
    content = novice(burn=skill("active", "action", "self", "damage 3", "draw 2"))
    game = start(Seat("Novice", life=2, skills=["Burn"]), Seat(), mode=mode, content=content)
    game.act(A1, "use Burn")
    assert (game[A1].zone, game[A1].hand, game.asked) == ("base", [], (B1, "action"))
    assert {seat["honour"] for seat in game.seats} == {0}


def test_the_greatest_boost_is_dealt_in_full_and_observed_as_127():
    """40 matching cards of 9 + 9 each."""
    rage = {"type": "action", "copies": {"strength": 40}, "effects": effects("boost 9")}
    content = {"cards": {"rage": {**rage, "enhanced": effects("boost 9")}}}
    game = start(Seat(hand=["Rage (strength)"] * 40 + ["Attack"]), Seat(hand=["Block"]), content=content)
    for _ in range(40):
        game.play(A1, "play Rage")
    game.act(A1, "play Attack")
    assert game.attack["damage"] == 1 + 40 * 18
    observation = game.table.observe(B1)[0]
    assert (observation.min(), observation[game.table.game.layout.offsets.attack_damage]) == (0, 127)
    game.act(B1, "pass")
    assert game[A1].honour == 1
