"""Declaring, windows and the Attack sequence: T33-T36, T51 and T52."""

import pytest
from team_battle.helpers import (
    A1,
    A2,
    AWAY,
    B1,
    B2,
    POTION,
    deal,
    kinds,
    novice,
    player,
    skill,
    start,
    target,
)

from wartable.envs.team_battle_v0 import Seat

HOLDER = Seat(hand=["Block"])


def test_t33_an_action_is_declared_whole_and_paid_before_its_window():
    game = start(Seat(hand=["Lightning", POTION]), HOLDER, AWAY, Seat())
    game.act(A1, "play Lightning with Potion", target(B2))
    declared = game.table.view(B1)["declared"]
    assert (declared["targets"], declared["enhancement"]) == ([player(B2)], 1)
    assert (game.asked, game[A1].hand, game[B2].wounds) == ((B1, "foresight"), [], 0)
    game.act(B1, "pass")
    assert game[B2].wounds == 2


def test_t33_a_destination_is_known_in_the_window():
    game = start(Seat(), HOLDER)
    game.act(A1, "run", "go to right")
    assert (game.table.view(B1)["declared"]["destination"], game[A1].zone) == ("right", "left")


def test_t33_foresight_opens_no_window_of_its_own():
    game = start(Seat(hand=["Lightning", "Foresight (strength)"]), Seat(hand=["Foresight"]))
    game.act(A1, "play Lightning")
    game.act(B1, "play Foresight")
    assert (game[B1].wounds, game.asked) == (0, (A1, "action"))


def test_t34_the_window_goes_once_round_in_turn_order_after_the_actor():
    game = start(HOLDER, HOLDER, Seat(hand=["Blue Bottle", "Foresight"]), HOLDER, active=A2)
    game.act(A2, "play Blue Bottle")
    for seat in (B2, A1, B1):
        assert game.asked == (seat, "foresight")
        game.act(seat, "pass")
    assert (game[A2].hand_size, game.asked) == (1 + 2, (A2, "action"))


@pytest.mark.parametrize(
    "other",
    [Seat(), Seat(hand=["Foresight"], asleep=True), Seat(hand=["Foresight"], zone="right")],
    ids=["no cards", "asleep", "elsewhere"],
)
def test_t34_only_awake_heroes_with_cards_in_the_zone_are_asked(other):
    game = start(Seat(hand=["Blue Bottle"]), other)
    game.act(A1, "play Blue Bottle")
    assert game.asked == (A1, "action")


def test_t34_each_action_opens_a_new_window():
    game = start(Seat(hand=["Lightning", "Lightning"]), HOLDER)
    game.play(A1, "play Lightning")
    game.act(A1, "play Lightning")
    assert game.asked == (B1, "foresight")


def test_t34_a_move_is_answered_from_the_zone_being_left():
    game = start(Seat(), Seat(zone="right", hand=["Foresight"]), AWAY, HOLDER)
    game.act(A1, "run", "go to right")
    game.act(B2, "pass")
    assert (game[A1].zone, game.asked) == ("right", (A1, "action"))


def test_t34_the_first_foresight_closes_the_window_even_a_team_mates():
    game = start(Seat(hand=["Blue Bottle"]), AWAY, Seat(hand=["Foresight"]), Seat(hand=["Foresight"]))
    game.act(A1, "play Blue Bottle")
    game.act(A2, "play Foresight")
    assert (game[A1].hand, game.asked) == ([], (A1, "action"))


def test_t35_attack_skills_then_attacked_skills_come_before_the_block():
    warrior = Seat("Sacred Warrior", life=3, skills=["Fervour"], hand=["Attack"])
    game = start(warrior, Seat("Grove Healer", shield=1, skills=["Brambles"], hand=["Block"]))
    game.act(A1, "play Attack")
    assert (game.used, game.asked) == (["attack", "fervour", "brambles"], (B1, "block"))


def test_t35_an_attack_skill_is_checked_before_attacked_skills_resolve():
    warrior = Seat("Sacred Warrior", life=5, skills=["Fervour"], hand=["Attack"])
    game = start(warrior, Seat("Grove Healer", shield=1, skills=["Brambles"]))
    game.act(A1, "play Attack")
    assert (game[A1].life, game[B1].wounds) == (4, 0)


