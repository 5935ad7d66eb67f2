"""Content as kernels read it, with the map's tables of neighbours, sight and journeys."""

import functools
import math
from typing import NamedTuple

import numpy as np

from ...core import NONE, Array, Record, content_record, kernel, record
from ..hexes import CELL, DIRECTIONS, DISTANCES, FARTHEST, HEX_IN, HEXES, LINES, NEIGHBOURS, OFF_MAP, OFFSETS
from ..state import STATE
from ..vocabulary import (
    ARMIES,
    FACILITY_KINDS,
    FACILITY_SLOTS,
    PIECES,
    SKILL_ITEMS,
    SKILL_SLOTS,
    SLOTS,
    UNIT_ITEMS,
    Army,
    Job,
    Terrain,
    Trait,
)
from .maps import SITES, Cross, Map
from .schema import Constants, FrontlineContent, Terrains, Unit

BARRED = 100  # an entry cost beyond any allowance
NO_ROUTE = 127  # or a journey at least this long

UNIT_FIGURES = "kind source cost movement strength front flank min_range range dice penetration".split()
SKILL_FIGURES = "do cost delay uses aimed needs_depot amount radius dice penetration".split()
ARMY_FIGURES = "munitions repair_rounds build_rounds joint_repair".split()
RULE_FIGURES = [name for name in Constants.model_fields if name != "turns"]

# `subject` is the item, or NONE in an empty slot.
UNIT = record(
    subject=np.int8,
    starts=np.bool_,
    worth=np.float32,
    **dict.fromkeys(UNIT_FIGURES, np.int8),
    **{trait.word: np.bool_ for trait in Trait},
)
SKILL = record(subject=np.int8, unit=np.int8, **dict.fromkeys(SKILL_FIGURES, np.int8))
COMMAND = record(
    **dict.fromkeys(ARMY_FIGURES, np.int8),
    skills=(SKILL, SKILL_SLOTS),
    depot_sites=(np.bool_, HEXES),
    nearest_depot_site=np.int16,  # by vehicle from the base, or OFF_MAP
)
GOING = record(
    costs=(np.int8, len(Terrain)),
    exits=(np.int16, HEXES, DIRECTIONS),  # the neighbour, or OFF_MAP behind a cross
    journeys=(np.int8, HEXES, HEXES),  # MP to a hex from each other, on the bare map and without turning
)

CONTENT = content_record(
    STATE,
    surrender=np.bool_,
    **dict.fromkeys(RULE_FIGURES, np.int8),
    cover=(np.int8, len(Terrain)),
    blocks_sight=(np.bool_, len(Terrain)),
    facility_costs=(np.int8, FACILITY_KINDS),
    facility_kinds=(np.int8, FACILITY_SLOTS),  # or NONE
    sites=(np.int16, SITES),
    units=(UNIT, PIECES),
    armies=(COMMAND, ARMIES),
    terrain=(np.int8, HEXES),
    on_foot=GOING,
    by_vehicle=GOING,
    sight=(np.bool_, HEXES, HEXES),  # on the bare map
    lines=(np.int16, *LINES.shape),
)


@kernel
def unit_of(content: Record, piece: Record) -> Record:
    return content.units[piece.number]


@kernel
def skill_of(content: Record, side: int, slot: int) -> Record:
    return content.armies[side].skills[slot]


class Going(NamedTuple):
    costs: list[int]
    exits: Array
    journeys: Array


def pack_content(content: FrontlineContent, board: Map, packed: Record) -> None:
    _copy(content.rules, packed, RULE_FIGURES)
    facilities = [content.facilities[Job(kind).word] for kind in range(FACILITY_KINDS)]
    kinds = [kind for kind, facility in enumerate(facilities) for _ in range(facility.stock)]
    packed.facility_costs = [facility.cost for facility in facilities]
    packed.facility_kinds = kinds + [NONE] * (FACILITY_SLOTS - len(kinds))
    for army in Army:
        _copy(content.armies[army.word], packed.armies[army], ARMY_FIGURES)
        _pack_units(content, army, packed.units[army * SLOTS :])
        _pack_skills(content, army, packed.armies[army].skills)
    _pack_map(board, content.terrain, packed)


