"""A game with no scripted agent and no `evaluate`, whose best play is known.

Seats in turn take one to three stones, and whoever takes the last wins. Leave a multiple of four.
"""

from typing import ClassVar

import numpy as np

from wartable.envs import core
from wartable.envs.core import Game, Layout, Rules, content_record, kernel, settle, state_record

STATE = state_record(seats=3, actions=3, stones=np.int8)


@kernel
def reset(state, content):
    state.stones = 21
    core.count_turn(state, content)


@kernel
def legal(state, content):
    for action in range(min(state.stones, 3)):
        state.mask[action] = True


@kernel
def step(state, content, action):
    state.stones -= action + 1
    if state.stones == 0:
        settle(state, state.side[state.seat], 1.0, 0)
    else:
        state.seat = core.seat_after(state, state.seat, 1)
        core.count_turn(state, content)


@kernel
def observe(state, content, seat, out):
    out[0] = state.stones


@kernel
def nothing(state, content, _):
    pass


class Nim(Game):
    name = title = "nim"
    rules = Rules(reset, legal, step, observe, nothing, nothing, nothing)
    state_type, packed_type = STATE, content_record(STATE)
    layout = privileged_layout = Layout(stones=core.count("stones left", 21))
    endings = ("last stone",)
    sides: ClassVar = (0, 1)

    def action_name(self, action, state=None):
        return f"take {action + 1}"

    def view(self, state, seat):
        return {"stones": int(state.stones)}


class NimWithMate(Nim):
    """Seats 0 and 1 are a team."""

    sides = (0, 0, 1)


class NimForThree(Nim):
    sides = (0, 1, 2)
