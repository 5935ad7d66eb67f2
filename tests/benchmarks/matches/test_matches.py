import numpy as np
import polars as pl
import pytest
from games import each_game

from wartable.agents import NamedAgent, make_agent
from wartable.agents.statistics import Tally, wilson
from wartable.benchmarks import match, simulate
from wartable.benchmarks.matches.match import SHARD_GAMES
from wartable.envs import UserError


def test_agents_change_sides_within_each_deal():
    rows = match("team_battle", "scripted,random", games=7)
    assert rows["deal"].to_list() == [0, 0, 1, 1, 2, 2, 3]
    assert rows.select(r"^agent_\d$").rows()[:2] == [("scripted", "random") * 2, ("random", "scripted") * 2]
    assert rows.select("deal", "first_seat", r"^lineup_\d$").n_unique() == 4
    assert rows.select(r"^lineup_\d$").n_unique() == 4


def test_the_last_agent_fills_a_free_for_all():
    rows = match("team_battle", "scripted,random", games=5, mode="ffa", players=5)
    assert (rows.select(r"^agent_\d$").to_numpy() == "scripted").tolist() == np.eye(5, dtype=bool).tolist()


def test_one_agent_alone_gets_a_new_deal_for_every_game():
    assert match("team_battle", "random", games=6)["deal"].to_list() == list(range(6))


@each_game
def test_workers_and_length_change_no_game(name):
    games = 2 * SHARD_GAMES + 5
    one, three = (match(name, "random,random", games, 1, workers, max_turns=10) for workers in (1, 3))
    assert one.equals(three)
    assert one.head(9).equals(match(name, "random,random", 9, 1, max_turns=10))
    assert not one["decisions"].equals(match(name, "random,random", games, 2, max_turns=10)["decisions"])


def test_each_agents_wins_are_also_given_by_side():
    arguments = {"game": "team_battle", "agents": "scripted,random", "games": 60, "mode": "ffa", "players": 3}
    rows, (own, _) = (
        match(**arguments, max_turns=18),
        simulate(**arguments, max_turns=18)["win_rates_by_side"],
    )
    for side, found in enumerate(own):
        wins = rows.filter(pl.col(f"agent_{side}") == "scripted")["winner"].eq_missing("scripted")
        assert (found["value"], found["trials"]) == (pytest.approx(wins.mean()), 20)
    assert len({each["value"] for each in own}) > 1


def test_the_summary_agrees_with_the_rows():
    arguments = {
        "game": "team_battle",
        "agents": "random,random",
        "games": SHARD_GAMES + 160,
        "max_turns": 50,
    }
    rows, summary = match(**arguments), simulate(**arguments)
    decided = rows.drop_nulls("winner")
    assert summary["wins"] == [(rows["winner"] == label).sum() for label in summary["agents"]]
    assert (summary["draws"], summary["truncated"]) == (0, len(rows) - len(decided))
    assert 0 < summary["truncated"] < len(rows)
    assert summary["decisions"] == rows["decisions"].sum()
    assert summary["endings"] == dict(rows["ending"].value_counts().rows())
    assert summary["turns"]["mean"] == pytest.approx(rows["turns"].mean())
    assert summary["mean_returns"][0]["value"] == pytest.approx(
        (summary["wins"][0] - summary["wins"][1]) / len(rows)
    )
    first_won = [row[f"return_{row['first_seat']}"] > 0 for row in decided.rows(named=True)]
    assert summary["first_player"]["value"] == pytest.approx(np.mean(first_won))
    bulls = pl.concat(decided.filter(pl.col(f"lineup_{n}") == "siege_bull")[f"return_{n}"] for n in range(4))
    assert summary["lineups"]["siege_bull"]["value"] == pytest.approx((bulls > 0).mean())


