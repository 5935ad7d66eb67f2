"""What a game provides to the core: its kernels, and the Python that names and shows things."""

import copy
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from functools import cached_property
from pathlib import Path
from secrets import token_hex
from typing import Any, ClassVar, NamedTuple, Self

import numpy as np
from pydantic import ValidationError

from ..content.loading import Content, Item, load_content
from ..content.schema import dotted, first_fault
from ..encoding.actions import Action, Actions
from ..encoding.features import Features
from ..encoding.layout import Layout
from ..encoding.plan import Plan
from ..encoding.structure import Structure
from ..errors import UserError, unknown
from ..jit.compiler import Kernel
from ..jit.entry_points import entry_point
from ..jit.records import Array, Record, cache_lines, named, records, whole
from ..scalars import plain
from ..system.identity import digest_of, value_digest
from ..system.importing import load_object
from .events import NONE
from .options import MAX_TURNS, Options

LEGAL_ACTIONS = "Legal actions:"  # heads their list in a decision's text


class Rules(NamedTuple):
    """The seven kernels that implement a game's rules.

    Each takes `(state, content)`, and then the arguments listed for it. An `out` array is always zeroed
    before the call.
    """

    reset: Kernel
    """Set up a new game, and play up to the first decision. The random streams are already seeded."""
    legal: Kernel
    """Mark the legal actions in `state.mask`, which is zeroed before the call."""
    step: Kernel
    """`(action)`: apply a legal action, and play on to the next decision or the end."""
    observe: Kernel
    """`(seat, out)`: write that seat's observation, which must hold only what it may know."""
    reveal: Kernel
    """`(out)`: write the privileged observation, which includes hidden information."""
    resample: Kernel
    """`(seat)`: replace all that the seat cannot know with a random guess. The streams are freshly seeded."""
    evaluate: Kernel
    """`(out)`: estimate each seat's final reward, from public information only."""


class Kin:
    """What a game shares with its shallow copies, whose content is the same. Caches are keyed by it."""


