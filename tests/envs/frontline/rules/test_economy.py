"""Buildings, production and setup."""

import pytest
from frontline.helpers import (
    GERMAN_BASE,
    GERMAN_DEPOT,
    GERMANY,
    M3,
    OTHER_M3,
    POINT_1,
    POINT_2,
    SDKFZ,
    US,
    US_BASE,
    US_DEPOT,
    battle,
    field,
    new_game,
)

from wartable.envs import make_batch, make_game
from wartable.envs.frontline_v0 import Facility, Piece

AROUND_US_BASE = {"r3c4", "r2c4", "r2c3", "r3c2", "r4c3", "r4c4"}
CONTENT = make_game("frontline").content


def income(game):
    before = game.munitions
    game.finish_turn()
    return [after - old for after, old in zip(game.munitions, before, strict=True)]


def producing(us=(), germany=(), munitions=(20, 20), **options):
    return battle(us, germany, phase="production", munitions=munitions, **options)


def offered(game):
    return {name.removeprefix("produce ") for name in game.legal - {"pass"}}


def test_f8_each_base_depot_and_held_point_pays_one():
    us = [Piece("Rifles 1", POINT_1, "watch"), Piece("Bazooka", POINT_2), Facility("depot", US_DEPOT)]
    assert income(battle(us)) == [4, 1]


def test_f8_a_point_is_lost_as_soon_as_its_holder_leaves_or_dies():
    game = battle([Piece("Rifles 1", POINT_1, "move"), Piece("Bazooka", "r5c5", "watch")])
    assert game.sites[2]["holder"] == US
    game.act("move to r1c9")
    assert game.sites[2]["holder"] is None and income(game) == [1, 1]
    game = battle([Piece("Rifles 1", POINT_1, strength=1)], [Piece("Grenadiers 1", "r1c9", "fire")])
    assert game.rolling("attack Rifles 1", hits=1).munitions == [1, 1]


def test_f9_a_captured_base_pays_nobody_and_still_produces():
    game = battle([Piece("Rifles 1", "r10c16", "move")], munitions=(0, 3)).act(f"move to {GERMAN_BASE}")
    assert game.munitions == [1, 3]
    assert (game.table.to_act, "Grenadiers 1" in offered(game)) == (GERMANY, True)


def test_f9_a_base_cannot_be_demolished():
    assert "demolish" not in battle([Piece(M3, "r10c16", "prepare")]).legal


def test_f10_a_depot_costs_five_and_pays_on_the_turn_it_is_finished():
    engineer = [Piece(M3, "r10c2", "prepare")]
    assert "build depot" not in battle(engineer, munitions=(4, 0)).legal
    game = battle(engineer, munitions=(5, 0)).act("build depot", f"work on {US_DEPOT}")
    assert (game.built, game.munitions) == ({US_DEPOT: "depot"}, [2, 1])


def test_f10_only_friendly_pieces_enter_a_depot():
    depot = Facility("depot", US_DEPOT)
    assert US_DEPOT in battle([depot, Piece("Rifles 1", "r10c2", "move")]).hexes
    assert US_DEPOT not in battle([depot], [Piece("Grenadiers 1", "r10c2", "move")]).hexes


def test_f12_tier_two_pieces_cannot_be_produced():
    game = producing([Facility("depot", US_DEPOT)], [Facility("depot", GERMAN_DEPOT)])
    assert not offered(game) & {"Paratroopers 1", "Anti-tank gun", "Pershing"}
    assert offered(game.act("pass")) & {"Lieutenant's car", "Second lieutenant's car", "Tiger"} == {
        "Lieutenant's car"
    }


@pytest.mark.parametrize(
    ("name", "returns"), [(SDKFZ, True), ("Kettenkrad", True), ("BMW", False), ("Grenadiers 1", False)]
)
def test_f12_only_transports_and_the_kettenkrad_can_be_produced_again(name, returns):
    game = battle(
        [Piece("Sherman 1", "r5c5", "fire")],
        [Piece(name, "r5c6", strength=None if name == SDKFZ else 1)],
        munitions=(0, 9),
    )
    game = game.rolling(f"attack {name}", such_that=lambda game: game.events("destroy"))
    assert (name in offered(game)) == returns


def test_f13_bases_produce_personnel_transports_and_motorcycles_for_three():
    assert offered(producing(munitions=(2, 0))) == set()
    game = producing(munitions=(3, 3))
    squads = {f"Rifles {number}" for number in (1, 2, 3)}
    assert offered(game) == {*squads, "US machine gun", "Bazooka", "US mortar", "Lieutenant", M3, OTHER_M3}
    assert offered(game.act("pass")) == {
        *("Grenadiers 1", "Grenadiers 2", "German machine gun", "Panzerschreck", "German mortar"),
        *(SDKFZ, "Sd.Kfz. 251 2", "Kettenkrad", "BMW"),
    }


def test_f13_depots_produce_the_rest_and_armour_costs_by_its_front():
    assert offered(producing([Facility("depot", US_DEPOT)])) - offered(producing()) == {
        *("Jeep", "M8", "M10", "Sherman 1", "Sherman 2")
    }
    for unit in CONTENT.units.values():
        if unit.source.word == "depot":
            assert unit.cost == (unit.front + (unit.front < 5) if unit.kind.word == "armour" else 4)
    assert [trait.word for trait in CONTENT.units["jeep"].traits] == ["captain"]


