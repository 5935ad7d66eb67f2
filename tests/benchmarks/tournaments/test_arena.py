import json
import math

import kuhn_poker  # noqa: F401
import polars as pl
import pytest
from games import ROOT, wartable

from wartable.benchmarks import Sprt, arena, exploit, match, replay_of, simulate
from wartable.envs import UserError
from wartable.envs.core.play.replay import Replay
from wartable.training import Settings

KUHN = ROOT / "examples" / "kuhn_poker.py"


def test_every_pair_plays_the_same_deals_from_both_sides(tmp_path):
    report = arena("team_battle", "scripted,random,ismcts:20", 9, seed=3, out=tmp_path / "rows.csv")
    rows = pl.read_csv(tmp_path / "rows.csv")
    assert (report["games"], len(rows), report["anchor"]) == (10, 30, "scripted")
    for _, deal in rows.group_by("deal"):
        assert len(deal.select("agent_0", "agent_1").unique()) == 6
        assert len(deal.select(pl.col("^lineup_.*$")).unique()) == 1
    assert report["ratings"]["scripted"] == {"elo": 0, "low": 0, "high": 0}
    assert -2000 < report["ratings"]["random"]["elo"] < -300
    assert report["payoffs"]["random"] == {"scripted": 0, "ismcts:20": 0}
    assert (report["env"], report["seed"], report["content"]) == ("team_battle_v0", 3, rows["content"][0])


def test_in_free_for_all_two_agents_take_every_other_seat(tmp_path):
    arena("team_battle", "a=scripted,b=random", 2, mode="ffa", players=3, out=tmp_path / "rows.parquet")
    seats = pl.read_parquet(tmp_path / "rows.parquet").select(pl.col(r"^agent_\d$")).rows()
    assert seats == [("a", "b", "a"), ("b", "a", "b")]


def test_a_truncated_game_is_half_a_point():
    pair = arena("team_battle", "scripted,random", 20, max_turns=1)["pairs"][0]
    assert (pair["truncated"], pair["score"]["value"]) == (20, 0.5)


def test_the_first_seat_of_kuhn_poker_loses_an_eighteenth_between_equilibrium_agents():
    estimate = arena("kuhn_poker", "scripted,scripted", 100_000)["first_seat_return"]
    error = (estimate["high"] - estimate["value"]) / 1.96
    assert abs(estimate["value"] + 1 / 18) < 4 * error < 1 / 36


def test_a_ladder_score_does_not_depend_on_who_else_is_entered():
    alone = arena("kuhn_poker", "me=random", 40, ladder=True)
    crowded = arena("kuhn_poker", "other=lookahead,scripted,me=random", 40, ladder=True)
    assert alone["agents"] == ["me", "random", "scripted", "ismcts:100", "ismcts:1000"]
    assert alone["ladder"]["scores"]["me"] == crowded["ladder"]["scores"]["me"]
    assert alone["ladder"]["scores"]["me"]["value"] == pytest.approx(sum(alone["payoffs"]["me"].values()) / 4)


def test_agents_with_one_label_are_one_method():
    report = arena("kuhn_poker", "m=random,scripted,m=lookahead,m=ismcts:10", 200)
    method = report["methods"]["m"]
    assert method["agents"] == ["m #1", "m #2", "m #3"]
    assert method["elo"] == pytest.approx(
        sum(report["ratings"][each]["elo"] for each in method["agents"]) / 3
    )


def test_the_sequential_test_stops_early_and_keeps_only_the_games_that_it_used(tmp_path):
    report = arena("team_battle", "scripted,random", sprt=Sprt(), out=tmp_path / "rows.csv", workers=2)
    assert (report["sprt"]["accepted"], report["complete"]) == ("elo1", True)
    assert len(pl.read_csv(tmp_path / "rows.csv")) == report["games"] < 60
    assert arena("team_battle", "random,scripted", sprt=Sprt())["sprt"]["accepted"] == "elo0"
    assert arena("team_battle", "scripted,random", 2, sprt=Sprt())["sprt"]["accepted"] is None


def test_an_exploiter_finds_the_weakness_of_always_betting(mine):
    """The best response calls with the king and folds the jack, for a third of a chip a game."""
    settings = Settings(steps=150_000, hidden=(32,), num_envs=128, rollout_steps=32, minibatch=512, threads=1)
    report = exploit("kuhn_poker", "mine.py:always_bets", settings, games=20_000, out="run")
    assert report["mean_return"]["low"] > 0.25
    assert report["mean_return"]["low"] < 1 / 3
    assert [each["trials"] for each in report["win_rate_by_side"]] == [10_000, 10_000]
    assert exploit("kuhn_poker", "mine.py:always_bets", settings, games=20_000, out="run") == report


