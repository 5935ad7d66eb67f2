"""The network that reads the content: its two forms agree, it sees the content, and it sees no secrets."""

from dataclasses import replace

import numpy as np
import pytest
import torch
from games import CASES, each_game, played, subject_of

from wartable.agents import Decisions, NeuralAgent, make_agent
from wartable.agents.neural.content import playing
from wartable.agents.neural.content.agent import ContentAgent
from wartable.agents.neural.content.reading import compiled_reader
from wartable.agents.neural.content.weights import KNOWN, NAMED_ROWS
from wartable.agents.runner.match_loop import play_deals, rotating
from wartable.envs import Batch, make_game
from wartable.training.configuring import make_settings
from wartable.training.networks.content import adapted, initial
from wartable.training.trainer import Trainer


def opinionated(game, hidden=(72, 20)):
    """Every weight matters to it, whereas a new network plays at random whatever it sees."""
    weights, rng = initial(game, hidden, 0), np.random.default_rng(0)
    for name, array in weights.arrays.items():
        if not name.endswith((".mean", ".scale")):
            array += rng.normal(0, 0.05, array.shape)
    return ContentAgent(weights, game=game.name, env_version=game.version, notes={"shaping": 1})


def true_judgement(agent, batch):
    """From the true states, as in a match or in training."""
    game = batch.game
    logits, values = (np.zeros((batch.num_envs, size), np.float32) for size in (game.n_actions, game.seats))
    compiled_reader(game, playing.judge)(agent.player(game), batch.states, game.packed, logits, values)
    return logits, values


@pytest.mark.parametrize(
    ("name", "options"), [*((name, {}) for name in CASES), ("team_battle", {"pool": "train"})]
)
def test_the_kernels_and_torch_agree(name, options, tmp_path):
    game = make_game(name, **options)
    opinionated(game).save(path := tmp_path / "start.safetensors")
    given = {"init": str(path), "num_envs": 16, "gae_lambda": 0.9, "sure_share": 1}
    trainer = Trainer.begin(game, make_settings(given))
    policy = trainer.network.practising(np.random.default_rng(0), **trainer._about(1))
    targets = trainer.league.collect(policy)
    with torch.no_grad():
        (minibatch,) = trainer.network.minibatches([targets])
        judged, values = trainer.learner.judge(targets, minibatch), trainer.network(minibatch).values
    assert judged.log_probs.numpy() == pytest.approx(targets.log_probs, abs=2e-4)
    assert values[:, 0].numpy() == pytest.approx(targets.returns[:, 0] - targets.advantages, abs=2e-4)
    assert (targets.log_probs + np.log(targets.legal)).std() > 0.01, "an even policy would agree trivially"


def test_the_gradient_of_the_bags_is_torchs_own():
    trainer = Trainer.begin(make_game("team_battle"), make_settings({"num_envs": 8, "gae_lambda": 0.9}))
    targets = trainer.league.collect(trainer.agent(1))
    for bags in trainer.network.minibatch(targets.inputs, targets.legal).bags:
        table = torch.randn(len(bags.backward.bounds) - 1, 3, requires_grad=True)
        ours, torchs = (
            torch.autograd.grad(sums(table).sin().sum(), table)[0] for sums in (bags.sums, bags.forward.of)
        )
        assert torch.allclose(ours, torchs, atol=1e-2, rtol=1e-4)


@each_game
def test_the_policy_sees_no_secret_and_neither_do_the_values_that_an_agent_gets(name):
    (batch, step), subject = played(name, 64, 57), subject_of(name)
    agent, twins = opinionated(batch.game), subject.twins(batch, step.seat, np.random.default_rng(0))
    (logits, values), (twin_logits, twin_values) = (true_judgement(agent, each) for each in (batch, twins))
    assert np.array_equal(logits, twin_logits)
    assert (values != twin_values).any() == (name != "frontline"), "only the critic sees everything"
    assert np.array_equal(*(agent.judge(Decisions(each, rng=0)).values for each in (batch, twins)))


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("team_battle", {"heroes": {"siege_bull": {"life": 3}}}),
        ("team_battle", {"rules": {"hand_limit": 9}}),
        ("invasion", {"cards": {"hammerer_of_karak_azul": {"hp": 5}}}),
        ("frontline", {"units": {"rifles": {"dice": 1}}}),
    ],
)
def test_a_change_to_the_content_changes_its_view_of_the_same_states(name, content):
    batch, _ = played(name, 256, 120)
    agent, changed = opinionated(batch.game), Batch.holding(make_game(name, content=content), batch.states)
    assert abs(true_judgement(agent, batch)[0] - true_judgement(agent, changed)[0]).max() > 1e-4


