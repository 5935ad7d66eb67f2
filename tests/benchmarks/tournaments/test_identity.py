"""A result belongs to the agent and the game that it names."""

import contextlib
import importlib
import json
import os
import shutil
import sys
import threading
from pathlib import Path

import kuhn_poker  # noqa: F401
import numpy as np
import polars as pl
import pytest
from games import ROOT, run_python
from invasion.test_decks import PLAIN

from wartable.agents import LanguageAgent, NamedAgent, make_agent
from wartable.benchmarks import arena, exploit, match, simulate, tune
from wartable.envs import UserError, game_from_data, make_game
from wartable.training import Settings, resume, train

# Each plays action 0 or 1 of Kuhn poker, as the file named last says.
AGENTS = {
    "its own file": ("bot.py:agent", {"bot.py": "def agent(d):\n    return [0] * len(d)\n"}),
    "a module": ("bot:agent", {"bot.py": "def agent(d):\n    return [0] * len(d)\n"}),
    "a helper": (
        "bot.py:agent",
        {
            "bot.py": "from helper import MOVE\ndef agent(d):\n    return [MOVE] * len(d)\n",
            "helper.py": "MOVE = 0\n",
        },
    ),
    "a package that it imports as it plays": (
        "bot.py:agent",
        {
            "bot.py": "def agent(d):\n    from lib.moves import MOVE\n    return [MOVE] * len(d)\n",
            "lib/moves.py": "MOVE = 0\n",
        },
    ),
    "an agent that it wraps": (
        "bot.py:agent",
        {
            "bot.py": "from wartable.agents import make_agent\nagent = make_agent('inner.py:agent')\n",
            "inner.py": "def agent(d):\n    return [0] * len(d)\n",
        },
    ),
    "a file that its factory reads": (
        "bot.py:make('move.json')",
        {
            "bot.py": "import json, pathlib\ndef make(name):\n"
            "    move = json.loads(pathlib.Path(name).read_text())\n    return lambda d: [move] * len(d)\n",
            "move.json": "0",
        },
    ),
    "a file that it reads as it plays": (
        "bot.py:agent",
        {
            "bot.py": "import pathlib\ndef agent(d):\n"
            "    return [int(pathlib.Path('move').read_text())] * len(d)\n",
            "move": "0",
        },
    ),
}
each_agent = pytest.mark.parametrize("kind", AGENTS)
SHORT = Settings(steps=200, hidden=(4,), evaluations=1, evaluation_games=2, threads=1)


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def lay_out(kind, folder="."):
    """Returns the agent's name, and the file that says what it plays."""
    name, files = AGENTS[kind]
    for file, text in files.items():
        (path := Path(folder, file)).parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
    return name, path


def edit(path, old="0", new="1"):
    """As a quick edit may: the size and the time stay as they were."""
    before = path.stat()
    path.write_text(path.read_text().replace(old, new))
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))


@each_agent
def test_the_code_that_plays_is_the_code_on_disk_and_its_identity_follows(kind):
    name, path = lay_out(kind)
    passing, again = (simulate("kuhn_poker", f"me={name}", 4) for _ in range(2))
    edit(path)
    betting = simulate("kuhn_poker", f"me={name}", 4)
    assert [abs(match("kuhn_poker", name, 1)["return_0"][0])] == [2], "both seats bet"
    assert passing["identities"] == again["identities"] != betting["identities"]


@each_agent
def test_an_arena_resumes_only_with_the_same_agent(kind):
    name, path = lay_out(kind)
    first = arena("kuhn_poker", [name, "random"], 4, out="run")
    Path("unrelated.py").write_text("print('no part of the agent')")
    assert arena("kuhn_poker", [name, "random"], 4, out="run") == first
    edit(path)
    with pytest.raises(UserError, match=f"because .*{path.name} has changed"):
        arena("kuhn_poker", [name, "random"], 8, out="run")
    assert json.loads(Path("run/report.json").read_text()) == first


