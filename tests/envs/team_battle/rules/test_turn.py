"""The four phases of a turn: T13-T22."""

import pytest
from team_battle.helpers import A1, AWAY, B1, kinds, novice, skill, start

from wartable.envs.team_battle_v0 import Seat

EIGHT_CARDS = ["Attack"] * 6 + ["Block", "Teleport"]


def test_t13_supply_draws_the_top_three_cards():
    game = start(Seat(), phase="supply", draw_pile=["Teleport", "Attack", "Block", "Dispel"])
    assert (game[A1].hand, game.asked) == (["Attack", "Block", "Teleport"], (A1, "action"))


def test_t13_a_tapped_hero_draws_one_and_untaps():
    game = start(Seat(tapped=True), Seat(tapped=True), phase="supply")
    assert (game[A1].hand_size, game[A1].tapped, game[B1].tapped) == (1, False, True)


@pytest.mark.parametrize("tapped", [False, True])
def test_t13_a_hero_in_its_base_regains_three_life(tapped):
    assert start(Seat(zone="base", life=2, tapped=tapped), phase="supply")[A1].life == 5


def test_t13_a_hero_on_a_battlefield_regains_none():
    assert start(Seat(life=2), phase="supply")[A1].life == 2


def test_t13_life_stops_at_the_printed_total():
    assert start(Seat("Sacred Warrior", zone="base", life=6), phase="supply")[A1].life == 7


def test_t14_an_empty_draw_pile_is_refilled_in_mid_draw():
    game = start(Seat(), phase="supply", draw_pile=["Teleport"], rest="discards")
    assert "Teleport" in game[A1].hand
    assert (game[A1].hand_size, game.draw_size, game.discards) == (3, 96 - 3, [])


def test_t14_drawing_the_last_card_does_not_reshuffle_yet():
    game = start(Seat(), phase="supply", draw_pile=["Attack"] * 3, rest="discards")
    assert (game.draw_size, len(game.discards)) == (0, 96 - 3)


def test_t14_the_new_pile_is_shuffled():
    piles = [start(Seat(), phase="supply", rest="discards", seed=seed).draw_pile for seed in range(2)]
    assert len({tuple(pile) for pile in piles}) == len(piles)


def test_t15_spent_cards_join_the_discard_pile_when_the_turn_ends():
    game = start(Seat(hand=["Attack"]), Seat(hand=["Block"]))
    game.act(A1, "play Attack")
    game.act(B1, "play Block")
    assert (kinds(game.spent), game.discards) == (["Attack", "Block"], [])
    game.end_turn()
    assert (game.spent, kinds(game.discards)) == ([], ["Attack", "Block"])


def test_t15_a_reshuffle_leaves_out_the_spent_pile():
    game = start(Seat(hand=["Blue Bottle"]), rest="discards")
    game.play(A1, "play Blue Bottle")
    assert (kinds(game.spent), game.draw_size) == (["Blue Bottle"], 96 - 1 - 2)


def test_t15_draws_fail_when_both_piles_are_empty():
    the_other_94 = start(Seat(hand=["Blue Bottle"]), draw_pile=["Block"]).draw_pile[1:]
    game = start(Seat(hand=["Blue Bottle"]), Seat(zone="base", hand=the_other_94), draw_pile=["Block"])
    game.play(A1, "play Blue Bottle")
    assert (game[A1].hand, game.draw_size, game.asked) == (["Block"], 0, (A1, "action"))


def test_t16_actions_come_in_any_order_and_number():
    hand = ["Lightning", "Lightning", "Attack"]
    game = start(Seat("Sacred Warrior", zone="right", hand=hand, skills=["Reckless Leap"]), Seat())
    game.play(A1, "run", "go to left", "play Lightning", "use Reckless Leap", "play Attack", "play Lightning")
    assert (game[B1].wounds, game.asked) == (1 + 2 + 1 + 1, (A1, "action"))


def test_t16_only_learned_active_skills_are_offered():
    game = start(Seat("Gale Archer", hand=["Block"], skills=["Aim", "Splinter", "Pin"]), Seat(tapped=True))
    assert game.legal(A1) == {"pass", "run", "use Aim"}


def test_t17_push_taps_the_hero_and_costs_the_enemy_base_one_durability():
    game = start(Seat(), Seat(zone="right"), Seat())
    game.act(A1, "push")
    assert (game[A1].tapped, game.durability) == (True, [4, 3])


@pytest.mark.parametrize(
    "seats",
    [[AWAY], [Seat(), Seat()], [Seat(), Seat(asleep=True, tapped=True)], [Seat(tapped=True)]],
    ids=["in base", "enemy there", "helpless enemy there", "tapped"],
)
def test_t17_push_needs_an_untapped_hero_on_a_battlefield_without_enemies(seats):
    legal = start(*seats).legal(A1)
    assert "pass" in legal
    assert "push" not in legal


