import numpy as np
import pytest
from frontline.helpers import GERMAN_DEPOT, M3, SDKFZ, battle, field

from wartable.envs.frontline.hexes import HEXES, hex_name, hex_named, in_front_arc
from wartable.envs.frontline.state import Status
from wartable.envs.frontline.vocabulary import SLOTS
from wartable.envs.frontline_v0 import Facility, Piece

SQUAD, TANK = "Grenadiers 1", "Panzer IV 1"
LATER = Piece("M8", "r0c0", "watch")  # keeps the turn from ending


def duel(attacker, target, away=2, order="fire", us=(), germany=(), own=None, other=None, **options):
    """The attacker is at r6c5, and its target due east."""
    pieces = [Piece(attacker, "r6c5", order, **(own or {})), LATER, *us]
    game = battle(pieces, [Piece(target, f"r6c{5 + away}", **(other or {})), *germany], **options)
    return game.until("attack")


def need(attacker, target, *args, **kwargs):
    return duel(attacker, target, *args, **kwargs).act(f"attack {target}").needs[0]


def can_attack(attacker, target, *args, **kwargs):
    game = duel(attacker, target, *args, **kwargs)
    return game.asked[1] == attacker and f"attack {target}" in game.legal


def dice(game, target, strike=0):
    return max(each.hits[strike] for each in game.rolls(f"attack {target}") if len(each.hits) > strike)


def test_f3_crosses_affect_neither_sight_nor_attacks():
    assert need("Rifles 1", SQUAD, 1, map=field(black=["r6c5 e"])) == 2


def test_f27_woods_buildings_and_depots_block_sight_but_not_at_its_ends():
    assert not can_attack("Rifles 1", SQUAD, map=field(woods="r6c6"))
    assert not can_attack("Rifles 1", SQUAD, map=field(houses="r6c6"))
    assert can_attack("Rifles 1", SQUAD, map=field(woods="r6c5", houses="r6c7"), us=[Piece(M3, "r6c6")])
    game = battle(
        [Piece("Rifles 1", "r3c16", "fire")], [Piece(SQUAD, "r3c18"), Facility("depot", GERMAN_DEPOT)]
    )
    assert game.legal == {"pass"}


def test_f27_a_line_along_an_edge_is_blocked_only_by_both_hexes():
    def sees(start, end, woods):
        return (
            len(battle([Piece("Rifles 1", start, "fire")], [Piece(SQUAD, end)], map=field(woods=woods)).legal)
            > 1
        )

    assert [sees("r4c5", "r6c5", woods) for woods in ("r5c4", "r5c5", "r5c4 r5c5")] == [True, True, False]
    assert [sees("r4c0", "r6c0", woods) for woods in ("", "r5c0")] == [True, False]


def test_f28_the_front_arc_is_a_third_of_the_circle_with_its_edges():
    centre = hex_named("r6c10")
    near = {hex_name(hex) for hex in range(HEXES) if in_front_arc(centre, 0, hex)}
    assert {"r6c11", "r5c10", "r7c10", "r4c11", "r8c11", "r0c13", "r6c20"} <= near
    assert not {"r5c9", "r4c10", "r8c10", "r0c12", "r6c9"} & near


def test_f29_range_and_indirect_fire():
    assert [can_attack("Rifles 1", SQUAD, away) for away in (3, 4)] == [True, False]
    wall = field(woods="r6c6")
    assert [can_attack("US mortar", SQUAD, away, map=wall) for away in (1, 2, 6, 7)] == [
        False,
        True,
        True,
        False,
    ]


@pytest.mark.slow
def test_f29_the_need_against_a_soft_target():
    assert [need("Rifles 1", SQUAD, away) for away in (1, 2)] == [2, 3]
    assert need("Rifles 1", SQUAD, map=field(woods="r6c7")) == 4
    assert need("Rifles 1", SQUAD, map=field(houses="r6c7")) == 5
    assert need("Rifles 1", SQUAD, other={"order": "prepare"}) == 4
    assert need("Rifles 1", SQUAD, order="assault") == 4
    assert need("Rifles 1", SQUAD, order="assault", other={"order": "prepare"}, map=field(houses="r6c7")) == 6
    assert dice(duel("Rifles 1", SQUAD), SQUAD) == 3


@pytest.mark.slow
def test_f29_the_need_against_armour():
    assert [need("Sherman 1", TANK, other={"facing": facing}) for facing in ("w", "nw", "ne", "e")] == [
        4,
        4,
        2,
        2,
    ]
    assert [need("Sherman 1", TANK, 1), need("Sherman 1", TANK, map=field(woods="r6c7"))] == [4, 5]
    assert need("Pershing", SDKFZ) == 2
    assert dice(duel("Pershing", TANK), TANK) == dice(duel("M10", TANK), TANK) == 2


