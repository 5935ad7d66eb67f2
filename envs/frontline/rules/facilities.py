"""Facilities, from stock to the map and back (F38-F42)."""

from ...core import Record, emit, kernel
from ..hexes import DIRECTIONS, OFF_MAP, neighbour
from ..state import NO_FACILITY, Event, Hazard, Stage
from ..vocabulary import FACILITIES, FACILITY_ITEMS, FACILITY_SLOTS, Job


@kernel
def in_stock(state: Record, side: int, kind: int) -> int:
    """The number of such a facility, or NO_FACILITY."""
    for number in range(side * FACILITY_SLOTS, (side + 1) * FACILITY_SLOTS):
        if state.facilities[number].kind == kind and state.facilities[number].stage == Stage.STOCK:
            return number
    return NO_FACILITY


@kernel
def facility_at(state: Record, hex: int) -> Record:
    return state.facilities[state.facility[hex]]


@kernel
def report_facility(content: Record, kind: int, facility: Record) -> None:
    emit(content, kind, facility.side, FACILITY_ITEMS + facility.kind, amount=facility.hex)


@kernel
def is_live_mine(facility: Record) -> bool:
    return facility.kind == Job.MINE and facility.stage == Stage.STANDING


@kernel
def mark_minefield(state: Record, mine: Record, mined: bool) -> None:
    """F39: the marker's hex and its six neighbours."""
    bit = Hazard.MINEFIELD << mine.side
    for direction in range(DIRECTIONS + 1):
        hex = neighbour(mine.hex, direction) if direction < DIRECTIONS else mine.hex
        if hex != OFF_MAP:
            state.hazards[hex] = state.hazards[hex] | bit if mined else state.hazards[hex] & ~bit


@kernel
def stand(state: Record, content: Record, facility: Record) -> None:
    facility.stage = Stage.STANDING
    facility.finished = state.finished
    state.finished += 1
    if facility.kind == Job.DEPOT:
        state.armies[facility.side].depot = facility.hex
    elif facility.kind == Job.MINE:
        facility.triggers = content.mine_triggers
        mark_minefield(state, facility, True)
    report_facility(content, Event.BUILD, facility)


@kernel
def remove(state: Record, facility: Record, stage: int) -> None:
    """Off the map: back into stock, or spent."""
    if is_live_mine(facility):
        facility.stage = stage
        mark_minefield(state, facility, False)
        for number in range(FACILITIES):  # Fields may overlap.
            if is_live_mine(state.facilities[number]):
                mark_minefield(state, state.facilities[number], True)
    elif facility.kind == Job.DEPOT:
        state.armies[facility.side].depot = OFF_MAP
    state.facility[facility.hex] = NO_FACILITY
    facility.stage = stage
    facility.hex = OFF_MAP
    facility.facing = facility.triggers = facility.finished = 0


@kernel
def end_job(state: Record, engineer: Record) -> None:
    """F41: an unfinished facility's marker comes back, but not its cost."""
    job = engineer.job
    if job.kind < Job.DEMOLISH and facility_at(state, job.hex).stage == Stage.BUILDING:
        remove(state, facility_at(state, job.hex), Stage.STOCK)
    job.kind = job.rounds_left = job.hex = job.vehicle = job.marker = 0
