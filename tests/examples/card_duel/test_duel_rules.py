import duel  # noqa: F401
import pytest
from position import Seat, position

from wartable.envs import UserError, make_game


def players(table):
    return table.view()["players"]


def test_a_card_costs_energy_and_armour_takes_damage_first():
    table = position(Seat(hand=["fireball"], energy=4), Seat(life=10, armour=2), decks="mage,mage")
    table.act(0, "play Fireball")
    own, other = players(table)
    assert (own["energy"], own["hand"], own["discards"]) == (4 - 3, [], ["fireball"])
    assert (other["armour"], other["life"]) == (0, 10 - (6 - 2))


def test_only_a_card_that_is_paid_for_and_not_banned_may_be_played():
    hand = ["jab", "parry", "slash"]
    assert position(Seat(hand, energy=1), Seat(), bans="0:parry").legal(0) == {"end turn", "play Jab"}


def test_a_turn_begins_with_no_armour_more_energy_and_a_card():
    table = position(Seat(), Seat(armour=3, energy=2))
    table.act(0, "end turn")
    other = players(table)[1]
    assert (other["armour"], other["energy"], len(other["hand"])) == (0, 2 + 3, 1)


def test_the_last_life_loses():
    table = position(Seat(hand=["jab"], energy=1), Seat(life=1))
    table.act(0, "play Jab")
    assert (table.returns, table.ending) == ([1, -1], "knockout")


def test_whoever_cannot_draw_loses():
    table = position(Seat(), Seat())
    for turn in range(2 * 16 + 1):
        assert table.ending is None
        table.act(turn % 2, "end turn")
    assert (table.returns, table.ending) == ([1, -1], "exhaustion")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"decks": "knight"}, "must list at least 2, not 1"),
        ({"decks": "knight,mag"}, "did you mean 'mage'"),
        ({"decks": ("knight", {"cards": {"jab": 4}})}, "a deck has 16 cards, not 4"),
        ({"content": {"decks": {"mage": {"cards": {"jab": 0, "jap": 4}}}}}, "did you mean 'jab'"),
        ({"content": {"cards": {"jab": {"damage": 100}}}}, "cards.jab.damage: must be a whole number"),
    ],
)
def test_a_mistake_is_named(options, message):
    with pytest.raises(UserError, match=message):
        make_game("duel", **options)
