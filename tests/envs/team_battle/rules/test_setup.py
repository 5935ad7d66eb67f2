"""Setup and turn order: T9-T12."""

import pytest
from team_battle.helpers import A1, A2, A3, AWAY, B1, B2, B3, deal, player, start

from wartable.envs import UserError, make_batch, make_game

LINEUP = ["dusk_knife", "gate_keeper", "cloud_seer", "siege_bull"]


def decide(game, *decisions):
    """Answer while one of these is asked, and list who was asked what."""
    asked = []
    while game.decision in decisions:
        asked.append(game.asked)
        game.act(game.table.to_act, min(game.legal(game.table.to_act)))
    return asked


def started_by(seat, **options):
    games = (deal(seed, **options) for seed in range(32))
    return next(game for game in games if game.first == player(seat))


def test_t9_a_hero_starts_at_printed_life_with_one_of_its_four_skills():
    game = started_by(A1, heroes="pick")
    game.act(B2, "choose Sacred Warrior")
    assert game.legal(B2) == {"learn Blood Spear", "learn Fervour", "learn Reckless Leap", "learn Prayer"}
    game.act(B2, "learn Prayer")
    assert (game[B2].hero, game[B2].life, game[B2].skills) == ("Sacred Warrior", 7, ["Prayer"])


@pytest.mark.parametrize(("first", "order"), [(0, [3, 2, 1, 0]), (1, [0, 3, 2, 1])])
def test_t10_seats_choose_hero_and_skill_in_reverse_turn_order(first, order):
    asked = decide(started_by(first, heroes="pick"), "hero", "learn")
    assert asked == [(seat, decision) for seat in order for decision in ("hero", "learn")]


def test_t10_a_chosen_hero_is_public_and_cannot_be_chosen_again():
    game = started_by(A1, heroes="pick")
    everyone = game.legal(B2)
    game.act(B2, "choose Dusk Knife", "learn Slip")
    assert len(everyone) == 12
    assert game.legal(A2) == everyone - {"choose Dusk Knife"}
    assert game.table.view(A2)["seats"][B2]["skills"] == ["Slip"]


def test_t10_an_option_fixes_the_heroes_by_seat():
    game = started_by(B1, heroes=LINEUP)
    assert decide(game, "hero", "learn") == [(0, "learn"), (3, "learn"), (2, "learn"), (1, "learn")]
    assert [seat["hero"] for seat in game.seats] == ["Dusk Knife", "Gate Keeper", "Cloud Seer", "Siege Bull"]


def test_t10_random_heroes_are_any_without_duplicates():
    lineups = [{seat["hero"] for seat in deal(seed, mode="3v3").seats} for seed in range(12)]
    assert {len(lineup) for lineup in lineups} == {6}
    assert len(set.union(*lineups)) == 12


def test_t10_seat_0_or_seat_1_starts():
    assert {deal(seed, mode="3v3").first for seed in range(16)} == {"player_0", "player_1"}


def test_t11_three_cards_are_drawn_after_choosing_and_before_placing():
    game = deal()
    assert [seat["hand_size"] for seat in game.seats] == [0, 0, 0, 0]
    decide(game, "learn")
    assert game.decision == "place"
    assert [seat["hand_size"] for seat in game.seats] == [3, 3, 3, 3]
    assert game.draw_size == 96 - 4 * 3


def test_t11_the_deck_is_shuffled():
    games = [deal(seed) for seed in range(2)]
    for game in games:
        decide(game, "learn")
    assert len({tuple(game.draw_pile) for game in games}) == len(games)


def test_t11_heroes_are_placed_untapped_in_turn_order_and_then_the_first_seat_starts():
    game = started_by(1)
    decide(game, "learn")
    assert game.legal(1) == {"go to base", "go to left", "go to right"}
    for seat, zone in [(1, "left"), (2, "base"), (3, "right"), (0, "left")]:
        game.act(seat, f"go to {zone}")
    assert [seat["zone"] for seat in game.seats] == ["left", "left", "base", "right"]
    assert not any(seat["tapped"] for seat in game.seats)
    assert (game.turn, game.asked, game[1].hand_size) == (1, (1, "action"), 3 + 3)


def test_t11_being_placed_is_no_move():
    game = started_by(A1, heroes=["siege_bull", "gate_keeper", "cloud_seer", "dusk_knife"])
    for seat, skill in [(B2, "Slip"), (A2, "Spark"), (B1, "Slam"), (A1, "Momentum")]:
        game.act(seat, f"learn {skill}")
    for seat in (A1, B1, A2, B2):
        game.act(seat, "go to left")
    assert (game[A1].boost, game[A1].moved) == (0, False)


@pytest.mark.parametrize(("mode", "order"), [("2v2", [B1, A2, B2, A1]), ("3v3", [B1, A2, B2, A3, B3, A1])])
def test_t12_turns_alternate_between_the_teams_and_repeat(mode, order):
    game = start(AWAY, mode=mode)
    for seat in order:
        game.end_turn()
        assert game.asked == (seat, "action")


def only_heroes(count):
    content = make_game("team_battle").content
    return content.model_copy(update={"heroes": dict(list(content.heroes.items())[:count])})


@pytest.mark.parametrize("roster", [4, 12])
@pytest.mark.slow
def test_t10_some_heroes_may_be_named_and_the_rest_dealt(roster):
    heroes = ["random", "siege_bull", "random", "random"]
    batch = make_batch("team_battle", 300, seed=0, heroes=heroes, content=only_heroes(roster))
    batch.reset()
    ids = batch.game.lineup_ids
    lineups = [[ids[each] for each in lineup] for lineup in batch.game.lineups(batch.states)]
    assert all(lineup[B1] == "siege_bull" and len(set(lineup)) == 4 for lineup in lineups)
    for seat in (A1, A2, B2):
        assert {lineup[seat] for lineup in lineups} == set(ids) - {"siege_bull"}


def test_t10_one_seat_may_pick_among_the_heroes_that_are_left():
    game = started_by(A1, heroes=["siege_bull", "random", "random", "pick"])
    assert game.asked == (B2, "hero")
    assert len(game.legal(B2)) == 12 - 3


def test_t10_content_needs_a_hero_for_each_seat():
    with pytest.raises(UserError, match="content: 4 seats need 4 heroes, and it has 3"):
        make_game("team_battle", content=only_heroes(3))
