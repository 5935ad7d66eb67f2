"""Redrawing what a seat cannot know (F50): the enemy's choices in this phase, its orders and its aims."""

from ...core import Record, below, fill, is_live, kernel, pick, total
from ..actions import ACTION
from ..content.packing import skill_of
from ..hexes import HEXES
from ..rules.asking import close, decision_of
from ..rules.orders import is_revealed
from ..rules.pieces import piece_in, put_away
from ..rules.secret_phases import answer_in_secret, ask_in_secret, legal_in_secret
from ..rules.skills import can_aim_at, forget
from ..state import NO_SKILL, Ask, Phase, Status
from ..vocabulary import ROUNDS, SLOTS, Order


@kernel
def resample(state: Record, content: Record, seat: int) -> None:
    enemy = 1 - seat
    if state.phase != Phase.ACTION:
        undo_phase(state, enemy)
    redraw_orders(state, content, enemy)
    redraw_aims(state, content, enemy)
    if state.phase == Phase.ACTION or not is_live(state):
        return
    if state.seat == enemy:
        ask_in_secret(state, content)  # How far it had got is secret too, so it starts again.
    elif state.initiative == enemy:
        state.seat = enemy
        play_phase_at_random(state, content)
        state.seat = seat


@kernel
def undo_phase(state: Record, side: int) -> None:
    """But for changes of orders, which `redraw_orders` overwrites."""
    army = state.armies[side]
    close(army.decision)
    army.decision.passed, army.changes = False, 0
    if state.phase == Phase.SKILLS:
        forget(army.played[0])
    for slot in range(SLOTS):
        piece = piece_in(state, side, slot)
        if piece.status == Status.PLANNED:
            put_away(piece, Status.RESERVE)
        if state.phase == Phase.ORDERS:
            piece.order = Order.NONE


@kernel
def play_phase_at_random(state: Record, content: Record) -> None:
    while decision_of(state).ask != Ask.NOTHING or ask_in_secret(state, content):
        fill(state.mask, 0)
        legal_in_secret(state, content)
        state.mask[ACTION.SURRENDER] = False
        answer_in_secret(state, content, pick(state.chance, state.mask, total(state.mask)))


@kernel
def is_hidden(state: Record, piece: Record) -> bool:
    return piece.order != Order.NONE and not is_revealed(state, piece)


@kernel
def unrevealed_order(state: Record) -> int:
    return state.action_round + 1 + below(state.chance, ROUNDS - state.action_round)


@kernel
def redraw_orders(state: Record, content: Record, side: int) -> None:
    """Orders that intelligence read are kept, but for the changes that the enemy may have made since."""
    army = state.armies[side]
    may_have_changed = army.informed and state.phase == Phase.ACTION
    for slot in range(SLOTS):
        piece = piece_in(state, side, slot)
        if is_hidden(state, piece):
            piece.order = (
                piece.read_order if piece.read_order > state.action_round else unrevealed_order(state)
            )
    for _ in range(content.order_changes - army.shown_changes if may_have_changed else 0):
        piece = piece_in(state, side, below(state.chance, SLOTS))
        if is_hidden(state, piece):
            piece.order = unrevealed_order(state)


@kernel
def redraw_aims(state: Record, content: Record, side: int) -> None:
    for played in state.armies[side].played:
        if played.skill != NO_SKILL and not played.seen and skill_of(content, side, played.skill).aimed:
            played.hex = below(state.chance, HEXES)
            while not can_aim_at(content, side, skill_of(content, side, played.skill), played.hex):
                played.hex = below(state.chance, HEXES)
