"""The rules under custom content: other figures, and cards that the bundled deck does not have."""

import pytest
from team_battle.helpers import A1, A2, AWAY, B1, B2, POTION, deal, effects, novice, skill, start

from wartable.envs.team_battle_v0 import Seat


def figures(**rules):
    return {"rules": rules}


def new_card(type, target, *texts, **fields):
    """Content with one more kind of card, the Trick."""
    copies = {"strength": 2, "agility": 2}
    trick = {"type": type, "target": target, "effects": effects(*texts), "copies": copies, **fields}
    return {"cards": {"trick": trick}}


def test_the_opening_hand_is_a_figure():
    game = deal(content=figures(opening_hand=5))
    while game.decision == "learn":
        game.act(game.table.to_act, min(game.legal(game.table.to_act)))
    assert [seat["hand_size"] for seat in game.seats] == [5, 5, 5, 5]


@pytest.mark.parametrize(("tapped", "cards"), [(False, 5), (True, 0)])
def test_supply_draws_and_healing_are_figures(tapped, cards):
    content = figures(supply_draw=5, tapped_draw=0, base_healing=1)
    game = start(Seat(zone="base", life=1, tapped=tapped), phase="supply", content=content)
    assert (game[A1].hand_size, game[A1].life) == (cards, 2)


def test_a_hand_limit_of_zero_takes_every_card():
    game = start(Seat(zone="base", hand=["Block", "Block"]), content=figures(hand_limit=0))
    game.act(A1, "pass", "discard Block", "discard Block")
    assert (game[A1].hand, game.asked) == ([], (B1, "action"))


@pytest.mark.parametrize(("needed", "laid", "levels_up"), [(1, 0, True), (4, 2, False), (4, 3, True)])
def test_the_price_of_a_level_is_a_figure(needed, laid, levels_up):
    game = start(
        Seat(hand=["Block"], experience=["Attack"] * laid), content=figures(experience_per_level=needed)
    )
    game.act(A1, "pass", "lay Block")
    assert game.asked == ((A1, "learn") if levels_up else (B1, "action"))


@pytest.mark.parametrize("attacks", [0, 2])
def test_the_number_of_attacks_is_a_figure(attacks):
    game = start(Seat(hand=["Attack"] * 3), Seat(), content=figures(attacks_per_turn=attacks))
    game.act(A1, *["play Attack"] * attacks)
    assert (game[B1].wounds, game.legal(A1)) == (attacks, {"pass", "run"})


def test_the_number_of_rounds_is_a_figure():
    game = start(content=figures(rounds=1))
    game.skip_to(B2)
    game.end_turn()
    assert game.ending == "turn_limit"


def test_durability_and_honour_goals_are_figures():
    game = start(
        Seat(hand=["Attack"]), Seat(life=1), content=figures(two_a_side={"durability": 9, "honour": 1})
    )
    game.act(A1, "play Attack")
    assert (game.durability, game.ending) == ([9, 9], "kills")


def test_the_free_for_all_goal_is_a_figure():
    game = start(Seat(), mode="ffa", content=figures(free_for_all_honour=1))
    game.act(A1, "claim")
    assert game.ending == "honour"


def test_the_largest_stacked_amount_is_one_hit():
    content = new_card("attack", "another", "damage 9", enhanced=effects("damage 9"), stacks=True)
    content["heroes"] = {"gate_keeper": {"life": 99}}
    game = start(Seat(hand=["Trick (strength)", POTION]), Seat("Gate Keeper"), content=content)
    game.act(A1, "play Trick with Potion")
    assert [event.amount for event in game.events("damage")] == [27]


def test_a_deck_of_200_cards_can_be_reshuffled():
    more = {"strength": 40, "agility": 40, "intelligence": 40}
    content = {"cards": {"attack": {"copies": more}, "block": {"copies": {"strength": 12}}}}
    assert start(Seat(), phase="supply", rest="discards", content=content).draw_size == 200 - 3


def test_a_card_with_a_group_target_has_one_window_and_no_target_step():
    content = new_card("action", "enemies", "damage 1")
    game = start(Seat(hand=["Trick"]), Seat(hand=["Block"]), Seat(), Seat(), content=content)
    game.act(A1, "play Trick")
    game.act(B1, "pass")
    assert [game[seat].wounds for seat in (B1, A2, B2)] == [1, 0, 1]


