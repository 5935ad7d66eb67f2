"""Bans: a side may not use a hero, card or skill."""

import pytest
from team_battle.helpers import A1, A2, AWAY, B1, B2, POTION, deal, player, start

from wartable.envs.core.errors import UserError
from wartable.envs.team_battle_v0 import Seat

TEAM_A, TEAM_B = 0, 1
LINEUP = ["dusk_knife", "gate_keeper", "cloud_seer", "sacred_warrior"]
WARRIORS_SKILLS = ["blood_spear", "fervour", "reckless_leap", "prayer"]


def started_by_a1(**options):
    """A new game in which B2 is the first to choose."""
    games = (deal(seed, **options) for seed in range(32))
    return next(game for game in games if game.first == player(A1))


def lineup(game):
    return [seat["hero"] for seat in game.seats]


def test_a_banned_hero_can_be_picked_by_the_other_side_only():
    game = started_by_a1(heroes="pick", bans={TEAM_B: ["dusk_knife"]})
    assert "choose Dusk Knife" not in game.legal(B2)
    game.act(B2, "choose Gate Keeper", "learn Slam")
    assert "choose Dusk Knife" in game.legal(A2)


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("seat", [A1, B1, A2, B2])
def test_a_hero_ban_changes_only_the_seat_that_was_dealt_it(seed, seat):
    free = deal(seed)
    hero = free[seat].hero
    banned = deal(seed, bans={free[seat].side: [hero.lower().replace(" ", "_")]})
    changed = [each for each in (A1, B1, A2, B2) if banned[each].hero != free[each].hero]
    assert changed == [seat]
    assert banned[seat].hero not in lineup(free)
    assert (banned.first, banned.draw_pile) == (free.first, free.draw_pile)


def test_a_hero_ban_does_not_touch_the_other_side():
    free = deal()
    assert lineup(deal(bans={TEAM_A: [free[B1].hero.lower().replace(" ", "_")]})) == lineup(free)


@pytest.mark.parametrize("seed", range(6))
def test_bans_may_leave_just_enough_heroes(seed):
    ids = list(deal().table.game.content.heroes)
    others = [hero for hero in ids if hero not in LINEUP]
    game = deal(seed, bans={TEAM_A: others, TEAM_B: others})
    assert set(lineup(game)) == {"Dusk Knife", "Gate Keeper", "Cloud Seer", "Sacred Warrior"}


def test_bans_may_not_leave_too_few_heroes():
    others = [hero for hero in deal().table.game.content.heroes if hero not in LINEUP]
    with pytest.raises(UserError, match="at least 4 heroes"):
        deal(bans={TEAM_A: [*others, "dusk_knife"]})


def test_a_banned_hero_cannot_be_fixed():
    with pytest.raises(UserError, match="dusk_knife is banned for side 0"):
        deal(heroes=LINEUP, bans={TEAM_A: ["dusk_knife"]})


@pytest.mark.parametrize(
    ("side", "plays"), [(TEAM_A, set()), (TEAM_B, {"play Attack", "play Attack with Potion"})]
)
def test_a_banned_card_cannot_be_played_by_that_side(side, plays):
    game = start(Seat(hand=["Attack", POTION]), Seat(), bans={side: ["attack"]})
    assert game.legal(A1) == {"pass", "run", *plays}


def test_a_banned_potion_cannot_be_attached():
    game = start(Seat(hand=["Attack", POTION]), Seat(), bans={TEAM_A: ["power_potion"]})
    assert game.legal(A1) == {"pass", "run", "play Attack"}


@pytest.mark.parametrize(("threat", "answer"), [("Attack", "Block"), ("Lightning", "Foresight")])
def test_a_banned_card_is_no_answer(threat, answer):
    game = start(Seat(hand=[threat]), Seat(hand=[answer, POTION]), bans={TEAM_B: [answer.lower()]})
    game.act(A1, f"play {threat}")
    assert game.legal(B1) == {"pass"}


def test_a_banned_card_can_still_be_paid_and_laid():
    game = start(Seat("Gale Archer", skills=["Aim"], hand=["Attack", "Attack"]), bans={TEAM_A: ["attack"]})
    game.act(A1, "use Aim", "pay Attack", "pass", "lay Attack")
    assert (game[A1].hand, game[A1].experience) == ([], ["Attack"])


def test_a_banned_skill_cannot_be_the_first_skill():
    game = started_by_a1(heroes=LINEUP, bans={TEAM_B: ["fervour"], TEAM_A: ["prayer"]})
    assert game.legal(B2) == {"learn Blood Spear", "learn Reckless Leap", "learn Prayer"}


def test_a_hero_whose_skills_are_all_banned_starts_with_none():
    game = started_by_a1(heroes=LINEUP, bans={TEAM_B: WARRIORS_SKILLS})
    assert (game[B2].skills, game.asked) == ([], (A2, "learn"))


def test_a_banned_skill_cannot_be_learned_on_levelling_up():
    warrior = Seat("Sacred Warrior", skills=["Prayer"], hand=["Block"], experience=["Block"])
    game = start(warrior, bans={TEAM_A: ["fervour"]})
    game.act(A1, "pass", "lay Block")
    assert game.legal(A1) == {"learn Blood Spear", "learn Reckless Leap"}


def test_a_hero_with_only_banned_skills_left_is_at_full_level():
    warrior = Seat("Sacred Warrior", skills=["Blood Spear", "Reckless Leap", "Prayer"], hand=["Block"])
    game = start(warrior, bans={TEAM_A: ["fervour"]})
    game.act(A1, "pass")
    assert game.asked == (B1, "action")


@pytest.mark.parametrize(("side", "damage"), [(TEAM_A, 1), (TEAM_B, 2)])
def test_a_banned_passive_skill_does_nothing_even_if_learned(side, damage):
    game = start(
        Seat("Sacred Warrior", life=1, skills=["Fervour"], hand=["Attack"]), Seat(), bans={side: ["fervour"]}
    )
    game.act(A1, "play Attack")
    assert game[B1].wounds == damage


def test_banned_active_and_response_skills_are_not_offered_even_if_learned():
    warrior = Seat("Sacred Warrior", skills=["Blood Spear", "Reckless Leap"], hand=["Attack"])
    game = start(warrior, Seat(), bans={TEAM_A: WARRIORS_SKILLS})
    game.act(A1, "play Attack")
    assert (game.decision, game.legal(A1)) == ("action", {"pass", "run"})


@pytest.mark.parametrize(("seat", "may_play"), [(0, False), (2, True)])
def test_in_free_for_all_a_ban_binds_one_seat(seat, may_play):
    holder = Seat(hand=["Blue Bottle"])
    game = start(holder, AWAY, holder, mode="ffa", active=seat, bans={0: ["blue_bottle"]})
    assert ("play Blue Bottle" in game.legal(seat)) == may_play
