"""Handing a step to a side, and the actions by which it answers (F49-F50)."""

from ...core import Record, kernel
from ..actions import ACTION
from ..hexes import DIRECTIONS, OFF_MAP, direction_for, hex_for
from ..state import NOBODY, Ask


@kernel
def decision_of(state: Record) -> Record:
    """Of the side to act."""
    return state.armies[state.seat].decision


@kernel
def both_sides(first: int) -> tuple[int, int]:
    return first, 1 - first


@kernel
def ask(state: Record, question: int) -> None:
    decision_of(state).ask = question


@kernel
def ask_about(state: Record, piece: Record, question: int) -> None:
    state.seat = piece.side
    decision_of(state).piece = piece.number
    ask(state, question)


@kernel
def acting_piece(state: Record) -> Record:
    return state.pieces[decision_of(state).piece]


@kernel
def close(decision: Record) -> None:
    decision.ask = Ask.NOTHING
    decision.piece = NOBODY
    decision.hex = OFF_MAP
    decision.job = 0


@kernel
def hex_action(state: Record, hex: int) -> int:
    return ACTION.HEX + hex_for(state.seat, hex)


@kernel
def chosen_hex(state: Record, action: int) -> int:
    return hex_for(state.seat, action - ACTION.HEX)


@kernel
def direction_action(state: Record, direction: int) -> int:
    return ACTION.DIRECTION + direction_for(state.seat, direction)


@kernel
def chosen_direction(state: Record, action: int) -> int:
    return direction_for(state.seat, action - ACTION.DIRECTION)


@kernel
def allow_any_direction(state: Record) -> None:
    for direction in range(DIRECTIONS):
        state.mask[ACTION.DIRECTION + direction] = True
