"""Ctrl-C, SIGTERM and SIGHUP stop long work at once, but never while its results are being saved.

Within `uninterrupted()`, a signal is deferred. Within `interruptible()`, it raises KeyboardInterrupt.
"""

import contextlib
import os
import signal
import threading
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

STOPPING = [getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name)]
KILLED_BY = 128  # A shell reports a signal as this plus its number.


@dataclass
class _Signals:
    waiting: int | None = None
    held: bool | None = None
    """None outside every block."""
    process: int = 0

    def receive(self, number: int, frame: Any) -> None:
        if os.getpid() != self.process:  # A forked child, such as an agent's worker, has nothing to save.
            signal.signal(number, signal.SIG_DFL)
            signal.raise_signal(number)
        if self.waiting in (None, signal.SIGINT):
            self.waiting = number
        if not self.held:
            raise KeyboardInterrupt


_signals = _Signals()


def _gets_signals() -> bool:
    return threading.current_thread() is threading.main_thread()


@contextlib.contextmanager
def handling(number: int, handler: Any) -> Iterator[None]:
    if not _gets_signals():
        yield
        return
    previous = signal.signal(number, handler)
    try:
        yield
    finally:
        signal.signal(number, previous)


@contextlib.contextmanager
def uninterrupted() -> Iterator[None]:
    """Defer signals until the block ends. Ctrl-C then raises KeyboardInterrupt, and the others SystemExit."""
    with _block(held=True):
        yield


@contextlib.contextmanager
def interruptible() -> Iterator[None]:
    """A signal leaves the block as a KeyboardInterrupt, even if a library wraps or swallows it on the way."""
    with _block(held=False):
        if not _gets_signals():
            yield
            return
        try:
            if _signals.waiting:
                raise KeyboardInterrupt
            yield
        except (Exception, KeyboardInterrupt):
            if not _signals.waiting:
                raise
        if _signals.waiting:
            if _signals.waiting == signal.SIGINT:  # The others go on to end the program.
                _signals.waiting = None
            raise KeyboardInterrupt


@contextlib.contextmanager
def _block(held: bool) -> Iterator[None]:
    if not _gets_signals():
        yield
        return
    outer = _signals.held
    try:
        with contextlib.ExitStack() as handlers:
            _signals.held, _signals.process = held, os.getpid()
            for number in STOPPING:
                # A signal that is ignored, as under nohup, or that the program handles, stays so.
                if outer is None and signal.getsignal(number) in (signal.SIG_DFL, signal.default_int_handler):
                    handlers.enter_context(handling(number, _signals.receive))
            yield
    finally:
        _signals.held, waiting = outer, _signals.waiting
        if outer is None:
            _signals.waiting = None
            if waiting not in (None, signal.SIGINT):
                raise SystemExit(KILLED_BY + waiting)
    if waiting and not outer:
        raise KeyboardInterrupt
