"""Things and actions in words."""

from collections.abc import Sequence

from ...core import Record
from .. import actions
from ..state import Ask, Narrowing
from ..vocabulary import CAPITALS, MAX_TITLES, ZONES, Zone

ZONE_NAMES = {Zone.KINGDOM: "kingdom", Zone.QUEST: "quest zone", Zone.BATTLEFIELD: "battlefield"}
VERBS = {
    Ask.DEVELOP: "develop",
    Ask.SEARCH: "take",
    Ask.KEEP: "keep",
    Ask.COUNTERDRAFT: "discard",
    Ask.REINFORCE: "keep",
    Ask.TRIGGER: "resolve",
    Ask.TARGET: "target",
    Ask.SACRIFICE: "sacrifice",
    Ask.DESTINATION: "move to",
    Ask.COMMANDEER: "play",
    Ask.RESTORE: "restore",
    Ask.ATTACK: "attack",
    Ask.ATTACKERS: "attack with",
    Ask.DEFENDERS: "defend with",
    Ask.ASSIGN: "assign to",
}


def action_name(titles: Sequence[str], action: int, state: Record | None) -> str:
    if action < actions.ZONE:
        return {actions.PASS: "pass", actions.YES: "yes", actions.DEVELOP: "develop"}[action]
    if actions.CAPITAL <= action < actions.TITLE:
        return f"choose {CAPITALS[action - actions.CAPITAL].word} capital"
    ask = Ask.NOTHING if state is None else Ask(state.ask)
    verb = VERBS.get(ask, "choose")
    if ask == Ask.WINDOW and actions.TITLE <= action < actions.ENEMY:
        verb = "play" if action < actions.OWN else "use"
    if state is not None and state.narrowing == Narrowing.DEVELOPMENT:
        verb = "choose"
    return f"{verb} {_object(titles, action, state is None)}"


def _object(titles: Sequence[str], action: int, say_own: bool) -> str:
    if action < actions.CAPITAL:
        is_development, place = divmod(action - actions.ZONE, actions.DEVELOPMENT - actions.ZONE)
        enemy, zone = divmod(place, ZONES)
        return "enemy " * enemy + ZONE_NAMES[Zone(zone)] + " development" * is_development
    run, title = divmod(action - actions.TITLE, MAX_TITLES)
    name = titles[title] if title < len(titles) else f"spare card {title + 1}"
    return ("", "own " * say_own, "enemy ")[run] + name
