"""The ten cards: T23-T32. A strength hero plays them, so a strength card matches."""

from collections import Counter

import pytest
from team_battle.helpers import A1, A2, AWAY, B1, POTION, kinds, start, target

from wartable.envs.team_battle_v0 import Seat

ACTION_CARDS = ["Teleport", "Eat Tree", "Blue Bottle", "Dispel", "Lightning", "Hypnosis"]
BASE, MATCHED = ("agility", ""), ("strength", "")
WITH_POTION, STACKED = ("agility", " with Potion"), ("strength", " with Potion")


def holding(card, way):
    attribute, _ = way
    return [f"{card} ({attribute})", POTION]


def playing(card, way):
    _, potion = way
    return f"play {card}{potion}"


def drawn(game, seat):
    """The size of a hand that held one card and a Potion, not counting that Potion."""
    return game[seat].hand_size + kinds(game.spent).count(POTION) - 1


@pytest.mark.parametrize(("way", "damage"), [(BASE, 1), (MATCHED, 2), (WITH_POTION, 2), (STACKED, 3)])
def test_attack_deals_one_damage_and_one_more_for_each_enhancement(way, damage):
    game = start(Seat(hand=holding("Attack", way)), Seat())
    game.play(A1, playing("Attack", way))
    assert game[B1].wounds == damage


@pytest.mark.parametrize(("way", "cards"), [(BASE, 0), (MATCHED, 1), (WITH_POTION, 1)])
def test_block_cancels_an_attack_and_enhanced_draws_a_card(way, cards):
    game = start(Seat(hand=["Attack"]), Seat(hand=holding("Block", way)))
    game.act(A1, "play Attack")
    game.act(B1, playing("Block", way))
    assert (game[B1].wounds, drawn(game, B1), game.asked) == (0, cards, (A1, "action"))


@pytest.mark.parametrize(("way", "cards"), [(BASE, 0), (MATCHED, 1), (WITH_POTION, 1)])
def test_teleport_moves_without_tapping_and_enhanced_draws_a_card(way, cards):
    game = start(Seat(hand=holding("Teleport", way)))
    game.play(A1, playing("Teleport", way), "go to right")
    assert (game[A1].zone, game[A1].tapped, drawn(game, A1)) == ("right", False, cards)


@pytest.mark.parametrize(("way", "life"), [(BASE, 1), (MATCHED, 2), (WITH_POTION, 2), (STACKED, 3)])
def test_eat_tree_heals_one_and_one_more_for_each_enhancement(way, life):
    game = start(Seat(hand=holding("Eat Tree", way), life=2))
    game.play(A1, playing("Eat Tree", way))
    assert game[A1].life == 2 + life


def test_eat_tree_targets_any_wounded_hero_in_the_zone():
    game = start(Seat(hand=["Eat Tree"], life=2), Seat(life=2), Seat(life=2), Seat())
    game.act(A1, "play Eat Tree")
    assert game.legal(A1) == {target(A1), target(B1), target(A2)}
    game.play(A1, target(B1))
    assert (game[A1].life, game[B1].life) == (2, 3)


def test_eat_tree_needs_a_wounded_hero():
    assert start(Seat(hand=["Eat Tree"]), Seat()).legal(A1) == {"pass", "run"}


def test_eat_tree_stops_at_the_printed_total():
    game = start(Seat("Sacred Warrior", hand=["Eat Tree (strength)"], life=6))
    game.play(A1, "play Eat Tree")
    assert game[A1].life == 7


@pytest.mark.parametrize(("way", "cards"), [(BASE, 2), (MATCHED, 3), (WITH_POTION, 3), (STACKED, 4)])
def test_blue_bottle_draws_two_and_one_more_for_each_enhancement(way, cards):
    game = start(Seat(hand=holding("Blue Bottle", way)))
    game.play(A1, playing("Blue Bottle", way))
    assert drawn(game, A1) == cards


@pytest.mark.parametrize(("way", "cards"), [(BASE, 1), (MATCHED, 2), (WITH_POTION, 2), (STACKED, 3)])
def test_dispel_strips_one_and_one_more_for_each_enhancement(way, cards):
    game = start(Seat(hand=holding("Dispel", way)), Seat(hand=["Block"] * 4))
    game.play(A1, playing("Dispel", way))
    assert (game[B1].hand_size, kinds(game.spent).count("Block")) == (4 - cards, cards)


