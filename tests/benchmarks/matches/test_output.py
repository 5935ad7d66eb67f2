"""Finished work is never lost or overwritten."""

import contextlib
import json
import resource
import signal
import subprocess
import sys
from pathlib import Path

import kuhn_poker  # noqa: F401
import polars as pl
import pytest
from games import ROOT, wait_until, wartable

from wartable.agents import AgentError
from wartable.benchmarks import Sprt, arena, balance, compare, improve_deck, match, simulate, tune
from wartable.benchmarks.matches.match import SHARD_GAMES
from wartable.cli.table.session import Session
from wartable.envs import Replay, UserError, export_content, make_game
from wartable.envs.core.system.output import Output
from wartable.training import Settings, run, train

KUHN = ROOT / "examples" / "kuhn_poker.py"
COMMAND = [sys.executable, "-m", "wartable.cli"]
each_signal = pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def files():
    return sorted(str(path) for path in Path().rglob("*") if path.is_file())


def failing_from(game, fail=lambda: 1 / 0):
    def agent(d):
        if d.game_id.max() >= game:
            fail()
        return d.action_mask.argmax(axis=1)

    return agent


@contextlib.contextmanager
def disk_of(size):
    """No file can grow past this many bytes."""
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


@pytest.mark.parametrize("fail", [lambda: 1 / 0, sys.exit])
@pytest.mark.parametrize(("out", "read"), [("rows.csv", pl.read_csv), ("rows.parquet", pl.read_parquet)])
def test_an_agents_error_keeps_the_rows_before_it(out, read, fail):
    with pytest.raises(AgentError) as stopped:
        simulate("kuhn_poker", [failing_from(2 * SHARD_GAMES, fail), "random"], 3000, out=out)
    assert (stopped.value.result["games"], stopped.value.result["complete"]) == (2 * SHARD_GAMES, False)
    assert (len(read(out)), files()) == (2 * SHARD_GAMES, [out])


def test_it_keeps_the_results_of_a_match_an_arena_and_the_lab_too():
    with pytest.raises(AgentError) as stopped:
        match("kuhn_poker", failing_from(SHARD_GAMES), 900)
    assert len(stopped.value.result) == SHARD_GAMES
    with pytest.raises(AgentError):
        arena("kuhn_poker", [failing_from(120), "random"], 200, on_error="raise", out="run")
    assert json.loads(Path("run/report.json").read_text())["games"] == 120
    agent, options = failing_from(SHARD_GAMES), {"games": 900, "max_turns": 2}
    with pytest.raises(AgentError):
        balance("team_battle", agent=agent, out="report.html", **options)
    assert f"{SHARD_GAMES} games" in Path("report.html").read_text()
    with pytest.raises(AgentError) as stopped:
        compare("team_battle", ban="block", agents=agent, **options)
    assert stopped.value.result.about["games"] == SHARD_GAMES
    with pytest.raises(AgentError) as stopped:
        improve_deck("orc", "dwarf", agent=failing_from(48), games=1, max_turns=1, out="deck.txt")
    assert Path("deck.txt").read_text() == stopped.value.result.text


def test_it_keeps_a_training_runs_last_update():
    Path("bot.py").write_text("def agent(d):\n    assert d.game_id.max() < 600\n    return [0] * len(d)\n")
    settings = Settings(
        steps=10**6, against="bot.py:agent", hidden=(4,), num_envs=8, rollout_steps=16, threads=1
    )
    with pytest.raises(AgentError) as stopped:
        train("kuhn_poker", "run", settings)
    assert run.load_checkpoint(Path("run"))[0].steps == stopped.value.result["steps"] > 0


@pytest.mark.parametrize(
    ("source", "command"),
    [
        ("def agent(d):\n    raise SystemExit", "simulate --games=2 --agents=bot.py:agent"),
        ("raise SystemExit", "simulate --games=2 --agents=bot.py:agent"),
        ("def make():\n    raise SystemExit", "simulate --games=2 --agents=bot.py:make()"),
        ("import os\ndef agent(d):\n    os._exit(0)", "arena --exploit=bot.py:agent --steps=50"),
        ("def agent(d):\n    while True: pass", "arena --exploit=bot.py:agent --steps=50 --move-seconds=0.5"),
    ],
)
def test_an_agent_that_exits_or_hangs_is_no_success(source, command):
    Path("bot.py").write_text(source)
    name, *flags = command.split()
    done = wartable(name, KUHN, *flags, check=False)
    assert (done.returncode, done.stdout) == (2, "")
    assert "bot.py" in done.stderr.splitlines()[-1]