def test_usage_counts_by_side_and_changes_no_game():
    options = {"games": 40, "bans": {0: ["attack"]}}
    rows, plain = (
        match("team_battle", "random", usage=True, **options),
        match("team_battle", "random", **options),
    )
    assert rows.select(plain.columns).equals(plain)
    assert rows["uses_0_attack"].sum() == 0 < rows["uses_1_attack"].sum()
    seated = (rows["lineup_0"] == "siege_bull") | (rows["lineup_2"] == "siege_bull")
    assert rows["uses_0_siege_bull"].to_list() == seated.to_list()


def test_wilsons_interval_matches_a_textbook_case():
    estimate = wilson(81 / 263, 263)
    assert (round(estimate.low, 4), round(estimate.high, 4)) == (0.2553, 0.3662)


@pytest.mark.parametrize(
    ("chances", "truth"),
    [
        (lambda luck: [0.5, 0.5], 0.5),
        (lambda luck: [luck, 1 - luck], 0.5),  # A deal favours a side, so its two games cancel out.
        (lambda luck: [luck**3, luck**3], 0.25),  # A deal suits an agent, so its two games agree.
    ],
)
def test_intervals_cover_the_truth_however_a_deals_games_are_related(chances, truth):
    rng, rates, means = np.random.default_rng(0), [], []
    for _ in range(2000):
        tally, luck = Tally(), rng.random(200)
        tally.add(sum((rng.random(200) < chance).astype(int) for chance in chances(luck)), np.full(200, 2))
        rates.append(tally.rate().low <= truth <= tally.rate().high)
        means.append(tally.mean().low <= truth <= tally.mean().high)
    assert 0.93 < np.mean(rates) < 0.97
    assert 0.93 < np.mean(means) < 0.97


@pytest.mark.parametrize("wins", [0, 1, 2])
def test_deals_that_all_agree_still_leave_doubt(wins):
    tally = Tally()
    tally.add(np.full(50, wins), np.full(50, 2))
    assert tally.rate().high - tally.rate().low > 0.03


@pytest.mark.parametrize(("suffix", "read"), [(".csv", pl.read_csv), (".parquet", pl.read_parquet)])
def test_out_holds_one_row_a_game(tmp_path, suffix, read, monkeypatch):
    monkeypatch.setattr("wartable.benchmarks.matches.writing.PARQUET_PART_ROWS", SHARD_GAMES + 1)
    out, arguments = tmp_path / "new [1]" / f"rows{suffix}", ("team_battle", "random", 2 * SHARD_GAMES + 3)
    simulate(*arguments, out=out)
    assert read(out.read_bytes()).rows() == match(*arguments).rows()
    with pytest.raises(UserError, match="already exists"):
        simulate(*arguments, out=out)
    with pytest.raises(UserError, match="raised"):
        simulate("team_battle", lambda d: 1 / 0, out=out, overwrite=True)
    assert len(read(out.read_bytes())) == arguments[-1]
    assert list(out.parent.iterdir()) == [out]


def test_a_label_stays_text_in_a_spreadsheet(tmp_path):
    agent = NamedAgent("=1+1", make_agent("scripted").agent)
    simulate("team_battle", [agent, "random"], games=1, out=tmp_path / "rows.csv")
    assert pl.read_csv(tmp_path / "rows.csv").select("agent_0", "winner").row(0) == ("'=1+1", "'=1+1")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"games": 0}, "games must be a whole number"),
        ({"agents": "random,random,random"}, "3 agents are named, but the game has 2 sides"),
        ({"agents": ""}, "at least one agent"),
        ({"workers": 0}, "workers must be"),
        ({"seed": -1}, "a seed is"),
        ({"out": "rows.xlsx"}, r"\.csv or \.parquet"),
    ],
)
def test_a_wrong_argument_is_named(arguments, message):
    with pytest.raises(UserError, match=message):
        simulate("team_battle", **arguments)


def test_a_mean_return_that_never_varied_still_leaves_doubt():
    estimate = simulate("team_battle", "scripted,random", 60)["mean_returns"][0]
    assert estimate["value"] == 1
    assert estimate["low"] < 0.95
