"""Pieces, skills and actions in words. Hexes and directions are named as they lie, for both sides."""

from dataclasses import dataclass
from typing import Self

from ...core import Record
from ..actions import ACTIONS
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
        kind, index = ACTIONS.split(action)
        match kind:
            case "hex":
                return f"{HEX_VERBS.get(ask, 'hex')} {hex_name(hex_for(side, index))}"
            case "own":
                return f"{SLOT_VERBS.get(ask, 'own')} {self.pieces[side][index]}"
            case "direction":
                return f"face {Direction(direction_for(side, index)).word}"
            case "order":
                return f"order {Order(Order.PREPARE + index).word}"
            case "job":
                return f"build {Job(index).word}" if index < Job.DEMOLISH else Job(index).word
            case "marker":
                return f"repair {Marker(index).word}"
            case "skill":
                return f"play {self.skills[side][index]}"
            case "enemy":
                return f"{'aim at enemy' if ask == Ask.AIM else 'attack'} {self.pieces[1 - side][index]}"
        return kind


def _skills(content: FrontlineContent, army: Army) -> list[str]:
    roster = content.skill_roster(army)
    return [
        content.skills[key].name if key else f"empty skill slot {slot}" for slot, key in enumerate(roster)
    ]