def test_dispel_needs_another_hero_who_holds_cards():
    assert start(Seat(hand=["Dispel", "Block"]), Seat(experience=["Block"])).legal(A1) == {"pass", "run"}


def test_dispel_takes_all_of_a_smaller_hand():
    game = start(Seat(hand=["Dispel (strength)"]), Seat(hand=["Block"], experience=["Attack"]))
    game.play(A1, "play Dispel")
    assert (game[B1].hand_size, game[B1].experience) == (0, ["Attack"])


@pytest.mark.parametrize(("way", "damage"), [(BASE, 1), (MATCHED, 2), (WITH_POTION, 2)])
def test_lightning_deals_one_damage_or_two_enhanced(way, damage):
    game = start(Seat(hand=holding("Lightning", way)), Seat())
    game.play(A1, playing("Lightning", way))
    assert game[B1].wounds == damage


def test_lightning_cannot_be_blocked():
    game = start(Seat(hand=["Lightning"]), Seat(hand=["Block"]))
    game.act(A1, "play Lightning")
    assert game.legal(B1) == {"pass"}
    game.act(B1, "pass")
    assert (game[B1].wounds, game.asked) == (1, (A1, "action"))


@pytest.mark.parametrize(("way", "tapped"), [(BASE, False), (MATCHED, True), (WITH_POTION, True)])
def test_hypnosis_puts_to_sleep_and_enhanced_also_taps(way, tapped):
    game = start(Seat(hand=holding("Hypnosis", way)), Seat())
    game.play(A1, playing("Hypnosis", way))
    assert (game[B1].asleep, game[B1].tapped) == (True, tapped)


@pytest.mark.parametrize("way", [BASE, MATCHED, WITH_POTION])
def test_foresight_cancels_an_action_card_with_all_its_enhancements(way):
    game = start(Seat(hand=holding("Blue Bottle", STACKED)), Seat(hand=holding("Foresight", way)))
    game.act(A1, "play Blue Bottle with Potion")
    game.act(B1, playing("Foresight", way))
    assert (game[A1].hand, game.asked) == ([], (A1, "action"))


@pytest.mark.parametrize("way", [MATCHED, WITH_POTION])
def test_foresight_enhanced_cancels_an_active_skill(way):
    game = start(Seat("Sacred Warrior", skills=["Reckless Leap"]), Seat(hand=holding("Foresight", way)))
    game.act(A1, "use Reckless Leap")
    assert game.legal(B1) == {"pass", playing("Foresight", way)}
    game.act(B1, playing("Foresight", way))
    assert (game[B1].wounds, game.asked) == (0, (A1, "action"))


def test_foresight_unenhanced_cannot_cancel_an_active_skill():
    game = start(Seat("Sacred Warrior", skills=["Reckless Leap"]), Seat(hand=["Foresight"]))
    game.act(A1, "use Reckless Leap")
    assert game.legal(B1) == {"pass"}


def test_power_potion_is_spent_with_its_card():
    game = start(Seat(hand=["Attack", POTION]), Seat())
    game.play(A1, "play Attack with Potion")
    assert (game[A1].hand, kinds(game.spent)) == ([], ["Attack", POTION])


def test_t23_only_attack_and_the_action_cards_are_played_in_the_action_phase():
    hand = [*ACTION_CARDS, "Attack", "Block", "Foresight"]
    game = start(Seat(hand=hand, life=1), Seat(hand=["Block"]))
    assert game.legal(A1) == {"pass", "run", "play Attack", *(f"play {card}" for card in ACTION_CARDS)}


@pytest.mark.parametrize("card", ["Attack", "Lightning"])
def test_t23_action_cards_and_attacks_are_no_answer_in_another_turn(card):
    game = start(Seat(hand=[card]), Seat(hand=[*ACTION_CARDS, "Attack"], life=1))
    game.act(A1, f"play {card}")
    assert game.legal(B1) == {"pass"}


@pytest.mark.parametrize("card", ACTION_CARDS)
def test_t23_every_action_card_can_be_cancelled(card):
    game = start(Seat(hand=[card], life=1), Seat(hand=["Foresight", "Block"]))
    game.act(A1, f"play {card}", *(["go to right"] if card == "Teleport" else []))
    game.act(B1, "play Foresight")
    assert (game[A1].zone, game[A1].life, game[A1].hand) == ("left", 1, [])
    assert (game[B1].wounds, game[B1].asleep, game[B1].hand) == (0, False, ["Block"])


