"""Modes, victory and free-for-all: T1-T5 and T48-T50."""

import pytest
from team_battle.helpers import (
    A1,
    A2,
    A_WINS,
    AWAY,
    B1,
    B2,
    B_WINS,
    deal,
    kinds,
    novice,
    skill,
    start,
    target,
)

from wartable.envs.core.errors import UserError
from wartable.envs.team_battle_v0 import Seat

FIRST, SECOND, THIRD = range(3)  # seats in free-for-all


@pytest.mark.parametrize(("mode", "sides"), [("2v2", [0, 1, 0, 1]), ("3v3", [0, 1, 0, 1, 0, 1])])
def test_t1_team_modes_have_two_equal_teams(mode, sides):
    assert [seat["side"] for seat in deal(mode=mode).seats] == sides


@pytest.mark.parametrize("players", [2, 3, 4, 5, 6])
def test_t1_two_to_six_players_each_have_one_hero(players):
    heroes = {seat["hero"] for seat in deal(mode="ffa", players=players, heroes="random").seats}
    assert len(heroes - {None}) == players


@pytest.mark.parametrize("players", [1, 7])
def test_t1_other_numbers_cannot_play(players):
    with pytest.raises(UserError, match="players"):
        deal(mode="ffa", players=players)


@pytest.mark.parametrize(("mode", "durability", "goal"), [("2v2", 4, 3), ("3v3", 5, 4)])
def test_t2_durability_and_honour_goal_follow_the_mode(mode, durability, goal):
    game = deal(mode=mode)
    assert (game.durability, game.honour_goal) == ([durability, durability], goal)


@pytest.mark.parametrize(("pusher", "returns"), [(A1, A_WINS), (B1, B_WINS)])
def test_t2_the_last_push_wins_at_once(pusher, returns):
    game = start(Seat(), Seat(zone="right"), active=pusher, durability=(1, 1))
    game.act(pusher, "push")
    assert (game.ending, game.returns, game.to_act) == ("push", returns, None)


def test_t2_team_mates_honour_counts_together():
    game = start(Seat(hand=["Attack"], honour=1), Seat(life=1), Seat(zone="base", honour=1))
    game.play(A1, "play Attack")
    assert (game.ending, game.returns) == ("kills", A_WINS)


@pytest.mark.parametrize(("honour", "ending"), [(2, None), (3, "kills")])
def test_t2_three_a_side_takes_four_kills(honour, ending):
    game = start(Seat(hand=["Attack"], honour=honour), Seat(life=1), mode="3v3")
    game.play(A1, "play Attack")
    assert game.ending == ending


def test_t2_durability_never_rises():
    game = start(AWAY, durability=(1, 2))
    game.skip_to(A1)
    assert game.durability == [1, 2]


def test_t3_heroes_and_hand_sizes_are_public_but_hands_are_not():
    game = start(Seat(), Seat("Dusk Knife", hand=["Block", "Attack"], skills=["Slip"]))
    enemy = game.table.view(A1)["seats"][B1]
    assert (enemy["hero"], enemy["skills"], enemy["hand_size"]) == ("Dusk Knife", ["Slip"], 2)
    assert "hand" not in enemy
    assert "hand" not in game.table.view(A2)["seats"][A1]


def test_t4_only_the_owner_knows_an_experience_card():
    game = start(Seat(experience=["Block"]))
    assert kinds(game.table.view(A1)["seats"][A1]["experience"]) == ["Block"]
    assert "experience" not in game.table.view(A2)["seats"][A1]


def test_t4_the_discard_pile_is_open_and_the_draw_pile_hidden():
    seen = start(Seat(), discards=["Block"]).table.view(A1)
    assert kinds(seen["discards"]) == ["Block"]
    assert "draw_pile" not in seen


@pytest.mark.parametrize(("mode", "seats"), [("2v2", 4), ("3v3", 6)])
def test_t5_forty_rounds_end_the_game_with_no_winner(mode, seats):
    game = start(Seat(honour=2), mode=mode, turn=40 * seats - 1)
    game.end_turn()
    assert game.ending is None
    game.end_turn()
    assert (game.ending, game.returns) == ("turn_limit", [0] * seats)


def test_t5_a_win_in_the_last_turn_counts():
    game = start(Seat(), turn=40 * 4, durability=(1, 1))
    game.act(A1, "push")
    assert (game.ending, game.returns) == ("push", A_WINS)


