from collections import Counter

import pytest
from frontline.helpers import GERMAN_BASE, GERMAN_DEPOT, GERMANY, M3, US, US_DEPOT, battle, field

from wartable.envs import make_game
from wartable.envs.frontline.hexes import hex_name
from wartable.envs.frontline_v0 import Facility, Piece

SQUAD = "Grenadiers 1"
LATER = Piece("M8", "r0c0", "watch")  # keeps the turn from ending


def picking(us=(), germany=(), **options):
    return battle([*us, LATER], germany, **{"phase": "skills", "munitions": (20, 20), **options})


def play(game, side, name, aim=None):
    """One side plays a skill, and the other passes."""
    for _ in range(2):
        game.act(
            *([f"play {name}", *[f"aim at {aim}"] * bool(aim)] if game.table.to_act == side else ["pass"])
        )
    return game


def wait(game, turns):
    """To the last pick of the Skills phase, this many turns on."""
    for _ in range(turns):
        game.finish_turn()
    return game.until("skill").act("pass")


def landed(game, side, name, aim=None, *, delay):
    """The game just after the skill's effect, which came no sooner and cost the figure on its card."""
    before, skill = (
        game.munitions[side],
        next(each for each in game.armies[side]["skills"] if each["name"] == name),
    )
    play(game, side, name, aim)
    assert game.munitions[side] == before - skill["cost"]
    if delay:
        assert not wait(game, delay).events("effect")
        game.act("pass")
    assert [event.item for event in game.events("effect")] == [skill["id"]]
    return game


def struck(game):
    return [(event.item, event.detail) for event in game.events("hits")]


def test_f44_each_side_has_twelve_skills_in_the_variants_categories():
    categories = {
        "reinforcement": ["reinforce"],
        "battlefield": ["smoke", "hasten", "slow", "blitz", "dig_in"],
        "fire support": ["blast"],
        "intelligence": ["read_orders", "read_aims"],
        "medical": ["heal"],
        "special": ["repair", "suppress"],
    }
    content = make_game("frontline").content
    for army in (US, GERMANY):
        effects = Counter(content.skills[key].do.word for key in content.skill_roster(army))
        assert [sum(effects[do] for do in group) for group in categories.values()] == [3, 3, 2, 2, 1, 1]


def test_f44_picks_are_revealed_together():
    game = picking().act("play Red Ball")
    assert game.table.view(GERMANY)["armies"][US]["played"] == [] and not game.events("use")
    game.act("play Blitz")
    assert [event.item for event in game.events("use")] == ["red_ball", "blitz"]


def test_f45_one_affordable_skill_a_turn_while_uses_last():
    assert picking(munitions=(1, 0)).legal == {
        *(
            f"play {name}"
            for name in ("Smoke shells", "Red Ball", "Interdiction", "Ultra", "Air reconnaissance")
        ),
        "pass",
    }
    game = picking()
    for _ in range(3):
        assert play(game.until("skill"), US, "Red Ball").phase == "action"
    game.until("skill").act("pass")
    assert game.table.to_act == US and "play Red Ball" not in game.legal


def test_f45_due_skills_resolve_oldest_first_then_by_initiative_with_intelligence_last():
    game = picking().act("play Howitzers", "aim at r9c9", "pass")
    game.until("skill").act("play Stuka", "aim at r9c9", "play Thunderbolt", "aim at r9c9")
    game.until("skill").act("play Ultra", "play Blitz")
    assert [event.item for event in game.events("effect")] == [
        "howitzers",
        "thunderbolt",
        "stuka",
        "blitz",
        "ultra",
    ]


def test_f45_a_skill_that_is_due_after_the_last_turn_never_takes_effect():
    game = play(picking(turn=30), US, "Thunderbolt", "r9c9")
    game.finish_turn()
    assert [(each["due"], each["done"]) for each in game.armies[US]["played"]] == [(31, False)]


def test_f45_an_aim_is_secret_until_the_effect():
    game = play(picking(), US, "Thunderbolt", "r9c9")
    assert [game.table.view(seat)["armies"][US]["played"][0]["hex"] for seat in (US, GERMANY)] == [198, None]
    assert wait(game, 1).act("pass").table.view(GERMANY)["armies"][US]["played"][0]["hex"] == 198


@pytest.mark.parametrize(
    ("side", "skill", "unit", "base", "too_near", "near_enough"),
    [
        (US, "Airborne", "Paratroopers", GERMAN_BASE, "r10c13", "r10c12"),
        (GERMANY, "Infiltration", "Stormtroopers", "r3c3", "r3c7", "r3c8"),
    ],
)
def test_f46_airborne_infiltration_drop_both_squads_at_least_five_from_the_enemy_base(
    side, skill, unit, base, too_near, near_enough
):
    aims = picking(initiative=["us", "germany"][side]).act(f"play {skill}").hexes
    assert near_enough in aims and not {too_near, base} & aims
    game = landed(picking(map=field(houses="r5c9")), side, skill, "r6c10", delay=1)
    assert [(game[f"{unit} {number}"].at, game[f"{unit} {number}"].order) for number in (1, 2)] == [
        ("r6c10", None),
        ("r5c10", None),
    ]


