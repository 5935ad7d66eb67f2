"""The end of a turn: income, and the ways to win (F8-F10, F19, F47-F48)."""

from ...core import NONE, Record, emit, kernel, settle
from ..content.maps import SITES, Site
from ..content.packing import unit_of
from ..hexes import HEXES, OFF_MAP
from ..state import Ending, Event, Hazard
from ..vocabulary import SLOTS, Army
from .board import side_in
from .pieces import is_fielded, piece_in, take_back_order

WIN = 1.0


@kernel
def occupies_enemy_base(state: Record, content: Record, side: int) -> bool:
    return side_in(state, content.sites[1 - side]) == side


@kernel
def income(state: Record, content: Record, side: int) -> int:
    payers = int(not occupies_enemy_base(state, content, 1 - side)) + int(state.armies[side].depot != OFF_MAP)
    for point in range(Site.POINT_1, SITES):
        payers += side_in(state, content.sites[point]) == side
    return payers * content.income


@kernel
def is_annihilated(state: Record, content: Record, side: int) -> bool:
    for slot in range(SLOTS):
        piece = piece_in(state, side, slot)
        if is_fielded(piece) and not unit_of(content, piece).replaceable:
            return False
    return True


@kernel
def victory(state: Record, content: Record, side: int) -> int:
    """The Ending by which a side wins now, or NONE."""
    if is_annihilated(state, content, 1 - side):
        return Ending.ANNIHILATION.value
    return Ending.OCCUPATION.value if state.armies[side].occupation >= content.occupation_upkeeps else NONE


@kernel
def clear_turn(state: Record) -> None:
    """F19, F23: take the orders back, and end the effects that last only this turn."""
    for piece in state.pieces:
        take_back_order(piece)
    for army in state.armies:
        army.haste = army.slowed = army.shown_changes = 0
        army.blitz = army.dug_in = army.informed = False
        army.reading_aims = max(army.reading_aims - 1, 0)
    if state.smoky:
        state.smoky = False
        for hex in range(HEXES):
            state.hazards[hex] &= ~Hazard.SMOKE.value


@kernel
def upkeep(state: Record, content: Record) -> None:
    clear_turn(state)
    for side in range(state.seats):
        army, munitions = state.armies[side], income(state, content, side)
        army.munitions += munitions
        emit(content, Event.INCOME, side, amount=munitions)
        army.occupation = army.occupation + 1 if occupies_enemy_base(state, content, side) else 0
        if army.occupation > 0:
            emit(content, Event.OCCUPY, side, amount=army.occupation)
    us, germany = victory(state, content, Army.US), victory(state, content, Army.GERMANY)
    if us != NONE and germany != NONE:
        settle(state, Army.US, 0.0, Ending.DRAW)
    elif us != NONE:
        settle(state, Army.US, WIN, us)
    elif germany != NONE:
        settle(state, Army.GERMANY, WIN, germany)