def _copy(entry: object, packed: Record, fields: list[str]) -> None:
    for field in fields:
        packed[field] = getattr(entry, field)


def _pack_units(content: FrontlineContent, army: Army, packed: Array) -> None:
    ids, starters = list(content.units), content.starters(army)
    for slot, (key, row) in enumerate(zip(content.roster(army), packed, strict=False)):
        row.subject = UNIT_ITEMS + ids.index(key) if key else NONE
        if key:
            _copy(content.units[key], row, UNIT_FIGURES)
            row.starts, row.worth = slot in starters, _worth(content.units[key])
            for trait in content.units[key].traits:
                row[trait.word] = True


def _worth(unit: Unit) -> float:
    """Roughly in munitions, for `evaluate` and agents: what it can take, times what it can deal."""
    toughness = unit.strength or 1.5 + 0.6 * (unit.front + unit.flank)
    firepower = 1 + (unit.dice > 0) * (unit.dice + 0.4 * unit.penetration) * (0.4 + 0.2 * unit.range)
    return 0.75 * math.sqrt(toughness * firepower)


def _pack_skills(content: FrontlineContent, army: Army, packed: Array) -> None:
    for key, row in zip(content.skill_roster(army), packed, strict=True):
        row.subject = SKILL_ITEMS + list(content.skills).index(key) if key else NONE
        if key:
            skill = content.skills[key]
            _copy(skill, row, SKILL_FIGURES)
            row.unit = UNIT_ITEMS + list(content.units).index(skill.unit) if skill.unit else NONE


def _pack_map(board: Map, terrains: Terrains, packed: Record) -> None:
    packed.terrain, packed.sites, packed.lines = board.ground, board.sites, LINES
    packed.cover, packed.blocks_sight = _figures(terrains, "cover"), _figures(terrains, "blocks_sight")
    packed.sight = _sight(board, terrains)
    _copy(_going(board, terrains, "personnel", Cross.BLACK), packed.on_foot, list(Going._fields))
    _copy(_going(board, terrains, "vehicle", Cross.BLUE), packed.by_vehicle, list(Going._fields))
    for army in Army:
        command, journeys = packed.armies[army], packed.by_vehicle.journeys[:, board.sites[army]]
        command.depot_sites = board.depot_sites(army)
        sites = np.flatnonzero(command.depot_sites)[:: -1 if army else 1]  # Ties fall alike for both.
        command.nearest_depot_site = min(sites, key=journeys.__getitem__, default=OFF_MAP)


def _figures(terrains: Terrains, field: str) -> list[int]:
    return [getattr(getattr(terrains, terrain.word), field, BARRED) for terrain in Terrain]


@functools.lru_cache(maxsize=16)
def _sight(board: Map, terrains: Terrains) -> Array:
    """F27, between every two hexes."""
    blocks = np.append(np.array(_figures(terrains, "blocks_sight"))[board.ground], True)[HEX_IN]
    clear = np.ones((HEXES, HEXES), np.bool_)
    for step in range(1, FARTHEST):
        start, end = np.nonzero(clear & (DISTANCES[OFFSETS] > step))
        clear[start, end] = ~blocks[CELL[start, None] + LINES[OFFSETS[start, end], step]].all(axis=1)
    return clear


@functools.lru_cache(maxsize=32)
def _going(board: Map, terrains: Terrains, mover: str, stopped_by: Cross) -> Going:
    """A journey may end in a barred hex, which then costs nothing, so that a vehicle can head for a house."""
    costs = _figures(terrains, mover)
    entry = np.array(costs, np.int16)[board.ground]
    exits = np.where(board.crosses >= stopped_by, OFF_MAP, NEIGHBOURS)
    journeys = np.full((HEXES, HEXES), NO_ROUTE, np.int16)
    start, direction = np.nonzero(exits != OFF_MAP)
    end = exits[start, direction]
    journeys[end, start] = entry[end] % BARRED
    np.fill_diagonal(journeys, 0)
    for through in np.flatnonzero(entry != BARRED):  # Floyd-Warshall
        np.minimum(journeys, journeys[:, through, None] + journeys[through], out=journeys)
    return Going(costs, exits, journeys)
