"""`--network`: a user's own torch module, from training to play."""

import json
import runpy
from pathlib import Path

import pytest
from games import EXAMPLES, ROOT, wartable

from wartable.agents import NeuralAgent, make_agent
from wartable.benchmarks import arena, exploit, simulate
from wartable.envs import UserError
from wartable.training import Settings, resume, train

NET = """
from torch import nn


class Net(nn.Module):
    def __init__(self, game):
        super().__init__()
        inputs, outputs = game.layout.size, 1 + game.n_actions
        self.layers = nn.Sequential(nn.Linear(inputs, 16), nn.ReLU(), nn.Linear(16, outputs))

    def forward(self, observation, action_mask):
        outputs = self.layers(observation)
        return outputs[:, 1:], outputs[:, 0]


class Wider(Net):
    def __init__(self, game):
        super().__init__(game)
        self.more = nn.Linear(1, 1)


class OnlyLogits(Net):
    def forward(self, observation, action_mask):
        return self.layers(observation)[:, 1:]


class NoGame(Net):
    def __init__(self):
        pass


def bully(d):
    return [1] * len(d)
"""
SMALL = {"num_envs": 64, "rollout_steps": 32, "minibatch": 512, "threads": 1, "steps": 6000}
SMALL |= {"evaluations": 2, "evaluation_games": 20, "temperature": 1, "network": "mine.py:Net"}
WEIGHTS = "run/agent.safetensors"
NAME = f"{WEIGHTS}@mine.py:Net"


def small(**changes):
    return Settings(**SMALL | changes)


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("mine.py").write_text(NET)


def test_it_finds_the_best_reply_to_a_fixed_agent():
    """Against a player who always bets: fold a jack, and call with a queen or king, for 1/3 of a chip."""
    train(
        "kuhn_poker", "run", small(steps=100_000, against="mine.py:bully", warm_start=0, learning_rate=0.02)
    )
    result = simulate("kuhn_poker", [NAME, "mine.py:bully"], 20_000)
    assert result["mean_returns"][0]["value"] == pytest.approx(1 / 3, abs=0.04)


def test_it_plays_wherever_an_agent_is_named():
    flags = [f"--{name.replace('_', '-')}={value}" for name, value in SMALL.items()]
    done = wartable("train", EXAMPLES["kuhn_poker"], "--out=run", *flags)
    assert f"Weights: {NAME}" in done.stdout + done.stderr
    assert json.loads(Path("run/run.json").read_text())["used"]["warm_start_steps"] > 0
    report = arena("kuhn_poker", [f"own={NAME}", f"search:16:{NAME}", f"ismcts:8:{NAME}"], 8)
    assert (report["complete"], report["faults"]) == (True, {})
    assert exploit("kuhn_poker", NAME, small(init=NAME, network=None), 20)["complete"]


def test_weights_and_checkpoints_run_no_code_that_is_not_named():
    first = train("kuhn_poker", "run", small())
    Path("mine.py").write_text(f"{NET}\nopen('ran', 'w').close()")
    for load in (lambda: make_agent(WEIGHTS), lambda: make_agent(f"search:8:{WEIGHTS}")):
        with pytest.raises(UserError, match=f"name that too, as in {NAME}"):
            load()
    with pytest.raises(UserError, match=r"name it again, as in --network mine\.py:Net"):
        resume("run", steps=9000)
    assert not Path("ran").exists()
    assert resume("run", steps=9000, network="mine.py:Net")["steps"] > first["steps"]
    assert Path("ran").exists()


def test_in_python_it_can_be_a_class():
    net = runpy.run_path("mine.py")["Net"]
    train("kuhn_poker", "run", small(network=net))
    assert resume("run", steps=9000, network=net)["finished"]
    assert simulate("kuhn_poker", [NeuralAgent.load(WEIGHTS, net), "random"], 4)["games"] == 4
    with pytest.raises(UserError, match=r"does not fit Wider in this game: Missing key.*more\.weight"):
        simulate("kuhn_poker", f"{WEIGHTS}@mine.py:Wider")


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"network": "mine.py"}, "a name like mine.py:Net"),
        ({"network": "mine.py:Nett"}, "did you mean 'Net'"),
        ({"network": "mine.py:bully"}, "not a subclass of torch.nn.Module"),
        ({"network": "mine.py:NoGame"}, r"NoGame\(game\) failed: TypeError"),
        ({"network": "mine.py:OnlyLogits"}, r"must return logits of shape \(\d+, 2\) and values"),
    ],
)
def test_a_mistake_is_named(changes, message):
    with pytest.raises(UserError, match=message):
        train("kuhn_poker", "run", small(**changes))


@pytest.mark.parametrize(("game", "example"), [("team_battle", "transformer"), ("frontline", "cnn")])
def test_an_example_trains_on_some_content_and_plays_other(game, example):
    network, other = (
        f"{ROOT / 'examples' / example}.py:Net",
        {"mode": "3v3"} if game == "team_battle" else {"map": "B"},
    )
    settings = small(network=network, steps=1500, minibatch=64, evaluation_games=2, gae_lambda=0.9)
    assert train(game, "run", settings, max_turns=2)["finished"]
    assert simulate(game, [f"search:8:{WEIGHTS}@{network}", "random"], 2, max_turns=1, **other)["games"] == 2
