"""Pools in matches and the arena, and the bundled pools that results are compared on."""

import functools
import json

import numpy as np
import polars as pl
import pytest
from games import wartable

from wartable.benchmarks import arena, balance, compare, match, replay_of, simulate
from wartable.envs import Replay, Table, UserError, generate_variants, make_game

GAMES = ["team_battle", "invasion", "frontline"]
TEAMS = [{"name": "small"}, {"name": "large", "mode": "3v3"}]
MIXED = [*TEAMS, {"name": "three", "mode": "ffa", "players": 3}]
# A change to any of these needs a new version of that generator: people's results on "test" depend on it.
TEST_POOLS = {
    "team_battle": ("test_v1", "id9f076d43163ba7"),
    "invasion": ("test_v1", "id9e963025653aa5"),
    "frontline": ("test_v1", "id564a0bd7ed8d0a"),
}


@functools.cache
def bundled(name, pool):
    return make_game(name, pool=pool)


def lucky(decisions):
    """Its random generator is shared among the games of a call."""
    return (decisions.rng.random(decisions.action_mask.shape) * decisions.action_mask).argmax(axis=1)


@pytest.mark.parametrize("name", GAMES)
def test_the_test_pool_never_changes(name):
    pool = bundled(name, "test")
    assert (pool.given_options()["pool"], pool.identity) == TEST_POOLS[name]


@pytest.mark.parametrize("name", GAMES)
def test_on_the_test_pool_scripted_beats_random_and_two_sided_games_end(name):
    pool = bundled(name, "test")
    assert (match(pool, ["scripted", "random"], 420)["winner"] == "scripted").sum() >= 0.95 * 420
    two_sided = [each.variant for each in pool.variants if each.n_sides == 2]
    assert match(pool, "scripted", 840).filter(pl.col("variant").is_in(two_sided))["truncated"].mean() < 0.1


def test_training_has_every_bundled_mode_and_map_and_no_held_out_card():
    modes = {
        (each.options.mode, each.seats)
        for each in bundled("team_battle", "train").variants
        if each.options.content is None
    }
    assert modes == {("2v2", 4), ("3v3", 6), *(("ffa", players) for players in range(2, 7))}
    assert {"A", "B"} <= {str(each.options.map) for each in bundled("frontline", "train").variants}
    train, test = (bundled("invasion", pool) for pool in ("train", "test"))
    cards = make_game("invasion", sets="all").content.cards
    held_out = {key for key, card in cards.items() if card.set in ("warpstone_chronicles", "arcane_fire")}
    assert {item.id for item in train.items} == cards.keys() - held_out
    assert all(held_out & deck.copies.keys() for each in test.variants for deck in each.own_lists.values())
    assert test.encoding[: len(train.encoding)] == train.encoding, "weights from one must fit the other"


def test_generated_variants_follow_their_seed():
    first, again, other = (generate_variants("team_battle", 3, seed) for seed in (1, 1, 2))
    assert first == again and [each["content"] for each in first] != [each["content"] for each in other]
    train = {each.variant: each for each in bundled("team_battle", "train").variants}
    (variant,) = make_game("team_battle", pool=generate_variants("team_battle", 1)).variants
    assert variant.identity == train[variant.variant].identity


def test_a_row_is_the_game_that_its_variant_plays_alone():
    rows = match("team_battle", ["scripted", "random"], 40, pool=TEAMS, usage=True)
    pool = make_game("team_battle", pool=TEAMS)
    assert set(rows["variant"]) == {"small", "large"}
    for variant in pool.variants:
        ours = rows.filter(variant=variant.variant)
        alone = match(variant, ["scripted", "random"], 40, usage=True).filter(
            pl.col("game").is_in(ours["game"].to_list())
        )
        # An agent's identity covers its play in every variant.
        shared = alone.select(pl.exclude("options", "env_data", "^identity_.*$")).columns
        assert ours[shared].equals(alone[shared])
    table = Table(pool)
    for deal, name in rows["deal", "variant"].rows():
        table.reset(0, deal)
        assert table.game.variant == name
    assert (
        rows.filter(variant="small")["agent_5", "return_5", "lineup_5"].null_count().row(0)
        == (len(rows.filter(variant="small")),) * 3
    )


