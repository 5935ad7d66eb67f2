"""Handing a decision to a seat."""

from ...core import Record, kernel


@kernel
def ask(state: Record, seat: int, question: int) -> None:
    """T36: whether to call this may depend on public facts only."""
    state.seat = seat
    state.ask = question
