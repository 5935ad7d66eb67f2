"""The program that runs in a user's agent's own process. Its other half is isolation.py."""

import os
import pickle
import sys
import threading
from typing import IO, Any

import numpy as np
from numba.core import event

from wartable.envs import Batch, Game, UserError
from wartable.envs.core.errors import describe_exception

from .isolation import LEAVING_SECONDS, Says, listen, send
from .naming import make_agent
from .protocol import Decisions, NamedAgent
from .seating import answer_of, check_agent


class Line:
    """To the process that plays the games."""

    def __init__(self, incoming: IO[bytes], outgoing: IO[bytes]) -> None:
        # If that process is killed while the agent hangs, nobody else would end this one.
        last_resort = threading.Timer(LEAVING_SECONDS, os._exit, [1])
        last_resort.daemon = True
        self.hear = listen(incoming, last_resort.start).get
        self._outgoing, self._lock = outgoing, threading.RLock()

    def say(self, kind: Says, value: Any) -> None:
        with self._lock:
            send(self._outgoing, (kind, value))

    def ask(self, kind: Says, value: Any) -> Any:
        with self._lock:  # An agent may ask from several threads.
            self.say(kind, value)
            return self.hear()


class RemoteDecisions(Decisions):
    def __init__(self, line: Line, game: Game, arrays: dict[str, Any], rng: np.random.Generator) -> None:
        vars(self).update(arrays)
        self.rng, self._line, self._game = rng, line, game
        self._rows = np.arange(len(self.seat))

    @property
    def game(self) -> Game:
        return self._game

    def resample(self) -> Batch:
        generator = self.rng.bit_generator
        states, seed, generator.state = self._line.ask(Says.RESAMPLE, generator.state)
        return Batch.holding(self._game, states, seed)

    def text(self, row: int) -> str:
        return self._line.ask(Says.TEXT, int(self._rows[row]))


class CompilerWatch(event.Listener):
    def __init__(self, line: Line) -> None:
        self.line, self.depth = line, 0

    def on_start(self, _: Any) -> None:
        self.depth += 1
        if self.depth == 1:
            self.line.say(Says.COMPILING, True)

    def on_end(self, _: Any) -> None:
        self.depth -= 1
        if self.depth == 0:
            self.line.say(Says.COMPILING, False)


def serve(line: Line) -> None:
    sys.path[:], label, greeting = line.hear()
    try:
        spec, game = pickle.loads(greeting)
        agent = NamedAgent(label, make_agent(spec).agent)
        check_agent(agent.agent, game)
    except Exception as error:
        cause = error if isinstance(error, UserError) else f"agent {label}: {describe_exception(error)}"
        return line.say(Says.ERROR, str(cause))
    event.register("numba:compiler_lock", CompilerWatch(line))
    line.say(Says.ANSWER, None)
    while request := line.hear():
        decisions = RemoteDecisions(line, game, *request)
        try:
            line.say(Says.ANSWER, (answer_of(agent, decisions), decisions.rng.bit_generator.state))
        except UserError as error:
            line.say(Says.ERROR, str(error))


def main() -> None:
    """The standard streams become the line, so the agent reads nothing and prints to stderr."""
    incoming, outgoing = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    serve(Line(incoming, outgoing))
