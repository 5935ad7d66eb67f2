"""The geometry of the grid (F2, F27, F28), which is the same for every map.

The tables are worked out on a wider grid of axial *cells*. There, the difference between two cells'
numbers is their *offset*, and distance, arcs and lines of sight depend on nothing else.
"""

import re

import numpy as np

from ..core import Array, Term, kernel
from .vocabulary import Army

BOARD = 7
COLUMNS, ROWS = 3 * BOARD, 2 * BOARD
HEXES = COLUMNS * ROWS
OFF_MAP = HEXES  # Out of range, so that bounds checks catch its use as a hex.
FARTHEST = COLUMNS - 1 + (ROWS - 1) // 2 + 1


class Direction(Term):
    E = 0
    NE = 1
    NW = 2
    W = 3
    SW = 4
    SE = 5


DIRECTIONS = len(Direction)
_VECTORS = np.array([(1, 0), (1, -1), (0, -1), (-1, 0), (-1, 1), (0, 1)])  # axial (q, r), by direction

_WIDTH = 2 * FARTHEST + 1
_CENTRE = ROWS * _WIDTH + FARTHEST  # the offset from a cell to itself
_R, _Q = np.divmod(np.arange(2 * _CENTRE + 1), _WIDTH) - np.array([[ROWS], [FARTHEST]])

ROW, COLUMN = np.array(np.divmod(np.arange(HEXES), COLUMNS), np.int16)
CELL = (_CENTRE + ROW * _WIDTH + COLUMN - ROW // 2).astype(np.int16)
HEX_IN = np.full(len(_Q), OFF_MAP, np.int16)
HEX_IN[CELL] = np.arange(HEXES)
NEIGHBOURS = HEX_IN[CELL[:, None] + _VECTORS @ [1, _WIDTH]]
DISTANCES = ((abs(_Q) + abs(_R) + abs(_Q + _R)) // 2).astype(np.int8)


def _arcs() -> Array:
    """By offset, a bit for each facing whose front arc holds it."""
    arcs = np.zeros(len(_Q), np.int64)
    for facing in range(DIRECTIONS):
        edges = _VECTORS[[facing - 1, (facing + 1) % DIRECTIONS]].T
        weights = np.linalg.solve(edges, [_Q, _R]).round()
        arcs |= (weights >= 0).all(axis=0) << facing
    return arcs.astype(np.int8)


def _lines() -> Array:
    """By offset and step, the cells nearest to the line, counted from its start: two, or one twice."""
    length = np.maximum(DISTANCES, 1).astype(np.int32)[:, None, None]
    step = np.minimum(np.arange(FARTHEST, dtype=np.int32)[:, None], length)
    exact_q, exact_r = step * _Q[:, None, None], step * _R[:, None, None]
    q, r = exact_q // length + [0, 0, 1, 1], exact_r // length + [0, 1, 0, 1]
    error_q, error_r = length * q - exact_q, length * r - exact_r
    errors = error_q**2 + error_r**2 + (error_q + error_r) ** 2
    cells = q + r * _WIDTH
    nearest = np.ma.array(cells, mask=errors > errors.min(axis=2, keepdims=True))
    return np.stack([nearest.min(axis=2).data, nearest.max(axis=2).data], axis=2).astype(np.int16)


ARCS = _arcs()
LINES = _lines()
OFFSETS = _CENTRE + CELL - CELL[:, None]  # from each hex to each


@kernel
def offset(start: int, end: int) -> int:
    return _CENTRE + int(CELL[end]) - int(CELL[start])


@kernel
def distance(start: int, end: int) -> int:
    return int(DISTANCES[offset(start, end)])


@kernel
def neighbour(hex: int, direction: int) -> int:
    return int(NEIGHBOURS[hex, direction])


@kernel
def turned(facing: int, turns: int) -> int:
    """Turns count anticlockwise, from 0 to 5."""
    facing += turns
    return facing - DIRECTIONS if facing >= DIRECTIONS else facing


@kernel
def opposite(direction: int) -> int:
    return turned(direction, DIRECTIONS // 2)


@kernel
def in_front_arc(hex: int, facing: int, other: int) -> bool:
    """F28: whether `other` lies within 60 degrees of the way that a piece in `hex` faces."""
    return (ARCS[offset(hex, other)] >> facing) & 1 == 1


@kernel
def hex_for(side: int, hex: int) -> int:
    """F49: Germany acts and observes on the map turned half round. Turning it twice undoes it."""
    return HEXES - 1 - hex if side == Army.GERMANY else hex


@kernel
def direction_for(side: int, direction: int) -> int:
    return opposite(direction) if side == Army.GERMANY else direction


def hex_name(hex: int) -> str:
    return f"r{hex // COLUMNS}c{hex % COLUMNS}"


def hex_named(name: str) -> int:
    found = re.fullmatch(r"r\s*(\d{1,9})[\s,]*c\s*(\d{1,9})", str(name).strip().lower())
    if not found:
        raise ValueError(f"a hex is written as 'r3c12' for row 3, column 12, not as {name!r:.40}")
    row, column = map(int, found.groups())
    if row >= ROWS or column >= COLUMNS:
        raise ValueError(f"row {row}, column {column}: off the map, which ends at {hex_name(HEXES - 1)}")
    return row * COLUMNS + column