@pytest.mark.parametrize("attribute", ["strength", "agility", "intelligence"])
@pytest.mark.parametrize(
    ("hero", "own"), [("Siege Bull", "strength"), ("Dusk Knife", "agility"), ("Cloud Seer", "intelligence")]
)
def test_t24_a_card_is_enhanced_when_it_matches_its_user(hero, own, attribute):
    game = start(Seat(hero, hand=[f"Attack ({attribute})"]), Seat())
    game.play(A1, "play Attack")
    assert game[B1].wounds == (2 if attribute == own else 1)


def test_t25_a_potion_is_never_played_alone_or_on_a_potion():
    assert start(Seat(hand=[POTION, POTION]), Seat()).legal(A1) == {"pass", "run"}


def test_t25_a_potion_must_be_held_to_be_attached():
    assert start(Seat(hand=["Attack"]), Seat(hand=[POTION])).legal(A1) == {"pass", "run", "play Attack"}


@pytest.mark.parametrize(("action", "left"), [("play Dispel", 2), ("play Dispel with Potion", 1)])
def test_t26_an_intelligence_heros_dispel_takes_two_or_three_with_a_potion(action, left):
    game = start(Seat("Cloud Seer", hand=["Dispel (intelligence)", POTION]), Seat(hand=["Block"] * 4))
    game.play(A1, action)
    assert game[B1].hand_size == left


def test_t27_dispelled_cards_are_random():
    kept = set()
    for seed in range(20):
        game = start(Seat(hand=["Dispel"]), Seat(hand=["Attack", "Block", "Teleport"]), seed=seed)
        game.play(A1, "play Dispel")
        kept.add(tuple(game[B1].hand))
    assert kept == {("Attack", "Block"), ("Attack", "Teleport"), ("Block", "Teleport")}


def test_t27_a_card_takes_one_potion_at_most():
    game = start(Seat(hand=["Attack", POTION, POTION]), Seat())
    game.play(A1, "play Attack with Potion")
    assert (game[B1].wounds, game[A1].hand) == (2, [POTION])


@pytest.mark.parametrize("card", ["Teleport", "Lightning", "Hypnosis"])
def test_t27_a_matching_card_that_does_not_stack_takes_no_potion(card):
    game = start(Seat(hand=holding(card, MATCHED)), Seat())
    assert game.legal(A1) == {"pass", "run", f"play {card}"}


@pytest.mark.parametrize(("threat", "answer"), [("Attack", "Block"), ("Lightning", "Foresight")])
def test_t27_a_matching_answer_takes_no_potion(threat, answer):
    game = start(Seat(hand=[threat]), Seat(hand=holding(answer, MATCHED)))
    game.act(A1, f"play {threat}")
    assert game.legal(B1) == {"pass", f"play {answer}"}


@pytest.mark.parametrize("attribute", ["strength", "agility", "intelligence"])
def test_t27_a_potions_own_attribute_never_matters(attribute):
    game = start(Seat(hand=["Attack (agility)", f"{POTION} ({attribute})"]), Seat())
    game.play(A1, "play Attack with Potion")
    assert game[B1].wounds == 2


def test_t28_t31_an_attack_targets_any_other_hero_in_the_zone():
    game = start(Seat(hand=["Attack"]), Seat(), Seat(), Seat(zone="right"))
    game.act(A1, "play Attack")
    assert game.legal(A1) == {target(B1), target(A2)}
    game.play(A1, target(A2))
    assert (game[A2].wounds, game[B1].wounds) == (1, 0)


def test_t28_there_is_one_attack_a_turn():
    game = start(Seat(hand=["Attack", "Attack"]), Seat())
    game.play(A1, "play Attack")
    assert game.legal(A1) == {"pass", "run"}
    game.skip_to(A1)
    assert "play Attack" in game.legal(A1)


def test_t28_one_block_cancels_the_largest_attack():
    warrior = Seat("Sacred Warrior", life=1, skills=["Fervour"], hand=holding("Attack", STACKED))
    game = start(warrior, Seat(hand=["Block", "Block"]))
    game.act(A1, "play Attack with Potion")
    game.act(B1, "play Block")
    assert (game[B1].wounds, game[B1].hand, game.asked) == (0, ["Block"], (A1, "action"))