def test_t35_blocked_comes_before_dodge():
    archer = Seat("Gale Archer", skills=["Splinter"], hand=["Attack"])
    game = start(archer, Seat("Mirror Duellist", skills=["Riposte"], hand=["Block"]))
    game.act(A1, "play Attack")
    game.act(B1, "play Block")
    assert game.used == ["attack", "block", "splinter", "riposte"]


def test_t35_hurt_comes_before_hit():
    stalker = Seat("Marsh Stalker", skills=["Pilfer"], hand=["Attack"])
    game = start(stalker, Seat("Gate Keeper", life=4, skills=["Grudge"]))
    game.act(A1, "play Attack")
    assert (game.used, game[B1].hand) == (["attack", "grudge", "pilfer"], [])


@pytest.mark.parametrize("victim", [Seat(), Seat(hand=["Block"], asleep=True)], ids=["no cards", "asleep"])
def test_t35_only_an_awake_target_with_cards_is_asked_to_block(victim):
    game = start(Seat(hand=["Attack"]), victim)
    game.act(A1, "play Attack")
    assert (game[B1].wounds, game.asked) == (1, (A1, "action"))


def test_t35_an_attack_that_only_breaks_shield_still_hits():
    game = start(Seat("Sacred Warrior", skills=["Blood Spear"], hand=["Attack"]), Seat(shield=1))
    game.act(A1, "play Attack")
    assert (game[B1].wounds, game.legal(A1)) == (0, {"pass", "use Blood Spear"})


def test_t35_an_evasion_cancels_only_its_own_attack():
    duellist = Seat("Mirror Duellist", skills=["Sidestep"], hand=["Block"])
    game = start(Seat(hand=["Attack", "Attack"]), duellist, content={"rules": {"attacks_per_turn": 2}})
    game.act(A1, "play Attack")
    game.act(B1, "use Sidestep", "pay Block")
    game.act(A1, "play Attack")
    assert game[B1].wounds == 1


def test_t35_an_attack_that_has_ended_is_not_evaded():
    content = novice(
        thorn=skill("passive", "attacked", "other", "damage 1"),
        duck=skill("passive", "attacked", "self", "evade"),
    )
    game = start(Seat(life=1, hand=["Attack"]), Seat("Novice", skills=["Thorn", "Duck"]), content=content)
    game.act(A1, "play Attack")
    assert (game[A1].zone, game.events("cancel")) == ("base", [])


def test_t35_the_attack_ends_if_the_attacker_is_killed_first():
    healer = Seat("Grove Healer", shield=1, skills=["Brambles"], hand=["Block"])
    game = start(Seat(life=1, hand=["Attack (strength)"]), healer)
    game.act(A1, "play Attack")
    assert (game[B1].wounds, game[B1].honour, game.asked) == (0, 1, (B1, "action"))


def test_t35_the_attack_ends_if_the_target_is_killed_first():
    content = novice(jab=skill("passive", "attack", "other", "damage 1"))
    game = start(Seat("Novice", skills=["Jab"], hand=["Attack"]), Seat(life=1), content=content)
    game.act(A1, "play Attack")
    assert (game[B1].zone, game[B1].wounds, game.asked) == ("base", 0, (A1, "action"))


def test_t35_the_attack_ends_if_the_target_is_killed_first_in_the_base_it_returns_to():
    content = novice(jab=skill("passive", "attack", "other", "damage 1"))
    hero = Seat("Novice", zone="base", skills=["Jab"], hand=["Attack"])
    game = start(hero, AWAY, Seat(zone="base", life=1), content=content)
    game.act(A1, "play Attack")
    assert (game[A2].wounds, game.asked) == (0, (A1, "action"))


def test_t35_the_attack_just_ends_if_the_target_leaves():
    content = novice(
        flee=skill("response", "attacked", "self", "move"), gloat=skill("passive", "dodge", "self", "draw 1")
    )
    runner = Seat("Novice", skills=["Flee", "Gloat"], hand=["Block"])
    game = start(Seat(hand=["Attack", "Attack"]), runner, content=content)
    game.act(A1, "play Attack")
    game.act(B1, "use Flee", "go to right")
    assert (game[B1].wounds, game[B1].hand, game.asked) == (0, ["Block"], (A1, "action"))


