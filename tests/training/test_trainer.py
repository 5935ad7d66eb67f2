import json
import os
import re
import signal
import subprocess
import sys
import time

import numpy as np
import pytest
import safetensors.numpy
from games import ROOT, TESTS, each_game, played, run_python, wartable
from invasion.test_decks import PLAIN
from tensorboard.backend.event_processing.event_accumulator import EventAccumulator

from wartable.agents import Decisions, NeuralAgent, make_agent
from wartable.agents.neural.agent import sample
from wartable.agents.neural.content.forward import draw
from wartable.agents.neural.tensors import write_tensors
from wartable.benchmarks import simulate
from wartable.envs import UserError, make_game
from wartable.envs.core import STREAM
from wartable.envs.core.jit.records import named, records
from wartable.envs.core.system.output import Output
from wartable.training import Settings, resume, run, train
from wartable.training.configuring import make_settings, read_settings
from wartable.training.league import suited_lambda
from wartable.training.trainer import Trainer

SMALL = {"hidden": (32, 16), "num_envs": 64, "rollout_steps": 32, "minibatch": 512, "threads": 1}
SMALL |= {"evaluations": 2, "evaluation_games": 20, "steps": 8000, "temperature": 1}
KUHN = ROOT / "examples" / "kuhn_poker.py"


def small(**changes):
    return Settings(**SMALL | changes)


@pytest.fixture(scope="module")
def trained(tmp_path_factory):
    folder = tmp_path_factory.mktemp("run")
    train("team_battle", folder, small(steps=60_000, warm_start=0.8))
    return folder


def test_a_run_leaves_weights_a_record_a_curve_and_logs(trained):
    record = json.loads((trained / "run.json").read_text())
    assert (record["env"], record["finished"], len(record["evaluations"])) == ("team_battle_v0", True, 2)
    assert (record["used"]["warm_start"], record["used"]["shaping"]) == (True, 1)
    assert 0 < record["used"]["warm_start_steps"] < 60_000 <= record["steps"]
    last = record["evaluations"][-1]["against"]["random"]
    assert last["low"] <= last["value"] <= last["high"]
    assert (trained / "curve.png").read_bytes().startswith(b"\x89PNG")
    tags = EventAccumulator(str(trained / "tensorboard")).Reload().Tags()["scalars"]
    assert {
        "train/approx_kl",
        "train/imitation_loss",
        "evaluation/scripted/win_rate",
        "evaluation/rating",
    } <= set(tags)
    assert simulate("team_battle", f"{trained / 'agent.safetensors'},random", 200)["wins"][0] > 140


@each_game
def test_every_game_trains_and_its_record_rebuilds_it(name, tmp_path):
    train(name, tmp_path, small(steps=3000, evaluation_games=4), max_turns=20)
    game = run.load_checkpoint(tmp_path)[0].game(None, {})
    assert game.packed.tobytes() == make_game(name, max_turns=20).packed.tobytes()
    assert simulate(game, [str(tmp_path / "agent.safetensors")], games=4)["games"] == 4


@pytest.mark.parametrize("name", ["team_battle", "invasion", "frontline"])
def test_weights_from_the_training_pool_play_the_test_pool(name, tmp_path):
    record = train(name, tmp_path, small(steps=3000, evaluation_games=4), pool="train", max_turns=6)
    assert record["options"] == {"pool": "train", "max_turns": 6}
    weights = str(tmp_path / "agent.safetensors")
    unseen = simulate(name, [weights, "random"], games=8, pool="test", max_turns=6)
    assert (unseen["games"], list(unseen["outside_training"])) == (8, [weights])
    assert simulate(name, [weights], games=2, max_turns=6)["outside_training"] == {}


