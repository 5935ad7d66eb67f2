import kuhn_poker
import numpy as np
import pettingzoo
import polars as pl
import pytest
from kuhn_poker import Card

from wartable.benchmarks import match
from wartable.envs import Table, make_game


@pytest.mark.parametrize(
    ("moves", "returns"),
    [
        ("pass pass", [-1, 1]),
        ("bet pass", [1, -1]),
        ("bet bet", [-2, 2]),
        ("pass bet pass", [-1, 1]),
        ("pass bet bet", [-2, 2]),
    ],
)
def test_jack_against_king(moves, returns):
    table = Table(make_game(kuhn_poker.KuhnPoker.name))
    table.reset()
    table.state.cards = [Card.JACK, Card.KING]
    for turn, move in enumerate(moves.split()):
        table.act(turn % 2, move)
    assert table.returns == returns


def test_the_first_seat_loses_an_eighteenth_at_equilibrium():
    returns = match("kuhn_poker", "scripted", games=200_000)["return_0"].cast(pl.Float64)
    assert abs(returns.mean() + 1 / 18) < 4 * returns.std() / np.sqrt(len(returns))


def test_registration_reaches_pettingzoo():
    assert pettingzoo.make("aec", "wartable/kuhn_poker-v0").possible_agents == ["player_0", "player_1"]
