import numpy as np
import pytest
from games import each_game, played

from wartable.agents import AgentError, Decisions, make_agent, make_agents, one_at_a_time
from wartable.benchmarks import match
from wartable.envs import IllegalActionError, UserError, make_env

MINE = """
def first(d):
    return d.action_mask.argmax(axis=1)

def factory(*args, **kwargs):
    agent = lambda d: first(d)
    agent.made_with = args, kwargs
    return agent

class Bot:
    def __call__(self, d):
        return first(d)

figure = 3
"""


@pytest.fixture
def mine(tmp_path, monkeypatch):
    (tmp_path / "mine.py").write_text(MINE)
    (tmp_path / "broken.py").write_text("1 / 0")
    monkeypatch.chdir(tmp_path)


def first_legal(d):
    return d.action_mask.argmax(axis=1)


def test_agents_are_named_by_file_module_class_and_factory(mine):
    agents = make_agents(
        "mine.py:first, mine:first,mine.py:Bot(),deep=mine.py:factory(0.1, 'a,)=b', depth=[2, 3])"
    )
    assert [agent.label for agent in agents] == ["mine.py:first", "mine:first", "mine.py:Bot()", "deep"]
    assert agents[-1].agent.made_with == ((0.1, "a,)=b"), {"depth": [2, 3]})
    assert make_agent("mine.py:factory(depth=2)").agent.made_with == ((), {"depth": 2})
    assert [agent.label for agent in make_agents(["random", first_legal, "random"])] == [
        "random #1",
        "first_legal",
        "random #2",
    ]


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("scriptd", "did you mean 'scripted'"),
        ("mine.py", "as in mine.py:agent"),
        ("mine.py:frist", "did you mean 'first'"),
        ("other.py:first", "other.py: no such file"),
        ("no.such.module:agent", "cannot load no.such.module: ModuleNotFoundError"),
        ("broken.py:agent", "cannot load broken.py: ZeroDivisionError"),
        ("mine.py:figure", "cannot be called"),
        ("mine.py:Bot", r"add \(\)"),
        ("mine.py:factory(print(1))", "literal arguments"),
        ("mine.py:factory(1", "literal arguments"),
        ("mine.py:Bot(1)", "failed: TypeError"),
    ],
)
def test_a_wrong_name_is_explained(mine, name, message):
    with pytest.raises(UserError, match=message):
        make_agent(name)


@each_game
@pytest.mark.parametrize("agent", ["random", "scripted", "lookahead"])
def test_built_in_agents_can_be_called_on_any_batch(name, agent):
    batch, step = played(name, 16, 25)
    actions = make_agent(agent)(Decisions(batch, rng=0))
    assert step.action_mask[np.arange(16), actions].all()


def test_random_is_uniform_over_the_legal_actions():
    batch, _ = played("team_battle", 1, 0)
    counts = np.unique(make_agent("random")(Decisions(batch.take([0] * 4000), rng=0)), return_counts=True)[1]
    assert len(counts) == 4
    assert ((counts - 1000) ** 2 / 1000).sum() < 16.3  # chi-squared, 3 degrees of freedom, p = 0.001


def test_scripted_plays_alike_in_the_compiled_loop_and_from_python():
    through_python = make_agent("scripted").agent.__call__
    inside, outside = (match("team_battle", agent, 60) for agent in ("scripted", through_python))
    assert inside["decisions"].equals(outside["decisions"])
    assert inside["return_0"].equals(outside["return_0"])


def test_an_agent_sees_its_own_seats_and_can_keep_memory():
    seen = set()

    def remembering(d):
        keys = list(zip(d.game_id.tolist(), d.seat.tolist(), strict=True))
        assert d.first.tolist() == [key not in seen for key in keys]
        assert np.array_equal(d.resample().observe(d.seat), d.observation)
        seen.update(keys)
        return first_legal(d)

    rows = match("team_battle", [remembering, "random"], games=10, max_turns=8).rows(named=True)
    assert seen == {
        (row["game"], seat) for row in rows for seat in range(4) if row[f"agent_{seat}"] == "remembering"
    }


def test_text_shows_the_view_and_the_numbered_legal_actions():
    batch, step = played("team_battle", 2, 12)
    text = Decisions(batch).text(1)
    numbers = [int(line.split(":")[0]) for line in text.split("Legal actions:\n")[1].splitlines()]
    assert numbers == np.flatnonzero(step.action_mask[1]).tolist()
    assert f"as player_{step.seat[1]} sees it" in text


def test_a_matchs_deal_can_be_replayed_in_the_environment():
    row = match("team_battle", one_at_a_time(lambda _, mask: np.flatnonzero(mask)[-1]), 6, seed=4).row(
        5, named=True
    )
    env, decisions = make_env("team_battle", auto_pass=True), 0
    env.reset(seed=row["seed"], options={"deal": row["deal"]})
    while env.table.to_act is not None:
        env.step(np.flatnonzero(env.last()[0]["action_mask"])[-1])
        decisions += 1
    assert (decisions, env.rewards["player_0"]) == (row["decisions"], row["return_0"])


@pytest.mark.parametrize(
    ("agent", "error", "message"),
    [
        (
            lambda d: [0] * len(d),
            IllegalActionError,
            r"game \d: agent <lambda>: action 0 \(pass\) is not legal",
        ),
        (lambda d: [-2] * len(d), IllegalActionError, "action -2 is outside"),
        (lambda d: 106, IllegalActionError, "actions must have shape"),
        (lambda d: first_legal(d) + 0.5, IllegalActionError, "must be whole numbers"),
        (
            lambda d: {}["missing"],
            AgentError,
            "agent <lambda> raised KeyError: 'missing' .*test_agents.py, line",
        ),
    ],
)
def test_a_faulty_agent_is_named(agent, error, message):
    with pytest.raises(error, match=message):
        match("team_battle", [agent, "random"], games=4)


def test_with_forfeits_an_illegal_action_loses_the_game():
    rows = match("team_battle", [lambda d: [0] * len(d), "random"], games=4, illegal="forfeit")
    assert rows.select("winner", "ending").unique().rows() == [("random", "forfeit")]