def test_t17_push_is_once_a_turn_even_if_untapped():
    content = novice(rally=skill("active", "action", "self", "untap"))
    game = start(Seat("Novice", skills=["Rally"]), content=content)
    game.act(A1, "push", "use Rally")
    assert game.legal(A1) == {"pass", "run"}
    game.skip_to(A1)
    assert "push" in game.legal(A1)


def test_t18_run_taps_the_hero_and_moves_it():
    game = start(Seat())
    game.play(A1, "run", "go to right")
    assert (game[A1].tapped, game[A1].zone) == (True, "right")


def test_t19_a_tapped_hero_cannot_run_or_pay_tap_but_plays_cards_and_other_skills():
    content = novice(
        stomp=skill("active", "action", "self", "draw 1", cost={"pay": "tap"}),
        muse=skill("active", "action", "self", "draw 1"),
    )
    hero = Seat("Novice", tapped=True, hand=["Teleport", "Attack"], skills=["Stomp", "Muse"])
    game = start(hero, Seat(), content=content)
    assert game.legal(A1) == {"pass", "play Teleport", "play Attack", "use Muse"}


def test_t20_one_card_may_be_laid_as_experience():
    game = start(Seat(hand=["Attack", "Block"]))
    game.act(A1, "pass")
    assert game.legal(A1) == {"pass", "lay Attack", "lay Block"}
    game.act(A1, "lay Block")
    assert (game[A1].experience, game[A1].hand, game.discards) == (["Block"], ["Attack"], [])
    assert game.asked == (B1, "action")


def test_t20_laying_a_card_is_optional():
    game = start(Seat(hand=["Block"]))
    game.act(A1, "pass", "pass")
    assert (game[A1].experience, game[A1].hand, game.asked) == ([], ["Block"], (B1, "action"))


def test_t20_a_hero_that_has_gone_home_gains_no_experience():
    game = start(Seat(hand=["Block"]))
    game.act(A1, "run", "go to base", "pass")
    assert game.asked == (B1, "action")


def test_t20_a_hero_that_has_just_arrived_gains_experience():
    game = start(Seat(zone="base", hand=["Block"]))
    game.act(A1, "run", "go to left", "pass")
    assert game.asked == (A1, "experience")


def test_t20_the_second_card_buys_a_new_skill_at_once():
    game = start(Seat("Sacred Warrior", hand=["Block"], experience=["Attack"], skills=["Fervour"]))
    game.act(A1, "pass", "lay Block")
    assert game.legal(A1) == {"learn Blood Spear", "learn Reckless Leap", "learn Prayer"}
    assert (game[A1].experience, kinds(game.spent)) == ([], ["Attack", "Block"])
    game.act(A1, "learn Prayer")
    assert (game[A1].skills, game.asked) == (["Fervour", "Prayer"], (B1, "action"))


def test_t20_a_hero_at_full_level_skips_the_phase():
    skills = ["Blood Spear", "Fervour", "Reckless Leap", "Prayer"]
    game = start(Seat("Sacred Warrior", hand=["Block"], skills=skills))
    game.act(A1, "pass")
    assert game.asked == (B1, "action")


def test_t21_six_cards_may_be_kept():
    game = start(Seat(zone="base", hand=["Attack"] * 6))
    game.act(A1, "pass")
    assert (game[A1].hand_size, game.asked) == (6, (B1, "action"))


def test_t21_experience_comes_before_discarding():
    game = start(Seat(hand=["Attack"] * 7))
    game.act(A1, "pass", "lay Attack")
    assert (game[A1].hand_size, game.asked) == (6, (B1, "action"))


def test_t21_t22_the_owner_chooses_what_to_discard_down_to_six():
    game = start(Seat(zone="base", hand=EIGHT_CARDS))
    game.act(A1, "pass")
    assert game.legal(A1) == {"discard Attack", "discard Block", "discard Teleport"}
    game.act(A1, "discard Teleport", "discard Block")
    assert (game[A1].hand, game.asked) == (["Attack"] * 6, (B1, "action"))


def test_t22_the_owner_chooses_the_cards_for_a_cost():
    game = start(Seat("Gale Archer", hand=["Block", "Teleport"], skills=["Aim"]))
    game.act(A1, "use Aim")
    assert game.legal(A1) == {"pay Block", "pay Teleport"}
    game.act(A1, "pay Teleport")
    assert game[A1].hand == ["Block"]


def test_t22_there_is_no_hand_limit_in_other_turns():
    game = start(Seat(), Seat(), Seat(hand=EIGHT_CARDS))
    game.end_turn()
    assert [seat["hand_size"] for seat in game.seats] == [0, 3, 8, 0]