def test_f46_a_reinforcement_avoids_pieces_and_enemy_minefields():
    game = landed(
        picking([Piece("Bazooka", "r4c9")], [Facility("mine", "r6c10")]), US, "Airborne", "r6c10", delay=1
    )
    assert [game[f"Paratroopers {number}"].at for number in (1, 2)] == ["r4c10", "r4c11"]


def test_gun_team_brings_the_anti_tank_gun_to_the_base():
    assert landed(picking(), US, "Gun team", delay=1)["Anti-tank gun"].at == "r2c3"


def test_staff_car_brings_the_second_lieutenants_car_facing_west():
    car = landed(picking(), GERMANY, "Staff car", delay=1)["Second lieutenant's car"]
    assert (car.at, car.facing) == ("r9c16", "w")


@pytest.mark.parametrize(
    ("side", "tank", "place"), [(US, "Pershing", ("r2c3", "e")), (GERMANY, "Tiger", ("r9c16", "w"))]
)
def test_call_pershing_call_tiger_need_a_depot_and_take_two_turns(side, tank, place):
    assert f"play Call {tank}" not in picking(initiative=["us", "germany"][side]).legal
    game = picking([Facility("depot", US_DEPOT)], [Facility("depot", GERMAN_DEPOT)])
    arrived = landed(game, side, f"Call {tank}", delay=2)[tank]
    assert (arrived.at, arrived.facing) == place


@pytest.mark.parametrize(("side", "skill"), [(US, "Smoke shells"), (GERMANY, "Smoke pots")])
def test_smoke_shells_smoke_pots_block_sight_within_one(side, skill):
    game = landed(
        picking([Piece("Rifles 1", "r6c5", "fire")], [Piece(SQUAD, "r6c8")]), side, skill, "r5c6", delay=0
    )
    assert set(map(hex_name, game.smoke)) == {"r5c6", "r5c5", "r5c7", "r4c6", "r4c7", "r6c6", "r6c7"}
    assert (game.asked, game.legal) == (("attack", "Rifles 1"), {"pass"})


def test_red_ball_gives_own_pieces_two_more_mp():
    game = landed(
        picking([Piece("Rifles 1", "r6c5", "move")], [Piece(SQUAD, "r8c15", "move")]), US, "Red Ball", delay=0
    )
    assert "r6c10" in game.hexes and "r6c11" not in game.hexes
    assert "r8c11" not in game.idle().hexes


def test_interdiction_takes_three_mp_from_enemy_vehicles():
    game = picking(germany=[Piece(SQUAD, "r8c15", "move"), Piece("Panther", "r6c15", "move")])
    assert "r8c12" in landed(game, US, "Interdiction", delay=0).hexes
    assert "r6c13" in game.idle().hexes and "r6c12" not in game.hexes


def test_blitz_lifts_the_assault_penalty_but_not_return_fires():
    game = landed(
        picking([Piece("Rifles 1", "r6c5")], [Piece(SQUAD, "r6c7", "assault")]), GERMANY, "Blitz", delay=0
    )
    assert game.idle().rolling("attack Rifles 1", hits=0).needs == [3, 4]


def test_hold_fast_digs_in_own_personnel_even_as_they_move():
    game = picking([Piece("Rifles 1", "r6c5", "watch")], [Piece(SQUAD, "r6c9", "move"), Piece("BMW", "r9c9")])
    landed(game, GERMANY, "Hold fast", delay=0).act("move to r6c7")
    assert (game["BMW"].dug_in, game["Rifles 1"].dug_in, game.act(f"attack {SQUAD}").needs[0]) == (
        False,
        False,
        4,
    )


@pytest.mark.parametrize(
    ("side", "skill", "delay", "radius", "dice", "penetration"),
    [
        (US, "Howitzers", 2, 1, 5, 4),
        (US, "Thunderbolt", 1, 1, 2, 6),
        (GERMANY, "Nebelwerfer", 2, 2, 3, 2),
        (GERMANY, "Stuka", 1, 0, 6, 7),
    ],
)
@pytest.mark.slow
def test_howitzers_thunderbolt_nebelwerfer_stuka_are_blasts(side, skill, delay, radius, dice, penetration):
    squads = [Piece(SQUAD, f"r6c{10 + radius}"), Piece("Panzerschreck", f"r6c{11 + radius}")]
    game = wait(play(picking(germany=squads), side, skill, "r6c10"), delay)
    assert max(each.hits for each in game.rolls("pass")) == [dice]
    game = landed(picking(germany=[Piece("Tiger", "r6c10")]), side, skill, "r6c10", delay=delay)
    assert struck(game) == [("tiger", min(4 + 5 - penetration, 6))]


