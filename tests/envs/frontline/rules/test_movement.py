import pytest
from frontline.helpers import M3, OTHER_M3, SDKFZ, battle, field

from wartable.envs.frontline_v0 import Facility, Piece

START = "r6c5"
ROW = " ".join(f"r6c{column}" for column in range(21))
# Black crosses that make row 6 a lane, which can be left only at its ends.
LANE = [f"r6c{column} {side}" for column in range(1, 21) for side in ("ne", "nw", "sw", "se")]


def lane(name, order="move", us=(), germany=(), piece=None, black=(), options=None, **features):
    mover = Piece(name, START, order, **(piece or {}))
    return battle([mover, *us], germany, map=field(black=[*LANE, *black], **features), **(options or {}))


def columns(game):
    return sorted(int(hex[3:]) for hex in game.hexes if hex.startswith("r6c"))


def farthest(*args, **features):
    """How many hexes east it can go."""
    return columns(lane(*args, **features))[-1] - 5


def facings(game, hex):
    return {name.split()[1] for name in game.act(f"move to {hex}").legal}


def test_f3_entry_costs():
    ahead = " ".join(ROW.split()[6:])
    terrains = [{"road": ahead}, {}, {"woods": ahead}, {"houses": ahead}]
    assert [farthest("Rifles 1", **terrain) for terrain in terrains] == [3, 3, 1, 1]
    assert [farthest("M8", **terrain) for terrain in terrains] == [9, 4, 3, 0]


def test_f3_black_crosses_stop_everyone_and_blue_ones_vehicles():
    assert [farthest(name, black=["r6c6 e"]) for name in ("Rifles 1", "M8")] == [1, 1]
    assert [farthest(name, blue=["r6c7 w"]) for name in ("Rifles 1", "M8")] == [3, 1]


def test_f14_a_light_vehicle_moves_as_a_vehicle():
    assert (farthest("Jeep"), farthest("Jeep", blue=["r6c6 e"]), farthest("Jeep", houses="r6c6")) == (5, 1, 0)
    assert "r6c6" not in lane("Jeep", us=[Piece(M3, "r6c6")]).hexes
    assert lane("Jeep").act("move to r6c6").asked == ("move_facing", "Jeep")


def test_f24_personnel_pass_any_friend_and_vehicles_only_personnel():
    assert columns(lane("Rifles 1", us=[Piece("M8", "r6c6"), Piece("Bazooka", "r6c4")])) == [2, 3, 5, 7, 8]
    assert columns(lane("M8", us=[Piece("Bazooka", "r6c6"), Piece("Jeep", "r6c4")])) == [5, 7, 8, 9]
    assert [farthest(name, germany=[Piece("Grenadiers 1", "r6c7")]) for name in ("Rifles 1", "M8")] == [1, 1]


def test_f25_a_turn_costs_one_and_reversing_double():
    assert facings(lane("Sherman 1"), "r6c8") == {"e", "ne", "se"}
    assert facings(lane("Sherman 1"), "r6c7") == {"e", "ne", "nw", "w", "sw", "se"}
    assert facings(lane("Sherman 1", "assault"), "r6c4") == {"e"}
    assert facings(lane("Sherman 1"), "r6c3") == {"w"}


def test_f25_modifiers_apply_before_halving_which_rounds_up():
    assert [farthest(name, "assault", road=ROW) for name in ("Rifles 1", "M8", "Jeep")] == [2, 5, 5]
    game = lane("M8", "assault", road=ROW, options={"phase": "skills", "munitions": (1, 0)})
    assert columns(game.act("play Red Ball", "pass"))[-1] == 5 + 6


def test_f25_a_forced_stop_ends_the_move_turning_included():
    game = lane("Sherman 1", germany=[Facility("mine", "r6c8")])
    assert columns(game)[-1] == 7
    assert facings(game, "r6c7") == {"e"}


def test_f26_personnel_board_for_one_mp_and_ride_along():
    game = lane("Rifles 1", us=[Piece(M3, "r6c8", "move")], woods="r6c8").act("move to r6c8")
    assert (game["Rifles 1"].status, game["Rifles 1"].carrier) == ("aboard", M3)
    assert game.act("move to r6c11", "face e")["Rifles 1"].at == "r6c11"


def test_f4_f26_a_transport_takes_two_friends_and_none_across_a_black_cross():
    aboard = [Piece(M3, "r6c6"), Piece("Bazooka", M3)]
    assert "r6c6" in lane("Rifles 1", us=aboard).hexes
    assert "r6c6" not in lane("Rifles 1", us=[*aboard, Piece("Rifles 2", M3)]).hexes
    assert "r6c6" not in lane("Rifles 1", us=aboard, black=["r6c5 e"]).hexes
    assert "r6c6" not in lane("Rifles 1", germany=[Piece(SDKFZ, "r6c6")]).hexes


