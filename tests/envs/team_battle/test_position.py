"""`position`: what it sets up, and what it refuses."""

import re
from collections import Counter

import pytest
from team_battle.helpers import A1, A2, AWAY, B1, B2, kinds, start

from wartable.envs.core.errors import UserError
from wartable.envs.team_battle_v0 import Seat, position

LINEUP = ["dusk_knife", "gate_keeper", "cloud_seer", "siege_bull"]


def test_seats_left_out_wait_in_their_bases_with_the_first_free_heroes():
    game = start(Seat("gate_keeper"))
    assert [(seat["hero"], seat["zone"]) for seat in game.seats] == [
        ("Gate Keeper", "left"),
        ("Sacred Warrior", "base"),
        ("Hill Giant", "base"),
        ("Siege Bull", "base"),
    ]


def test_the_heroes_option_fills_seats_that_name_no_hero():
    game = start(Seat(), Seat("Rune Brewer"), heroes=LINEUP)
    assert [seat["hero"] for seat in game.seats] == ["Dusk Knife", "Rune Brewer", "Cloud Seer", "Siege Bull"]


def test_a_seat_that_names_no_hero_gets_none_that_is_banned_for_it():
    game = start(bans={0: ["sacred_warrior"]})
    assert (game[A1].hero, game[B1].hero) == ("Gate Keeper", "Sacred Warrior")


@pytest.mark.parametrize(
    ("seats", "options", "mode", "count"),
    [(5, {}, "3v3", 6), (3, {"mode": "ffa"}, "ffa", 3), (1, {"mode": "ffa"}, "ffa", 2)],
)
def test_the_table_grows_to_fit_the_seats(seats, options, mode, count):
    game = start(*[Seat()] * seats, **options)
    assert (game.mode, len(game.seats)) == (mode, count)


def test_a_card_without_an_attribute_does_not_match_its_holder():
    hand = start(Seat("Dusk Knife", hand=["Dispel"] * 4)).seats[A1]["hand"]
    assert hand == ["Dispel (strength)"] * 2 + ["Dispel (intelligence)"] * 2


def test_a_card_without_an_attribute_leaves_the_copies_that_are_named_in_full():
    named = ["Dispel (agility)"] * 2
    game = start(Seat("Sacred Warrior", hand=["Dispel"]), Seat(hand=named))
    assert (game.seats[A1]["hand"], game.seats[B1]["hand"]) == (["Dispel (intelligence)"], named)


@pytest.mark.parametrize("rest", ["draw_pile", "discards"])
def test_every_card_of_the_deck_has_one_place(rest):
    game = start(
        Seat(hand=["Block"], experience=["Attack"]), draw_pile=["Dispel"], discards=["Teleport"], rest=rest
    )
    seat = game.seats[A1]
    assert Counter(seat["hand"] + seat["experience"] + game.draw_pile + game.discards) == Counter(
        start().draw_pile
    )


def test_the_draw_pile_is_listed_from_the_top():
    game = start(Seat(tapped=True), phase="supply", draw_pile=["Dispel", "Block"], rest="discards")
    assert (game[A1].hand, kinds(game.draw_pile)) == (["Dispel"], ["Block"])


@pytest.mark.parametrize("phase", ["action", "supply"])
def test_the_turn_and_the_active_seat_are_as_given(phase):
    game = start(active=B2, turn=7, phase=phase)
    assert (game.turn, game.asked, game.first) == (7, (B2, "action"), "player_1")


def test_the_action_phase_starts_without_a_supply():
    game = start(
        AWAY,
        AWAY,
        Seat("Sacred Warrior", zone="base", life=1, shield=1, tapped=True, skills=["Prayer"]),
        active=A2,
    )
    assert (game[A2].hand, game[A2].life, game[A2].shield, game[A2].tapped) == ([], 1, 1, True)


@pytest.mark.parametrize(
    ("seats", "settings", "message"),
    [
        ([Seat("Dusk Knif")], {}, "unknown hero 'Dusk Knif'; did you mean 'Dusk Knife'?"),
        ([Seat("Dusk Knife"), Seat("dusk_knife")], {}, "no two seats may have the same hero"),
        ([Seat("Dusk Knife")], {"bans": {0: ["dusk_knife"]}}, "Dusk Knife is banned for side 0"),
        ([Seat("Dusk Knife", skills=["Prayer"])], {}, "unknown skill of Dusk Knife 'Prayer'"),
        ([Seat("Dusk Knife", life=9)], {}, "Dusk Knife's life must be from 1 to 8, not 9"),
        ([Seat("Dusk Knife", life=0)], {}, "Dusk Knife's life must be from 1 to 8, not 0"),
        ([Seat(shield=-1)], {}, "shield must be from 0"),
        ([Seat(zone="middle")], {}, "unknown zone 'middle'"),
        ([Seat(zone="right")], {"mode": "ffa"}, "unknown zone 'right'"),
        ([Seat(hand=["Blok"])], {}, "unknown card 'Blok'; did you mean 'Block'?"),
        ([], {"draw_pile": "Block"}, "draw_pile is a list of names, such as ['Block']"),
        ([Seat(hand=["Dispel (agility)"] * 3)], {}, "the deck has no further Dispel (agility)"),
        ([Seat(hand=["Dispel"] * 4)], {"discards": ["Dispel"] * 3}, "the deck has no further Dispel"),
        (
            [Seat(experience=["Block", "Block"])],
            {},
            "the number of experience cards must be from 0 to 1, not 2",
        ),
        ([Seat(honour=2), Seat(), Seat(honour=1)], {}, "side 0's honour must be from 0 to 2, not 3"),
        ([Seat()] * 5, {"mode": "2v2"}, "the number of seats must be from 0 to 4, not 5"),
        ([Seat()] * 7, {}, "the number of seats must be from 0 to 6, not 7"),
        ([], {"durability": (0, 4)}, "durability must be from 1 to 4, not 0"),
        ([], {"durability": (4, 5)}, "durability must be from 1 to 4, not 5"),
        ([], {"durability": (4,)}, "durability is a pair"),
        ([], {"durability": 4}, "durability is a pair"),
        ([], {"durability": (4, 4), "mode": "ffa"}, "durability is a pair"),
        ([], {"active": 4}, "active must be from 0 to 3, not 4"),
        ([], {"turn": 161}, "turn must be from 1 to 160, not 161"),
        ([], {"phase": "discard"}, "unknown phase 'discard'"),
        ([], {"rest": "box"}, "unknown rest 'box'"),
        ([Seat(hand=["Attack"] * 7)], {"phase": "supply", "active": B1}, "the previous seat's hand size"),
        (
            [Seat(), Seat(asleep=True)],
            {"phase": "supply"},
            "no hero is asleep or has moved when a turn starts",
        ),
        ([Seat(moved=True)], {"phase": "supply"}, "no hero is asleep or has moved when a turn starts"),
    ],
)
def test_an_impossible_position_is_refused(seats, settings, message):
    with pytest.raises(UserError, match=re.escape(message)):
        position(*seats, **settings)


@pytest.mark.parametrize("field", ["hand", "skills", "experience"])
def test_a_seat_refuses_one_name_in_place_of_a_list(field):
    with pytest.raises(UserError, match=re.escape(f"{field} is a list of names, such as ['Block']")):
        Seat(**{field: "Block"})
