"""A user's agent that fails loses that game, and nothing else."""

import os
import signal
import subprocess
import sys
from pathlib import Path

import kuhn_poker  # noqa: F401
import polars as pl
import pytest
from games import ROOT, wait_until

from wartable.benchmarks import arena, replay_of
from wartable.envs import Replay, UserError

OUTCOME = ("game", "return_0", "return_1", "ending", "decisions")


def played(agent, games=12, **arguments):
    report = arena(
        "kuhn_poker", [agent, "scripted"], games, 9, out="rows.parquet", overwrite=True, **arguments
    )
    return report, pl.read_parquet("rows.parquet")


@pytest.mark.parametrize(
    ("how", "words"),
    [
        ("raises", "KeyError: 'boom'"),
        ("hangs", "no answer in 2 s"),
        ("exits", "exited with status 7"),
        ("crashes", "exited with status -9"),
        ("babbles", "must have shape"),
        ("illegal", "action 99 is outside"),
    ],
)
def test_it_forfeits_that_game_alone_and_is_named_with_the_seed(mine, how, words):
    report, rows = played(f"me=mine.py:failing('{how}')", move_seconds=2 if how == "hangs" else 60)
    _, sound = played("mine.py:fine")
    others = pl.col("game") != 3
    assert rows.filter(others).select(OUTCOME).equals(sound.filter(others).select(OUTCOME))
    assert rows.select("ending", "winner", "fault_of").row(3) == ("forfeit", "scripted", "me")
    assert rows.select("return_0", "return_1").row(3) == (2, -2)
    (fault,) = report["faults"]["me"]["first"]
    assert (fault["seed"], fault["game"], report["faults"]["me"]["games"]) == (9, 3, 1)
    assert words in fault["message"]


def test_it_can_be_given_a_random_move_instead(mine):
    report, rows = played("me=mine.py:failing('raises')", on_error="random")
    assert "forfeit" not in rows["ending"]
    assert report["faults"]["me"]["games"] == 1


def test_a_second_fault_in_one_game_does_not_stop_the_calls_for_many(mine):
    arena("team_battle", "mine.py:counts_calls,random", 12, on_error="random", max_turns=12)
    sizes = [int(line) for line in Path("calls").read_text().split()]
    assert sum(size > 1 for size in sizes) > 10


def test_a_row_is_replayed_under_its_own_handling_of_errors(mine):
    agent = "me=mine.py:failing('raises')"
    for on_error in ("forfeit", "random"):
        _, rows = played(agent, on_error=on_error)
        assert set(rows["on_error"]) == {on_error}
        assert replay_of(rows, 3, agent).forfeit == (on_error == "forfeit")


def test_or_stop_the_tournament_at_the_game_that_was_named(mine):
    with pytest.raises(UserError, match=r"game 3: agent me raised KeyError: 'boom' \(.*mine.py, line"):
        played("me=mine.py:failing('raises')", on_error="raise")


def test_a_failed_call_for_many_games_is_retried_game_by_game(mine):
    report, rows = played("mine.py:one_row_only")
    assert report["faults"] == {}
    assert rows.select(OUTCOME).equals(played("mine.py:fine")[1].select(OUTCOME))


def test_it_plays_in_its_own_process_as_it_does_in_this_one(mine):
    """A row is rebuilt in this process, and refused unless every move is the same."""
    _, rows = played("mine.py:mixed", games=20)
    for number, decisions in enumerate(rows["decisions"]):
        assert len(replay_of(rows, number, "mine.py:mixed").actions) == decisions


def test_its_text_tells_what_has_happened_as_far_as_its_seat_knows(mine):
    arena("team_battle", "mine.py:reads,scripted", 2, max_turns=3, replays="saved")
    text = (mine / "text").read_text()
    told = [line.strip() for line in text.partition("\n\n")[0].splitlines()[1:]]
    replay, seat = Replay.load("saved/1-v-2-game-0.json"), int((mine / "seat").read_text())
    assert len(told) > 5
    assert "\n".join(told) in "\n".join(replay.log(seat))
    assert "\n".join(told) not in "\n".join(replay.log())


def test_a_function_is_sent_to_its_process_too(mine):
    parent = os.getpid()
    report, _ = played(lambda d: d.action_mask.argmax(axis=1) + 9 * (os.getpid() == parent))
    assert report["faults"] == {}


def test_an_agent_that_exits_while_loading_is_refused(mine):
    (mine / "quitter.py").write_text("raise SystemExit(3)")
    with pytest.raises(UserError, match="exited with status 3"):
        played("quitter.py:agent")


def is_running(pid):
    status = Path(f"/proc/{pid}/stat")
    return status.exists() and " Z " not in status.read_text()


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGKILL])
def test_no_process_outlives_the_tournament_even_if_that_is_stopped(mine, stop):
    played("mine.py:pid")
    assert not any(map(is_running, (mine / "pids").read_text().split()))
    (mine / "pids").write_text("")
    command = ["arena", ROOT / "examples" / "kuhn_poker.py", "--agents=mine.py:stuck,random", "--games=2"]
    command += ["--workers=2", "--move-seconds=600"]
    with subprocess.Popen([sys.executable, "-m", "wartable.cli", *command]) as parent:
        wait_until(lambda: (mine / "pids").read_text().strip() or parent.poll())
        parent.send_signal(stop)
        parent.wait(120)
    wait_until(lambda: not is_running(int((mine / "pids").read_text())))
