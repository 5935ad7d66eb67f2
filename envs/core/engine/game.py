"""What a game gives the core: its kernels, and the Python that names and shows things."""

import copy
import os
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from functools import cached_property
from pathlib import Path
from secrets import token_hex
from typing import Annotated, Any, ClassVar, NamedTuple, Self

import numpy as np
from pydantic import Field, ValidationError, field_validator

from ..content.loading import Content, Item, load_content
from ..content.schema import Schema, between, dotted, first_fault, one_of, split_commas
from ..errors import UserError, unknown
from ..jit.cache import entry_point
from ..jit.compiler import Kernel
from ..jit.records import Array, Record, cache_lines, named, records
from ..scalars import plain
from ..system.identity import digest_of, value_digest
from ..system.importing import load_object
from .actions import Action, Actions
from .layout import Layout

MAX_TURNS = 1_000_000
LEGAL_ACTIONS = "Legal actions:"  # heads their list in a decision's text


class Rules(NamedTuple):
    """A game's kernels. Each takes `(state, content)` first, and every `out` arrives zeroed."""

    reset: Kernel
    """Play from the opening state, whose streams are seeded, up to the first decision."""
    legal: Kernel
    """Set the legal actions in the zeroed `state.mask`."""
    step: Kernel
    """`(action)`: apply a legal action, and play on to the next decision or the end."""
    observe: Kernel
    """`(seat, out)`: write what that seat knows."""
    reveal: Kernel
    """`(out)`: write everything, hidden or not."""
    resample: Kernel
    """`(seat)`: redraw what that seat cannot know. The streams are already reseeded."""
    evaluate: Kernel
    """`(out)`: estimate each seat's final reward from public facts."""


class Options(Schema):
    """The options of every game. A game's own extend these."""

    content: Any = None
    illegal: Annotated[str, one_of("raise", "forfeit")] = "raise"
    auto_pass: bool = True
    max_turns: Annotated[int, between(1, MAX_TURNS)] | None = None
    bans: dict[int, tuple[str, ...]] = Field(default_factory=dict)

    @field_validator("content")
    @classmethod
    def _path_or_tables(cls, content: Any) -> Any:
        if isinstance(content, str | os.PathLike) and str(content):
            return Path(content).expanduser()
        if content is not None and not isinstance(content, Mapping | Content):
            raise ValueError(f"must be the path of a TOML file or folder, not {content!r:.60}")
        return content

    @field_validator("bans", mode="before")
    @classmethod
    def _sides_and_ids(cls, bans: Any) -> Any:
        if isinstance(bans, Mapping):
            return {side: split_commas(ids) for side, ids in bans.items()}
        by_side: dict[str, list[str]] = {}
        for ban in bans if isinstance(bans, list | tuple) else split_commas(str(bans)):
            side, colon, item = str(ban).partition(":")
            if not colon:
                raise ValueError(f"a ban is written SIDE:ID, as in '0:{ban}'")
            by_side.setdefault(side, []).append(item)
        return by_side