def test_f29_armour_more_than_two_above_the_penetration_cannot_be_attacked():
    assert can_attack("Rifles 1", SDKFZ) and can_attack("Rifles 1", "Lieutenant's car", other={"facing": "e"})
    assert not can_attack("Rifles 1", "Lieutenant's car")


def test_f14_a_light_vehicle_is_attacked_as_personnel():
    game = duel("Rifles 1", "Kübelwagen").rolling("attack Kübelwagen", hits=2)
    assert (game.needs[0], game["Kübelwagen"].strength, game["Kübelwagen"].suppressed) == (3, 1, True)


@pytest.mark.slow
def test_f16_a_captain_within_two_adds_one_die_also_against_armour_and_in_return_fire():
    near, far = [Piece("Jeep", "r6c3")], [Piece("Jeep", "r6c2")]
    assert [dice(duel("Rifles 1", SQUAD, 1, us=us), SQUAD) for us in (near, far)] == [4, 3]
    assert dice(duel("Pershing", TANK, us=near), TANK) == 3
    assert dice(duel("Jeep", SQUAD, 1), SQUAD) == 2
    assert dice(duel("Bazooka", SQUAD, 1, germany=[Piece("Kübelwagen", "r6c8")]), SQUAD, strike=1) == 4


def test_f16_a_lieutenant_within_two_adds_a_hit_to_suppress_without_stacking():
    cars = [Piece("Lieutenant's car", "r6c9"), Piece("Second lieutenant's car", "r6c8")]
    game = duel("Rifles 1", SQUAD, germany=cars)
    assert [game.rolling(f"attack {SQUAD}", hits=hits)[SQUAD].suppressed for hits in (2, 3)] == [False, True]


def test_f16_a_lieutenant_leads_nobody_from_a_transport():
    us = [Piece("Rifles 1", "r6c5"), Piece(M3, "r6c4"), Piece("Lieutenant", M3), LATER]
    game = battle(us, [Piece(SQUAD, "r6c7", "fire")])
    assert game.rolling("attack Rifles 1", hits=2)["Rifles 1"].suppressed


def test_f30_f31_hits_take_strength_and_two_suppress():
    game = duel("Rifles 1", SQUAD, other={"strength": 3})
    results = [game.rolling(f"attack {SQUAD}", hits=hits)[SQUAD] for hits in range(4)]
    assert [(each.strength, each.suppressed) for each in results[:3]] == [(3, False), (2, False), (1, True)]
    assert results[3].status == "lost"


def after_attacks(game, target, copies, rng, damage=None):
    """The target's record in many copies, after one attack with dice of their own."""
    batch, number = game.table.batch(copies), SLOTS + game[target].slot
    for name in () if damage is None else ("strength", "markers"):
        batch.states["pieces"][name][:, number] = damage[name]
    batch.states["chance"]["bits"] = rng.integers(2**63, size=copies)
    batch.step(np.full(copies, game.table.game.legal_actions(game.table.state)[f"attack {target}"]))
    return batch.states["pieces"][:, number]


@pytest.mark.parametrize(
    ("target", "markers", "sixths"),
    [(TANK, [], (1, 2, 2, 1)), (TANK, ["engine"], (1, 3, 2, 3)), (SDKFZ, [], (1, 2, 0, 3))],
)
@pytest.mark.slow
def test_f30_f31_the_damage_table(target, markers, sixths):
    """The sixths of single hits that leave a weapon, engine or turret marker, or destroy."""
    game = duel("Pershing", target, other={"markers": markers}, content={"rules": {"armour_dice": 1}})
    struck = after_attacks(game, target, 8000, np.random.default_rng(0))
    dead = struck["status"] != Status.ON_MAP
    hit = dead | struck["suppressed"]
    assert hit.mean() == pytest.approx(5 / 6, abs=0.02)
    shares = [*struck["markers"][hit].mean(axis=0), dead[hit].mean()]
    assert shares == pytest.approx(np.array(sixths) / 6, abs=0.02)


def test_f30_what_each_marker_does():
    assert not can_attack("Sherman 1", TANK, own={"markers": ["weapon"]})
    turrets = [{"markers": ["turret"], "facing": facing} for facing in ("ne", "nw")]
    assert [can_attack("Sherman 1", TANK, own=own) for own in turrets] == [True, False]
    game = battle([Piece("Sherman 1", "r6c5", "move", markers=["engine"])])
    assert (game.hexes, game.act("move to r6c5").legal) == ({"r6c5"}, {"face e"})


