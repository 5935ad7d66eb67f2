"""Zones: T6-T8."""

import pytest
from team_battle.helpers import A1, A2, AWAY, B1, B2, start

from wartable.envs.team_battle_v0 import Seat

HOSTILE_CARDS = ["Attack", "Lightning", "Hypnosis", "Dispel"]


def test_t6_the_two_bases_are_different_zones():
    game = start(Seat(zone="base", hand=HOSTILE_CARDS), Seat(zone="base", hand=["Block"]), Seat())
    assert game.legal(A1) == {"pass", "run"}


def test_t6_going_to_base_means_the_teams_own():
    game = start(Seat(hand=["Lightning"]), AWAY, AWAY)
    game.play(A1, "run", "go to base")
    game.play(A1, "play Lightning")
    assert [game[seat].wounds for seat in (B1, A2, B2)] == [0, 1, 0]


@pytest.mark.parametrize("zone", ["right", "base"])
def test_t7_cards_do_not_reach_another_zone(zone):
    game = start(Seat(hand=[*HOSTILE_CARDS, "Eat Tree"]), Seat(zone=zone, life=1, hand=["Block"]))
    assert game.legal(A1) == {"pass", "run", "push"}


def test_t7_a_group_skill_does_not_reach_another_zone():
    game = start(Seat("Cloud Seer", skills=["Tempest"]), Seat(), AWAY, Seat(zone="right"))
    game.play(A1, "use Tempest")
    assert (game[B1].wounds, game[B2].wounds) == (2, 0)


@pytest.mark.parametrize("zone", ["base", "left", "right"])
def test_t8_a_move_goes_to_any_other_zone(zone):
    game = start(Seat(zone=zone))
    game.act(A1, "run")
    assert game.legal(A1) == {f"go to {other}" for other in {"base", "left", "right"} - {zone}}


def test_t8_a_team_mate_can_be_attacked_in_the_base():
    game = start(Seat(zone="base", hand=["Attack"]))
    game.play(A1, "play Attack")
    assert game[A2].wounds == 1