def search(agent, stop=False):
    def progress(done):
        if stop and done:
            raise KeyboardInterrupt

    with contextlib.suppress(KeyboardInterrupt):
        return tune(
            "team_battle",
            "rules.rounds=1..4",
            "turns=8",
            agent=agent,
            games=2,
            out="t.toml",
            progress=progress,
        )


def test_a_search_for_figures_resumes_only_with_the_same_agent():
    search("bot=random", stop=True)
    with pytest.raises(UserError, match="another agent"):
        search("bot=scripted")
    assert search("other=random").about["resumed"] == 1


def choosing(weights):
    return lambda d: (d.action_mask * (1 + weights[0] * np.arange(d.action_mask.shape[1]))).argmax(axis=1)


def test_an_object_is_known_by_its_code_and_what_it_holds():
    for run in (
        lambda agent: arena("team_battle", [agent, "random"], 2, out="run"),
        lambda agent: search(agent, True),
    ):
        run(choosing(np.zeros(1)))
        run(choosing(np.zeros(1)))
        for other in (choosing(np.ones(1)), lambda d: d.action_mask.argmax(axis=1)):
            with pytest.raises(UserError, match="another agent"):
                run(other)


def test_an_object_has_the_same_identity_in_the_next_process():
    program = (
        "import torch; from wartable.envs.core.system.identity import value_digest\n"
        "class Bot(torch.nn.Linear):\n"
        "    def __call__(self, d): return {'a', 'b', 'c'}\n"
        "torch.manual_seed(0); print(value_digest(Bot(2, 2)), value_digest(Bot(2, 2)))"
    )
    first, again = (run_python("-c", program, PYTHONHASHSEED=seed).stdout.split() for seed in "12")
    assert first == again
    assert "None" not in first and first[0] != first[1]


def test_what_cannot_be_identified_is_not_resumed():
    lock = threading.Lock()
    search(lambda d: lock and d.action_mask.argmax(axis=1), stop=True)
    with pytest.raises(UserError, match="cannot be identified"):
        search(lambda d: lock and d.action_mask.argmax(axis=1))


def test_an_object_that_differs_in_each_process_plays_but_is_not_resumed(monkeypatch):
    Path("lucky.py").write_text(
        "import numpy as np\nrng = np.random.default_rng()\n"
        "def agent(d):\n    return rng.integers(2, size=len(d))\n"
    )
    monkeypatch.syspath_prepend(Path.cwd())
    agents = [importlib.import_module("lucky").agent, "random"]
    assert arena("kuhn_poker", agents, 4, out="run")["identities"]["agent"] is None
    with pytest.raises(UserError, match="cannot be identified"):
        arena("kuhn_poker", agents, 8, out="run")
    assert arena("kuhn_poker", "lucky:agent,random", 4, out="named") == arena(
        "kuhn_poker", "lucky:agent,random", 4, out="named"
    )


@pytest.mark.parametrize("kind", ["a helper", "a file that it reads as it plays"])
def test_training_resumes_only_against_the_same_agent(kind):
    name, path = lay_out(kind)
    first = exploit("kuhn_poker", name, SHORT, 2, out="run")
    assert exploit("kuhn_poker", name, SHORT, 2, out="run") == first
    edit(path)
    for go_on in (lambda: exploit("kuhn_poker", name, SHORT, 2, out="run"), lambda: resume("run", steps=400)):
        with pytest.raises(UserError, match=f"{path.name} has changed"):
            go_on()


