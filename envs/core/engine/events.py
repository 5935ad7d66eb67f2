"""`emit`: how kernels report what happens, for usage counts and logs.

The log is part of the content record, so that it adds nothing to a state. A listener plays on
its own copy of that record; the shared one never listens, and so is never written.
"""

from dataclasses import dataclass

import numpy as np

from ..jit.compiler import kernel
from ..jit.records import Record, record

NONE = -1  # for an event's seat, item or other seat
USED = 0  # Every game's first kind of event: a seat used an item. Usage counts count these.
LOG_CAPACITY = 16_384  # events between two decisions

EVENT = record(kind=np.int8, seat=np.int8, other=np.int8, subject=np.int16, amount=np.int32, detail=np.int32)
LOG = record(listening=np.bool_, length=np.int32, events=(EVENT, LOG_CAPACITY))


@dataclass(frozen=True)
class Event:
    """Something that a kernel emitted. What `amount` and `detail` mean depends on the kind."""

    kind: str
    seat: int | None
    item: str | None = None
    other: int | None = None
    amount: int = 0
    detail: int = 0


@kernel
def emit(
    content: Record,
    kind: int,
    seat: int,
    item: int = NONE,
    other: int = NONE,
    amount: int = 0,
    detail: int = 0,
) -> None:
    log = content.log
    if log.listening:
        if log.length < LOG_CAPACITY:
            event = log.events[log.length]
            event.kind = kind
            event.seat = seat
            event.subject = item
            event.other = other
            event.amount = amount
            event.detail = detail
        log.length += 1


@kernel
def take_events(log: Record) -> int:
    """Empty the log, and say how many of its events are to be read."""
    length, log.length = log.length, 0
    if length > LOG_CAPACITY:
        raise OverflowError("more events happened between two decisions than the log holds")
    return length