def test_t28_nobody_blocks_for_a_team_mate():
    game = start(Seat(hand=["Attack"]), Seat(), AWAY, Seat(hand=["Block"]))
    game.act(A1, "play Attack", target(B1))
    assert (game[B1].wounds, game.asked) == (1, (A1, "action"))


def test_t29_t30_a_cancelled_run_leaves_the_hero_tapped_where_it_was():
    game = start(Seat(), Seat(hand=["Foresight"]))
    game.act(A1, "run", "go to base")
    game.act(B1, "play Foresight")
    assert (game[A1].zone, game[A1].tapped, game[A1].moved) == ("left", True, False)


def test_t29_foresight_cannot_cancel_attack_or_block():
    game = start(Seat(hand=["Attack", "Foresight (strength)"]), Seat(hand=["Block", "Foresight (strength)"]))
    game.act(A1, "play Attack")
    assert game.legal(B1) == {"pass", "play Block"}
    game.act(B1, "play Block")
    assert game.asked == (A1, "action")


def test_t30_a_cancelled_card_and_its_potion_stay_spent():
    game = start(Seat(hand=["Lightning", POTION]), Seat(hand=["Foresight"]))
    game.act(A1, "play Lightning with Potion")
    game.act(B1, "play Foresight")
    assert (game[A1].hand, kinds(game.spent)) == ([], ["Foresight", "Lightning", POTION])


@pytest.mark.parametrize(
    ("hero", "skill", "payment", "wounds_cards_tapped"),
    [
        ("Sacred Warrior", "Reckless Leap", [], (3, 1, False)),
        ("Gale Archer", "Aim", ["pay Block"], (0, 0, False)),
        ("Cloud Seer", "Tempest", [], (0, 1, True)),
    ],
)
def test_t30_a_cancelled_skills_cost_is_not_refunded(hero, skill, payment, wounds_cards_tapped):
    game = start(
        Seat(hero, skills=[skill], hand=["Block"]), Seat("Hill Giant", hand=["Foresight (strength)"])
    )
    game.act(A1, f"use {skill}", *payment)
    game.act(B1, "play Foresight")
    assert (game[A1].wounds, game[A1].hand_size, game[A1].tapped) == wounds_cards_tapped


def test_t31_push_cannot_be_cancelled():
    game = start(Seat(), AWAY, Seat(hand=["Foresight (strength)"]))
    game.act(A1, "push")
    assert (game.durability, game.asked) == ([4, 3], (A1, "action"))


def test_t31_a_blocked_attack_counts_as_used():
    game = start(Seat(hand=["Attack", "Attack"]), Seat(hand=["Block"]))
    game.act(A1, "play Attack")
    game.act(B1, "play Block")
    assert game.legal(A1) == {"pass", "run"}


def test_t31_a_cancelled_skill_counts_as_used():
    game = start(Seat("Sacred Warrior", skills=["Reckless Leap"]), Seat(hand=["Foresight (strength)"]))
    game.act(A1, "use Reckless Leap")
    game.act(B1, "play Foresight")
    assert game.legal(A1) == {"pass", "run"}


def test_t32_the_deck_has_96_cards_spread_evenly_over_the_attributes():
    copies = {"Attack": 8, "Block": 4, "Teleport": 3, "Eat Tree": 2, "Blue Bottle": 2, "Dispel": 2}
    copies |= {"Lightning": 3, "Hypnosis": 2, "Foresight": 3, POTION: 3}
    attributes = ["strength", "agility", "intelligence"]
    expected = {f"{card} ({attribute})": count for card, count in copies.items() for attribute in attributes}
    assert Counter(start().draw_pile) == expected


@pytest.mark.parametrize("card", ["Dispel", "Lightning", "Hypnosis"])
def test_t32_another_is_any_other_hero_in_the_zone(card):
    game = start(Seat(hand=[card, "Block"]), Seat(hand=["Block"]), Seat(hand=["Block"]))
    game.act(A1, f"play {card}")
    assert game.legal(A1) == {target(B1), target(A2)}


@pytest.mark.parametrize("card", ["Attack", "Lightning"])
def test_t32_enhanced_damage_is_one_hit(card):
    game = start(Seat(hand=holding(card, MATCHED)), Seat())
    game.play(A1, f"play {card}")
    assert [event.amount for event in game.events("damage")] == [2]
