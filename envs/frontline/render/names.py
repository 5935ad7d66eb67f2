"""Pieces, skills and actions in words. Hexes and directions are named as they lie, for both sides."""

from dataclasses import dataclass
from typing import Self

from ...core import Record
from .. import actions
from ..content.schema import FrontlineContent
from ..hexes import Direction, direction_for, hex_for, hex_name
from ..state import Ask
from ..vocabulary import Army, Job, Marker, Order

HEX_VERBS = {Ask.PLACE: "place at", Ask.MOVE: "move to", Ask.AIM: "aim at", Ask.SITE: "work on"}
SLOT_VERBS = {
    Ask.GARRISON: "garrison",
    Ask.CARRIER: "board",
    Ask.PURCHASE: "produce",
    Ask.CHANGE: "change",
    Ask.AIM: "aim at",
}


@dataclass(frozen=True)
class Names:
    """By side and slot."""

    pieces: list[list[str]]
    skills: list[list[str]]

    @classmethod
    def of(cls, content: FrontlineContent) -> Self:
        return cls([content.piece_names(army) for army in Army], [_skills(content, army) for army in Army])

    def action(self, action: int, state: Record | None) -> str:
        """With no position, as the US would mean it."""
        side = Army.US if state is None else int(state.seat)
        ask = Ask.NOTHING if state is None else Ask(state.armies[side].decision.ask)
        if action < actions.OWN:
            return f"{HEX_VERBS.get(ask, 'hex')} {hex_name(hex_for(side, action - actions.HEX))}"
        if action < actions.DIRECTION:
            return f"{SLOT_VERBS.get(ask, 'own')} {self.pieces[side][action - actions.OWN]}"
        if action < actions.ORDER:
            return f"face {Direction(direction_for(side, action - actions.DIRECTION)).word}"
        if action < actions.JOB:
            return f"order {Order(Order.PREPARE + action - actions.ORDER).word}"
        if action < actions.MARKER:
            job = Job(action - actions.JOB)
            return f"build {job.word}" if job < Job.DEMOLISH else job.word
        if action < actions.SKILL:
            return f"repair {Marker(action - actions.MARKER).word}"
        if action < actions.PASS:
            return f"play {self.skills[side][action - actions.SKILL]}"
        if action < actions.ENEMY:
            return "pass" if action == actions.PASS else "surrender"
        verb = "aim at enemy" if ask == Ask.AIM else "attack"
        return f"{verb} {self.pieces[1 - side][action - actions.ENEMY]}"


def _skills(content: FrontlineContent, army: Army) -> list[str]:
    roster = content.skill_roster(army)
    return [
        content.skills[key].name if key else f"empty skill slot {slot}" for slot, key in enumerate(roster)
    ]