def test_the_command_prints_and_saves_its_report(mine):
    agents = "[red]=scripted,=1+1,$x$=random,$x$=mine.py:failing('raises')".replace("=1+1", "+1=random")
    done = wartable("arena", KUHN, "--agents", agents, "--games=40", "--out=run", "--rows-as=csv")
    for words in (
        "[red]",
        "95% interval",
        "Score against",
        "over seeds",
        "seed 0, game 3",
        "KeyError: 'boom'",
    ):
        assert words in done.stdout
    assert "noise" not in done.stdout
    assert (mine / "run" / "payoffs.png").read_bytes().startswith(b"\x89PNG")
    assert "'+1" in (mine / "run" / "games.csv").read_text()
    report = json.loads((mine / "run" / "report.json").read_text())
    assert all(
        math.isfinite(each[key]) for each in report["ratings"].values() for key in ("elo", "low", "high")
    )


@pytest.mark.parametrize(
    ("agents", "arguments", "message"),
    [
        ("scripted", {}, "needs 2 to 64 agents"),
        ("scripted,randon", {}, "did you mean 'random'"),
        ("scripted,mine.py:fin", {}, "did you mean 'fine'"),
        ("scripted,missing.py:agent", {}, "no such file"),
        ("a #1=random,a=random,a=random", {}, "both be called"),
        ("scripted,random", {"anchor": "scriptd"}, "did you mean 'scripted'"),
        ("scripted,random", {"on_error": "skip"}, "choose from forfeit, random, raise"),
        ("scripted,random", {"move_seconds": math.nan}, "move seconds"),
        ("scripted,random", {"ladder": True, "sprt": Sprt()}, "between two agents"),
        ("scripted,random", {"out": "."}, "already in use"),
        ("scripted,random", {"out": "mine.py"}, "is a file"),
        ("scripted,random", {"heat_map": "map.txt"}, "must end in .png"),
    ],
)
def test_a_mistake_is_refused_before_anything_is_written(mine, agents, arguments, message):
    with pytest.raises(UserError, match=message):
        arena("kuhn_poker", agents, **{"out": "run", **arguments})
    assert not (mine / "run").exists()


@pytest.mark.parametrize("flags", ["--elo1 5", "--minutes 1", "--exploit random --ladder"])
def test_a_flag_that_would_do_nothing_is_refused(flags):
    done = wartable("arena", KUHN, *flags.split(), check=False)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)


def assert_replays_row(replay, row):
    table = replay.table()
    assert table.returns == [row[f"return_{seat}"] for seat in range(replay.game.seats)]
    assert (table.ending, len(replay.actions)) == (row["ending"], row["decisions"])


def test_simulate_saves_replays_and_any_row_can_be_rebuilt(mine):
    agents, options = "scripted,+me=mine.py:mixed,random", {"mode": "ffa", "players": 4, "max_turns": 30}
    simulate("team_battle", agents, 7, seed=5, out="rows.csv", replays="saved", **options)
    rows = match("team_battle", agents, 7, seed=5, **options)
    for number in (0, 3, 6):
        saved = Replay.load(f"saved/game-{number}.json")
        assert_replays_row(saved, rows.row(number, named=True))
        assert replay_of("rows.csv", number, agents).text() == saved.text()
    with pytest.raises(UserError, match="name that agent again"):
        replay_of(rows, 0)
    with pytest.raises(UserError, match="plays out differently"):
        replay_of(rows, 1, "+me=random")
    with pytest.raises(UserError, match="from 0 to 6"):
        replay_of(rows, 7)
    with pytest.raises(UserError, match="already holds replays"):
        simulate("team_battle", games=1, replays="saved")


def test_an_arenas_rows_are_rebuilt_too(mine):
    agents = "scripted,ismcts:20,me=mine.py:failing('illegal')"
    arena("kuhn_poker", agents, 150, out="run", replays="saved")
    rows = pl.read_parquet("run/games.parquet")
    assert len(list((mine / "saved").iterdir())) == 300
    assert Replay.load("saved/1-v-3-game-3.json").table().ending == "forfeit"
    for number in [*range(0, len(rows), 37), rows["ending"].index_of("forfeit")]:
        assert_replays_row(replay_of("run/games.parquet", number, agents), rows.row(number, named=True))


def test_a_table_never_has_code_imported(mine):
    (mine / "trap.py").write_text("open('sprung', 'w')")
    rows = match("kuhn_poker", games=2)
    for column, value in (("env", "trap.py"), ("agent_0", "trap.py:agent"), ("agent_0", "a=trap.py:agent")):
        with pytest.raises(UserError):
            replay_of(rows.with_columns(pl.lit(value).alias(column)), 0)
    assert not (mine / "sprung").exists()
    with pytest.raises(UserError, match="not a table of results"):
        replay_of(rows.drop("seed"), 0)
