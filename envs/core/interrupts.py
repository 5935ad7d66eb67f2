"""Ctrl-C that stops long work at once, but never halfway through keeping its results."""

import contextlib
import signal
import threading
from collections.abc import Callable, Generator, Iterator
from typing import Any, TypeVar

Result = TypeVar("Result")


@contextlib.contextmanager
def handling_ctrl_c(handler: Any) -> Iterator[None]:
    if threading.current_thread() is not threading.main_thread():  # Only that one gets signals.
        yield
        return
    previous = signal.signal(signal.SIGINT, handler)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, previous)


@contextlib.contextmanager
def uninterrupted() -> Iterator[None]:
    """Hold back Ctrl-C until the block is done."""
    pressed = []
    with handling_ctrl_c(lambda *_: pressed.append(True)):
        yield
    if pressed:
        raise KeyboardInterrupt


def gather(
    results: Generator[Result, None, None],
    take: Callable[[Result], None],
    enough: Callable[[], bool] = lambda: False,
) -> bool:
    """Take in each result whole, until there are `enough`. Returns False if Ctrl-C ended it early."""
    with contextlib.suppress(KeyboardInterrupt), contextlib.closing(results):
        for result in results:
            with uninterrupted():
                take(result)
            if enough():
                break
        return True
    return False
