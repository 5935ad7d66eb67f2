"""Where a piece can go, and going there (F24-F26, F42)."""

import numpy as np

from ...core import Record, fill, kernel, record, scratch
from ..content.packing import unit_of
from ..hexes import DIRECTIONS, HEXES, OFF_MAP, distance, opposite, turned
from ..state import NO_FACILITY, NOBODY, Event, Stage, Status
from ..vocabulary import FACILITIES, Job, Marker, Order
from .board import adjacent, driven_to, entry_cost, facility_in, in_enemy_minefield
from .damage import blast, lapse
from .facilities import is_live_mine, remove, report_facility
from .pieces import embark, free_seats, is_personnel, is_working, lift, report, set_down

STANCES = HEXES * DIRECTIONS  # A stance is a hex and a facing. Personnel keep facing 0.
SEARCH = record(
    taken=np.int64,
    added=np.int64,
    queue=(np.int16, STANCES),  # a ring
    queued=(np.bool_, STANCES),
    to_beat=(np.int8, STANCES),  # one more than the most MP left on arrival
)
TURN_COST = BOARDING_COST = 1


@kernel
def allowance(state: Record, content: Record, piece: Record, order: int) -> int:
    """F17, F22, F25, F30, F31: the MP that a piece may spend, halved in an Assault or when suppressed."""
    garrison = state.turns == 1 and piece.hex == content.sites[piece.side]
    if garrison or piece.markers[Marker.ENGINE]:
        return 0
    army = state.armies[piece.side]
    points = unit_of(content, piece).movement + army.haste
    if not is_personnel(content, piece):
        points = max(points - army.slowed, 0)
    return (points + 1) // 2 if order == Order.ASSAULT or piece.suppressed else points


@kernel
def must_stop(state: Record, content: Record, piece: Record, hex: int) -> bool:
    """F42: wire stops personnel, and an enemy minefield stops any piece."""
    caught = facility_in(state, hex) == Job.WIRE and is_personnel(content, piece)
    return caught or in_enemy_minefield(state, piece.side, hex)


@kernel
def can_pass(state: Record, content: Record, piece: Record, hex: int) -> bool:
    """F24: a piece can pass through a friendly one if either of them is personnel."""
    if state.occupant[hex] == NOBODY:
        return True
    other = state.pieces[state.occupant[hex]]
    return other.side == piece.side and (is_personnel(content, piece) or is_personnel(content, other))


@kernel
def can_board(state: Record, content: Record, piece: Record, hex: int) -> bool:
    """F26: the hex must hold a friendly transport with a free seat."""
    if state.occupant[hex] == NOBODY:
        return False
    other = state.pieces[state.occupant[hex]]
    return other.side == piece.side and free_seats(state, content, other) > 0


@kernel
def arrive(search: Record, hex: int, facing: int, left: int) -> None:
    stance = hex * DIRECTIONS + facing
    if left >= search.to_beat[stance]:
        search.to_beat[stance] = left + 1
        if not search.queued[stance]:
            search.queued[stance] = True
            search.queue[search.added % STANCES] = stance
            search.added += 1


@kernel
def walk_on(state: Record, content: Record, search: Record, piece: Record, hex: int, left: int) -> None:
    for direction in range(DIRECTIONS):
        there = adjacent(content, hex, direction)
        if there != OFF_MAP and can_pass(state, content, piece, there):
            arrive(search, there, 0, left - entry_cost(state, content, piece, there))
            if left >= BOARDING_COST and can_board(state, content, piece, there):
                state.reach[there] = 1


@kernel
def drive_on(
    state: Record, content: Record, search: Record, piece: Record, hex: int, facing: int, left: int
) -> None:
    arrive(search, hex, turned(facing, 1), left - TURN_COST)
    arrive(search, hex, turned(facing, DIRECTIONS - 1), left - TURN_COST)
    for backwards in (False, True):
        there = driven_to(state, content, hex, opposite(facing) if backwards else facing)
        if there != OFF_MAP and can_pass(state, content, piece, there):
            cost = entry_cost(state, content, piece, there)
            arrive(search, there, facing, left - (2 * cost if backwards else cost))


@kernel
def find_reach(state: Record, content: Record, piece: Record) -> None:
    """F25: fill `state.reach`. A stance is tried again whenever a cheaper way to it turns up."""
    search = scratch(SEARCH)
    fill(state.reach, 0)
    arrive(search, piece.hex, piece.facing, allowance(state, content, piece, piece.order))
    while search.taken < search.added:
        stance = search.queue[search.taken % STANCES]
        search.taken += 1
        search.queued[stance] = False
        hex, facing, left = stance // DIRECTIONS, stance % DIRECTIONS, search.to_beat[stance] - 1
        if hex == piece.hex or state.occupant[hex] == NOBODY:
            state.reach[hex] |= 1 << facing
        if left == 0 or (hex != piece.hex and must_stop(state, content, piece, hex)):
            continue
        if is_personnel(content, piece):
            walk_on(state, content, search, piece, hex, left)
        else:
            drive_on(state, content, search, piece, hex, facing, left)


@kernel
def move(state: Record, content: Record, piece: Record, hex: int, facing: int) -> None:
    moves, turns = hex != piece.hex, facing != piece.facing
    if is_working(piece) and (moves or turns):
        lapse(state, content, piece)  # F36
    if moves:
        change_hex(state, content, piece, hex)
    if turns:
        piece.facing = facing
        report(content, Event.FACE, piece, facing)
    if moves and piece.status == Status.ON_MAP and in_enemy_minefield(state, piece.side, hex):
        trigger_mines(state, content, piece)


@kernel
def change_hex(state: Record, content: Record, piece: Record, hex: int) -> None:
    lift(state, content, piece)
    if state.occupant[hex] == NOBODY:
        report(content, Event.UNLOAD if piece.status == Status.ABOARD else Event.MOVE, piece, hex)
        set_down(state, content, piece, hex)
    else:
        transport = state.pieces[state.occupant[hex]]
        report(content, Event.BOARD, piece, transport.slot)
        embark(piece, transport)


@kernel
def next_mine(state: Record, piece: Record, earliest: int) -> int:
    """The oldest enemy mine, from `earliest` on, whose field covers the piece."""
    oldest = NO_FACILITY
    for number in range(FACILITIES):
        mine = state.facilities[number]
        if is_live_mine(mine) and mine.side != piece.side and distance(mine.hex, piece.hex) <= 1:
            older = oldest == NO_FACILITY or mine.finished < state.facilities[oldest].finished
            if older and mine.finished >= earliest:
                oldest = number
    return oldest


@kernel
def trigger_mines(state: Record, content: Record, piece: Record) -> None:
    """F39, F42: each enemy mine that covers the piece's hex goes off, oldest first, while it lives."""
    earliest = 0
    while piece.status == Status.ON_MAP:
        number = next_mine(state, piece, earliest)
        if number == NO_FACILITY:
            return
        mine = state.facilities[number]
        earliest = mine.finished + 1
        report_facility(content, Event.TRIGGER, mine)
        blast(state, content, piece, content.mine_dice, content.mine_penetration)
        mine.triggers -= 1
        if mine.triggers == 0:
            report_facility(content, Event.SPEND, mine)
            remove(state, mine, Stage.SPENT)
