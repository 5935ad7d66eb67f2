"""What a map's file may say (F1-F7, F11)."""

from typing import Annotated, Any, Self

import numpy as np
from pydantic import BeforeValidator, Field, model_validator

from ...core import Array, Entry, Problem, Term
from ..hexes import (
    BOARD,
    COLUMN,
    COLUMNS,
    DIRECTIONS,
    HEXES,
    NEIGHBOURS,
    OFF_MAP,
    ROW,
    ROWS,
    Direction,
    distance,
    hex_name,
    hex_named,
    opposite,
)
from ..vocabulary import MAX_STARTING_VEHICLES, Army, Terrain


class Site(Term):
    """An army's base has the army's number."""

    US_BASE = Army.US
    GERMAN_BASE = Army.GERMANY
    POINT_1 = 2
    POINT_2 = 3


class Cross(Term):
    NONE = 0
    BLUE = 1
    BLACK = 2


SITES = len(Site)
SITE_SYMBOLS = dict(zip("UG12", Site, strict=True))
SITE_NAMES = ("the US base", "the German base", "point 1", "point 2")
TERRAIN_SYMBOLS = dict(zip("=.WH", Terrain, strict=True))
LEGEND = "= road, . clear, w woods, H house, U and G the bases, 1 and 2 the points"

