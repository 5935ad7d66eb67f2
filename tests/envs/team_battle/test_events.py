"""The events that the rules emit. An event about a card has the card's attribute as its amount."""

from team_battle.helpers import A1, A2, AWAY, B1, B2, POTION, deal, start

from wartable.envs.core.play.table import Event
from wartable.envs.team_battle.state import Place
from wartable.envs.team_battle.vocabulary import Attribute
from wartable.envs.team_battle_v0 import Seat

STRENGTH, AGILITY = Attribute.STRENGTH, Attribute.AGILITY


def test_heroes_entering_the_game_count_as_used():
    lineup = ["dusk_knife", "gate_keeper", "cloud_seer", "siege_bull"]
    assert deal(heroes=lineup).table.events == [Event("use", seat, hero) for seat, hero in enumerate(lineup)]


def test_a_turn_reports_its_number_its_draw_and_the_life_regained():
    game = start(Seat("Sacred Warrior", zone="base", life=5), phase="supply", turn=5)
    expected = [Event("turn", A1, amount=5), Event("draw", A1, amount=3), Event("heal", A1, amount=2)]
    assert game.table.events == expected


def test_a_hero_at_full_life_reports_no_healing():
    assert start(AWAY, phase="supply").events("heal") == []


def test_a_reshuffle_is_reported_once_before_its_draw():
    game = start(Seat(), phase="supply", rest="discards")
    assert [event.kind for event in game.table.events] == ["turn", "reshuffle", "draw"]


def test_a_card_and_its_potion_are_both_used_and_damage_counts_life_lost():
    game = start(Seat(hand=["Attack (strength)", f"{POTION} (agility)"]), Seat(shield=1))
    game.act(A1, "play Attack with Potion")
    assert game.table.events == [
        Event("use", A1, "attack", amount=STRENGTH),
        Event("use", A1, "power_potion", amount=AGILITY),
        Event("damage", A1, other=B1, amount=2),
    ]


def test_a_kill_reports_no_more_damage_than_the_victim_had_life_and_its_lost_hand():
    game = start(Seat(hand=["Attack (strength)"]), Seat(life=1, hand=["Teleport (agility)"]))
    game.play(A1, "play Attack")
    assert game.table.events == [
        Event("use", A1, "attack", amount=STRENGTH),
        Event("damage", A1, other=B1, amount=1),
        Event("kill", A1, other=B1),
        Event("discard", B1, "teleport", amount=AGILITY),
    ]


def test_a_block_is_used_and_cancels_the_attacker():
    game = start(Seat(hand=["Attack (agility)"]), Seat(hand=["Block (agility)"]))
    game.act(A1, "play Attack")
    game.act(B1, "play Block")
    assert game.table.events == [
        Event("use", A1, "attack", amount=AGILITY),
        Event("use", B1, "block", amount=AGILITY),
        Event("cancel", B1, other=A1),
    ]


def test_an_evasion_reports_the_skill_its_payment_and_the_cancelling():
    duellist = Seat("Mirror Duellist", skills=["Sidestep"], hand=["Block (strength)"])
    game = start(Seat(hand=["Attack (agility)"]), duellist)
    game.act(A1, "play Attack")
    game.act(B1, "use Sidestep", "pay Block")
    assert game.table.events == [
        Event("use", A1, "attack", amount=AGILITY),
        Event("use", B1, "sidestep"),
        Event("discard", B1, "block", amount=STRENGTH),
        Event("cancel", B1, other=A1),
    ]


def test_a_declined_response_is_not_used():
    game = start(Seat("Sacred Warrior", skills=["Blood Spear"], hand=["Attack"]), Seat())
    game.act(A1, "play Attack", "pass")
    assert game.used == ["attack"]


def test_a_cancelled_skill_is_used_and_life_paid_is_no_damage():
    game = start(Seat("Rune Brewer", skills=["Distil"]), Seat(hand=["Foresight (strength)"]))
    game.act(A1, "use Distil")
    game.act(B1, "play Foresight")
    assert game.table.events == [
        Event("use", A1, "distil"),
        Event("use", B1, "foresight", amount=STRENGTH),
        Event("cancel", B1, other=A1),
    ]


def test_a_run_is_followed_by_its_move():
    game = start(Seat())
    game.act(A1, "run", "go to right")
    assert game.table.events == [Event("run", A1), Event("move", A1, amount=Place.RIGHT)]


def test_a_push_is_followed_by_the_passive_skill_that_it_raises():
    game = start(AWAY, AWAY, Seat("Siege Bull", skills=["Plunder"]), active=A2)
    game.act(A2, "push")
    assert game.table.events == [Event("push", A2), Event("use", A2, "plunder"), Event("draw", A2, amount=2)]


def test_a_stripped_card_is_its_owners_discard():
    game = start(Seat(hand=["Dispel"]), AWAY, AWAY, Seat(hand=["Block (agility)"]))
    game.play(A1, "play Dispel")
    assert game.events("discard") == [Event("discard", B2, "block", amount=AGILITY)]


def test_experience_cards_are_named_only_when_they_buy_a_skill():
    game = start(Seat("Sacred Warrior", hand=["Block (agility)"], experience=["Attack (strength)"]))
    game.act(A1, "pass", "lay Block")
    assert game.table.events == [
        Event("experience", A1),
        Event("discard", A1, "attack", amount=STRENGTH),
        Event("discard", A1, "block", amount=AGILITY),
    ]
    game.act(A1, "learn Prayer")
    assert game.events("learn") == [Event("learn", A1, "prayer")]
