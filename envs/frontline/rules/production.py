"""Setup and Production: pieces are planned in secret, then enter together (F13, F17-F21)."""

from ...core import Record, kernel
from ..actions import ACTION
from ..content.packing import unit_of
from ..hexes import DIRECTIONS, OFF_MAP
from ..state import NOBODY, Ask, Phase, Status
from ..vocabulary import SLOTS, Source
from .asking import ask, ask_about, hex_action
from .board import adjacent, can_place
from .pieces import enter, free_seats, is_personnel, piece_in


@kernel
def waits_to_start(content: Record, piece: Record) -> bool:
    return piece.status == Status.RESERVE and unit_of(content, piece).starts


@kernel
def has_plans(state: Record, side: int) -> bool:
    for slot in range(SLOTS):
        if piece_in(state, side, slot).status == Status.PLANNED:
            return True
    return False


@kernel
def can_carry_at_start(state: Record, content: Record, piece: Record) -> bool:
    return waits_to_start(content, piece) and free_seats(state, content, piece) > 0


@kernel
def ask_in_setup(state: Record, content: Record) -> None:
    """F17. Where bans leave too few transports, the other personnel stay in reserve."""
    if not has_plans(state, state.seat):
        ask(state, Ask.GARRISON)
        return
    has_seats = False
    for slot in range(SLOTS):
        has_seats |= can_carry_at_start(state, content, piece_in(state, state.seat, slot))
    for personnel in (True, False):
        for slot in range(SLOTS):
            piece = piece_in(state, state.seat, slot)
            if waits_to_start(content, piece) and is_personnel(content, piece) == personnel:
                if has_seats or not personnel:
                    ask_about(state, piece, Ask.CARRIER if personnel else Ask.PLACE)
                    return


@kernel
def allow_setup_slots(state: Record, content: Record, question: int) -> None:
    for slot in range(SLOTS):
        piece = piece_in(state, state.seat, slot)
        if question == Ask.GARRISON:
            state.mask[ACTION.OWN + slot] = waits_to_start(content, piece) and is_personnel(content, piece)
        else:
            state.mask[ACTION.OWN + slot] = can_carry_at_start(state, content, piece)


@kernel
def plan(piece: Record, hex: int, carrier: int = NOBODY) -> None:
    piece.status = Status.PLANNED
    piece.hex = hex
    piece.carrier = carrier


@kernel
def uncommitted(state: Record, content: Record, side: int) -> int:
    """A side's munitions, less the cost of what it plans to produce."""
    munitions = int(state.armies[side].munitions)
    if state.phase == Phase.PRODUCTION:
        for slot in range(SLOTS):
            piece = piece_in(state, side, slot)
            if piece.status == Status.PLANNED:
                munitions -= int(unit_of(content, piece).cost)
    return munitions


@kernel
def producer(state: Record, content: Record, piece: Record) -> int:
    """F12, F13: the hex of the building that it comes from, or OFF_MAP."""
    source = unit_of(content, piece).source
    if source == Source.BASE or state.phase == Phase.SETUP:
        return content.sites[piece.side]
    return state.armies[piece.side].depot if source == Source.DEPOT else OFF_MAP


@kernel
def can_plan(state: Record, content: Record, piece: Record, hex: int) -> bool:
    if not can_place(state, content, piece, hex):
        return False
    for slot in range(SLOTS):
        if piece_in(state, piece.side, slot).hex == hex:
            return False
    return True


@kernel
def can_produce(state: Record, content: Record, piece: Record, munitions: int) -> bool:
    if piece.status != Status.RESERVE or unit_of(content, piece).cost > munitions:
        return False
    building = producer(state, content, piece)
    if building != OFF_MAP:
        for direction in range(DIRECTIONS):
            if can_plan(state, content, piece, adjacent(content, building, direction)):
                return True
    return False


@kernel
def allow_purchases(state: Record, content: Record) -> None:
    munitions = uncommitted(state, content, state.seat)
    for slot in range(SLOTS):
        piece = piece_in(state, state.seat, slot)
        state.mask[ACTION.OWN + slot] = can_produce(state, content, piece, munitions)
    state.mask[ACTION.PASS] = True
    state.mask[ACTION.SURRENDER] = content.surrender and not has_plans(state, state.seat)  # F48


@kernel
def allow_places(state: Record, content: Record, piece: Record) -> None:
    """F20: offer the hexes beside the building that produces the piece."""
    building = producer(state, content, piece)
    for direction in range(DIRECTIONS):
        hex = adjacent(content, building, direction)
        if can_plan(state, content, piece, hex):
            state.mask[hex_action(state, hex)] = True


@kernel
def reveal_plans(state: Record, content: Record, side: int) -> None:
    state.armies[side].munitions = uncommitted(state, content, side)
    for passengers in (False, True):
        for slot in range(SLOTS):
            piece = piece_in(state, side, slot)
            if piece.status == Status.PLANNED and (piece.carrier != NOBODY) == passengers:
                enter(state, content, piece, piece.hex)