def test_f31_a_suppressed_piece_executes_only_move_and_at_half_speed():
    for order in ("prepare", "fire", "assault", "watch"):
        game = battle(
            [
                Piece(M3, "r6c5", order, suppressed=True),
                Piece("Rifles 1", "r1c1", order, suppressed=True),
                LATER,
            ]
        )
        assert (game.asked, game["Rifles 1"].dug_in) == (("attack", "M8"), False)
    game = battle([Piece(M3, "r6c5", "move", suppressed=True), LATER])
    assert "r6c7" in game.hexes and "r6c8" not in game.hexes
    assert game.act("move to r6c7", "face e").asked == ("attack", "M8")


@pytest.mark.slow
def test_f32_a_target_returns_fire_once_a_turn_and_draws_none():
    game = duel("Rifles 1", SQUAD, us=[Piece("Rifles 2", "r6c9", "fire")], other={"order": "move"})
    game = game.rolling(f"attack {SQUAD}", f"attack {SQUAD}", hits=[1, 0, 0])
    assert game.needs == [3, 4, 3]


@pytest.mark.parametrize(
    ("attacker", "target", "away", "hits"),
    [
        ("Rifles 1", SQUAD, 2, 2),
        ("US machine gun", SQUAD, 4, 0),
        ("Rifles 1", "German mortar", 2, 0),
        ("Sherman 1", SQUAD, 2, 0),
        ("Rifles 1", "Kettenkrad", 1, 0),
    ],
)
@pytest.mark.slow
def test_f32_a_suppressed_outranged_indirect_or_outgunned_target_does_not(attacker, target, away, hits):
    assert duel(attacker, target, away).rolling(f"attack {target}", hits=hits).hits == [hits]


def test_f40_f42_sandbags_protect_soft_pieces_except_from_behind():
    def behind(facing, target=SQUAD, attacker="Rifles 1"):
        return need(attacker, target, germany=[Facility("sandbags", "r6c7", facing)])

    assert [behind(facing) for facing in ("w", "nw", "ne", "e")] == [4, 4, 3, 3]
    assert (behind("w", "BMW"), behind("w", TANK, "Sherman 1")) == (4, 4)


@pytest.mark.slow
def test_f43_a_blast_ignores_cover_uses_the_flank_and_draws_no_fire():
    def mined(name):
        germany = [Facility("mine", "r6c8"), Piece(SQUAD, "r6c9")]
        return battle([Piece(name, "r6c5", "move"), LATER], germany, map=field(woods="r6c7"))

    assert mined("Rifles 1").act("move to r6c7").needs == [4]
    assert mined("Pershing").act("move to r6c7", "face e").needs == [3]
    game = mined("Rifles 1")
    assert max(each.hits for each in game.rolls("move to r6c7")) == [3]
    assert game.rolling("move to r6c7", hits=2)["Rifles 1"].suppressed


@pytest.mark.parametrize(
    ("attacker", "target", "setting", "expected_need", "mean"),
    [
        ("Rifles 1", SQUAD, {}, 3, 2.4),
        ("Rifles 1", SQUAD, {"map": field(woods="r6c7")}, 4, 3.0),
        ("Rifles 1", SQUAD, {"map": field(houses="r6c7")}, 5, 4.3),
        ("Rifles 1", SQUAD, {"map": field(houses="r6c7"), "other": {"order": "prepare"}}, 6, 8.3),
        ("Sherman 1", TANK, {}, 4, 2.6),
        ("Sherman 1", TANK, {"other": {"facing": "e"}}, 2, 1.7),
        ("Bazooka", SDKFZ, {}, 2, 1.3),
    ],
)
@pytest.mark.slow
def test_the_table_of_mean_attacks_to_kill(attacker, target, setting, expected_need, mean):
    assert need(attacker, target, **setting) == expected_need
    game, targets, attacks = duel(attacker, target, **setting), 8000, []
    alive, rng = None, np.random.default_rng(0)
    while alive is None or len(alive):
        struck = after_attacks(game, target, targets if alive is None else len(alive), rng, alive)
        alive = struck[struck["status"] == Status.ON_MAP]
        attacks.append(len(struck) - len(alive))
    counts = np.repeat(1 + np.arange(len(attacks)), attacks)
    assert counts.mean() == pytest.approx(mean, abs=0.05 + 3 * counts.std() / targets**0.5)