@pytest.mark.parametrize("handle", ["wrap", "swallow"])
def test_ctrl_c_is_heard_whatever_the_code_that_it_lands_in_makes_of_it(handle):
    def interrupt():
        try:
            signal.raise_signal(signal.SIGINT)
        except KeyboardInterrupt as error:
            if handle == "wrap":
                raise RuntimeError from error

    games = simulate("kuhn_poker", failing_from(SHARD_GAMES, interrupt), 10_000, out="rows.csv")["games"]
    assert SHARD_GAMES <= games == len(pl.read_csv("rows.csv")) <= 2 * SHARD_GAMES


def test_ctrl_c_waits_until_everything_is_saved():
    output, saved = Output(), []
    with pytest.raises(KeyboardInterrupt), output:
        output.deliver("result", lambda _: signal.raise_signal(signal.SIGINT), saved.append)
    assert saved == ["result"]
    assert signal.getsignal(signal.SIGINT) is signal.default_int_handler


SIGNALLING = """
import os
def agent(d):
    if d.game_id.max() >= 840:
        os.kill(os.getpid(), {number})
    return d.action_mask.argmax(axis=1)
"""


@each_signal
@pytest.mark.parametrize(
    ("command", "out"),
    [("simulate", "rows.parquet"), ("balance", "report.html"), ("compare --ban=block", "effects.csv")],
)
def test_a_signal_ends_a_command_with_its_result_printed_and_saved(command, out, stop):
    Path("bot.py").write_text(SIGNALLING.format(number=int(stop)))
    flags = ["--agents=bot.py:agent", "--games=5000", "-omax_turns=2", f"--out={out}", "--json"]
    done = wartable(*command.split(), "team_battle", *flags, check=False)
    result = json.loads(done.stdout)
    assert (done.returncode, result["games"], result["complete"]) == (128 + stop, SHARD_GAMES, False)
    assert Path(out).stat().st_size
    assert not list(Path().rglob(".*"))


@each_signal
@pytest.mark.parametrize("way", ["--terminal", "--no-browser"])
def test_a_signal_at_the_table_saves_its_game(way, stop):
    program = (
        "from wartable.cli.table.session import Session; from wartable.cli.main import main\n"
        "deal = Session._deal\n"
        "def deal_and_move(self):\n"
        "    deal(self); self.move(self.moment, int(self.table.state.mask.argmax()))\n"
        "Session._deal = deal_and_move; main()"
    )
    command = [sys.executable, "-u", "-c", program, "play", "team_battle", way, "--replays=games"]
    with (
        Path("log").open("w") as log,
        subprocess.Popen(command, stdin=subprocess.PIPE, stdout=log, stderr=log) as table,
    ):
        try:
            wait_until(
                lambda: any(words in Path("log").read_text() for words in ("Legal actions", "table is at"))
            )
            table.send_signal(stop)
            table.wait(60)
        finally:
            table.kill()
    assert Replay.load("games/team_battle-1.json").actions
    assert "Traceback" not in Path("log").read_text()


def test_a_game_that_its_folder_will_not_take_is_saved_elsewhere(monkeypatch, capsys):
    monkeypatch.setattr("tempfile.tempdir", "spare")
    session = Session(make_game("team_battle"), replays=Path("games"))
    Path("games").write_text("now a file")
    session.resign(session.moment)
    assert Replay.load("spare/team_battle-1.json").forfeit
    assert "spare/team_battle-1.json" in capsys.readouterr().err


def test_a_full_disk_keeps_the_rows_that_fit_and_names_the_file(monkeypatch):
    simulate("kuhn_poker", games=1)
    with (
        disk_of(400_000),
        pytest.raises(UserError, match=r"cannot write rows\.csv: File too large") as stopped,
    ):
        simulate("kuhn_poker", games=10_000, out="rows.csv")
    rows = pl.read_csv("rows.csv")
    assert rows["game"].to_list() == list(range(stopped.value.result["games"] - SHARD_GAMES)) != []
    monkeypatch.setattr("wartable.benchmarks.matches.writing.PARQUET_PART_ROWS", SHARD_GAMES)
    with disk_of(40_000), pytest.raises(UserError, match=r"cannot write rows\.parquet") as stopped:
        simulate("kuhn_poker", games=20 * SHARD_GAMES, out="rows.parquet")
    (parts,) = Path().glob("rows.parquet.*.parts")
    assert str(parts) in stopped.value.__notes__[0]
    assert pl.read_parquet(parts)["game"].to_list() == list(range(20 * SHARD_GAMES))


