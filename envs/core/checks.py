"""Checks on users' input. They run before it reaches kernels, which do not check their indices."""

import re
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .engine.game import Game
from .errors import IllegalActionError, UserError, unknown
from .jit.records import Array, Record
from .scalars import plain

# These move the cursor, reverse a line, or cannot be written in UTF-8 or XML.
_UNFIT = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")


def check_label(what: str, label: str) -> None:
    """Refuse a user's label that would garble a terminal or a picture."""
    if _UNFIT.search(str(label)):
        raise UserError(f"{what} {label!r:.80} must be one line of text, without control characters")


def player_name(seat: int) -> str:
    return f"player_{seat}"


def positive(what: str, value: Any) -> int:
    if isinstance(value := plain(value), bool) or not isinstance(value, int) or value < 1:
        raise UserError(f"{what} must be a whole number of at least 1, not {value!r}")
    return int(value)


def within(what: str, value: Any, low: int, high: int) -> int:
    if not isinstance(value := plain(value), int) or not low <= value <= high:
        raise UserError(f"{what} must be from {low} to {high}, not {value!r}")
    return value


def place_among(what: str, name: str, names: Sequence[str]) -> int:
    if name not in names:
        raise UserError(unknown(what, name, names))
    return names.index(name)


def whole_numbers(what: str, values: ArrayLike, length: int, error: type[UserError]) -> Array:
    """Check for `length` integers, and return them as the int64 array that kernels are compiled for."""
    array = values if isinstance(values, np.ndarray) else np.asarray(plain(values))
    if array.shape != (length,):
        raise error(f"{what} must have shape ({length},), one for each game, not {array.shape}")
    if array.dtype.kind not in "iu":
        raise error(f"{what} must be whole numbers, not {array.dtype}")
    return array if array.dtype == np.int64 and array.flags.carray else array.astype(np.int64, order="C")


def illegal_action(game: Game, state: Record, action: int, where: str = "") -> IllegalActionError:
    if not 0 <= action < game.n_actions:
        return IllegalActionError(f"{where}action {action} is outside 0 to {game.n_actions - 1}")
    legal = ", ".join(f"{number} ({name})" for name, number in game.legal_actions(state).items())
    chosen = f"{action} ({game.action_name(int(action), state)})"
    return IllegalActionError(
        f"{where}action {chosen} is not legal for {player_name(state.seat)}; legal: {legal}"
    )