def test_weights_play_the_same_game_in_an_encoding_of_another_size():
    core, wide = make_game("invasion"), make_game("invasion", extra_titles=["shadow_warrior"])
    agent, logits = opinionated(core), []
    for game in (core, wide):
        batch = Batch(game, 32, seed=0)
        batch.reset()
        logits.append(np.sort(agent.judge(Decisions(batch, rng=0)).logits)[:, -2:])
    assert core.n_actions != wide.n_actions
    assert logits[0] == pytest.approx(logits[1], abs=1e-4)


def test_weights_go_by_name_and_an_input_that_they_lack_has_no_effect(tmp_path):
    batch, _ = played("team_battle", 64, 40)
    agent = opinionated(batch.game)
    names = agent.weights.names
    shuffled = agent.weights.renamed({listed: ["new", *names[listed][::-1]] for listed in NAMED_ROWS})
    replace(agent, weights=shuffled).save(tmp_path / "shuffled.safetensors")
    restored = replace(agent, weights=adapted(shuffled, batch.game, 0))
    for other in (NeuralAgent.load(tmp_path / "shuffled.safetensors"), restored):
        assert true_judgement(other, batch)[0] == pytest.approx(true_judgement(agent, batch)[0], abs=1e-4)
    forgetful = replace(agent, weights=agent.weights.renamed({KNOWN: []}))
    assert abs(true_judgement(forgetful, batch)[0] - true_judgement(agent, batch)[0]).max() > 1e-3


def test_a_match_is_the_same_whether_or_not_it_is_recorded():
    game = make_game("team_battle")
    agents = [make_agent(opinionated(game)), make_agent("scripted")]
    plain, recorded = (
        play_deals(game, agents, 0, np.arange(8), rotating(game, 2), recording=each).players["checksum"]
        for each in (False, True)
    )
    assert np.array_equal(plain, recorded)
    assert len(set(plain)) == 8


@pytest.mark.parametrize(
    ("hidden", "widths"),
    [((256, 24), (256, 24)), ((128, 128), (72, 20)), ((256, 8), (72, 20)), ((256, 24, 24), (72, 20))],
)
def test_init_with_a_larger_hidden_widens_it_and_it_plays_as_it_did(hidden, widths, tmp_path):
    batch, _ = played("team_battle", 32, 40)
    (narrow := opinionated(batch.game)).save(path := tmp_path / "narrow.safetensors")
    given = {"init": str(path), "hidden": hidden, "num_envs": 8, "gae_lambda": 0.9}
    trainer = Trainer.begin(batch.game, make_settings(given))
    assert trainer.settings.hidden == trainer.agent().weights.hidden == widths
    for before, after in zip(
        *(true_judgement(each, batch) for each in (narrow, trainer.agent())), strict=True
    ):
        assert after == pytest.approx(before, abs=1e-4)
    trainer.update()
    assert trainer.agent().weights.arrays["layers.0.weight"][widths[0] // 2 :, :20].any()


@pytest.mark.skipif(not torch.cuda.is_available(), reason="needs a GPU")
def test_a_gpu_finds_the_same_gradients(tmp_path):
    game = make_game("team_battle")
    opinionated(game).save(path := tmp_path / "start.safetensors")

    def gradients(device):
        given = {"init": str(path), "num_envs": 16, "gae_lambda": 0.9, "device": device}
        trainer = Trainer.begin(game, make_settings(given))
        targets = trainer.league.collect(trainer.agent(1))
        judged = trainer.learner.judge(targets, *trainer.network.minibatches([targets]))
        (judged.value_loss + judged.log_probs.mean()).backward()
        return torch.cat([each.grad.flatten().cpu() for each in trainer.learner.parameters])

    ours, theirs = gradients("cpu"), gradients("cuda")
    assert (ours - theirs).norm() < 1e-3 * ours.norm()