def test_a_run_on_a_mixed_pool_resumes_without_its_file(tmp_path):
    (file := tmp_path / "pool.toml").write_text(
        '[[variants]]\nmode = "3v3"\n[[variants]]\nmode = "ffa"\nplayers = 3\n'
    )
    first = train("team_battle", tmp_path / "run", small(), pool=file)
    file.unlink()
    with pytest.raises(UserError, match="cannot change"):
        resume(tmp_path / "run", options={"pool": "train"})
    longer = resume(tmp_path / "run", steps=12_000, options={"pool": file})
    assert longer["steps"] > first["steps"] and longer["env_identity"] == first["env_identity"]


def test_one_seed_gives_one_run(tmp_path):
    for folder, seed in (("a", 1), ("b", 1), ("c", 2)):
        train("kuhn_poker", tmp_path / folder, small(seed=seed, threads=2))
    first, again, other = ((tmp_path / folder / "agent.safetensors").read_bytes() for folder in "abc")
    assert first == again != other


def test_ppo_alone_finds_the_best_reply_to_a_fixed_agent(tmp_path):
    """Against a player who always bets: fold a jack, and call with a queen or king, for 1/3 of a chip."""
    (tmp_path / "bully.py").write_text("def agent(d):\n    return [1] * len(d)\n")
    bully = f"{tmp_path / 'bully.py'}:agent"
    record = train(
        "kuhn_poker",
        tmp_path / "run",
        small(steps=100_000, against=bully, warm_start=0, shaping=0, learning_rate=0.02),
    )
    assert (record["used"]["warm_start"], record["used"]["opponents"]) == (False, [bully])
    result = simulate("kuhn_poker", [str(tmp_path / "run" / "agent.safetensors"), bully], 20_000)
    assert result["mean_returns"][0]["value"] == pytest.approx(1 / 3, abs=0.04)


def test_self_play_alone_learns_to_beat_an_agent_that_guards_its_lane(tmp_path):
    """The blocker stands its ground and plays every Block, so a learner must move or fight to win."""

    def blocker(d):
        names = [d.game.action_name(action) for action in range(d.game.n_actions)]
        liking = [
            3 * ("Block" in name) + 2 * (name in ("go to left", "go to right", "push")) + (name == "pass")
            for name in names
        ]
        return np.where(d.action_mask, liking + d.rng.random(d.action_mask.shape), -1).argmax(axis=1)

    settings = Settings(
        steps=500_000,
        warm_start=0,
        scripted_share=0,
        random_share=0,
        hidden=(64,),
        evaluations=1,
        threads=1,
        minibatch=1024,
        rollout_steps=64,
        num_envs=256,
    )
    train("team_battle", tmp_path, settings)
    assert (
        simulate("team_battle", [str(tmp_path / "agent.safetensors"), blocker], 400)["win_rates"][0]["low"]
        > 0.5
    )


def test_sampling_follows_the_probabilities():
    drawn = sample(np.tile(np.float32([0, 0.2, 0, 0.8, 0]), (20_000, 1)), np.random.default_rng(0))
    assert set(drawn) == {1, 3}
    assert np.mean(drawn == 1) == pytest.approx(0.2, abs=0.01)
    stream = named(records(1, STREAM))[0]
    drawn = [draw(np.float32([0, 0.2, 0, 0.79, 0]), stream) for _ in range(5000)]
    assert set(drawn) == {1, 3}
    assert np.mean(np.equal(drawn, 1)) == pytest.approx(0.2, abs=0.02)


def test_without_torch_weights_play_and_training_names_its_extra(trained, tmp_path):
    program = "import sys; sys.modules['torch'] = None; import wartable.cli.__main__"
    agents = f"{trained / 'agent.safetensors'},random"
    assert (
        "Win rate"
        in run_python("-c", program, "simulate", "team_battle", "--games=4", "--agents", agents).stdout
    )
    done = run_python("-c", program, "train", "team_battle", "--out", tmp_path / "run", check=False)
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert 'pip install ".[train]"' in done.stderr


def test_init_starts_from_the_same_policy_even_in_another_mode(trained):
    weights, (batch, _) = trained / "agent.safetensors", played("team_battle", 64, 40, mode="3v3")
    trainer = Trainer.begin(make_game("team_battle", mode="3v3"), small(init=str(weights), hidden=(5,)))
    before, after = (
        each.judge(Decisions(batch, rng=0)) for each in (NeuralAgent.load(weights), trainer.agent())
    )
    assert np.allclose(before.logits, after.logits, atol=1e-4)
    assert not trainer.record.used["warm_start"]