def test_with_mixed_sides_each_game_has_its_own_deal_and_agents_take_every_side():
    rows = match("team_battle", ["scripted", "random"], 600, pool=MIXED)
    assert rows["deal"].equals(rows["game"], check_names=False)
    three = rows.filter(variant="three")
    shares = [(three[f"agent_{seat}"] == "scripted").mean() for seat in range(3)]
    assert sum(shares) == pytest.approx(1) and min(shares) > 0.25
    with pytest.raises(UserError, match="3 agents are named, but variant small has 2 sides"):
        match("team_battle", ["scripted", "random", "lookahead"], pool=MIXED)


def test_the_summary_agrees_with_the_rows(tmp_path):
    summary = simulate("team_battle", "scripted", 2000, out=tmp_path / "rows.csv", workers=2, pool=MIXED)
    rows = pl.read_csv(tmp_path / "rows.csv")
    for name, counts in summary["variants"].items():
        ours = rows.filter(variant=name)
        wins = [(ours["winner"] == label).sum() for label in summary["agents"]]
        assert counts == {"games": len(ours), "wins": wins, "truncated": ours["truncated"].sum()}
    assert summary["win_rates"][2]["trials"] == summary["variants"]["three"]["games"]
    assert not any(summary["win_rates_by_side"])
    decided = rows.filter(pl.col("winner").is_not_null())
    assert summary["fair_share"] == pytest.approx(
        np.where(decided["variant"] == "three", 1 / 3, 1 / 2).mean()
    )
    assert rows["env_data"].count() == 3


@pytest.mark.parametrize("pool", [TEAMS, MIXED])
@pytest.mark.parametrize("agent", ["scripted", "ismcts:20", lucky])
def test_any_row_can_be_played_again_and_names_its_variant(tmp_path, pool, agent):
    simulate(
        "team_battle",
        [agent, "random"],
        130,
        out=tmp_path / "rows.csv",
        replays=tmp_path / "replays",
        pool=pool,
        max_turns=6,
    )
    rows = pl.read_csv(tmp_path / "rows.csv")
    for row in (0, 1, 2, 99, 129):
        replay = replay_of(tmp_path / "rows.csv", row, [agent] * callable(agent))
        assert replay.game.variant == rows["variant"][row]
        if row < 100:
            saved = Replay.load(tmp_path / "replays" / f"game-{row}.json")
            assert (saved.game.variant, list(saved.actions)) == (replay.game.variant, list(replay.actions))
    with pytest.raises(UserError, match="put back the first row of variant"):
        replay_of(rows.tail(1), 0)


def test_the_arena_tells_a_users_agent_each_variant_and_resumes(tmp_path):
    (file := tmp_path / "mine.py").write_text(
        "def agent(d):\n"
        "    assert (d.resample().states['seats'] == d.game.seats).all()\n"
        "    return d.action_mask.argmax(axis=1)\n"
    )
    run = functools.partial(
        arena, "team_battle", [f"{file}:agent", "scripted"], on_error="raise", max_turns=8
    )
    run(20, out=tmp_path / "run", pool=MIXED)
    resumed, whole = run(40, out=tmp_path / "run", pool=MIXED), run(40, pool=MIXED)
    assert resumed["pairs"] == whole["pairs"] and resumed["complete"]
    rows = pl.read_parquet(tmp_path / "run" / "games.parquet")
    assert (rows.group_by("deal").agg(pl.col("variant").n_unique())["variant"] == 1).all()
    assert replay_of(rows, 39, f"{file}:agent").game.variant == rows["variant"][39]
    with pytest.raises(UserError, match="differs in its options or content"):
        run(60, out=tmp_path / "run", pool=TEAMS)


def test_a_cluster_plays_the_same_games():
    here, there = (
        match("team_battle", "scripted", 1700, workers=2, cluster=each, pool=MIXED)
        for each in (None, "local")
    )
    assert here.equals(there)


def test_the_command_takes_a_pool():
    summary = json.loads(
        wartable("simulate", "team_battle", "--games", 200, "--option", "pool=test", "--json").stdout
    )
    assert summary["options"] == {"pool": "test_v1"}
    assert sum(each["games"] for each in summary["variants"].values()) == 200


def test_the_lab_refuses_a_pool():
    for study in (balance, functools.partial(compare, change="rules.hand_limit=5")):
        with pytest.raises(UserError, match="the balance lab needs one game"):
            study("team_battle", pool=TEAMS)