def test_f46_a_blast_strikes_both_sides_in_hex_order_but_not_those_thrown_out():
    us = [Piece(M3, "r6c9"), Piece("Bazooka", M3), Piece("Rifles 1", "r7c10"), Piece("Rifles 2", M3)]
    game = wait(play(picking(us, [Piece(SQUAD, "r5c10")]), US, "Thunderbolt", "r6c10"), 1)
    game = game.rolling("pass", such_that=lambda game: game.events("bail_out"))
    assert (game["Bazooka"].at, struck(game)) == (
        "r6c10",
        [("grenadiers", 4), ("m3_half_track", 2), ("rifles", 4)],
    )


@pytest.mark.parametrize(("side", "skill", "enemy"), [(US, "Ultra", SQUAD), (GERMANY, "Wiretap", "Rifles 1")])
def test_ultra_wiretap_show_the_enemys_orders(side, skill, enemy):
    game = picking([Piece("Rifles 1", "r6c5", "move")], [Piece(SQUAD, "r8c15", "move")])
    assert game.seen_by(side, enemy).order is None
    assert landed(game, side, skill, delay=0).seen_by(side, enemy).order == "move"


def test_f46_after_intelligence_up_to_three_orders_change_unseen():
    us = [Piece(f"Rifles {number}", f"r6c{number}", "move") for number in (1, 2, 3)]
    game = picking(us, [Piece(SQUAD, "r8c15", "move")]).act("play Ultra", "play Wiretap")
    assert game.legal == {"change Rifles 1", "change Rifles 2", "change Rifles 3", "change M8", "pass"}
    for number in (1, 2, 3):
        game.act(f"change Rifles {number}", "order watch")
    assert (game.table.to_act, game.act("pass").asked) == (GERMANY, ("move", SQUAD))
    assert (game["Rifles 1"].order, game.seen_by(GERMANY, "Rifles 1").order) == ("watch", "move")


@pytest.mark.parametrize(
    ("side", "skill", "strike"),
    [(US, "Air reconnaissance", "Nebelwerfer"), (GERMANY, "Sound ranging", "Howitzers")],
)
def test_air_reconnaissance_sound_ranging_show_aims_for_four_turns_and_they_stay_known(side, skill, strike):
    def aims():
        return [each["hex"] for each in game.table.view(side)["armies"][1 - side]["played"]]

    game = play(picking(munitions=(30, 30)), 1 - side, strike, "r0c1")
    assert aims() == [None]
    assert play(game.until("skill"), side, skill).asked == ("change", None) and aims() == [1]
    for turn in range(3):
        play(game.until("skill"), 1 - side, strike, f"r0c{5 + turn}")
    play(game.until("skill"), 1 - side, strike, "r0c8")
    assert aims() == [6, 7, None]


def test_f46_medics_give_all_own_personnel_one_strength_passengers_too():
    us = [
        Piece("Rifles 1", "r6c5", strength=1),
        Piece(M3, "r9c9"),
        Piece("Bazooka", M3, strength=1),
        Piece("Jeep", "r1c1", strength=1),
    ]
    game = landed(picking(us, [Piece(SQUAD, "r6c6", strength=1)]), US, "Medics", delay=0)
    assert [game[name].strength for name in ("Rifles 1", "Bazooka", "Jeep", SQUAD, "Rifles 4")] == [
        2,
        2,
        1,
        1,
        4,
    ]


def test_aid_station_gives_two_strength_within_two_up_to_the_full():
    wounded = {SQUAD: ("r6c12", 1), "Grenadiers 2": ("r6c10", 3), "Panzerschreck": ("r6c13", 1)}
    game = picking(germany=[Piece(name, hex, strength=left) for name, (hex, left) in wounded.items()])
    landed(game, GERMANY, "Aid station", "r6c10", delay=0)
    assert [game[name].strength for name in wounded] == [3, 4, 1]


def test_field_workshops_remove_all_own_markers():
    game = picking(
        [Piece("Sherman 1", "r6c5", markers=["engine", "turret"])],
        [Piece("Tiger", "r9c19", markers=["engine"])],
    )
    landed(game, US, "Field workshops", delay=1)
    assert (game["Sherman 1"].markers, game["Tiger"].markers) == ([], ["engine"])


def test_propaganda_suppresses_enemy_personnel_within_one():
    us = [
        Piece("Lieutenant", "r6c5"),
        Piece("Rifles 1", "r6c6"),
        Piece("Rifles 2", "r6c7"),
        Piece("Jeep", "r6c4"),
    ]
    game = picking([*us, Piece(M3, "r5c5"), Piece("Bazooka", M3)], [Piece(SQUAD, "r7c5")])
    landed(game, GERMANY, "Propaganda", "enemy Lieutenant", delay=0)
    assert [event.item for event in game.events("suppress")] == ["rifles", "lieutenant"]