def test_t48_the_winning_kill_stops_a_group_effect():
    game = start(Seat("Cloud Seer", skills=["Tempest"], honour=2), Seat(life=1), AWAY, Seat(life=1))
    game.play(A1, "use Tempest")
    assert (game.ending, game[A1].honour, game[B2].zone, game[B2].life) == ("kills", 3, "left", 1)


def test_t48_queued_skills_do_not_fire_after_the_win():
    content = novice(spite=skill("passive", "hurt", "other", "damage 1"))
    seer = Seat("Cloud Seer", skills=["Tempest"], honour=2, life=1)
    game = start(seer, Seat("Novice", skills=["Spite"], honour=2), AWAY, Seat(life=1), content=content)
    game.play(A1, "use Tempest")
    assert (game.returns, game[B1].honour) == (A_WINS, 2)


def test_t48_a_team_can_win_in_the_enemy_turn():
    duellist = Seat("Mirror Duellist", skills=["Riposte"], hand=["Block"], honour=2)
    game = start(Seat(hand=["Attack"], life=1), duellist)
    game.act(A1, "play Attack")
    game.act(B1, "play Block")
    assert (game.ending, game.returns) == ("kills", B_WINS)


@pytest.mark.parametrize(
    ("players", "places"),
    [(2, {"left"}), (4, {"left"}), (5, {"left", "right"}), (6, {"left", "right"})],
)
def test_t49_five_players_get_a_second_battlefield(players, places):
    game = deal(mode="ffa", players=players)
    while game.decision != "place":
        game.act(game.table.to_act, min(game.legal(game.table.to_act)))
    assert game.legal(game.table.to_act) == {f"go to {place}" for place in {"base", *places}}


def test_t49_each_player_has_a_base_of_its_own_without_durability():
    game = start(Seat(zone="base", hand=["Attack"]), AWAY, AWAY, AWAY, mode="ffa")
    assert game.durability is None
    assert game.legal(FIRST) == {"pass", "run"}


def test_t49_claim_taps_a_lone_hero_for_one_honour():
    game = start(Seat(), AWAY, mode="ffa")
    game.act(FIRST, "claim")
    assert (game[FIRST].tapped, game[FIRST].honour, game.ending) == (True, 1, None)


def test_t49_any_other_hero_on_the_battlefield_prevents_a_claim():
    assert start(Seat(), AWAY, Seat(), mode="ffa").legal(FIRST) == {"pass", "run"}


def test_t49_three_honour_wins():
    game = start(Seat(honour=2), AWAY, AWAY, mode="ffa")
    game.act(FIRST, "claim")
    assert (game.ending, game.returns) == ("honour", [1, -0.5, -0.5])


def test_t50_everyone_else_is_an_enemy_whose_death_scores():
    game = start(Seat(hand=["Attack"], honour=2), Seat(), Seat(life=1), mode="ffa")
    game.play(FIRST, "play Attack", target(THIRD))
    assert (game.ending, game.returns) == ("honour", [1, -0.5, -0.5])


def test_t50_a_hero_is_its_own_only_ally():
    game = start(Seat("Grove Healer", skills=["Bark"]), Seat(), Seat(), mode="ffa")
    game.play(FIRST, "use Bark")
    assert [seat["shield"] for seat in game.seats] == [2, 0, 0]


def test_t50_a_tapped_hero_cannot_claim():
    assert start(Seat(tapped=True), AWAY, mode="ffa").legal(FIRST) == {"pass"}


def test_t50_claim_is_once_a_turn_even_if_untapped():
    content = novice(rally=skill("active", "action", "self", "untap"))
    game = start(Seat("Novice", skills=["Rally"]), AWAY, mode="ffa", content=content)
    game.act(FIRST, "claim", "use Rally")
    assert game.legal(FIRST) == {"pass", "run"}


def test_t50_any_seat_may_start():
    firsts = {deal(seed, mode="ffa", players=3).first for seed in range(24)}
    assert firsts == {"player_0", "player_1", "player_2"}


def test_t50_play_follows_seat_order():
    game = start(AWAY, AWAY, AWAY, mode="ffa", active=THIRD)
    for seat in (FIRST, SECOND, THIRD):
        game.end_turn()
        assert game.asked == (seat, "action")
