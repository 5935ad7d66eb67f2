"""Ctrl-C that stops long work at once, but never halfway through keeping its results."""

import contextlib
import signal
import threading
from collections.abc import Iterator
from typing import Any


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
