"""What the structured observation works out for a player. Each expected value comes from the rules."""

import numpy as np
import pytest
from team_battle.cases import EXAMPLE_HEROES, EXTREME
from team_battle.helpers import A1, A2, AWAY, B1, B2, POTION, active, start, target, trying

from wartable.envs import make_game
from wartable.envs.core.testing.playing import random_play
from wartable.envs.team_battle_v0 import Seat


def row(game, seat, array, place=0):
    """The columns that are not 0."""
    seen, names = game.table.structured(seat, indexed=True)[array], game.table.game.columns(array)
    return {name: value for name, value in zip(names, np.atleast_2d(seen)[place], strict=False) if value}


def facts(game, name):
    table = game.table
    legal = table.game.legal_actions(table.state)
    (action,) = (legal[each] for each in (name, f"play {name}", f"use {name}") if each in legal)
    return {
        key: value for key, value in row(game, table.to_act, "actions", action).items() if key != "actions"
    }


def of(group, game, seat):
    found = row(game, seat, "globals").items()
    return {name.removeprefix(f"{group}."): value for name, value in found if name.startswith(f"{group}.")}


def test_a_card_shows_its_damage_on_the_weakest_enemy_and_whether_that_kills():
    hand = ["Attack (strength)", "Attack (agility)", POTION]
    game = start(Seat(hand=hand), Seat(life=5), Seat(life=1), Seat(life=2, shield=1))
    spent = {"cards_paid": 1, "spares": 1}
    assert facts(game, "Attack (agility)") == {"enemies=damage": 1, **spent}
    assert facts(game, "Attack (strength)") == {"enemies=damage": 2, "enhancement": 1, **spent}
    lethal = {"enemies=damage": 3, "enemies=kill": 1, "enhancement": 2, "cards_paid": 2, "spares": 1}
    assert facts(game, "Attack (strength) with Potion") == lethal


def test_each_target_shows_what_it_would_suffer():
    game = start(Seat(hand=["Lightning"]), Seat(life=5), Seat(life=1), AWAY)
    game.act(A1, "play Lightning")
    assert facts(game, target(B1)) == {"enemies=damage": 1}
    assert facts(game, target(A2)) == {"friends=damage": 1, "friends=kill": 1}


def test_a_card_that_can_reach_only_a_friend_says_so():
    game = start(Seat(hand=["Lightning (agility)"]), AWAY, Seat(life=1))
    assert facts(game, "Lightning (agility)") == {"friends=damage": 1, "friends=kill": 1, "cards_paid": 1}


@pytest.mark.parametrize(
    ("skill", "expected"),
    [
        (active("enemies", "strip 2"), {"enemies=strip": 1}),
        (active("enemies", "tap"), {"enemies=tap": 1}),
        (active("self", "heal 5", cost={"pay": "tap"}), {"friends=heal": 2, "taps": 1}),
        (active("self", "shield 3", "untap"), {"friends=shield": 2}),
        (active("self", "draw 2", cost={"pay": "life", "amount": 3}), {"friends=draw": 2, "life_paid": 3}),
        (active("enemy", "damage 1 per=t.wounds"), {"enemies=damage": 6, "enemies=kill": 1}),
        (active("enemy", "damage 2", "tap"), {"enemies=damage": 2, "enemies=kill": 1}),
        (
            active("enemies", "damage 1", "heal 1 per=damage_dealt target=self"),
            {"enemies=damage": 2, "friends=heal": 2},
        ),
    ],
)
def test_a_skill_shows_only_what_it_would_change(skill, expected):
    enemies = Seat("Gate Keeper", life=2, hand=["Block"]), AWAY, Seat("Siege Bull", tapped=True)
    assert facts(trying(skill, *enemies, life=6, shield=1), "Trick") == expected