BOARDS = 1 + 2 * (COLUMN // BOARD) + ROW // BOARD  # each hex's board, from 1 to 6
DEPOT_BOARDS = (2, 5)  # F11, by army
DEPOT_MARGIN = 2
BASE_CLEARANCE = 3  # F6


def place(hex: int) -> str:
    return f"row {ROW[hex]}, column {COLUMN[hex]}"


def _picture(given: Any) -> str:
    """The terrain without its spacing, which is only for the eye."""
    if isinstance(given, list | tuple):
        given = "\n".join(map(str, given))
    if not isinstance(given, str):
        raise ValueError(f"must be {ROWS} lines of text, not {given!r:.40}")
    rows = [symbols for line in given.splitlines() if (symbols := "".join(line.split()))]
    for row, symbols in enumerate(rows[:ROWS]):
        for column, symbol in enumerate(symbols[:COLUMNS]):
            if symbol.upper() not in TERRAIN_SYMBOLS.keys() | SITE_SYMBOLS.keys():
                raise ValueError(f"row {row}, column {column}: unknown symbol {symbol!r}; use {LEGEND}")
        if len(symbols) != COLUMNS:
            column = min(len(symbols), COLUMNS)
            raise ValueError(f"row {row}, column {column}: the row has {len(symbols)} hexes, not {COLUMNS}")
    if len(rows) != ROWS:
        raise ValueError(f"row {min(len(rows), ROWS)}, column 0: the map has {len(rows)} rows, not {ROWS}")
    return "\n".join(rows).upper().replace("W", "w")


def _edge(given: Any) -> str:
    hex, direction = _read_edge(given)
    return f"{hex_name(hex)} {direction.word}"


def _read_edge(given: Any) -> tuple[int, Direction]:
    *name, side = str(given).split() or [""]
    if not name:
        raise ValueError(f"an edge is a hex and a direction, as in 'r3c12 ne', not {given!r:.40}")
    hex = hex_named(" ".join(name))
    try:
        direction = Direction.named(side)
    except ValueError:
        choices = ", ".join(each.word for each in Direction)
        raise ValueError(f"{place(hex)}: unknown direction {side!r:.40}; choose from {choices}") from None
    if NEIGHBOURS[hex, direction] == OFF_MAP:
        raise ValueError(f"{place(hex)}: its {direction.word} edge is the rim of the map")
    return hex, direction


Edges = Annotated[tuple[Annotated[str, BeforeValidator(_edge)], ...], Field(max_length=HEXES * DIRECTIONS)]


class Map(Entry):
    terrain: Annotated[str, BeforeValidator(_picture)]
    black_crosses: Edges = ()
    blue_crosses: Edges = ()

    @property
    def symbols(self) -> str:
        """By hex."""
        return self.terrain.replace("\n", "").upper()

    @property
    def ground(self) -> Array:
        """Each hex's Terrain. F7: the sites stand on houses."""
        return np.array([TERRAIN_SYMBOLS.get(symbol, Terrain.BUILDING) for symbol in self.symbols])

    @property
    def sites(self) -> list[int]:
        return [self.symbols.index(symbol) for symbol in SITE_SYMBOLS]

    @property
    def crosses(self) -> Array:
        """The Cross on each hex's edge in each direction."""
        crosses = np.zeros((HEXES, DIRECTIONS), np.int64)
        for colour, field in ((Cross.BLACK, "black_crosses"), (Cross.BLUE, "blue_crosses")):
            for hex, direction in map(_read_edge, getattr(self, field)):
                if crosses[hex, direction] not in (Cross.NONE, colour):
                    raise Problem((field,), f"{place(hex)}: its {direction.word} edge has a black cross too")
                crosses[hex, direction] = crosses[NEIGHBOURS[hex, direction], opposite(direction)] = colour
        return crosses

    def depot_sites(self, army: int) -> Array:
        """F11: whether each hex may take that army's depot."""
        ground, on_board = self.ground, BOARDS == DEPOT_BOARDS[army]
        sites = on_board & (ground == Terrain.BUILDING)
        if not sites.any():
            margin = np.min([(ROW % BOARD, COLUMN % BOARD), (~ROW % BOARD, ~COLUMN % BOARD)], axis=(0, 1))
            sites = on_board & (ground != Terrain.ROAD) & (margin >= DEPOT_MARGIN)
        sites[self.sites] = False
        return sites

    @model_validator(mode="after")
    def _is_playable(self) -> Self:
        """F6: each site is on the map once, bases and depots have room, and the sites are connected."""
        for symbol, site in SITE_SYMBOLS.items():
            found = [hex for hex, each in enumerate(self.symbols) if each == symbol]
            if not found:
                raise Problem(("terrain",), f"{SITE_NAMES[site]} is missing: mark its house with {symbol}")
            if len(found) > 1:
                raise Problem(
                    ("terrain",), f"{place(found[1])}: {SITE_NAMES[site]} is already at {place(found[0])}"
                )
        for army in Army:
            self._check_base(army)
            self._check_depot_board(army)
        self._check_routes()
        return self

    def _check_depot_board(self, army: Army) -> None:
        if not self.depot_sites(army).any():
            on_board = np.flatnonzero(BOARDS == DEPOT_BOARDS[army]).tolist()
            taken = [hex for hex in self.sites if hex in on_board]
            fault = f"{place((taken or [on_board[len(on_board) // 2]])[0])}: board 0{DEPOT_BOARDS[army]}"
            remedy = "another house" if taken else "a house, or a middle hex that is no road"
            raise Problem(("terrain",), f"{fault} has no site for a depot; it needs {remedy}")

    def _check_routes(self) -> None:
        exits = np.where(self.crosses == Cross.BLACK, OFF_MAP, NEIGHBOURS).tolist()
        frontier, reached = {self.sites[Site.US_BASE]}, {OFF_MAP}
        while frontier:
            reached |= frontier
            frontier = {there for hex in frontier for there in exits[hex]} - reached
        for name, hex in zip(SITE_NAMES, self.sites, strict=True):
            if hex not in reached:
                raise Problem(("black_crosses",), f"{place(hex)}: they cut {name} off from the US base")

    def _check_base(self, army: Army) -> None:
        base, enemy, ground = self.sites[army], 1 - army, self.ground
        fault = f"{place(base)}: {SITE_NAMES[army]}"
        kept_clear = {
            SITE_NAMES[enemy]: [self.sites[enemy]],
            f"board 0{DEPOT_BOARDS[enemy]}, the enemy's depot board": np.flatnonzero(
                BOARDS == DEPOT_BOARDS[enemy]
            ).tolist(),
        }
        for name, hexes in kept_clear.items():
            if (gap := min(distance(base, hex) for hex in hexes)) < BASE_CLEARANCE:
                raise Problem(("terrain",), f"{fault} is {gap} from {name}; it needs {BASE_CLEARANCE}")
        beside = NEIGHBOURS[base][(self.crosses[base] != Cross.BLACK) & (NEIGHBOURS[base] != OFF_MAP)]
        if (room := (ground[beside] != Terrain.BUILDING).sum()) < MAX_STARTING_VEHICLES:
            raise Problem(
                ("terrain",),
                f"{fault} has room for {room} vehicles beside it; it needs {MAX_STARTING_VEHICLES} "
                "neighbours that are neither houses nor behind a black cross",
            )
