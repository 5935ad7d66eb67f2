"""The stack: the chain (I21), and above it whatever is being announced or resolved."""

from ...core import Record, kernel, truncate
from ..state import MAX_STACK, Ending, Origin, Stage
from .selectors import Context


@kernel
def top(state: Record) -> Record:
    return state.stack[state.depth - 1]


@kernel
def ability_of(content: Record, entry: Record) -> Record:
    if entry.origin == Origin.DEVELOPED:
        return content.developing
    return content.abilities[entry.title, entry.slot]


@kernel
def owner_of_entry(entry: Record) -> int:
    return 1 - entry.seat if entry.origin == Origin.COMMANDEERED else entry.seat


@kernel
def holds_card(entry: Record) -> bool:
    """Its card has left the hand or deck, and lies nowhere else. A fetched one leaves before its costs."""
    return entry.origin == Origin.FETCHED or (entry.origin < Origin.FETCHED and entry.stage > Stage.PAY)


@kernel
def open_entry(state: Record, view: Context, slot: int) -> None:
    if state.depth == MAX_STACK:
        truncate(state, Ending.NESTED_TOO_DEEP)
        return
    state.depth += 1
    entry = top(state)
    entry.title, entry.slot, entry.origin, entry.seat = view.title, slot, view.origin, view.seat
    entry.source, entry.that, entry.x = view.source, view.that, view.x
    entry.first_pick = state.pick_count


@kernel
def close_entry(state: Record, content: Record) -> None:
    state.pick_count = top(state).first_pick
    state.depth -= 1
    state.stack[state.depth] = content.opening.stack[0]
