"""A game in words: its rules, its questions, and the log of what has happened."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, ClassVar, NamedTuple

from ..checks import player_name
from ..engine.events import Event
from ..engine.game import Game
from ..system.importing import load_object


class Line(NamedTuple):
    text: str
    seat: int | None = None
    """Whom it is about."""
    heading: bool = False


class Narrator:
    """Speaks to one seat or, with none, to somebody who sees everything.

    It is given only the views and events that this seat may know. A game's own narrator extends it.
    """

    headings: ClassVar[Sequence[str]] = ("turn",)
    """The kinds of event whose lines head a part of the log."""
    endings: ClassVar[Mapping[str, str]] = {}
    """Why the game is over, for each of its own endings."""

    def __init__(self, game: Game, seat: int | None) -> None:
        self.game = game
        self.seat = seat
        self.names = {item.id: item.name for item in game.items}

    def tell(self, event: Event) -> str | None:
        """The event as a sentence, or None to pass it over. Events come in order, each once."""
        return None

    def rules(self) -> str:
        """The rules in brief, with this game's own figures. Blank lines part the paragraphs."""
        return f"{self.game.title}. Choose one of the legal actions each time that you are asked."

    def question(self, seen: dict[str, Any]) -> str:
        """What is asked of the seat to act, whose view this is."""
        return "Choose an action."

    def choice(self, seen: dict[str, Any], name: str) -> str:
        """A legal action's label, from its name."""
        return sentence_case(name)

    def seat_name(self, seat: int) -> str:
        return player_name(seat)

    def who(self, seat: int | None) -> str:
        return "nobody" if seat is None else "you" if seat == self.seat else self.seat_name(seat)

    def whose(self, seat: int | None) -> str:
        return "your" if seat == self.seat else f"{self.who(seat)}'s"

    def does(self, seat: int | None, verb: str) -> str:
        """A subject and a regular verb: "you draw", or "player_1 draws"."""
        ending = "" if seat == self.seat else "es" if verb.endswith(("s", "sh")) else "s"
        return f"{self.who(seat)} {verb}{ending}"

    def lines(self, events: Iterable[Event]) -> Iterator[Line]:
        for event in events:
            if text := self.tell(event):
                heading = event.kind in self.headings
                yield Line(
                    sentence_case(text) + "." * (not heading and text[-1] not in ".!?"), event.seat, heading
                )

    def outcome(self, ending: str, returns: Sequence[float]) -> str:
        winners = [seat for seat, reward in enumerate(returns) if reward > 0]
        if not winners:
            result = "Nobody wins"
        elif self.seat is not None:
            result = "You win" if self.seat in winners else "You lose"
        else:
            result = f"{listing([self.seat_name(seat) for seat in winners])} win{'s' * (len(winners) == 1)}"
        reasons = {
            "forfeit": "the game was forfeited",
            "turn_limit": "the turn limit is reached",
            **self.endings,
        }
        return f"{sentence_case(result)}: {reasons.get(ending, ending.replace('_', ' '))}."


def narrator(game: Game, seat: int | None = None) -> Narrator:
    kind = type(game).narrator or Narrator
    return (load_object(kind) if isinstance(kind, str) else kind)(game, seat)


def sentence_case(text: str) -> str:
    """With a capital first letter, unless it starts with a seat's name."""
    return text if text.startswith(player_name(0)[:-1]) else text[:1].upper() + text[1:]


def listing(words: Sequence[str]) -> str:
    """As in "a, b and c"."""
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'s' * (count != 1)}"
