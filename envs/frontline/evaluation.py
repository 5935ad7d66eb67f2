"""An estimate of the final rewards, from public facts alone."""

import math

from ..core import Array, Record, kernel, total
from .hexes import FARTHEST, distance
from .packing import unit_of
from .rules.pieces import is_fielded, is_personnel, is_soft, piece_in
from .rules.upkeep import income
from .terms import SLOTS, Army


@kernel
def full_worth(content: Record, piece: Record) -> float:
    """Roughly in munitions, from the unit's figures."""
    unit = unit_of(content, piece)
    return 0.5 * unit.strength + 0.55 * unit.front + 0.2 * unit.dice + 0.1 * (unit.range + unit.penetration)


@kernel
def worth(content: Record, piece: Record) -> float:
    if is_soft(content, piece):
        return full_worth(content, piece) * (0.3 + 0.7 * piece.strength / unit_of(content, piece).strength)
    return full_worth(content, piece) * (1 - 0.2 * total(piece.markers))


@kernel
def force(state: Record, content: Record, side: int) -> float:
    result = 0.0
    for slot in range(SLOTS):
        piece = piece_in(state, side, slot)
        if is_fielded(piece):
            result += worth(content, piece) * (0.4 if unit_of(content, piece).replaceable else 1.0)
    return result


@kernel
def standing(state: Record, content: Record, side: int) -> float:
    nearest = FARTHEST
    for slot in range(SLOTS):
        piece = piece_in(state, side, slot)
        if is_fielded(piece) and is_personnel(content, piece):
            nearest = min(nearest, distance(piece.hex, content.sites[1 - side]))
    army = state.armies[side]
    means = 1 + force(state, content, side) + 0.6 * min(army.munitions, 20)
    return 1.5 * math.log(means) + 0.2 * income(state, content, side) - 0.03 * nearest + army.occupation


@kernel
def evaluate(state: Record, content: Record, out: Array) -> None:
    out[0] = math.tanh(standing(state, content, Army.US) - standing(state, content, Army.GERMANY))
    out[1] = -out[0]
