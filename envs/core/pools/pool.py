"""A pool as a game: it has the kernels of its variants, and a record of content for each."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from itertools import takewhile
from typing import Any, Self

from ..content.loading import Item
from ..encoding.features import Features
from ..engine.game import Game, Kin
from ..engine.options import Options
from ..errors import UserError
from ..jit.compiler import Kernel
from ..jit.records import Array, Record, records, whole
from ..system.identity import digest_of
from .storing import packed_variants, unpacked_variants

# What a pool takes from its first variant. The others have the same, if they have its shape.
SHARED = (
    *("name", "title", "version", "rules", "endings", "event_kinds", "secret_events", "options_type"),
    *("stake", "scripted", "horizon", "doubt", "simulations", "critic_horizon", "structure"),
    *("state_type", "packed_type", "layout", "privileged_layout", "actions", "n_actions", "lines_in_use"),
)


class Pool(Game):
    """Several variants of one game. `make_game` returns one if you give it the option `pool`.

    It serves wherever a `Game` does. Its `seats` and `n_sides` are the most that any variant has. It has no
    `content` of its own: that is in each of its `variants`.
    """

    def __init__(self, variants: Sequence[Game], options: Options, label: Any, usual_seats: int = 0) -> None:
        """The pool takes the variants over. If they differ in seats, environments play the `usual_seats`."""
        self._variants, self.options, self.label, self.usual_seats = (
            tuple(variants),
            options,
            label,
            usual_seats,
        )
        self.kin = Kin()
        vars(self).update({name: getattr(variants[0], name) for name in SHARED})
        for figure in ("seats", "n_sides", "max_turns"):
            setattr(self, figure, max(getattr(each, figure) for each in variants))
        for place, variant in enumerate(variants):
            variant.packed["opening"]["pool_place"] = place

    @property
    def variants(self) -> Sequence[Game]:
        """The games that a deal may draw. Each one's `variant` is its name."""
        return self._variants

    def variant_of(self, state: Record) -> Game:
        return self._variants[state["pool_place"]]

    @property
    def content(self) -> Any:  # type: ignore[override]
        raise UserError("a pool has no content of its own: each of its `variants` has")

    @property
    def sides(self) -> Sequence[int]:
        if len({tuple(each.sides) for each in self.variants}) > 1:
            raise UserError(
                "this needs one way to seat the sides, and the variants of this pool have several"
            )
        return self.variants[0].sides

    @cached_property
    def packed(self) -> Array:  # type: ignore[override]
        """Every variant's record. Matches play each variant by itself, so only batches need this."""
        self.require_one_shape()
        packed = records(len(self.variants), self.packed_type)
        for place, variant in enumerate(self.variants):
            whole(packed)[place] = whole(variant.packed)[0]
            variant.packed = packed[place : place + 1]
        return packed

    @cached_property
    def features(self) -> Features:
        self.require_one_shape()
        return Features.of(self.plan, self.variants)

    def require_one_shape(self) -> None:
        first = self.variants[0]
        for other in self.variants:
            if (other.state_type, other.layout.size) != (first.state_type, first.layout.size):
                raise UserError(
                    f"{self.name} option pool: {first.variant} and {other.variant} have observations or "
                    "actions of different sizes, so only matches and the arena can mix them"
                )

    def alone(self, what: str) -> Self:
        raise UserError(f"{what} needs one game, and a pool has several; leave out the option pool")

    def for_environment(self) -> Game:
        seats = sorted({each.seats for each in self.variants})
        if len(seats) > 1 and self.usual_seats not in seats:
            raise UserError(
                f"{self.name} option pool: an environment has one number of seats, and these variants have "
                f"{' or '.join(map(str, seats))}; give an option that narrows the pool, such as its mode"
            )
        usual = [each._copy() for each in self.variants if len(seats) > 1 and each.seats == self.usual_seats]
        pool = self._with(usual) if usual else self
        pool.require_one_shape()
        return pool

    def varied(self, **options: Any) -> Self:
        label = str(self.label)
        if str(options.pop("pool", None) or label) not in (label, label.rpartition("_v")[0]):
            raise UserError(f"this game's pool is {label}, which cannot change; leave the option out")
        variants = [each.varied(**options) for each in self.variants]
        return self._with(variants, **{name: getattr(variants[0].options, name) for name in options})

    def banning(self, side: int, item: Item) -> Self:
        return self.varied(bans={**self.options.bans, side: (*self.options.bans.get(side, ()), item.id)})

    def asking_always(self) -> Self:
        return self._with([each.asking_always() for each in self.variants], auto_pass=False)

    def _with(self, variants: Sequence[Game], **options: Any) -> Self:
        return type(self)(variants, self.options.model_copy(update=options), self.label, self.usual_seats)

    def action_name(self, action: int, state: Record | None = None) -> str:
        if state is None:  # The variants may have different cards in one place.
            return super().action_name(action)
        return self.variant_of(state).action_name(action, state)

    def view(self, state: Record, seat: int | None) -> dict[str, Any]:
        return self.variant_of(state).view(state, seat)

    def text(self, state: Record, seat: int) -> str:
        return self.variant_of(state).text(state, seat)

    def draw_piles(self, state: Record) -> Sequence[Array]:
        return self.variant_of(state).draw_piles(state)

    @property
    def revisions(self) -> Mapping[str, int]:
        listed = sorted(pair for each in self.variants for pair in each.revisions.items())
        return dict(listed)  # the highest of each

    @cached_property
    def items(self) -> Sequence[Item]:
        """Those of all variants, once each. An item's `index` may differ between variants."""
        return list({item.id: item for each in self.variants for item in each.items}.values())

    @cached_property
    def encoding(self) -> Sequence[str]:
        by_index = zip(*(each.encoding for each in self.variants), strict=False)
        return [ids[0] for ids in takewhile(lambda ids: len(set(ids)) == 1, by_index)]

    @cached_property
    def lineup_ids(self) -> Sequence[str]:
        return list(dict.fromkeys(key for each in self.variants for key in each.lineup_ids))

    def id(self) -> str:  # type: ignore[override]
        return self.variants[0].id()

    @property
    def scripted_kernel(self) -> Kernel | None:
        return self.variants[0].scripted_kernel

    @property
    def code(self) -> str | None:
        codes = [each.code for each in self.variants]
        return digest_of(codes) if any(codes) else None

    @property
    def content_digest(self) -> str:
        return self.identity[: len(self.variants[0].content_digest)]

    @cached_property
    def identity(self) -> str:
        return digest_of([self._data, self.code])

    def given_options(self) -> dict[str, Any]:
        return {**super().given_options(), "pool": self.label}

    def to_data(self) -> dict[str, Any]:
        return self._data | {"pool": {**self._data["pool"], "label": self.label}}

    @cached_property
    def _data(self) -> dict[str, Any]:
        return {"game": self.id(), "options": {}, **packed_variants(self.variants)}

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        """It never changes, and is large, so copies share it and its variants."""
        memo.update({id(each): each for each in self.variants})
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        """As data, which is a small fraction of the size of the records."""
        key = repr((self.identity, self.label, self.options.model_fields_set, self.usual_seats))
        return _unpickled, (
            key,
            type(self.variants[0]),
            self._data,
            self.options,
            self.label,
            self.usual_seats,
        )


_last_unpickled: dict[str, Pool] = {}


def _unpickled(key: str, kind: type[Game], data: dict[str, Any], *others: Any) -> Pool:
    """A worker is sent the same pool with each shard of a match, and builds it only once."""
    if (pool := _last_unpickled.get(key)) is None:
        pool = Pool(unpacked_variants(kind, data), *others)
        _last_unpickled.clear()
        _last_unpickled[key] = pool
    return pool
