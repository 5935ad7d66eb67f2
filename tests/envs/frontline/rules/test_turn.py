"""The turn's course, and the ways that a game ends."""

from itertools import groupby

from frontline.helpers import GERMAN_BASE, GERMANY, M3, SDKFZ, US, US_BASE, battle

from wartable.envs.frontline_v0 import Piece

ORDERS = ("prepare", "fire", "assault", "move", "watch")


def test_f19_the_phases_and_rounds_come_in_order():
    names = ("Rifles 1", "Rifles 2", "Rifles 3", "Bazooka", M3)
    game = battle([Piece(name, f"r6c{column}") for column, name in enumerate(names)], phase="production")
    orders, stages = dict(zip(names, reversed(ORDERS), strict=True)), []
    while game.turn == 2:
        stages.append(game.round or game.phase)
        game.idle(orders)
    assert [stage for stage, _ in groupby(stages)] == ["production", "orders", "skills", *ORDERS]
    assert (game["Bazooka"].order, game.munitions) == (None, [1, 1])


def test_f22_every_fielded_piece_gets_any_order_in_slot_order():
    game = battle([Piece(M3, "r5c5"), Piece("Bazooka", M3)], phase="production", munitions=(3, 0))
    game.act("produce Rifles 1", "place at r3c4", "pass", "pass")
    for name in ("Rifles 1", "Rifles 4", "Bazooka", M3, "Grenadiers 3"):
        assert (game.asked, game.legal) == (("order", name), {f"order {order}" for order in ORDERS})
        game.idle()
    assert game.phase == "skills"


def test_f22_sides_alternate_by_slot_and_one_goes_on_when_the_other_runs_out():
    us = [
        Piece(name, f"r5c{column}", "fire") for column, name in enumerate(["Bazooka", "Rifles 2", "Rifles 1"])
    ]
    germany = [Piece("Panzerschreck", "r9c15", "fire"), Piece("Grenadiers 1", "r9c16", "watch")]
    steps = battle(us, germany, initiative="germany").finish_turn()
    assert [piece for _, piece in steps] == [
        "Panzerschreck",
        "Rifles 1",
        "Rifles 2",
        "Bazooka",
        "Grenadiers 1",
    ]


def test_f22_what_each_order_offers():
    def steps(name, order):
        return [
            ask for ask, _ in battle([Piece(name, "r5c5", order), Piece("M8", "r1c1", "watch")]).finish_turn()
        ][:-1]

    assert [steps("Rifles 1", order) for order in ORDERS] == [
        [],
        ["attack"],
        ["move", "attack"],
        ["move"],
        ["attack"],
    ]
    assert steps("US machine gun", "assault") == ["move"]
    assert [steps(M3, "prepare"), steps(M3, "move")] == [["job"], ["move", "move_facing", "job"]]
    assert steps(M3, "assault") == ["move", "move_facing", "attack"]


def test_f22_prepare_digs_in_personnel_that_are_not_aboard():
    us = [Piece("Rifles 1", "r5c5", "prepare"), Piece(M3, "r5c6"), Piece("Bazooka", M3, "prepare")]
    game = battle([*us, Piece("Jeep", "r5c7", "prepare"), Piece("M8", "r1c1", "watch")])
    assert [game[name].dug_in for name in ("Rifles 1", "Bazooka", "Jeep")] == [True, False, False]


def test_f22_watch_fires_after_everyone_has_moved():
    game = battle([Piece("Rifles 1", "r5c5", "watch")], [Piece("Grenadiers 1", "r5c11", "move")])
    assert game.act("move to r5c8").legal == {"attack Grenadiers 1", "pass"}


