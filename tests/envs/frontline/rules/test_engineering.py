import pytest
from frontline.helpers import GERMAN_DEPOT, M3, OTHER_M3, US, US_DEPOT, battle, field

from wartable.envs.frontline_v0 import Facility, Piece

HERE, EAST = "r6c5", "r6c6"
AROUND = {"r6c6", "r5c5", "r5c4", "r6c4", "r7c4", "r7c5"}
SHERMAN, SQUAD = "Sherman 1", "Grenadiers 1"
LATER = Piece("M8", "r0c0", "watch")  # keeps the turn from ending


def engineer(us=(), germany=(), order="prepare", **options):
    game = battle([Piece(M3, HERE, order), LATER, *us], germany, **{"munitions": (9, 9), **options})
    return game.until("job")


def damaged(*markers, order=None):
    return Piece(SHERMAN, EAST, order, markers=markers)


def round_of(game, kind):
    """In which round the first such event came."""
    kinds = [event.kind for event in game.table.events]
    return [event.amount for event in game.table.events[: kinds.index(kind)] if event.kind == "round"][-1]


@pytest.mark.parametrize(
    ("steps", "event", "rounds"),
    [
        (["build wire", "work on r6c4"], "build", (3, 2)),
        (["demolish", "work on r5c5"], "demolish", (3, 2)),
        (["repair", f"work on {EAST}", "repair engine"], "repair", (2, 1)),
    ],
)
def test_f33_jobs_take_their_rounds_and_finish_as_the_last_ends(steps, event, rounds):
    trap = Facility("trap", "r5c5")
    us = engineer([damaged("engine"), trap])
    germany = battle(
        [LATER], [Piece("Kettenkrad", HERE, "prepare"), Piece("Panther", EAST, markers=["engine"]), trap]
    )
    assert tuple(round_of(game.act(*steps), event) for game in (us, germany)) == rounds


def test_f33_only_us_transports_and_the_kettenkrad_are_engineers():
    units = battle().table.game.content.units
    assert [key for key, unit in units.items() if "engineer" in [each.word for each in unit.traits]] == [
        "m3_half_track",
        "kettenkrad",
    ]


def test_f4_f33_work_is_adjacent_and_never_across_a_black_cross():
    crosses = field(black=[f"{HERE} e", f"{HERE} w"], blue=[f"{HERE} ne"])
    game = engineer([damaged("engine"), Facility("trap", "r6c4")], map=crosses)
    assert not {"repair", "demolish"} & game.legal
    assert game.act("build wire").hexes == AROUND - {EAST, "r6c4"}


def test_f34_a_repair_removes_the_named_marker_and_may_be_of_the_engineer_itself():
    game = engineer([damaged("weapon", "turret")]).act("repair", f"work on {EAST}")
    assert game.legal == {"repair weapon", "repair turret"}
    assert game.act("repair turret")[SHERMAN].markers == ["weapon"]
    game = battle(
        [Piece(M3, HERE, "prepare", markers=["engine"]), LATER], [Piece("Panther", EAST, markers=["engine"])]
    )
    assert game.act("repair").hexes == {HERE}
    assert game.act(f"work on {HERE}", "repair engine")[M3].markers == []


def test_f34_f41_two_transports_repair_the_lower_slots_marker_in_one_round():
    game = engineer([damaged("weapon", "turret"), Piece(OTHER_M3, "r6c7", "prepare")])
    game.act("repair", f"work on {EAST}", "repair turret", "repair", f"work on {EAST}", "repair weapon")
    assert (round_of(game, "repair"), game[SHERMAN].markers) == (1, ["weapon"])
    assert game[M3].job is game[OTHER_M3].job is None


@pytest.mark.parametrize("victim", [M3, SHERMAN])
def test_f34_progress_is_lost_if_the_repairer_or_its_target_dies(victim):
    game = engineer([damaged("weapon")], [Piece("Tiger", "r6c9", "fire")])
    game.act("repair", f"work on {EAST}", "repair weapon")
    game = game.rolling(f"attack {victim}", such_that=lambda game: game.events("destroy"))
    assert (len(game.events("lapse")), game.events("repair")) == (1, [])


def test_f35_unfinished_work_goes_on_in_the_next_turn():
    game = engineer(order="move").act("build trap", f"work on {EAST}")
    game.finish_turn()
    assert (game.built, game[M3].job["rounds_left"]) == ({}, 1)
    game.finish_turn()
    assert (game.built, round_of(game, "build")) == ({EAST: "trap"}, 1)


def suppressed_worker(order):
    """It began a trap late in turn 2, and in turn 3 a blast suppresses it before Action."""
    game = engineer(order="move", content={"skills": {"stuka": {"delay": 0}}}).act(
        "build trap", f"work on {EAST}"
    )
    game.until("skill", orders={M3: order}).act("play Stuka", f"aim at enemy {M3}")
    return game.rolling(
        "pass",
        such_that=lambda game: (
            [event.amount for event in game.events("damage")] == [0] and not game.events("destroy")
        ),
    )


def test_f36_suppression_pauses_work_for_the_turn():
    game = suppressed_worker("move")
    assert game.finish_turn()[:2] == [("move", M3), ("move_facing", M3)]
    assert (game.built, game[M3].job["rounds_left"]) == ({}, 1)
    game.finish_turn()
    assert game.built == {EAST: "trap"}