@pytest.mark.parametrize(
    ("command", "out"),
    [
        ("balance team_battle --games=20 --pairs=0", "report.html"),
        ("compare team_battle --ban=block --games=20", "effects.parquet"),
        ("tune team_battle --vary=rules.rounds=2..3 --target=turns=8 --games=4", "tuned.toml"),
        ("deck --against=orc --games=1 --confirm=2 -omax_turns=1", "deck.txt"),
        ("arena team_battle --agents=random,scripted --games=2", "rows.csv"),
    ],
)
def test_a_result_is_printed_though_it_cannot_be_saved(command, out):
    def fill_the_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (20, 20))

    wartable(*command.split(), f"--out=warm/{out}")
    done = subprocess.run(
        [*COMMAND, *command.split(), f"--out={out}", "--json"],
        capture_output=True,
        text=True,
        preexec_fn=fill_the_disk,
    )
    assert (done.returncode, json.loads(done.stdout)["games"] > 0) == (2, True)
    assert f"cannot write {out}" in done.stderr
    assert "Traceback" not in done.stderr


def test_the_rows_are_saved_though_nobody_reads_the_summary():
    command = [*COMMAND, "simulate", KUHN, "--games=10", "--out=rows.csv"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        process.stdout.close()
    assert len(pl.read_csv("rows.csv")) == 10


@pytest.mark.parametrize(
    ("name", "second_run"),
    [
        ("rows.csv", lambda: simulate("kuhn_poker", out="rows.csv", overwrite=True)),
        ("saved/", lambda: simulate("kuhn_poker", replays="saved")),
        ("run/", lambda: arena("kuhn_poker", "random,scripted", out="run")),
        ("report.html", lambda: balance("kuhn_poker", out="report.html")),
        ("t.toml", lambda: tune("team_battle", "rules.rounds=2..3", "turns=8", out="t.toml")),
        ("deck.txt", lambda: improve_deck("orc", out="deck.txt")),
        ("content/rules.toml", lambda: export_content("team_battle", "content")),
    ],
)
def test_a_second_run_is_kept_out_of_what_the_first_has_claimed(name, second_run):
    first = Output()
    first.folder(name, lambda folder: None) if name.endswith("/") else first.file(name)
    with first, pytest.raises(UserError, match=f"another process is writing to {name.rstrip('/')}"):
        second_run()
    assert files() == []


def play(games, **arguments):
    return arena("kuhn_poker", "scripted,random", games, out="run", **arguments)


def test_resuming_replaces_only_what_this_run_wrote():
    play(4, heat_map="own.svg", replays="own")
    simulate("kuhn_poker", games=1, replays="other")
    Path("other.svg").write_text("my only copy")
    for arguments in ({"heat_map": "other.svg"}, {"replays": "other"}):
        with pytest.raises(UserError, match="already"):
            play(8, **arguments)
    play(8, heat_map="own.svg", replays="own")
    assert "8 games a pair" in Path("own.svg").read_text()
    assert len(list(Path("own").iterdir())) == 8
    Path("own.svg").write_text("touched up by hand")
    with pytest.raises(UserError, match="already exists"):
        play(8, heat_map="own.svg")


def test_a_folders_report_never_shrinks():
    report = play(4000)
    with pytest.raises(UserError, match="already reports on 4,000 games a pair"):
        play(2)
    assert play(4000, sprt=Sprt(0, 200))["games"] < 4000
    assert json.loads(Path("run/report.json").read_text()) == report
    assert len(pl.read_parquet("run/games.parquet")) == 4000
    play(5000, rows_as="csv")
    assert len(pl.read_parquet("run/games.parquet")) == len(pl.read_csv("run/games.csv")) == 5000


def test_overwriting_leaves_none_of_an_older_runs_replays():
    play(10, replays="saved")
    Path("saved/my_game-1.json").write_text("of the table")
    simulate("kuhn_poker", games=2, replays="saved", overwrite=True)
    assert sorted(path.name for path in Path("saved").iterdir()) == [
        "game-0.json",
        "game-1.json",
        "my_game-1.json",
    ]