def test_a_card_with_no_enhanced_effect_takes_no_potion():
    game = start(Seat(hand=["Trick", POTION]), Seat(), content=new_card("action", "self", "draw 1"))
    assert game.legal(A1) == {"pass", "run", "play Trick"}


@pytest.mark.parametrize(("card", "decision"), [("Trick", "action"), ("Trick (strength)", "destination")])
def test_a_card_asks_for_a_destination_only_when_it_will_move(card, decision):
    game = start(Seat(hand=[card]), content=new_card("action", "self", "draw 1", enhanced=effects("move")))
    game.act(A1, "play Trick")
    assert game.decision == decision


@pytest.mark.parametrize(("life", "playable"), [(3, True), (4, False)])
def test_a_cards_condition_may_test_its_player(life, playable):
    content = new_card("action", "self", "draw 1", condition="low")
    game = start(Seat("Sacred Warrior", life=life, hand=["Trick"]), content=content)
    assert ("play Trick" in game.legal(A1)) == playable


def test_every_kind_of_attack_shares_the_turns_allowance():
    game = start(Seat(hand=["Trick", "Attack"]), Seat(), content=new_card("attack", "enemy", "damage 2"))
    game.act(A1, "play Trick")
    assert (game[B1].wounds, game.legal(A1)) == (2, {"pass", "run"})


@pytest.mark.parametrize(("answer", "tapped"), [("pass", True), ("play Block", False)])
def test_a_block_cancels_an_attacks_further_effects(answer, tapped):
    content = new_card("attack", "another", "damage 1", "tap")
    game = start(Seat(hand=["Trick"]), Seat(hand=["Block"]), content=content)
    game.act(A1, "play Trick")
    game.act(B1, answer)
    assert game[B1].tapped == tapped


@pytest.mark.parametrize(("type", "threat"), [("block", "Attack"), ("foresight", "Lightning")])
def test_a_new_answer_cancels_and_has_its_own_effects(type, threat):
    game = start(Seat(hand=[threat]), Seat(life=2, hand=["Trick"]), content=new_card(type, "self", "heal 1"))
    game.act(A1, f"play {threat}")
    game.act(B1, "play Trick")
    assert game[B1].life == 3


def test_a_hero_killed_by_its_own_card_raises_no_cast():
    content = new_card("action", "self", "damage 1")
    game = start(Seat("Rune Brewer", life=1, skills=["Catalyst"], hand=["Trick"]), content=content)
    game.act(A1, "play Trick")
    assert (game.used, game.asked) == (["trick"], (B1, "action"))


def test_a_group_effect_goes_on_after_killing_its_owner_who_cannot_be_answered():
    content = novice(blast=skill("active", "action", "allies", "damage 1"))
    keeper = Seat("Gate Keeper", zone="base", skills=["Barbs"], hand=["Block"])
    game = start(Seat("Novice", zone="base", life=1, skills=["Blast"]), AWAY, keeper, content=content)
    game.play(A1, "use Blast")
    assert (game[A2].wounds, game.asked) == (1, (B1, "action"))


def test_a_group_effect_scores_each_kill():
    game = start(Seat("Cloud Seer", skills=["Tempest"]), Seat(life=1), AWAY, Seat(life=2))
    game.act(A1, "use Tempest")
    assert (game[A1].honour, game.ending) == (2, None)


def test_a_hero_that_hurts_itself_is_the_other_hero_of_that_event():
    content = novice(
        prick=skill("active", "action", "self", "damage 1"),
        spite=skill("passive", "hurt", "other", "damage 1"),
    )
    game = start(Seat("Novice", skills=["Prick", "Spite"]), content=content)
    game.act(A1, "use Prick")
    assert game[A1].wounds == 2


def test_a_death_does_not_renew_a_skills_allowance():
    content = novice(sulk=skill("passive", "hurt", "self", "draw 1"))
    victim = Seat("Novice", zone="base", life=2, skills=["Sulk"])
    game = start(Seat(zone="base", hand=["Lightning"] * 3), AWAY, victim, content=content)
    game.play(A1, "play Lightning")
    game.play(A1, "play Lightning")
    game.play(A1, "play Lightning")
    assert game.used == ["lightning", "sulk", "lightning", "lightning"]
