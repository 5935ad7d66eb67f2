"""Actions in words. Hexes and directions are named as they lie, for both sides."""

from ...core import Record
from ..actions import ACTIONS
from ..hexes import Direction, direction_for, hex_for, hex_name
from ..options import FrontlineBase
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


def action_name(game: FrontlineBase, action: int, state: Record | None) -> str:
    """With no position, as the US would mean it."""
    side = Army.US if state is None else int(state.seat)
    ask = Ask.NOTHING if state is None else Ask(state.armies[side].decision.ask)
    kind, index = ACTIONS.split(action)
    match kind:
        case "hex":
            return f"{HEX_VERBS.get(ask, 'hex')} {hex_name(hex_for(side, index))}"
        case "own":
            return f"{SLOT_VERBS.get(ask, 'own')} {game.piece_names[side][index]}"
        case "direction":
            return f"face {Direction(direction_for(side, index)).word}"
        case "order":
            return f"order {Order(Order.PREPARE + index).word}"
        case "job":
            return f"build {Job(index).word}" if index < Job.DEMOLISH else Job(index).word
        case "marker":
            return f"repair {Marker(index).word}"
        case "skill":
            return f"play {game.skill_names[side][index]}"
        case "enemy":
            return f"{'aim at enemy' if ask == Ask.AIM else 'attack'} {game.piece_names[1 - side][index]}"
    return kind