def test_weights_are_known_by_what_they_hold():
    train("kuhn_poker", "a", SHORT)
    train("kuhn_poker", "b", Settings(**vars(SHORT) | {"seed": 1}))
    Path("native.py").write_text(
        "from safetensors.numpy import load_file\n"
        "weights = load_file('a/agent.safetensors')\n"
        "def agent(d):\n    return [0] * len(d)\n"
    )
    agents = ["a/agent.safetensors", "ismcts:4:a/agent.safetensors", "native.py:agent"]
    for number, agent in enumerate(agents):
        arena("kuhn_poker", [agent, "random"], 2, out=f"run{number}")
    shutil.copy("b/agent.safetensors", "a")
    for number, agent in enumerate(agents):
        with pytest.raises(UserError, match="cannot go on with"):
            arena("kuhn_poker", [agent, "random"], 2, out=f"run{number}")


def test_an_agents_own_cache_does_not_keep_it_from_resuming():
    Path("bot.py").write_text(
        "import pathlib\ncache = pathlib.Path('cache.txt')\n"
        "known = cache.read_text() if cache.exists() else ''\n"
        "def agent(d):\n    cache.write_text(known + str(d.game_id))\n    return [0] * len(d)\n"
    )
    for games in (4, 130):
        assert arena("kuhn_poker", "bot.py:agent,random", games, out="run")["games"] == games


def test_an_agent_that_is_edited_during_a_run_stops_it():
    Path("bot.py").write_text(
        "import pathlib, subprocess, sys\n"
        "def agent(d):\n"
        "    if 70 in d.game_id and len(d) > 1:\n"
        '        subprocess.run([sys.executable, \'-c\', \'open("bot.py", "a").write("# edited")\'])\n'
        "        sys.exit()\n"
        "    return [0] * len(d)\n"
    )
    with pytest.raises(UserError, match="has changed during the run") as stopped:
        arena("kuhn_poker", "bot.py:agent,random", 180)
    assert stopped.value.result["games"] == 60


@pytest.mark.parametrize("kind", ["a helper", "a package that it imports as it plays"])
def test_two_agents_each_have_the_helper_that_lies_beside_them(kind):
    lay_out(kind)
    lay_out(kind, "passes")
    edit(lay_out(kind, "bets")[1])
    agents = "bets/bot.py:agent,passes/bot.py:agent"
    assert simulate("kuhn_poker", agents, 20)["wins"] == [20, 0]
    assert arena("kuhn_poker", agents, 20)["pairs"][0]["wins"] == 20
    assert not {"helper", "lib"} & sys.modules.keys()


def test_a_game_is_known_by_what_its_files_hold_and_keeps_that():
    Path("mine.txt").write_text(PLAIN)
    first = make_game("invasion", decks="mine.txt,orc")
    Path("mine.txt").write_text(PLAIN + "\n1 Innovation")
    second = make_game("invasion", decks="mine.txt,orc")
    assert len({simulate(each, games=1)["env_identity"] for each in (first, second)}) == 2
    assert first.varied().identity == game_from_data(first.to_data()).identity == first.identity
    assert first.varied(max_turns=5).given_options() == {"decks": ["mine.txt", "orc"], "max_turns": 5}


@pytest.mark.parametrize("name", ["team_battle", "invasion", "frontline"])
def test_stored_content_holds_the_values_that_are_at_their_defaults(name):
    game = make_game(name)
    stored = {
        key: value for key, value in game.to_data()["content"].items() if key not in ("format", "order")
    }
    assert stored == game.content.model_dump(mode="json", by_alias=True) != game.content.written()


def test_a_users_game_is_run_again_once_edited_and_is_then_another_game():
    text = (ROOT / "examples" / "kuhn_poker.py").read_text().replace('"kuhn_poker"', '"edited_poker"')
    Path("poker.py").write_text(text)
    Path("bot.py").write_text("from poker import BET\ndef agent(d):\n    return [BET] * len(d)\n")
    assert match("poker.py", "bot.py:agent", 1)["return_0"].abs().item() == 2
    arena("edited_poker", "bot.py:agent,random", 2, out="run")
    train("poker.py", "trained", SHORT)
    edit(Path("poker.py"), "2.0 if answering", "1.5 if answering")
    assert match("poker.py", "bot.py:agent", 1)["return_0"].abs().item() == 1.5
    with pytest.raises(UserError, match="differs in its options or content"):
        arena("poker.py", "bot.py:agent,random", 2, out="run")
    with pytest.raises(UserError, match="rules of edited_poker_v0 have changed"):
        resume("trained", "poker.py")


