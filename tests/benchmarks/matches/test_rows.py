"""A row is rebuilt as the game that it was, whatever has become of its table and its files."""

import re
from pathlib import Path

import polars as pl
import pytest
from invasion.test_decks import PLAIN

from wartable.benchmarks import match, replay_of, simulate
from wartable.envs import Replay, UserError

AGENTS = "Zoë=pretrained,random"


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def lines():
    """The header, and a line for each of 8 games. A network's moves depend on the games beside its own."""
    simulate("team_battle", AGENTS, 8, seed=1234, out="rows.csv", replays="saved", max_turns=12)
    return Path("rows.csv").read_text(encoding="utf-8").splitlines()


def actions_of(row):
    return list(replay_of("rows.csv", row, AGENTS).actions)


def semicolons(lines):
    return [line.replace(",", ";").replace(".0;", ",00;").replace(";1234;", ";1.234;") for line in lines]


@pytest.mark.parametrize(
    ("save", "row", "game"),
    [
        (semicolons, 2, 2),
        (lambda lines: ["sep=;", *semicolons(lines)], 2, 2),
        (lambda lines: [line.replace(",", "\t") for line in lines], 2, 2),
        (lambda lines: [",".join(line.split(",")[::-1]) for line in lines], 2, 2),
        (
            lambda lines: [line.replace(",1234,", ',"1,234",').replace("false", "FALSE") for line in lines],
            2,
            2,
        ),
        (lambda lines: ["My results", "", lines[0].upper(), ",,,", *lines[1:], "", "Total,8"], 2, 2),
        (lambda lines: [lines[0], *lines[:0:-1]], 2, 5),
        (lambda lines: [lines[0], *lines[1::2]], 1, 2),
        (lambda lines: [lines[0], lines[4]], 0, 3),
    ],
)
def test_a_table_may_be_saved_sorted_or_filtered_by_a_spreadsheet(lines, save, row, game):
    for encoding, end in (("utf-8", "\n"), ("utf-8", "\r"), ("utf-8-sig", "\r\n"), ("utf-16", "\r\n")):
        Path("rows.csv").write_bytes(end.join(save(lines)).encode(encoding))
        assert actions_of(row) == list(Replay.load(f"saved/game-{game}.json").actions)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (",1234,", ",1.23E+03,", "column seed .* a spreadsheet has rounded"),
        (",1234,", ",1.000,", "column seed must hold a plain whole number"),
        (",1234,", ",1235,", "plays out differently: the row was edited"),
        ("\n2,1,0,", "\n2,0,0,", "do not belong together"),
        (",seed,", ",sead,", "no line names its columns"),
        (",rotation,", ",turned,", "has no column 'rotation'"),
    ],
)
def test_what_a_spreadsheet_has_spoilt_is_named(lines, old, new, message):
    Path("rows.csv").write_text("\n".join(lines).replace(old, new), encoding="utf-8")
    with pytest.raises(UserError, match=message):
        actions_of(2)


def test_another_agent_that_happens_to_end_alike_is_not_taken_for_it():
    import kuhn_poker  # noqa: F401

    Path("bot.py").write_text("def agent(d):\n    return [0] * len(d)\n")
    rows = match("kuhn_poker", "bot.py:agent", 1)
    Path("bot.py").write_text("def agent(d):\n    return [1] * len(d)\n")
    again = match("kuhn_poker", "bot.py:agent", 1)
    assert again.select("winner", "ending", "decisions").equals(rows.select("winner", "ending", "decisions"))
    with pytest.raises(UserError, match=re.escape("bot.py:agent #1 has changed")):
        replay_of(rows, 0, "bot.py:agent")


@pytest.mark.parametrize("out", ["rows.csv", "rows.parquet"])
def test_rows_outlive_the_files_of_their_game(out):
    Path("mine.txt").write_text(PLAIN)
    Path("mine.toml").write_text("[cards.troll_slayers]\ncost = 0")
    options = {"games": 3, "decks": "mine.txt,orc", "content": "mine.toml", "max_turns": 6}
    simulate("invasion", out=out, replays="saved", **options)
    frame = match("invasion", **options)
    Path("mine.toml").write_text("[cards.troll_slayers]\ncost = 5")
    with pytest.raises(UserError, match="differ now; put back the row of game 0"):
        replay_of(frame.filter(pl.col("game") > 0), 1)
    Path("mine.txt").unlink()
    assert replay_of(out, 2).text() == replay_of(frame, 2).text() == Path("saved/game-2.json").read_text()
    assert len(frame["env_data"][0]) < 32_767, "the most that a spreadsheet's cell holds"
