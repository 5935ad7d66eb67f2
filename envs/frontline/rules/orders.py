"""Giving orders, changing them, and what the enemy knows of them (F22, F46)."""

from ...core import Record, kernel
from ..actions import ACTION
from ..state import Ask, Event, Phase
from ..vocabulary import ROUNDS, SLOTS, Order
from .asking import ask_about
from .pieces import is_fielded, piece_in, report


@kernel
def order_action(order: int) -> int:
    return ACTION.ORDER + order - Order.PREPARE


@kernel
def chosen_order(action: int) -> int:
    return Order.PREPARE + action - ACTION.ORDER


@kernel
def ask_for_order(state: Record) -> None:
    for slot in range(SLOTS):
        piece = piece_in(state, state.seat, slot)
        if is_fielded(piece) and piece.order == Order.NONE:
            ask_about(state, piece, Ask.ORDER)
            return


@kernel
def allow_orders(state: Record, piece: Record) -> None:
    for order in range(1, ROUNDS + 1):
        state.mask[order_action(order)] = order != piece.order


@kernel
def give_order(state: Record, piece: Record, order: int) -> None:
    piece.order = order
    if state.phase == Phase.CHANGES:
        state.armies[piece.side].changes += 1


@kernel
def can_change_orders(state: Record, content: Record) -> bool:
    army = state.armies[state.seat]
    return army.informed and army.changes < content.order_changes


@kernel
def allow_changes(state: Record) -> None:
    state.mask[ACTION.PASS] = True
    for slot in range(SLOTS):
        state.mask[ACTION.OWN + slot] = piece_in(state, state.seat, slot).order != Order.NONE


@kernel
def reveal_orders(state: Record, content: Record) -> None:
    """A changed order is given away by its own round or by the old order's, whichever comes first."""
    for piece in state.pieces:
        if piece.order == state.action_round:
            report(content, Event.ORDER, piece, piece.order)
        if piece.order != piece.read_order and min(piece.order, piece.read_order) == state.action_round:
            state.armies[piece.side].shown_changes += 1


@kernel
def is_revealed(state: Record, piece: Record) -> bool:
    return Order.NONE < piece.order <= state.action_round


@kernel
def known_order(state: Record, piece: Record, observer: int) -> int:
    """One that intelligence read may since have been changed."""
    return piece.order if piece.side == observer or is_revealed(state, piece) else piece.read_order
