import pytest

USERS_AGENTS = """
import os, sys, time
from pathlib import Path
import numpy as np

BAD_GAME = 3
memory = {}

def fine(d):
    return d.action_mask.argmax(axis=1)

def mixed(d):
    copies = d.resample()
    assert (copies.observe(d.seat) == d.observation).all()
    return (d.action_mask * (1 + d.rng.random(d.action_mask.shape))).argmax(axis=1)

def reads(d):
    if d.game_id[0] == 0:
        Path("text").write_text(d.text(0))
        Path("seat").write_text(str(d.seat[0]))
    return fine(d)

def always_bets(d):
    return np.ones(len(d), int)

def remembers(d):
    for key, first in zip(zip(d.game_id, d.seat), d.first):
        memory[key] = 0 if first else memory[key] + 1
    return fine(d)

def failing(how):
    def agent(d):
        actions = remembers(d)
        print("noise on stdout")
        if BAD_GAME not in d.game_id:
            return actions
        if how == "raises":
            raise KeyError("boom")
        while how == "hangs":
            pass
        if how == "exits":
            sys.exit(7)
        if how == "crashes":
            os.kill(os.getpid(), 9)
        return "bet" if how == "babbles" else np.where(d.game_id == BAD_GAME, 99, actions)
    return agent

def counts_calls(d):
    with open("calls", "a") as file:
        print(len(d), file=file)
    return failing("raises")(d)

def one_row_only(d):
    assert len(d) == 1
    return fine(d)

def pid(d):
    with open("pids", "a") as file:
        print(os.getpid(), file=file)
    return fine(d)

def stuck(d):
    pid(d)
    time.sleep(600)
"""


@pytest.fixture
def mine(tmp_path, monkeypatch):
    """The current folder holds mine.py."""
    (tmp_path / "mine.py").write_text(USERS_AGENTS)
    monkeypatch.chdir(tmp_path)
    return tmp_path