def test_init_has_gentler_defaults_which_a_given_setting_overrides(trained):
    def used(**given):
        settings = Trainer.begin(make_game("team_battle"), small(gae_lambda=0.9, **given)).record.settings
        return [settings[name] for name in ("learning_rate", "entropy", "barrier")]

    init = str(trained / "agent.safetensors")
    assert all(0 < gentle < new / 4 for gentle, new in zip(used(init=init), used(), strict=True))
    assert used(init=init, learning_rate=0.0025, entropy=0, barrier=0) == [0.0025, 0, 0]


def test_a_result_says_when_weights_play_outside_their_training(trained):
    weights = str(trained / "agent.safetensors")
    assert simulate("team_battle", [weights], 2, max_turns=4, players=4)["outside_training"] == {}
    for agent in (weights, f"search:8:{weights}"):
        for options in ({"mode": "3v3"}, {"content": {"heroes": {"siege_bull": {"life": 3}}}}):
            result = simulate("team_battle", [agent, "random"], 2, max_turns=4, **options)
            assert result["outside_training"] == {agent: {}}
    printed = wartable(
        "simulate", "team_battle", f"--agents={weights}", "--games=2", "--option=mode=3v3"
    ).stdout
    assert "never trained on these options or this content. It trained with the default options." in printed


def flipped(data, place):
    return data[:place] + bytes([data[place] ^ 1]) + data[place + 1 :]


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda data: data[:-9], "is damaged"),
        (lambda data: b"", "is damaged"),
        (lambda data: flipped(data, len(data) - 500), "checksum does not match"),
        (lambda data: data.replace(b'env_version\\": 0', b'env_version\\": 1'), "checksum does not match"),
        (
            lambda data: data.replace(b'format\\": 2', b'format\\": 3'),
            "is in format 3; this wartable reads 2",
        ),
        (lambda data: safetensors.numpy.save({"x": np.zeros(1)}), "holds no wartable weights"),
        (lambda data: b"\x80\x04cos\nsystem\n.", "is not a safetensors file"),
    ],
)
def test_damaged_weights_get_one_message(trained, tmp_path, damage, message):
    (path := tmp_path / "bad.safetensors").write_bytes(damage((trained / "agent.safetensors").read_bytes()))
    with pytest.raises(UserError, match=f"bad.safetensors: .*{message}"):
        make_agent(str(path))


def test_weights_of_another_game_are_refused_before_anything_is_written(trained, tmp_path):
    weights, message = str(trained / "agent.safetensors"), "trained for team_battle_v0, not for kuhn_poker_v0"
    with pytest.raises(UserError, match=message):
        simulate("kuhn_poker", weights)
    for setting in ("init", "against"):
        with pytest.raises(UserError, match=message):
            train("kuhn_poker", tmp_path / "run", small(**{setting: weights}))
    assert not (tmp_path / "run").exists()


def test_the_first_weights_format_still_plays(tmp_path):
    """Written out field by field, so that a change to the format cannot change this file with it."""
    shapes = {"hidden.0": (3, 11 + 2), "policy": (2, 3), "value": (1, 3)}
    arrays = {f"{name}.weight": np.zeros(shape, np.float32) for name, shape in shapes.items()}
    arrays |= {
        "hidden.0.bias": np.zeros(3, np.float32),
        "policy.bias": np.float32([0, 99]),
        "value.bias": np.float32([0]),
    }
    header = {"game": "kuhn_poker", "env_version": 0, "depth": 1, "temperature": 1, "notes": {}}
    write_tensors(tmp_path / "bets.safetensors", "weights", 1, header, arrays)
    assert simulate("kuhn_poker", str(tmp_path / "bets.safetensors"), 20)["endings"] == {"showdown": 20}