def test_f26_a_passenger_unloads_by_moving_or_stays_aboard_and_does_nothing():
    def passenger(order):
        us = [Piece(M3, START), Piece("Rifles 1", M3, order), Piece(OTHER_M3, "r6c4")]
        return battle([*us, Piece("M8", "r1c1", "watch")], [Piece("Grenadiers 1", "r6c8")])

    assert passenger("assault").act("move to r6c6").legal == {"attack Grenadiers 1", "pass"}
    assert passenger("assault").act(f"move to {START}").asked == ("attack", "M8")
    assert passenger("assault").act("move to r6c4")["Rifles 1"].carrier == OTHER_M3
    assert passenger("fire").asked == ("attack", "M8")


def wrecked(*us, **features):
    us = [Piece(M3, START), *us, Piece("M8", "r1c1", "watch")]
    game = battle(us, [Piece("Panther", "r6c11", "fire")], map=field(**features))
    assert not any("Rifles" in name for name in game.legal), "passengers cannot be attacked"
    return game.rolling(f"attack {M3}", such_that=lambda game: game.events("destroy"))


def test_f26_passengers_of_a_destroyed_transport_are_thrown_out_hurt_and_suppressed():
    game = wrecked(Piece("Bazooka", M3), Piece("Rifles 1", M3), Piece("Jeep", "r6c6"), black=[f"{START} ne"])
    thrown = [(game[name].at, game[name].strength, game[name].suppressed) for name in ("Rifles 1", "Bazooka")]
    assert thrown == [(START, 3, True), ("r5c4", 2, True)]


def test_f26_a_passenger_with_no_strength_or_no_room_dies():
    game = wrecked(Piece("Rifles 1", M3, strength=1), Piece("Bazooka", M3))
    assert (game["Rifles 1"].status, game["Bazooka"].at) == ("lost", START)
    walls = [f"{START} {side}" for side in ("e", "ne", "nw", "w", "sw", "se")]
    assert wrecked(Piece("Rifles 1", M3), Piece("Bazooka", M3), black=walls)["Bazooka"].status == "lost"


@pytest.mark.parametrize("owner", ["us", "germany"])
def test_f42_traps_bar_vehicles_and_wire_stops_personnel_of_both_sides(owner):
    trap, wire = ({owner: [Facility(kind, "r6c7")]} for kind in ("trap", "wire"))
    assert [farthest("M8", **trap), farthest("Rifles 1", **trap)] == [1, 3]
    assert [farthest("M8", **wire), farthest("Rifles 1", **wire)] == [4, 2]
    assert farthest("Rifles 1", **{owner: [Facility("wire", START)]}) == 3


@pytest.mark.parametrize(
    ("facing", "reach"), [("w", 1), ("nw", 1), ("sw", 1), ("e", 2), ("ne", 2), ("se", 2)]
)
def test_f40_f42_the_forward_edges_of_sandbags_are_blue(facing, reach):
    sandbags = [Facility("sandbags", "r6c7", facing)]
    assert (farthest("M8", us=sandbags), farthest("Rifles 1", us=sandbags)) == (reach, 3)


def test_f39_a_minefield_is_seven_hexes_and_stops_only_the_enemy():
    assert farthest("M8", germany=[Facility("mine", "r5c7")]) == 2
    assert farthest("M8", us=[Facility("mine", "r5c7")]) == 4


def test_f39_a_mine_triggers_twice_and_is_then_spent():
    us = [
        Piece(name, hex, "move")
        for name, hex in [("Rifles 1", "r6c5"), ("Rifles 2", "r6c11"), ("Rifles 3", "r4c8")]
    ]
    game = battle(us, [Facility("mine", "r6c8")]).act("move to r6c7")
    assert game.facilities[0]["triggers"] == 1
    game.act("move to r6c9", "move to r6c8")
    assert (len(game.hits), game.facilities, game.armies[1]["stock"]["mine"]) == (2, [], 2)


def test_f42_each_field_triggers_oldest_first_while_the_piece_lives():
    mines = [Facility("mine", "r7c7"), Facility("mine", "r5c7")]
    game = battle([Piece("Rifles 1", START, "move", strength=1)], mines)
    assert [each["triggers"] for each in game.rolling("move to r6c7", hits=[1]).facilities] == [1, 2]
    assert [each["triggers"] for each in game.rolling("move to r6c7", hits=[0]).facilities] == [1, 1]


def test_f42_boarding_staying_and_riding_set_off_no_mine_on_personnel():
    mine = [Facility("mine", "r6c8")]
    assert battle([Piece("Rifles 1", START, "move"), Piece(M3, "r6c7")], mine).act("move to r6c7").hits == []
    assert battle([Piece("M8", "r6c7", "move")], mine).act("move to r6c7", "face w").hits == []
    game = battle([Piece(M3, START, "move"), Piece("Rifles 1", M3)], mine).act("move to r6c7", "face e")
    assert [event.item for event in game.events("hits")] == ["m3_half_track"]