class Game(ABC):
    """A game with its options and content fixed. It holds no position, so any number can share it."""

    name: ClassVar[str]
    title: ClassVar[str]
    version: ClassVar[int] = 0
    rules: ClassVar[Rules]
    state_type: ClassVar[np.dtype[Any]]
    packed_type: ClassVar[np.dtype[Any]]
    layout: ClassVar[Layout]
    privileged_layout: ClassVar[Layout]
    endings: ClassVar[Sequence[str]]
    """The game's own ways of ending, as `state.ending` numbers them."""
    event_kinds: ClassVar[Sequence[str]] = ("used",)
    secret_events: ClassVar[Sequence[str]] = ()
    """The kinds of event that only their own seat learns of."""
    usual_lengths: ClassVar[Mapping[str, int]] = {}
    """How many elements are usually in use, of the state's long lists. A batch fetches those ahead."""
    options_type: ClassVar[type[Options]] = Options
    content_type: ClassVar[type[Content]] = Content
    content_folder: ClassVar[Path | None] = None
    stake: ClassVar[float] = 1.0
    """The most that a seat can lose, which is what a forfeit costs."""
    scripted: ClassVar[Any] = None
    """The scripted agent: a kernel of `(state, content, stream)`, or its "module:name"."""
    horizon: ClassVar[int | None] = None
    """The turns that a search plays on before it asks `evaluate`. With None, it plays to the end."""
    doubt: ClassVar[float] = 1.0
    """The standard errors by which a search must see an action lead the scripted one, to play it."""
    drawing: ClassVar[Any] = None
    """A function of `(game, view, canvas)` that draws a view, or its "module:name"."""
    narrator: ClassVar[Any] = None
    """A subclass of `Narrator`, which puts events and the rules in words, or its "module:name"."""
    deck_list: ClassVar[Any] = None
    """If players build their own decks: a subclass of `DeckList`, or its "module:name"."""

    def __init__(self, /, **options: Any) -> None:
        try:
            self.options = self.options_type.model_validate(plain(options))
        except ValidationError as error:
            location, message = first_fault(error)
            raise UserError(f"{self.name} option {dotted(location[:1])}: {message}") from None
        self.content = load_content(self.content_type, self.content_folder, self.options.content)
        self.seats = len(self.sides)
        self.n_sides = max(self.sides) + 1
        self.n_actions: int = self.state_type["mask"].shape[0]
        self.max_turns = self.options.max_turns or self.default_max_turns
        self.lines_in_use = cache_lines(self.state_type, self.usual_lengths)
        self.packed = records(1, self.packed_type)
        self._pack_options(named(self.packed)[0])
        self.pack(named(self.packed)[0])
        self.check_bans()

    @property
    @abstractmethod
    def sides(self) -> Sequence[int]:
        """Each seat's side, numbered from 0. Seats of a side win together."""

    @cached_property
    def actions(self) -> Actions:
        """The action numbers of each kind, as in `game.actions["hex"]`. A game sets this in its class."""
        return Actions(ACTION=Action("Any action", self.n_actions))

    def action_name(self, action: int, state: Record | None = None) -> str:
        """An action in words. Given a state, it may use the public names of that position."""
        kind, index = self.actions.split(action)
        return kind.replace("_", " ") + f" {index}" * (len(self.actions[kind]) > 1)

    @abstractmethod
    def view(self, state: Record, seat: int | None) -> dict[str, Any]:
        """What `seat` knows, ready for JSON. With no seat, everything."""

    def describe(self, seen: dict[str, Any]) -> str:
        """A view as text."""
        return "\n".join(f"{key}: {value}" for key, value in seen.items())

    def pack(self, packed: Record) -> None:  # noqa: B027
        """Write the game's own options and content into the record that its kernels read."""

    def check_bans(self) -> None:  # noqa: B027
        """Raise a `UserError` if the game cannot be played under `options.bans`."""

    def varied(self, **options: Any) -> Self:
        """The same game but for these options. It keeps what its files held, and does not read them again."""
        inline = {**self.inline_options(), "content": self.content}
        kept = {name: getattr(self.options, name) for name in self.options.model_fields_set - options.keys()}
        game = type(self)(**{**{name: inline[name] for name in [*kept, "content"]}, **options})
        game.options = game.options.model_copy(update=kept)
        return game

    def banning(self, side: int, item: Item) -> Self:
        """The same game with one more ban. It is far quicker than `varied`."""
        game = self._copy(bans={**self.options.bans, side: (*self.options.bans.get(side, ()), item.id)})
        game.packed["opening"]["bans"][0, item.index] |= 1 << side
        game.check_bans()
        return game

    def asking_always(self) -> Self:
        """The same game with `auto_pass` off."""
        game = self._copy(auto_pass=False)
        game.packed["auto_pass"] = False
        return game

    def _copy(self, **options: Any) -> Self:
        game = copy.copy(self)
        game.options, game.packed = self.options.model_copy(update=options), self.packed.copy()
        return game

    def draw_piles(self, state: Record) -> Sequence[Array]:
        """Views of the cards whose order nobody knows, bottom first: one for each of `state.shuffles`."""
        return ()

    @property
    def revisions(self) -> Mapping[str, int]:
        """How often "scripted", "resample" or "pretrained" has changed, in games with these options.

        They are part of the identity of each bundled agent that relies on them.
        """
        return {}

    @property
    def default_max_turns(self) -> int:
        return MAX_TURNS

    @cached_property
    def items(self) -> Sequence[Item]:
        return ()

    def holdings(self, states: Array) -> Array:
        """Whether each side holds each of `items`: `(games, sides, items)`."""
        return np.ones((len(states), self.n_sides, len(self.items)), np.bool_)

    @property
    def lineup_ids(self) -> Sequence[str]:
        """The heroes, decks or armies that a seat may play with."""
        return ()

    def lineups(self, states: Array) -> Array:
        """Each seat's place in `lineup_ids`, or -1 before it has one: `(games, seats)`."""
        return np.full((len(states), self.seats), -1)

    @classmethod
    def id(cls) -> str:
        return f"{cls.name}_v{cls.version}"

    @property
    def ending_names(self) -> tuple[str, ...]:
        return (*self.endings, "forfeit", "turn_limit")

    def given_options(self) -> dict[str, Any]:
        """The options that are not at their defaults, ready for JSON."""
        loaded = {"content"} if isinstance(self.options.content, Content) else None
        return self.options.model_dump(mode="json", exclude_defaults=True, exclude=loaded)

    def inline_options(self) -> dict[str, Any]:
        """Every option but `content`, ready for JSON. A game puts here what its options' files held."""
        return self.options.model_dump(mode="json", exclude={"content"})

    def to_data(self) -> dict[str, Any]:
        """JSON-ready data from which `game_from_data` makes the same game, whatever files change or go."""
        return {"game": self.id(), "options": self.inline_options(), "content": self.content.to_data()}

    @property
    def scripted_kernel(self) -> Kernel | None:
        """The kernel that `scripted` is or names."""
        scripted = type(self).scripted
        return load_object(scripted) if isinstance(scripted, str) else scripted

    @property
    def code(self) -> str | None:
        """A digest of the rules of a user's own game. A bundled game has none: its version names them."""
        package = type(self).__module__.partition(".")[0]
        if package == "wartable":
            return None
        packed = [
            plain(self.packed[name].tolist())
            for name in self.packed_type.names or ()
            if name not in ("opening", "log")
        ]
        kernels = [*self.rules, self.scripted_kernel]
        found = value_digest([kernels, packed, list(self.sides), self.horizon, self.doubt], package)
        return found or token_hex(8)  # What cannot be identified is like nothing else.

    @property
    def identity(self) -> str:
        """A digest of all that decides its games: rules, options, content, and what its files held."""
        return digest_of([self.to_data(), self.code])

    def doc_tables(self) -> dict[str, list[list[str]]]:
        """Tables for the game's docs, by name. The first row of each is its header."""
        return {"actions": self.actions.doc_table()}

    def compiled(self, driver: Kernel, *kernels: Kernel) -> Kernel:
        """A driver built for this game: its first arguments are the rules, then any other `kernels`."""
        return entry_point(self.title, driver, self.rules, *kernels)

    def listening(self) -> Array:
        """A copy of `packed` whose log listens, for one thread's use."""
        packed = self.packed.copy()
        packed["log"]["listening"] = True
        return packed

    def text(self, state: Record, seat: int) -> str:
        """What `seat` knows, and its numbered legal actions if it is to act."""
        lines = [self.describe(self.view(state, seat))]
        if seat == state.seat and state.mask.any():
            lines += ["", LEGAL_ACTIONS]
            lines += [f"{action:>5}: {name}" for name, action in self.legal_actions(state).items()]
        return "\n".join(lines)

    def legal_actions(self, state: Record) -> dict[str, int]:
        return {self.action_name(action, state): action for action in np.flatnonzero(state.mask).tolist()}

    def _pack_options(self, packed: Record) -> None:
        packed.auto_pass = self.options.auto_pass
        packed.max_turns = self.max_turns
        packed.stake = self.stake
        packed.opening.seats = self.seats
        packed.opening.side[: self.seats] = self.sides
        indices = {item.id: item.index for item in self.items}
        for side, ids in self.options.bans.items():
            if not 0 <= side < self.n_sides:
                raise UserError(f"{self.name} option bans: the sides are 0 to {self.n_sides - 1}, not {side}")
            for banned in ids:
                if banned not in indices:
                    raise UserError(f"{self.name} option bans: {unknown('item', banned, indices)}")
                packed.opening.bans[indices[banned]] |= 1 << side

    @classmethod
    def options_to_play(cls, bundled: Any, edited: Any) -> list[dict[str, str]]:
        """The options, beside `content`, of each game that it takes to play all that a user has edited."""
        return [{}]