def test_a_module_in_the_current_folder_comes_before_its_namesake_beside_a_game():
    _, path = lay_out("a module", "game")
    edit(path)
    Path("game/poker.py").write_text(
        (ROOT / "examples" / "kuhn_poker.py").read_text().replace('"kuhn_poker"', '"other_poker"')
    )
    name, _ = lay_out("a module")
    assert match("game/poker.py", name, 1)["return_0"].abs().item() == 1, "both seats pass"


@pytest.mark.parametrize("label", ["a\x1b[31m", "a\nb", "a\x00", "a\u202eb", "a\udc80"])
def test_a_label_is_one_line_of_plain_text(label):
    for make in (lambda: make_agent(f"{label}=random"), lambda: NamedAgent(label, print)):
        with pytest.raises(UserError, match="without control characters") as refused:
            make()
        assert str(refused.value).isprintable()


def test_so_is_the_name_of_a_deck():
    Path("a\x1b[31m.txt").write_text(PLAIN)
    with pytest.raises(UserError, match="without control characters"):
        make_game("invasion", decks=["a\x1b[31m.txt", "orc"])


def test_in_one_process_an_agent_never_plays_a_deal_twice():
    rows = match("team_battle", [choosing(np.zeros(1)), "scripted"], 20, max_turns=2)
    assert rows["deal"].to_list() == list(range(20))
    assert rows["rotation"].to_list() == [0, 1] * 10
    assert len(rows.select(r"^lineup_\d$").unique()) == 20


def test_in_the_arena_no_process_plays_a_deal_twice():
    Path("bot.py").write_text(
        "import os\n"
        "def agent(d):\n"
        "    with open('seen', 'a') as file:\n"
        "        for game, seat in zip(d.game_id[d.first], d.seat[d.first]):\n"
        "            print(os.getpid(), seat, file=file)\n"
        "    return [1] * len(d)\n"
    )
    arena("kuhn_poker", "random,me=bot.py:agent,scripted,ismcts:4", 130, workers=2, out="rows.parquet")
    seen = {tuple(line.split()) for line in Path("seen").read_text().splitlines()}
    assert len(seen) == len({process for process, _ in seen}) > 1
    rows = pl.read_parquet("rows.parquet")
    own = pl.any_horizontal(pl.col("agent_0", "agent_1") == "me")
    assert rows.filter(own).select("seed", "deal").n_unique() == 3 * 65
    assert set(rows.filter(~own)["seed"]) == {0}


def mute(**arguments):
    return NamedAgent("mute", LanguageAgent(lambda prompt: "Hmm.", retries=0, **arguments))


def test_a_model_that_names_no_action_is_not_rated_as_if_it_played():
    report = arena("kuhn_poker", [mute(), "random"], 20)
    assert (report["pairs"][0]["losses"], report["faults"]["mute"]["games"]) == (20, 20)
    assert report["fallbacks"] == {"mute": 20}
    assert "no reply named a legal action" in report["faults"]["mute"]["first"][0]["message"]


def test_the_moves_made_for_it_at_random_are_counted():
    agent = mute()
    assert simulate("kuhn_poker", [agent, "random"], 20)["fallbacks"] == {
        "mute": agent.agent.counts["failures"]
    }
    report = arena("kuhn_poker", [mute(on_failure="random"), "random"], 20)
    assert report["fallbacks"]["mute"] >= 20 > report["pairs"][0]["losses"]


def test_in_free_for_all_an_agent_does_not_win_by_its_own_forfeit():
    report = arena("team_battle", [lambda d: [-1] * len(d), "random"], 20, mode="ffa", players=4)
    assert report["pairs"][0]["losses"] == 20
