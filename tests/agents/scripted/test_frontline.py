import numpy as np
import polars as pl
import pytest
from frontline.helpers import GERMAN_BASE, M3, POINT_1, US_BASE, battle

from wartable.agents import Decisions, make_agent
from wartable.agents.scripted import frontline as strategies
from wartable.benchmarks import match
from wartable.envs import make_batch, make_game
from wartable.envs.frontline.hexes import distance, hex_named
from wartable.envs.frontline_v0 import Piece

each_map = pytest.mark.parametrize("board", ["A", "B"])


def choices(game, count=1):
    names = []
    for _ in range(count):
        action = make_agent("scripted")(Decisions(game.table.batch()))[0]
        names.append(game.table.game.action_name(action, game.table.state))
        game.table.step(action)
    return names


@each_map
def test_it_beats_random(board):
    assert (match("frontline", "scripted,random", 200, map=board)["winner"] == "scripted").mean() >= 0.9


@each_map
def test_against_itself_games_are_decided_evenly_and_in_both_ways(board):
    rows = match("frontline", games=1500, usage=True, map=board)
    decided = rows.filter(pl.col("return_0") != 0)
    assert len(decided) >= 0.8 * len(rows)
    assert 0.4 <= (decided["return_0"] > 0).mean() <= 0.6
    assert set(decided["ending"]) == {"annihilation", "occupation"}
    assert (
        rows.select("uses_0_depot", "uses_1_depot", "uses_0_sherman", "uses_1_panzer_iv")
        .mean()
        .min_horizontal()[0]
        > 0.5
    )


@each_map
@pytest.mark.parametrize("strategy", ["rush", "turtle", "artillery"])
def test_a_pure_strategy_loses_to_it(strategy, board):
    rows = match("frontline", ["scripted", getattr(strategies, strategy)], 60, map=board)
    assert (rows["winner"] == "scripted").mean() > 0.7


def test_it_judges_by_figures_and_not_by_names():
    content = make_game("frontline").content
    renamed = {
        table: {key: {"name": key[::-1]} for key in getattr(content, table)} for table in ("units", "skills")
    }
    plain = match("frontline", games=30, usage=True)
    assert match("frontline", games=30, content=renamed)["decisions"].equals(plain["decisions"])
    feeble = {"units": {"sherman": {"front": 0, "flank": 0, "dice": 1, "range": 1, "penetration": 0}}}
    assert (
        match("frontline", games=30, usage=True, content=feeble)["uses_0_sherman"].sum()
        < plain["uses_0_sherman"].sum() / 4
    )


@pytest.mark.parametrize("site", [POINT_1, GERMAN_BASE])
def test_it_takes_an_empty_point_or_base(site):
    game = battle([Piece("Rifles 1", {POINT_1: "r0c8", GERMAN_BASE: "r10c16"}[site], "move")])
    assert choices(game) == [f"move to {site}"]


def test_it_shoots_the_occupier_of_its_base_first():
    germany = [Piece("Grenadiers 1", US_BASE), Piece("Grenadiers 2", "r3c7")]
    assert choices(battle([Piece("Rifles 1", "r3c5", "fire")], germany)) == ["attack Grenadiers 1"]


def test_it_repairs():
    game = battle([Piece(M3, "r3c5", "prepare"), Piece("Sherman 1", "r3c6", markers=["weapon"])])
    assert choices(game, 3) == ["repair", "work on r3c6", "repair weapon"]


def test_it_shells_a_crowd_where_its_own_piece_is_spared():
    crowd = [
        Piece("Grenadiers 1", POINT_1),
        Piece("Grenadiers 2", "r0c10"),
        Piece("Panzerschreck", "r1c9"),
        Piece("German machine gun", "r1c8"),
    ]
    game = battle([Piece("Rifles 1", "r0c8", "move")], crowd, phase="skills", munitions=(4, 0), turn=28)
    assert choices(game, 2) == ["play Howitzers", "aim at enemy Panzerschreck"]


def test_it_steps_out_from_under_a_strike_whose_aim_it_knows():
    def destination(*pick):
        game = battle([Piece("Rifles 1", "r5c2", "move")], phase="skills", munitions=(4, 0))
        return choices(game.act(*pick, "pass"))[0].removeprefix("move to ")

    wanted = destination("pass")
    assert distance(hex_named(wanted), hex_named(destination("play Howitzers", f"aim at {wanted}"))) > 1


def test_evaluate_foretells_the_results_of_its_games():
    batch, agent = make_batch("frontline", 400, seed=0), make_agent("scripted")
    step, results = batch.reset(), np.full(400, np.nan)
    foretold = np.full(400, np.nan)
    while np.isnan(results).any():
        now = np.isnan(results) & np.isnan(foretold) & (batch.states["turns"] == 12)
        foretold[now] = batch.evaluate()[now, 0]
        step = batch.step(agent(Decisions(batch, rng=0)))
        ended = np.isnan(results) & (step.terminated | step.truncated)
        results[ended] = step.rewards[ended, 0]
    known = ~np.isnan(foretold)
    slope = np.polyfit(foretold[known], results[known], 1)[0]
    assert 0.7 < slope < 1.3 and np.corrcoef(foretold[known], results[known])[0, 1] > 0.4
