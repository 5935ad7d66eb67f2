"""The checks of `check_game` on every variant of every game, and proof that they notice leaks."""

import numpy as np
import pytest
from games import CASES, each_game, each_variant, subject_of

from wartable.agents import Decisions, make_agent
from wartable.envs import Batch, Table, make_game
from wartable.envs.core.testing import leaks
from wartable.envs.core.testing.checker import CHECKS, LEAK_CHECKS, SEARCH_CHECKS
from wartable.envs.core.testing.playing import same_records


@each_variant
@pytest.mark.parametrize("check", [*CHECKS, *LEAK_CHECKS, *SEARCH_CHECKS], ids=lambda check: check.__name__)
def test_every_game_passes(name, options, check):
    check(subject_of(name, **options))


@each_game
def test_decisions_show_an_agent_nothing_hidden(name):
    for batch, twins, seats in leaks.moments(subject_of(name), 20):
        rows = np.flatnonzero(seats == batch.states["seat"])
        real, twin = (Decisions(each, rows, rng=0) for each in (batch, twins))
        assert real.text(0) == twin.text(0)
        assert same_records(real.resample().states, twin.resample().states).all()
        assert np.array_equal(make_agent("lookahead")(real), make_agent("lookahead")(twin))


def keep_generator(game, sample, truth, seat):
    sample.chance.bits = truth.chance.bits


def keep_shuffles(game, sample, truth, seat):
    sample.shuffles = truth.shuffles


@pytest.mark.parametrize(
    ("name", "leak"),
    [
        pytest.param(name, leak, id=f"{name}-{label}")
        for name, cases in CASES.items()
        for label, leak in {"generator": keep_generator, "shuffles": keep_shuffles, **cases.LEAKS}.items()
    ],
)
def test_the_check_notices_a_sample_that_leaks(name, leak, monkeypatch):
    def resample(batch, seats, seed, honest=Batch.resample):
        sample = honest(batch, seats, seed)
        for copy, truth, seat in zip(sample.state, batch.state, seats.tolist(), strict=True):
            leak(batch.game, copy, truth, seat)
        return sample

    monkeypatch.setattr(Batch, "resample", resample)
    with pytest.raises(AssertionError, match="the sample leaks"):
        leaks.samples_hide_secrets(subject_of(name))


@each_game
def test_the_check_notices_an_off_turn_seat_that_sees_the_actors_secrets(name, monkeypatch):
    honest = Batch.observe
    monkeypatch.setattr(Batch, "observe", lambda batch, seats: honest(batch, batch.states["seat"]))
    with pytest.raises(AssertionError, match="the observation leaks"):
        leaks.observations_hide_secrets(subject_of(name))


@pytest.mark.parametrize("name", [name for name in CASES if make_game(name).secret_events])
def test_the_check_notices_a_log_that_tells_other_seats_secrets(name, monkeypatch):
    everything = Table.events_known
    monkeypatch.setattr(Table, "events_known", lambda table, seat: everything(table, None))
    with pytest.raises(AssertionError, match="the log leaks"):
        leaks.logs_hide_secrets(subject_of(name))