class Game(ABC):
    """A game's rules, with its options and content fixed.

    Get one with `make_game`, or subclass this to add a game. It holds no position, so any number of
    environments and batches can share it.
    """

    name: ClassVar[str]
    """The name that commands and `make_game` know it by, such as `"team_battle"`."""
    title: ClassVar[str]
    """The name that people see, such as `"Team Battle"`."""
    version: ClassVar[int] = 0
    """The version of its rules and encodings: the 0 of `team_battle_v0`."""
    rules: ClassVar[Rules]
    """The kernels that play it."""
    state_type: np.dtype[Any]
    """The dtype of one game's state, from `state_record`."""
    packed_type: np.dtype[Any]
    """The dtype of the `content` record that its kernels read, from `content_record`."""
    layout: Layout
    """The fields of a seat's observation."""
    privileged_layout: Layout
    """The fields of the privileged observation, which includes hidden information."""
    endings: ClassVar[Sequence[str]]
    """The names of the ways in which it can end. The `ending` given to `settle` is an index into this."""
    event_kinds: ClassVar[Sequence[str]] = ("used",)
    """The names of its kinds of event, starting with `"used"`. The `kind` given to `emit` indexes this."""
    secret_events: ClassVar[Sequence[str]] = ()
    """The kinds of event that only the event's own seat may see."""
    ability_event: ClassVar[str | None] = None
    """If its items have abilities: the kind of event that says one took effect.

    The `amount` of that event, and of a `"used"` one, is the ability's number, or 0 for playing the item.
    """
    usual_lengths: ClassVar[Mapping[str, int]] = {}
    """A speed hint: how much of each long array in the state is usually in use.

    Batches prefetch that much.
    """
    options_type: ClassVar[type[Options]] = Options
    """The subclass of `Options` that lists and validates its options."""
    content_type: ClassVar[type[Content]] = Content
    """The subclass of `Content` that validates its content files."""
    content_folder: ClassVar[Path | None] = None
    """The folder of its bundled TOML files, if it has any."""
    stake: ClassVar[float] = 1.0
    """The most that a seat can lose, which is what a forfeit costs."""
    scripted: ClassVar[Any] = None
    """Its scripted agent: a kernel `(state, content, stream)` that returns an action, or `"module:name"`."""
    horizon: ClassVar[int | None] = None
    """How many turns a search's rollout plays before `evaluate` scores it. None plays to the end."""
    doubt: ClassVar[float] = 1.0
    """How large a lead, in standard errors, an action needs before search prefers it to `scripted`'s."""
    simulations: ClassVar[int] = 128
    """The budget of the agent `search`, for each decision."""
    critic_horizon: ClassVar[int] = 2
    """How many turns begin in each of its simulations, before the critic scores it."""
    drawing: ClassVar[Any] = None
    """A function `(game, view, canvas)` that draws a view, or its `"module:name"`."""
    narrator: ClassVar[Any] = None
    """The `Narrator` subclass that puts its events and rules in words, or its `"module:name"`."""
    deck_list: ClassVar[Any] = None
    """If players build their own decks: a subclass of `DeckList`, or its `"module:name"`."""
    generator: ClassVar[Any] = None
    """What makes its `"train"` and `"test"` pools: a subclass of `Generator`, or its `"module:name"`."""
    structure: Structure = Structure()
    """What its structured observation has, besides what `layout` and `actions` say that they are about."""
    variant: str | None = None
    """Its name in the pool that it came from, if any."""

    def __init__(self, /, **options: Any) -> None:
        self.kin = Kin()
        self.options = self.checked_options(options)
        """Its validated options."""
        self.content = load_content(self.content_type, self.content_folder, self.options.content)
        """Its loaded content, with any overlay applied."""
        self.take_shape()
        self.seats = len(self.sides)
        """The number of seats (players)."""
        self.n_sides = max(self.sides) + 1
        """The number of sides (teams, or players who play alone)."""
        self.n_actions: int = self.state_type["mask"].shape[0]
        """The size of the action space."""
        self.max_turns = self.options.max_turns or self.default_max_turns
        """The turn limit in force."""
        self.lines_in_use = cache_lines(self.state_type, self.usual_lengths)
        self.packed = records(1, self.packed_type)
        """An array of one record, which kernels receive as `content`."""
        self._pack_options(named(self.packed)[0])
        self.pack(named(self.packed)[0])
        self.check_bans()

    @classmethod
    def checked_options(cls, options: Mapping[str, Any]) -> Options:
        """Validate these options, without loading any content."""
        try:
            return cls.options_type.model_validate(plain(options))
        except ValidationError as error:
            location, message = first_fault(error)
            raise UserError(f"{cls.name} option {dotted(location[:1])}: {message}") from None

    @classmethod
    def from_data(cls, options: dict[str, Any], content: Mapping[str, Any]) -> Self:
        """Rebuild a game from the `options` and `content` that `to_data` gave."""
        return cls(**{**cls.migrated(options), "content": cls.content_type.from_data(content)})

    @property
    @abstractmethod
    def sides(self) -> Sequence[int]:
        """The side that each seat is on, counting from 0. Seats on the same side win together."""

    @cached_property
    def actions(self) -> Actions:
        """The action numbers of each kind, as in `game.actions["hex"]`. A game sets this in its class."""
        return Actions(ACTION=Action("Any action", self.n_actions))

    def action_name(self, action: int, state: Record | None = None) -> str:
        """Name an action in words. With a `state`, the name may use what is public in that position."""
        kind, index = self.actions.split(action)
        return kind.replace("_", " ") + f" {index}" * (len(self.actions[kind]) > 1)

    @abstractmethod
    def view(self, state: Record, seat: int | None) -> dict[str, Any]:
        """What `seat` knows, as a JSON-ready dict. If `seat` is None, it includes hidden information."""

    def describe(self, seen: dict[str, Any]) -> str:
        """Format the result of `view` as text."""
        return "\n".join(f"{key}: {value}" for key, value in seen.items())

    def take_shape(self) -> None:  # noqa: B027
        """Set `state_type`, `packed_type`, `actions` and the layouts, if they depend on options or content.

        The kernels are compiled again for each different `state_type`.
        """

    def pack(self, packed: Record) -> None:  # noqa: B027
        """Write the game's own options and content into `packed`, which kernels receive as `content`."""

    def check_bans(self) -> None:  # noqa: B027
        """Raise a `UserError` if the game cannot be played under `options.bans`."""

    def varied(self, **options: Any) -> Self:
        """A copy of this game with some options changed. Files that it has read are not read again."""
        inline = {**self.inline_options(), "content": self.content}
        kept = {name: getattr(self.options, name) for name in self.options.model_fields_set - options.keys()}
        game = type(self)(**{**{name: inline[name] for name in [*kept, "content"]}, **options})
        game.options = game.options.model_copy(update=kept)
        return game.named(self.variant)

    def named(self, variant: str | None) -> Self:
        """Set `variant`, and return this game."""
        self.variant = variant
        return self

    @property
    def variants(self) -> Sequence["Game"]:
        """The games that a deal may draw: only this one, unless it is a `Pool`."""
        return (self,)

    def variant_of(self, state: Record) -> "Game":
        """The one of `variants` that `state` is a game of."""
        return self

    def alone(self, what: str) -> Self:
        """This game. A pool raises an error instead, which says that `what` needs a single game."""
        return self

    def for_environment(self) -> "Game":
        """This game or, for a pool, its variants that have the usual number of seats."""
        return self

    @classmethod
    def aligned(cls, variants: Sequence[Self]) -> Sequence[Self]:
        """The variants of a pool, with one shape and encoding. Override this if options change those."""
        return variants

    @cached_property
    def plan(self) -> Plan:
        """The tables of the structured observation, with the names of their columns."""
        return Plan(self.variants[0])

    @cached_property
    def features(self) -> Features:
        """What is constant in the structured observation: the content, the rules' figures and the map."""
        return Features.of(self.plan, self.variants)

    def columns(self, array: str) -> list[str]:
        """The names of the columns of one array of the structured observation, or of its planes.

        The indexed form has only the first of them: those that `features` does not hold.
        """
        if array not in self.plan.tables:
            raise UserError(unknown("array", array, self.plan.tables))
        return [*self.plan.tables[array].names, *self.features.ending(array, self.plan)]

    def banning(self, side: int, item: Item) -> Self:
        """A copy of this game in which `side` may not use `item`. It is far faster than `varied`."""
        game = self._copy(bans={**self.options.bans, side: (*self.options.bans.get(side, ()), item.id)})
        game.packed["opening"]["bans"][0, item.index] |= 1 << side
        game.check_bans()
        return game

    def asking_always(self) -> Self:
        """A copy of this game with `auto_pass` off."""
        game = self._copy(auto_pass=False)
        game.packed["auto_pass"] = False
        return game

    def __getstate__(self) -> dict[str, Any]:
        """Without what it can work out again, which is large and may hold a user's lambdas."""
        return {name: value for name, value in vars(self).items() if name not in ("plan", "features")}

    def _copy(self, **options: Any) -> Self:
        game = copy.copy(self)
        game.options, game.packed = self.options.model_copy(update=options), self.packed.copy()
        return game

    def draw_piles(self, state: Record) -> Sequence[Array]:
        """The shuffled piles in `state`, as array views with the bottom card first.

        Return one for each stream in `state.shuffles`. Starting from a position with a new seed reshuffles
        them.
        """
        return ()

    @property
    def revisions(self) -> Mapping[str, int]:
        """How many times `"scripted"`, `"resample"` and `"pretrained"` have each changed, for these options.

        The numbers are part of the identity of each bundled agent that relies on that part, so results from
        before and after a change can be told apart.
        """
        return {}

    @property
    def default_max_turns(self) -> int:
        """The turn limit when the `max_turns` option is not given."""
        return MAX_TURNS

    @cached_property
    def items(self) -> Sequence[Item]:
        """The heroes, cards or units that can be banned, and that the balance lab measures."""
        return ()

    @cached_property
    def encoding(self) -> Sequence[str]:
        """The ids that the indices of its observations and actions stand for, if its options change them.

        Weights record this, and refuse a game in which their indices mean something else.
        """
        return ()

    def holdings(self, states: Array) -> Array:
        """Whether each side has each of `items` in these states, with shape `(games, sides, items)`."""
        return np.ones((len(states), self.n_sides, len(self.items)), np.bool_)

    @property
    def lineup_ids(self) -> Sequence[str]:
        """The ids of its line-ups: the heroes, decks or armies that a seat may play with."""
        return ()

    def label_of(self, key: str) -> str:
        """What a report calls the item or line-up with this id."""
        return next((item.name for item in self.items if item.id == key), key[:1].upper() + key[1:])

    def side_label(self, side: int) -> str:
        """What a report calls this side."""
        return f"Team {side}" if self.seats > self.n_sides else f"Seat {side}"

    def lineups(self, states: Array) -> Array:
        """Each seat's index in `lineup_ids`, or -1 if it has none yet, with shape `(games, seats)`."""
        return np.full((len(states), self.seats), -1)

    def with_lineups(self, by_seat: Sequence[str | None]) -> Self | None:
        """A copy in which each seat has this one of `lineup_ids`, or for None a random one.

        `probe` and `metagame` use it. It returns None, unless you override it in a game that deals line-ups.
        """
        return None

    @classmethod
    def id(cls) -> str:
        """The name with its version, such as `"team_battle_v0"`."""
        return f"{cls.name}_v{cls.version}"

    @property
    def ending_names(self) -> tuple[str, ...]:
        """The game's own `endings`, followed by `"forfeit"` and `"turn_limit"`."""
        return (*self.endings, "forfeit", "turn_limit")

    def given_options(self) -> dict[str, Any]:
        """The options that differ from their defaults, as a JSON-ready dict."""
        loaded = {"content"} if isinstance(self.options.content, Content) else None
        return self.options.model_dump(mode="json", exclude_defaults=True, exclude=loaded)

    def inline_options(self) -> dict[str, Any]:
        """Every option except `content`, as a JSON-ready dict.

        If one of your game's options names a file, override this to give the file's contents instead, so that
        replays do not need the file.
        """
        return self.options.model_dump(mode="json", exclude={"content"})

    def to_data(self) -> dict[str, Any]:
        """The whole game as JSON-ready data, from which `game_from_data` rebuilds it without any file."""
        return {"game": self.id(), "options": self.inline_options(), "content": self.content.to_data()}

    @property
    def scripted_kernel(self) -> Kernel | None:
        """The kernel that `scripted` is or names."""
        scripted = type(self).scripted
        return load_object(scripted) if isinstance(scripted, str) else scripted

    @property
    def code(self) -> str | None:
        """A hash of the rules of a user's own game.

        None for a bundled game, whose version identifies them.
        """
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
        return found or token_hex(8)  # Rules that cannot be hashed must never match any others.

    @property
    def content_digest(self) -> str:
        """A short hash of the content."""
        return self.content.digest

    @property
    def setup(self) -> dict[str, Any]:
        """The options and content, written alike for all games that are set up alike.

        Weights record a hash of this, to tell whether they were trained on a game.
        """
        return {**self.inline_options(), "content": self.content_digest}

    @property
    def identity(self) -> str:
        """A hash of everything that affects play: the rules, options, content and any files they name."""
        return digest_of([self.to_data(), self.code])

    def doc_tables(self) -> dict[str, list[list[str]]]:
        """Tables for the game's docs, by name. The first row of each is its header."""
        return {
            "actions": self.actions.doc_table(),
            "structure": self.plan.doc_table(),
            "features": self.features.doc_table(),
        }

    def compiled(self, driver: Kernel, *kernels: Kernel) -> Kernel:
        """Compile `driver`, a kernel that loops over games, for this game.

        The result calls `driver` with the game's `rules`, then `kernels`, and then your own arguments.
        """
        return entry_point(self.title, driver, self.rules, *kernels)

    def listening(self) -> Array:
        """A copy of `packed` that records events. Each thread needs its own."""
        packed = records(len(self.packed), self.packed_type)
        whole(packed)[:] = whole(self.packed)
        packed["log"]["listening"] = True
        return packed

    def text(self, state: Record, seat: int) -> str:
        """Describe what `seat` knows, followed by its numbered legal actions if it is to act."""
        lines = [self.describe(self.view(state, seat))]
        if seat == state.seat and state.mask.any():
            lines += ["", LEGAL_ACTIONS]
            lines += [f"{action:>5}: {name}" for name, action in self.legal_actions(state).items()]
        return "\n".join(lines)

    def legal_actions(self, state: Record) -> dict[str, int]:
        """The legal actions in `state`, as a dict from name to number."""
        return {self.action_name(action, state): action for action in np.flatnonzero(state.mask).tolist()}

    def _pack_options(self, packed: Record) -> None:
        packed.auto_pass = self.options.auto_pass
        packed.max_turns = self.max_turns
        packed.stake = self.stake
        packed.log.secret[: len(self.event_kinds)] = [kind in self.secret_events for kind in self.event_kinds]
        packed.log.ability_kind = self.event_kinds.index(self.ability_event) if self.ability_event else NONE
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
    def migrated(cls, options: dict[str, Any]) -> dict[str, Any]:
        """Stored `options`, with what it takes to play as the release that stored them did.

        When a rule is corrected, add an option for the old rule, and select it here if `options` lack it.
        """
        return options

    @classmethod
    def options_to_play(cls, bundled: Any, edited: Any) -> list[dict[str, str]]:
        """The sets of options that together use everything in the `edited` content.

        `wartable content check` validates each set. Override this if new content, such as a map, is used only
        when an option selects it.
        """
        return [{}]