@pytest.mark.parametrize("steps", [("move to r6c4", "face e"), (f"move to {HERE}", "face ne")])
def test_f36_a_suppressed_worker_that_moves_or_turns_loses_its_job(steps):
    game = suppressed_worker("move").act(*steps)
    assert (game[M3].job, game.facilities, game.armies[US]["stock"]["trap"]) == (None, [], 2)


def test_f37_a_worker_is_easier_to_hit_and_never_returns_fire():
    game = engineer(germany=[Piece(SQUAD, "r6c8", "fire")]).act("build wire", "work on r6c4")
    assert game.rolling(f"attack {M3}", hits=0).needs == [5]
    assert engineer(germany=[Piece(SQUAD, "r6c8", "fire")]).act("pass").rolling(
        f"attack {M3}", hits=0
    ).needs == [6, 4]


@pytest.mark.parametrize(("order", "executed"), [("prepare", False), ("fire", True)])
def test_f37_an_order_is_executed_only_if_the_job_is_finished_by_then(order, executed):
    game = engineer(order="move").act("build trap", f"work on {EAST}")
    game.finish_turn()
    assert any(piece == M3 for _, piece in game.finish_turn({M3: order})) == executed


@pytest.mark.parametrize(("order", "fires"), [("fire", False), ("watch", True)])
def test_f37_a_weapon_repaired_in_time_fires(order, fires):
    game = engineer([damaged("weapon", order=order)]).act("repair", f"work on {EAST}", "repair weapon")
    assert (("attack", SHERMAN) in game.finish_turn()) == fires


def test_f38_the_stock_and_its_costs():
    assert engineer().armies[US]["stock"] == {"mine": 3, "trap": 2, "wire": 2, "sandbags": 2, "depot": 1}
    assert engineer(munitions=(1, 0)).legal == {"build trap", "build wire", "build sandbags", "pass"}
    assert engineer(munitions=(2, 0)).act("build mine", f"work on {EAST}").munitions == [0, 0]
    assert "build wire" not in engineer([Facility("wire", "r1c1"), Facility("wire", "r1c2")]).legal


def test_f39_f41_a_mine_is_cleared_from_two_hexes_away_by_a_route_without_black_crosses():
    mines = [
        Facility("mine", "r6c7"),
        Facility("mine", "r4c5"),
        Facility("mine", "r6c2"),
        Facility("wire", "r8c5"),
    ]
    assert engineer(germany=mines).act("demolish").hexes == {"r6c7", "r4c5"}
    game = engineer(germany=mines, map=field(black=["r6c6 e", f"{HERE} ne"])).act("demolish")
    assert game.hexes == {"r4c5"}
    assert "r4c5" not in game.act("work on r4c5").built


def test_f40_sandbags_are_built_with_a_facing():
    game = engineer().act("build sandbags", f"work on {EAST}", "face se")
    assert [(each["kind"], each["facing"], each["standing"]) for each in game.facilities] == [
        ("sandbags", "se", True)
    ]


def test_f41_a_site_is_open_ground_with_nothing_but_friendly_personnel():
    us = [Piece("Jeep", "r5c5"), Piece("Bazooka", "r7c5"), Facility("trap", "r5c4")]
    game = engineer(us, [Piece(SQUAD, "r6c4")], map=field(woods=EAST, road="r7c4"))
    assert game.act("build wire").hexes == {"r7c5", "r7c4"}
    game = engineer([Piece(OTHER_M3, "r6c7", "prepare")]).act("build wire", f"work on {EAST}")
    assert EAST not in game.act("build trap").hexes


def test_f41_a_job_lapses_when_its_site_is_taken_and_returns_its_marker_but_no_munitions():
    game = engineer(germany=[Piece(SQUAD, "r6c8", "assault")]).act("build mine", f"work on {EAST}")
    assert (game.munitions[US], game.armies[US]["stock"]["mine"]) == (7, 2)
    game.act(f"move to {EAST}", "pass")
    assert (round_of(game, "lapse"), game.munitions[US], game.armies[US]["stock"]["mine"]) == (3, 7, 3)


def test_f41_a_repair_lapses_when_its_target_drives_off():
    game = engineer([damaged("weapon", order="move")], order="move")
    game.act("repair", f"work on {EAST}", "repair weapon", "move to r6c8", "face e")
    assert (round_of(game, "lapse"), game[SHERMAN].markers) == (4, ["weapon"])


def test_f10_f41_a_depot_is_demolished_only_while_empty_and_returns_to_its_owners_stock():
    def raid(*germany):
        return battle([Piece(M3, "r3c16", "prepare"), LATER], [Facility("depot", GERMAN_DEPOT), *germany])

    assert "demolish" not in raid(Piece(SQUAD, GERMAN_DEPOT)).legal
    game = raid().act("demolish", f"work on {GERMAN_DEPOT}")
    assert (game.built, game.armies[1]["stock"]["depot"], game.armies[1]["income"]) == ({}, 1, 1)
    game = raid(Piece(SQUAD, "r3c18", "assault")).act("demolish", f"work on {GERMAN_DEPOT}")
    assert game.act(f"move to {GERMAN_DEPOT}", "pass").built == {GERMAN_DEPOT: "depot"}


def test_f41_a_depot_on_open_ground_is_a_building():
    us = [Facility("depot", US_DEPOT), Piece("Rifles 1", US_DEPOT)]
    assert battle(us, [Piece(SQUAD, "r10c5", "fire")]).act("attack Rifles 1").needs[0] == 5
    assert US_DEPOT not in battle([us[0], Piece("Jeep", "r10c2", "move")]).hexes