def test_t35_the_attack_just_ends_if_the_attacker_leaves():
    content = novice(feint=skill("response", "attack", "self", "move"))
    game = start(Seat("Novice", skills=["Feint"], hand=["Attack"]), HOLDER, content=content)
    game.act(A1, "play Attack", "use Feint", "go to right")
    assert (game[B1].wounds, game.asked) == (0, (A1, "action"))


def test_t35_the_attack_ends_if_the_target_leaves_and_comes_back():
    content = novice(
        flee=skill("response", "attacked", "self", "move"), rebound=skill("response", "move", "self", "move")
    )
    game = start(Seat(hand=["Attack"]), Seat("Novice", skills=["Flee", "Rebound"]), content=content)
    game.act(A1, "play Attack")
    game.act(B1, "use Flee", "go to right", "use Rebound", "go to left")
    assert (game[B1].wounds, game.asked) == (0, (A1, "action"))


@pytest.mark.parametrize(("card", "decision"), [("Attack", "block"), ("Lightning", "foresight")])
def test_t36_a_seat_is_asked_even_when_it_can_only_pass(card, decision):
    game = start(Seat(hand=[card]), Seat(hand=["Teleport"]))
    game.act(A1, f"play {card}")
    assert (game.asked, game.legal(B1)) == ((B1, decision), {"pass"})


def test_t36_a_seat_with_nothing_to_do_still_gets_its_action_phase():
    game = start(Seat(tapped=True))
    assert (game.asked, game.legal(A1)) == ((A1, "action"), {"pass"})


@pytest.mark.parametrize(("card", "asked"), [("Teleport", (A1, "action")), ("Block", (B1, "block"))])
def test_t36_auto_pass_answers_only_where_there_is_no_choice(card, asked):
    game = start(Seat(hand=["Attack"]), Seat(hand=[card]), auto_pass=True)
    game.act(A1, "play Attack")
    assert game.asked == asked


@pytest.mark.parametrize("options", [{"mode": "2v2"}, {"mode": "3v3"}, {"mode": "ffa", "players": 2}])
def test_t51_every_mode_has_136_actions(options):
    assert deal(**options).table.game.n_actions == 136


def test_t51_an_index_names_a_target_relative_to_the_chooser():
    def indices(seat):
        game = start(*[Seat(hand=["Attack"])] * 4, active=seat)
        game.act(seat, "play Attack")
        return game.table.game.legal_actions(game.table.state)

    assert indices(A1)[target(B1)] == indices(B2)[target(A1)]


def test_t51_potions_are_spent_in_the_order_strength_agility_intelligence():
    potions = [f"{POTION} ({attribute})" for attribute in ("intelligence", "agility", "strength")]
    game = start(Seat(hand=["Lightning", "Lightning", *potions]), Seat())
    game.play(A1, "play Lightning with Potion")
    assert f"{POTION} (strength)" in game.spent
    game.play(A1, "play Lightning with Potion")
    assert game.seats[A1]["hand"] == [f"{POTION} (intelligence)"]


def test_t52_the_steps_are_skill_target_each_payment_and_window():
    game = start(Seat("Rune Brewer", skills=["Acid"], hand=["Block", "Attack"]), HOLDER, AWAY, Seat())
    asked = []
    for step in ("use Acid", target(B2), "pay Block", "pay Attack"):
        game.act(A1, step)
        asked.append(game.asked)
    assert asked == [(A1, "target"), (A1, "pay"), (A1, "pay"), (B1, "foresight")]


def test_t52_the_destination_comes_before_the_payment():
    game = start(Seat("Siege Bull", skills=["Gallop"], hand=["Block"]))
    game.act(A1, "use Gallop")
    assert game.legal(A1) == {"go to base", "go to right"}
    game.act(A1, "go to right")
    assert game.legal(A1) == {"pay Block"}


def test_t52_a_card_is_spent_at_the_step_that_names_it_with_no_undo():
    game = start(Seat(hand=["Attack"]), Seat(), Seat())
    game.act(A1, "play Attack")
    assert (kinds(game.spent), game.legal(A1)) == (["Attack"], {target(B1), target(A2)})


def test_t52_a_single_destination_resolves_automatically():
    game = start(Seat(), AWAY, mode="ffa")
    game.act(A1, "run")
    assert (game[A1].zone, game.asked) == ("base", (A1, "action"))
