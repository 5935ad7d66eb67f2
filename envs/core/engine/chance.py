"""Random streams that live in records (SplitMix64), so that copying a game copies its future."""

import secrets
from enum import IntEnum
from typing import Any

import numpy as np

from ..errors import UserError
from ..jit.compiler import kernel
from ..jit.records import Array, Record, record
from ..scalars import plain

STREAM = record(bits=np.uint64)
MAX_SEED = 2**64 - 1

_GOLDEN_RATIO = np.uint64(0x9E3779B97F4A7C15)
_FIRST_MIXER = np.uint64(0xBF58476D1CE4E5B9)
_SECOND_MIXER = np.uint64(0x94D049BB133111EB)


class Purpose(IntEnum):
    """Streams of one seed and number are unrelated when their purposes differ."""

    DEAL = 0
    RESAMPLE = 1
    SEATING = 2
    AGENT = 3  # and upwards, one for each seat


def checked_seed(seed: Any) -> int:
    """A valid seed. `None` draws one from the system's entropy."""
    if seed is None:
        return secrets.randbits(32)  # A spreadsheet keeps every digit of it, and any library takes it.
    if not isinstance(seed := plain(seed), int) or not 0 <= seed <= MAX_SEED:
        raise UserError(f"a seed is a whole number from 0 to 2**64 - 1, not {seed!r:.60}")
    return int(seed)


def checked_deal(deal: Any) -> int:
    if not isinstance(deal := plain(deal), int) or not 0 <= deal < 2**63:
        raise UserError(f"a deal is a whole number from 0 up, not {deal!r:.60}")
    return int(deal)


@kernel
def next_bits(stream: Record) -> np.uint64:
    # The ufuncs wrap silently when compilation is off; the operators would warn.
    stream.bits = bits = np.add(stream.bits, _GOLDEN_RATIO)
    bits = np.multiply(bits ^ (bits >> np.uint64(30)), _FIRST_MIXER)
    bits = np.multiply(bits ^ (bits >> np.uint64(27)), _SECOND_MIXER)
    return bits ^ (bits >> np.uint64(31))


@kernel
def seed_stream(stream: Record, seed: np.uint64, purpose: int, number: int) -> None:
    stream.bits = seed
    stream.bits = next_bits(stream) ^ np.uint64(purpose)
    stream.bits = next_bits(stream) ^ np.uint64(number)
    stream.bits = next_bits(stream)


@kernel
def below(stream: Record, limit: int) -> int:
    """A whole number from 0 to `limit` - 1. Its bias is under `limit` in 2**40."""
    return int(np.int64(next_bits(stream) >> np.uint64(24))) * int(limit) >> 40


@kernel
def shuffle(stream: Record, array: Array, length: int) -> None:
    """Shuffle the first `length` elements."""
    for place in range(1, length):
        other = below(stream, place + 1)
        array[place], array[other] = array[other], array[place]


@kernel
def pick(stream: Record, counts: Array, count_total: int) -> int:
    """An index drawn in proportion to `counts`: a card of a hand, or an action of a mask."""
    remaining = below(stream, count_total)
    index = 0
    while remaining >= counts[index]:
        remaining -= counts[index]
        index += 1
    return index