def test_f23_the_last_round_clears_what_lasts_for_the_turn():
    us = [
        Piece("Rifles 1", "r5c5", "prepare"),
        Piece("Bazooka", "r6c6", suppressed=True),
        Piece("M8", "r1c1", "watch"),
    ]
    game = battle(us, phase="skills", munitions=(1, 1)).act("play Red Ball", "play Smoke pots", "aim at r9c9")

    def lasting():
        return (
            game["Rifles 1"].dug_in,
            game["Bazooka"].suppressed,
            bool(game.smoke),
            game.armies[US]["haste"] > 0,
        )

    assert (game.round, lasting()) == ("watch", (True,) * 4)
    game.finish_turn()
    assert lasting() == (False,) * 4


def test_f23_jobs_advance_with_the_initiative_side_first():
    for initiative, first in (("us", US), ("germany", GERMANY)):
        game = battle(
            [Piece(M3, "r5c5", "prepare")],
            [Piece("Kettenkrad", "r9c9", "prepare")],
            initiative=initiative,
            content={"armies": {"us": {"build_rounds": 2}}},
        )
        for _ in range(2):
            game.act("build wire").act(min(game.legal))
        assert [event.seat for event in game.events("build")] == [first, 1 - first]


def last_stand(*others, **options):
    germany = [Piece("Grenadiers 1", "r5c6", strength=1), *others]
    us = [Piece("Rifles 1", "r5c5", "fire"), Piece("M8", "r1c1", "watch")]
    return battle(us, germany, alone=True, **options).rolling("attack Grenadiers 1", hits=1)


def test_f47_f48_a_side_with_only_replaceable_pieces_left_loses_at_upkeep():
    game = last_stand(Piece(SDKFZ, "r9c9"), Piece("Kettenkrad", "r9c10"))
    assert game.ending is None
    game.finish_turn()
    assert (game.ending, game.returns) == ("annihilation", [1, -1])


def test_f48_a_passenger_is_fielded():
    game = last_stand(Piece(SDKFZ, "r9c9"), Piece("Panzerschreck", SDKFZ))
    game.finish_turn()
    assert (game.ending, game.turn) == (None, 3)


def test_f48_a_pending_reinforcement_is_not():
    game = battle([Piece("Rifles 1", "r5c5")], alone=True, phase="skills", munitions=(0, 3))
    assert game.act("pass", "play Staff car").ending == "annihilation"


def test_f47_two_upkeeps_in_a_row_in_the_enemy_base_win():
    game = battle(germany=[Piece("Grenadiers 1", US_BASE, "watch")])
    game.finish_turn()
    assert (game.ending, game.armies[GERMANY]["occupation"]) == (None, 1)
    game.finish_turn()
    assert (game.ending, game.returns) == ("occupation", [-1, 1])


def test_f47_leaving_the_base_starts_the_count_again():
    game = battle([Piece("Rifles 1", GERMAN_BASE, "watch")])
    for hex in ("r10c16", GERMAN_BASE):
        game.until("move", "Rifles 1", {"Rifles 1": "move"}).act(f"move to {hex}").finish_turn()
    assert (game.ending, game.armies[US]["occupation"]) == (None, 1)


def test_f47_f48_surrender_is_an_option_at_the_first_production_step():
    assert "surrender" not in battle(phase="production").legal
    game = battle(phase="production", munitions=(6, 0), surrender=True)
    assert "surrender" in game.legal
    assert "surrender" not in game.act("produce Rifles 1", "place at r3c4").legal
    game.act("pass", "surrender")
    assert (game.ending, game.returns) == ("surrender", [1, -1])


def test_f48_if_both_sides_win_the_game_is_drawn():
    game = battle([Piece("Rifles 1", GERMAN_BASE, "watch")], [Piece("Grenadiers 1", US_BASE)])
    game.finish_turn()
    game.finish_turn()
    assert (game.ending, game.returns) == ("draw", [0, 0])


def test_f48_the_game_is_truncated_after_turn_thirty():
    game = battle(phase="production", turn=29)
    game.finish_turn()
    assert game.ending is None
    game.finish_turn()
    assert (game.ending, game.turn, game.returns) == ("turn_limit", 30, [0, 0])