def test_a_used_folder_is_never_overwritten_unasked(tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    with pytest.raises(UserError, match="already in use"):
        train("kuhn_poker", tmp_path, small())
    train("kuhn_poker", tmp_path, small(), overwrite=True)
    weights = (tmp_path / "agent.safetensors").read_bytes()
    with pytest.raises(UserError, match="--resume"):
        train("kuhn_poker", tmp_path, small(seed=1))
    with pytest.raises(UserError, match="device 'abacus'"):
        train("kuhn_poker", tmp_path, small(device="abacus"), overwrite=True)
    other = Output()
    other.folder(tmp_path, lambda folder: None)
    with other, pytest.raises(UserError, match="another process"):
        train("kuhn_poker", tmp_path, small(), overwrite=True)
    assert (tmp_path / "agent.safetensors").read_bytes() == weights
    assert (tmp_path / "notes.txt").read_text() == "mine"


def test_resuming_restores_everything_and_may_only_extend(tmp_path):
    (content := tmp_path / "mine.toml").write_text("[heroes.siege_bull]\nlife = 3")
    folder = tmp_path / "run"
    first = train("team_battle", folder, small(), content=content)
    content.unlink()
    before = run.load_checkpoint(folder)[1]
    record, arrays = run.load_checkpoint(folder)
    Trainer.restored(record.game(None, {}), record, arrays)._save(folder)
    assert resume(folder)["steps"] == first["steps"]
    after = run.load_checkpoint(folder)[1]
    assert {name.split("/")[0] for name in after} == {"policy", "optimiser", "snapshots", "rivals"}
    assert all(np.array_equal(before[name], after[name]) for name in before)
    for changes, message in [({"seed": 5}, "seed = 0"), ({"game": "kuhn_poker"}, "trains team_battle_v0")]:
        with pytest.raises(UserError, match=message):
            resume(folder, **changes)
    with pytest.raises(UserError, match="cannot change the game's options"):
        resume(folder, options={"mode": "3v3"})
    longer = resume(folder, "team_battle", steps=80_000, seed=0, options={"mode": "2v2"})
    assert longer["steps"] >= 80_000
    assert longer["used"] == first["used"]
    assert run.load_checkpoint(folder)[0].game(None, {}).content.heroes["siege_bull"].life == 3


def test_a_longer_game_is_credited_from_further_ahead():
    """A seat of Kuhn poker makes one or two decisions a game, and one of Frontline over 300."""
    assert suited_lambda(make_game("kuhn_poker"), 0) == 0.8
    assert 0.95 < suited_lambda(make_game("frontline"), 0) < 0.98


def test_a_run_keeps_its_deck_lists(tmp_path):
    deck = tmp_path / "mine.txt"
    deck.write_text(PLAIN)
    game = make_game("invasion", decks=(deck, "orc"))
    record = run.Record(game.id(), game.given_options(), game.to_data(), {}, {})
    run.save_checkpoint(tmp_path, record, {})
    assert record.game("invasion", {"decks": (deck, "orc")}).to_data() == game.to_data()
    deck.unlink()
    assert run.load_checkpoint(tmp_path)[0].game(None, {}).packed.tobytes() == game.packed.tobytes()


def test_a_run_that_is_killed_or_interrupted_resumes(tmp_path):
    flags = [
        f"--{name.replace('_', '-')}={value}"
        for name, value in SMALL.items()
        if name not in ("hidden", "steps")
    ]
    command = ["train", KUHN, "--out", tmp_path, *flags, "--hidden=8", "--checkpoint-seconds=0.05"]
    rng, steps = np.random.default_rng(0), 0

    def saved_steps():
        return run.load_checkpoint(tmp_path)[0].steps if (tmp_path / run.CHECKPOINT).exists() else 0

    for more, stop in [([], signal.SIGKILL), (["--resume"], signal.SIGINT)]:
        with subprocess.Popen(
            [sys.executable, "-m", "wartable.cli", *map(str, command), "--steps=1000000000", *more],
            cwd=TESTS,
        ) as process:
            try:
                while process.poll() is None and saved_steps() <= steps:  # Every checkpoint read is whole.
                    time.sleep(0.01)
                time.sleep(rng.random() / 4)
            finally:
                os.kill(process.pid, stop)
        assert process.returncode == (130 if stop == signal.SIGINT else -stop)
        assert saved_steps() > steps
        steps = saved_steps()
    record = json.loads(wartable(*command, "--resume", f"--steps={steps + 1}", "--json").stdout)
    assert record["finished"]
    assert steps < record["steps"] <= steps + SMALL["num_envs"] * SMALL["rollout_steps"]
    assert not list(tmp_path.glob(".*.partial"))


def test_flags_override_a_settings_file(tmp_path):
    (path := tmp_path / "settings.toml").write_bytes(
        "minutes = 5\r\nhidden = [64]\r\ngae-lambda = 1".encode("utf-16")
    )
    settings = make_settings(read_settings(path), {"steps": "1_000", "seed": "3"})
    assert settings == Settings(steps=1000, seed=3, hidden=(64,), gae_lambda=1)
    assert make_settings({}).minutes == 10


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("learningrate = 0.1", "did you mean 'learning_rate'?"),
        ("gamma = 1.5", "setting gamma: must be from 0 to 1, not 1.5"),
        ("gamma = nan", "setting gamma: must be from 0 to 1"),
        ("epochs = true", "setting epochs: input should be a valid integer"),
        ("hidden = [0]", "setting hidden: must be from 1"),
        ("hidden = []", "1 to 16 widths"),
        ("minutes = 1\nsteps = 5", "not both"),
        ("scripted_share = 1\nsnapshot_share = 0.5", "add up to at most 1"),
        ('sparring = "random"\nsparring_share = 0.99', "sparring_share and snapshot_share must add up"),
        ('sparring = "random"\nagainst = "random"', "sparring or against, not both"),
        ("format = 2", "settings format 1"),
    ],
)
def test_a_wrong_setting_is_named(tmp_path, text, message):
    (tmp_path / "settings.toml").write_text(text)
    with pytest.raises(UserError, match=re.escape(message)):
        make_settings(read_settings(tmp_path / "settings.toml"))