def test_f15_each_side_has_nineteen_pieces_which_enter_undamaged():
    game = producing().act("produce Rifles 1", "place at r3c4", "pass", "pass")
    assert [len(army["pieces"]) for army in game.armies] == [19, 19]
    assert (game["Rifles 1"].strength, game["Pershing"].slot, game["Kettenkrad"].slot) == (4, 18, 10)
    game = battle(
        [Piece(M3, "r5c5", markers=["engine"])], [Piece("Panther", "r5c7", "fire")], munitions=(3, 0)
    )
    game = game.rolling(f"attack {M3}", such_that=lambda game: game.events("destroy"))
    game.act("pass", f"produce {M3}", "place at r3c4", "face ne", "pass")
    assert (game[M3].status, game[M3].markers) == ("on_map", [])


def test_f4_f20_a_piece_is_placed_beside_its_building_and_not_across_a_black_cross():
    crosses = field(black=[f"{US_BASE} e"], blue=[f"{US_BASE} w"])
    assert producing(map=crosses).act(f"produce {M3}").hexes == AROUND_US_BASE - {"r3c4"}
    game = producing([Facility("depot", US_DEPOT)]).act("produce Jeep")
    assert game.hexes == {"r10c4", "r9c3", "r9c2", "r10c2", "r11c2", "r11c3"}


def test_f21_a_place_is_empty_enterable_and_outside_enemy_minefields():
    us = [Piece("Bazooka", "r2c3"), Facility("trap", "r2c4"), Facility("mine", "r3c1")]
    options = {"us": us, "germany": [Facility("mine", "r3c5")], "map": field(houses="r4c3")}
    assert producing(**options).act("produce Rifles 1").hexes == {"r2c4", "r3c2", "r4c3", "r4c4"}
    assert producing(**options).act(f"produce {M3}").hexes == {"r3c2", "r4c4"}


def test_f21_any_affordable_number_may_be_bought_each_in_its_own_hex():
    game = producing(munitions=(8, 0)).act("produce Rifles 1", "place at r3c4", f"produce {M3}")
    assert game.hexes == AROUND_US_BASE - {"r3c4"}
    game.act("place at r4c4", "face sw")
    assert game.legal == {"pass"}
    game.act("pass", "pass")
    assert (game["Rifles 1"].at, game[M3].at, game[M3].facing, game.munitions) == (
        "r3c4",
        "r4c4",
        "sw",
        [2, 0],
    )


def test_f50_a_piece_with_nowhere_to_stand_cannot_be_bought():
    traps = [Facility("trap", "r3c4"), Facility("trap", "r2c4"), Piece("Bazooka", "r2c3")]
    game = producing(traps, map=field(houses="r3c2 r4c3 r4c4"))
    assert "Rifles 1" in offered(game) and M3 not in offered(game)


def set_up(game):
    game.act("garrison US machine gun", f"board {M3}", f"board {M3}", f"board {OTHER_M3}")
    game.act("place at r3c4", "face e", "place at r4c4", "face se")
    game.act("garrison Grenadiers 1", f"board {SDKFZ}", f"board {SDKFZ}", "board Sd.Kfz. 251 2")
    return game.act("place at r10c16", "face w", "place at r9c16", "face w", "place at r9c17", "face ne")


def test_f17_one_piece_garrisons_the_base_and_the_others_start_aboard():
    game = new_game(map=field(black=[f"{US_BASE} w"]))
    assert game.legal == {
        f"garrison {name}" for name in ("Rifles 1", "Rifles 2", "US machine gun", "Bazooka")
    }
    game.act("garrison Bazooka", f"board {M3}", f"board {M3}")
    assert (game.asked, game.legal) == (("carrier", "US machine gun"), {f"board {OTHER_M3}"})
    assert game.act(f"board {OTHER_M3}").hexes == AROUND_US_BASE - {"r3c2"}


def test_f17_the_garrison_cannot_leave_on_turn_one():
    game, orders = set_up(new_game()), {"US machine gun": "move"}
    assert game.until("move", "US machine gun", orders).hexes == {US_BASE}
    assert len(game.idle().until("move", "US machine gun", orders).hexes) > 1


def test_f18_the_starting_forces_and_munitions():
    game = set_up(new_game())
    fielded = [
        {piece["name"]: piece["carrier"] for piece in army["pieces"] if "hex" in piece}
        for army in game.armies
    ]
    assert fielded[US] == {
        **{"Rifles 1": M3, "Rifles 2": M3, "Bazooka": OTHER_M3},
        **dict.fromkeys(["US machine gun", M3, OTHER_M3]),
    }
    assert list(fielded[GERMANY]) == [
        *("Grenadiers 1", "Grenadiers 2", "German machine gun", "Panzerschreck"),
        *(SDKFZ, "Sd.Kfz. 251 2", "Kettenkrad"),
    ]
    assert (game.turn, game.munitions, game["Bazooka"].at) == (1, [4, 4], "r4c4")


@pytest.mark.slow
def test_f18_a_coin_gives_the_initiative_which_then_alternates():
    assert 0.45 < make_batch("frontline", 2000, 0).reset().seat.mean() < 0.55
    game = set_up(new_game())
    for _ in range(3):
        game.finish_turn()
    assert [event.seat for event in game.events("turn")] == [US, GERMANY, US, GERMANY]
