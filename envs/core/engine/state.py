"""The fields that every game's state and content have, and the rules that all games share."""

from enum import IntEnum
from typing import Any

import numpy as np

from ..jit.compiler import kernel
from ..jit.records import Record, record
from .chance import STREAM
from .events import LOG

MAX_SIDES = 8  # An item's bans are the bits of one byte.

# A game numbers its own endings from 0. These two close every game's list of names.
FORFEIT = -2
TURN_LIMIT = -1


class Status(IntEnum):
    LIVE = 0
    TERMINATED = 1
    TRUNCATED = 2


def state_record(*, seats: int, actions: int, items: int = 1, decks: int = 1, **fields: Any) -> np.dtype[Any]:
    """The dtype of a game's state, with room for this many seats, actions, items and decks."""
    if seats > MAX_SIDES:
        raise ValueError(f"a game has at most {MAX_SIDES} seats")
    return record(
        chance=STREAM,
        shuffles=(STREAM, decks),  # apart from other chance, so that paired games stay paired
        rewards=(np.float32, seats),
        turns=np.int32,  # begun so far, by all seats together
        status=np.int8,
        ending=np.int8,
        seats=np.int8,
        seat=np.int8,  # to act
        first_seat=np.int8,
        side=(np.int8, seats),
        mask=(np.int8, actions),
        **fields,
        bans=(np.uint8, items),
    )


def content_record(state: np.dtype[Any], **fields: Any) -> np.dtype[Any]:
    """The dtype of all that a game's kernels read beside its state: options and packed content."""
    return record(
        auto_pass=np.bool_,
        max_turns=np.int32,
        stake=np.float32,
        **fields,
        opening=state,  # what `reset` starts from: zeros, but for the seats, sides and bans
        log=LOG,
    )


@kernel
def is_live(state: Record) -> bool:
    return state.status == Status.LIVE


@kernel
def is_banned(state: Record, seat: int, item: int) -> bool:
    return (state.bans[item] >> state.side[seat]) & 1 == 1


@kernel
def seat_after(state: Record, seat: int, places: int) -> int:
    """The seat that is `places` (0 to `state.seats`) further round the table."""
    seat += places
    return seat - state.seats if seat >= state.seats else seat


@kernel
def places_between(state: Record, seat: int, other: int) -> int:
    """How far round the table from `seat` the `other` sits."""
    return other - seat if other >= seat else other - seat + state.seats


@kernel
def settle(state: Record, side: int, reward: float, ending: int) -> None:
    """End the game. Each seat of `side` gets `reward`, and the others share the opposite."""
    members = 0
    for seat in range(state.seats):
        members += state.side[seat] == side
    others_reward = -reward * members / (state.seats - members)
    for seat in range(state.seats):
        state.rewards[seat] = reward if state.side[seat] == side else others_reward
    state.status = Status.TERMINATED
    state.ending = ending


@kernel
def truncate(state: Record, ending: int) -> None:
    """Stop the game with no winner."""
    state.status = Status.TRUNCATED
    state.ending = ending


@kernel
def count_turn(state: Record, content: Record) -> None:
    """Count a turn that begins, or truncate the game if it has had its `max_turns`."""
    if state.turns >= content.max_turns:
        truncate(state, TURN_LIMIT)
    else:
        state.turns += 1