def test_a_move_opens_a_push_only_if_it_leaves_the_hero_untapped_on_an_empty_battlefield():
    game = start(Seat(hand=["Teleport (agility)"]), Seat())
    assert facts(game, "run") == {"friends=move": 1, "taps": 1}
    assert facts(game, "Teleport (agility)") == {"friends=move": 1, "cards_paid": 1, "opens_push": 1}
    game.act(A1, "play Teleport")
    assert facts(game, "go to right") == {"open": 1, "opens_push": 1}
    assert facts(game, "go to base") == {"home": 1, "mates_there": 1}
    guarded = start(Seat(hand=["Teleport (agility)"]), Seat(), AWAY, Seat(zone="right"))
    assert "opens_push" not in facts(guarded, "Teleport (agility)")


def test_a_throw_opens_a_push_if_it_clears_the_battlefield():
    assert facts(trying(active("enemy", "move"), Seat()), "Trick") == {"enemies=move": 1, "opens_push": 1}
    assert facts(trying(active("enemy", "move"), Seat(), AWAY, Seat()), "Trick") == {"enemies=move": 1}


def test_the_means_add_up_the_hand_and_the_skills_that_are_ready():
    hand = [
        "Attack (strength)",
        POTION,
        "Lightning (strength)",
        "Lightning",
        "Block",
        "Teleport",
        "Foresight",
    ]
    game = trying(active("enemy", "damage 2"), Seat("Siege Bull", life=8), AWAY, Seat(life=5), hand=hand)
    others = {"blocks": 1, "foresights": 1, "potions": 1, "moves": 1}
    assert of("means", game, A1) == {"attack": 3, "direct": 5, **others}
    assert {"in_reach", "in_sure_reach"} & row(game, A1, "seats", B1).keys() == {"in_reach"}
    assert {"in_reach", "in_sure_reach"} <= row(game, A1, "seats", B2).keys()
    game.play(A1, "use Trick", target(B1))
    game.play(A1, "play Attack (strength)", target(B1))
    assert of("means", game, A1) == {"direct": 3, **others}
    assert of("means", game, B1) == {}


def test_the_own_battlefield_comes_first():
    enemy = Seat("Siege Bull", "right", life=4, shield=1, hand=["Block", "Block"], skills=["Plunder"])
    game = start(Seat(zone="right"), enemy, Seat(zone="left"))
    here = {"enemies_there": 1, "enemy_cards": 2, "enemy_skills": 1, "weakest": 5, "next_is_there": 1}
    assert row(game, A1, "battlefields", 0) == here | {"battlefields=0": 1}
    assert row(game, A1, "battlefields", 1) == {"mates_there": 1, "open": 1, "battlefields=1": 1}
    assert ["unopposed" in row(game, A1, "seats", seat) for seat in range(4)] == [False, False, True, False]


def test_everyone_sees_what_is_coming_from_its_own_side():
    game = start(Seat(hand=["Attack (strength)"]), Seat(life=2, hand=["Block"]))
    game.act(A1, "play Attack")
    assert game.asked == (B1, "block")
    assert of("coming", game, B2) == {"friends=damage": 2, "friends=kill": 1}
    assert of("coming", game, A2) == {"enemies=damage": 2, "enemies=kill": 1}


@pytest.mark.parametrize(
    "options",
    [{"content": EXTREME, "mode": "3v3"}, {"content": EXAMPLE_HEROES, "heroes": "pick", "mode": "ffa"}],
)
def test_facts_stay_in_their_bounds_and_are_for_the_seat_to_act_alone(options):
    game = make_game("team_battle", **options)
    highs = np.array(
        [field.high for field in game.structure.action.parts.values() for _ in range(field.size)]
    )
    for table in random_play(game, 1500):
        if (seat := table.to_act) is not None:
            seen = table.structured(seat, indexed=True)["actions"][:, : len(highs)]
            assert ((seen >= 0) & (seen <= highs)).all()
            assert not seen[table.state.mask == 0].any()
            assert not table.structured((seat + 1) % game.seats, indexed=True)["actions"].any()
