"""One seed gives one result, whoever does the work and however often it stops."""

import json
import os
import signal
import socket
import subprocess
import sys

import kuhn_poker  # noqa: F401
import polars as pl
import pytest
from games import ROOT, wait_until

from wartable.benchmarks import arena, match
from wartable.benchmarks.matches.match import Match
from wartable.benchmarks.studies import conduct
from wartable.benchmarks.tournaments.arena import Arena
from wartable.benchmarks.tournaments.tournament import Tournament
from wartable.benchmarks.workers import start_workers
from wartable.envs import UserError, make_game

KUHN = str(ROOT / "examples" / "kuhn_poker.py")
AGENTS, GAMES, SEED = "scripted,ismcts:10,me=mine.py:mixed", 1800, 4


@pytest.fixture
def reference(mine):
    return arena(KUHN, AGENTS, GAMES, SEED, out="reference.parquet")


def assert_same_run(report, reference, rows):
    assert json.dumps(report) == json.dumps(reference)
    assert pl.read_parquet(rows).equals(pl.read_parquet("reference.parquet"))


def test_two_threads(reference):
    assert_same_run(arena(KUHN, AGENTS, GAMES, SEED, workers=2, out="run"), reference, "run/games.parquet")


def test_a_dask_cluster_that_loses_a_worker(reference):
    tournament = Tournament.plan(make_game(KUHN), AGENTS, GAMES, SEED)
    with start_workers(2, "local") as pool:
        alive = list(pool.client.run(os.getpid).values())
        assert len(set(alive) - {os.getpid()}) == 2

        def kill_one(done):
            if done > 1 / 3 and len(alive) == 2:
                os.kill(alive.pop(), signal.SIGKILL)

        report = conduct(
            Arena(tournament, "rows.parquet"), cluster=pool.client.scheduler.address, progress=kill_one
        )
        assert_same_run(report, reference, "rows.parquet")
        assert len(alive) == 1
        by_address = match("team_battle", games=900, cluster=pool.client.scheduler.address)
        assert by_address.equals(match("team_battle", games=900))


def test_a_cluster_that_is_not_there_gets_one_message(monkeypatch):
    monkeypatch.setattr("wartable.benchmarks.workers.CONNECT_SECONDS", 0.2)
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        with pytest.raises(UserError, match="cannot use the Dask cluster"):
            match("kuhn_poker", cluster=f"tcp://127.0.0.1:{unused.getsockname()[1]}")


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGKILL])
def test_a_run_that_is_stopped_resumes_without_playing_its_kept_shards(mine, reference, stop, monkeypatch):
    command = [
        "arena",
        KUHN,
        f"--agents={AGENTS}",
        "--games=10000000",
        f"--seed={SEED}",
        "--out=run",
        "--json",
    ]
    with subprocess.Popen(
        [sys.executable, "-m", "wartable.cli", *command], stdout=subprocess.PIPE
    ) as process:
        wait_until(lambda: len(list(mine.glob("run/shards/*.parquet"))) >= 8 or process.poll())
        process.send_signal(stop)
        printed = process.communicate()[0]
    if stop == signal.SIGINT:
        partial = json.loads(printed)
        assert (process.returncode, partial["complete"]) == (130, False)
        assert len(pl.read_parquet("run/games.parquet")) == 3 * partial["games"] > 0
    starts, play_shard = [], Match.play_shard
    monkeypatch.setattr(
        Match, "play_shard", lambda self, start: starts.append(start) or play_shard(self, start)
    )
    assert_same_run(arena(KUHN, AGENTS, GAMES, SEED, out="run"), reference, "run/games.parquet")
    assert min(starts) > 0
    assert not list(mine.glob("run/.*"))


def test_another_run_is_not_mixed_into_a_folder(mine):
    agents = "random,mine.py:fine"
    arena("kuhn_poker", agents, 10, out="run")
    for changes, words in (
        ({"seed": 1}, "seed"),
        ({"max_turns": 2}, "options"),
        ({"agents": "random,random"}, "agents"),
    ):
        with pytest.raises(UserError, match=f"differs in its {words}"):
            arena(**{"game": "kuhn_poker", "agents": agents, "games": 10, "out": "run", **changes})
    (shard,) = mine.glob("run/shards/*")
    shard.write_bytes(shard.read_bytes()[:100])
    with pytest.raises(UserError, match="is damaged; delete it"):
        arena("kuhn_poker", agents, 10, out="run")
    with (mine / "mine.py").open("a") as source:
        source.write("# edited\n")
    with pytest.raises(UserError, match=r"because mine\.py has changed"):
        arena("kuhn_poker", agents, 10, out="run")
    (mine / "run" / "notes.txt").write_text("mine")
    assert arena("kuhn_poker", agents, 10, out="run", overwrite=True)["complete"]
    assert (mine / "run" / "notes.txt").exists()