@pytest.mark.parametrize("steps", [1, 1000, 20_000])
def test_a_budget_of_steps_is_kept_to_and_shared_as_the_settings_say(tmp_path, steps):
    record = train(
        "team_battle", tmp_path, Settings(steps=steps, evaluations=1, evaluation_games=2, threads=1)
    )
    assert record["steps"] == pytest.approx(steps, rel=0.02)
    if steps > 1:
        assert record["used"]["warm_start_steps"] == pytest.approx(0.1 * steps, rel=0.11)
        tags = EventAccumulator(str(tmp_path / "tensorboard")).Reload().Tags()["scalars"]
        assert {"train/approx_kl", "train/imitation_loss"} <= set(tags)


@pytest.mark.parametrize(
    ("focus", "expected"),
    [
        ({"focus": "c"}, [1 / 8, 1 / 8, 1 / 2 + 1 / 8, 1 / 8]),
        ({"focus": "a,c,c,c", "focus_share": 0.8}, [0.2 + 0.05, 0.05, 0.6 + 0.05, 0.05]),
    ],
)
def test_the_variants_in_focus_get_their_share_of_the_games_and_a_part_of_the_rest(focus, expected):
    game = make_game(
        "team_battle", pool=[{"name": each, "max_turns": 9 + n} for n, each in enumerate("abcd")]
    )
    league = Trainer.begin(game, make_settings({**focus, "num_envs": 2000, "gae_lambda": 0.9})).league
    shares = np.bincount(league.games.batch.variant) / 2000
    assert shares == pytest.approx(expected, abs=0.04)
    for played_on, message in ((game, "unknown variant 'e'"), (make_game("team_battle"), "needs a pool")):
        with pytest.raises(UserError, match=message):
            Trainer.begin(played_on, make_settings({"focus": "e", "gae_lambda": 0.9}))
