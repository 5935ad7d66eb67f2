import re

import numpy as np
import pytest
from games import CASES, EXAMPLES, played, run_python

from wartable.agents import Decisions, Search, make_agent
from wartable.agents.naming import source_file
from wartable.agents.pretrained import weights_of
from wartable.benchmarks import simulate
from wartable.benchmarks.tournaments.tournament import Tournament
from wartable.envs import UserError, make_game
from wartable.training.configuring import make_settings, read_settings
from wartable.training.trainer import Trainer

BUNDLED = [name for name in CASES if name not in EXAMPLES]
each_bundled = pytest.mark.parametrize("name", BUNDLED)


@each_bundled
def test_it_is_small_and_was_made_by_the_settings_beside_it(name):
    path, network = weights_of(game := make_game(name)), make_agent("pretrained").agent.network(game)
    runs = sorted(path.parent.glob(f"{path.stem}*.toml"))
    settings = make_settings(read_settings(runs[-1]))
    assert path.stat().st_size <= 5_000_000
    assert network.weights.hidden == settings.hidden
    assert 0 <= network.notes["steps"] - settings.steps < settings.num_envs * settings.rollout_steps
    pools = re.findall("`--option pool=(.*?)`", "".join(run.read_text(encoding="utf-8") for run in runs))
    assert pools[-1] == network.notes["options"]["pool"]
    assert bool(network.notes["init"]) == (len(runs) > 1)


@each_bundled
def test_it_beats_random_and_scripted(name):
    """A change to an encoding, which the weights cannot follow, fails here."""
    assert simulate(name, "pretrained,random", 60)["wins"][0] >= 54
    own, scripted = simulate(name, "pretrained,scripted", 300)["wins"]
    assert own > scripted


@pytest.mark.parametrize(
    ("name", "options"),
    [
        *((name, {"pool": "test"}) for name in BUNDLED),
        ("team_battle", {"mode": "3v3"}),
        ("invasion", {"decks": "draft"}),
        ("frontline", {"map": "B"}),
    ],
)
def test_it_holds_its_own_off_the_default_options_and_says_what_it_never_saw(name, options):
    summary = simulate(name, "pretrained,scripted", 240, **options)
    assert summary["wins"][0] > 0.55 * sum(summary["wins"]), "the bots of 4dc41c9 fell to 0-39%"
    assert list(summary["outside_training"]) == ["pretrained"] * ("pool" in options)


@each_bundled
def test_it_is_a_rung_of_the_ladder(name):
    plan = Tournament.plan(make_game(name), "lookahead", ladder=True)
    assert plan.labels == [
        "lookahead",
        "random",
        "scripted",
        "pretrained",
        "ismcts:100",
        "ismcts:1000",
        "search",
    ]


@pytest.mark.parametrize("agent", ["pretrained", "ismcts:10:pretrained"])
def test_a_game_without_one_says_so(agent):
    with pytest.raises(UserError, match="Kuhn poker has no pretrained agent"):
        simulate("kuhn_poker", agent)


def test_training_goes_on_from_it():
    game, (batch, _) = make_game("team_battle"), played("team_battle", 64, 40)
    trainer = Trainer.begin(game, make_settings({"init": "pretrained", "num_envs": 4}))
    bundled = make_agent("pretrained").agent.network(game)
    assert np.allclose(*(each.logits_of(Decisions(batch)) for each in (bundled, trainer.agent())), atol=1e-3)


@pytest.mark.parametrize("guided", [True, False])
def test_a_search_tries_its_priors_favourite_against_the_suggestion(guided):
    """One simulation cannot compare two actions, and sixteen compare just two."""
    batch, _ = played("team_battle", 256, 40)
    prior = make_agent("pretrained").agent
    logits = prior.network(batch.game).logits_of(Decisions(batch))
    suggested = Search(1)(Decisions(batch, rng=0)) if guided else logits.argmax(axis=1)
    logits[np.arange(len(logits)), suggested] = -np.inf
    rival = logits.argmax(axis=1)
    assert np.array_equal(Search(1, guided=guided, prior=prior)(Decisions(batch, rng=0)), suggested)
    chosen = Search(16, guided=guided, prior=prior)(Decisions(batch, rng=0))
    assert ((chosen == suggested) | (chosen == rival)).all()
    assert (chosen != suggested).any()


def test_a_prior_is_a_trained_agent():
    path = weights_of(make_game("team_battle"))
    assert make_agent(f"ismcts:5:{path}").agent.prior.game == "team_battle"
    assert source_file(f"ismcts:5:{path}") == path
    with pytest.raises(UserError, match="trained for team_battle_v0"):
        simulate("kuhn_poker", f"ismcts:5:{path}")
    with pytest.raises(UserError, match=r"pretrained or a \.safetensors file, not 'scripted'"):
        make_agent("ismcts:5:scripted")


def test_it_has_the_same_bits_whichever_way_the_processor_sums():
    program = (
        "from wartable.agents import make_agent; from wartable.envs import make_game\n"
        "game = make_game('invasion')\n"
        "folded = make_agent('pretrained').agent.network(game).weights.folded(game)\n"
        "print(*(each.tobytes().hex() for each in (folded.codes, folded.biases)))"
    )
    assert run_python("-c", program).stdout == run_python("-c", program, OPENBLAS_CORETYPE="Nehalem").stdout
