"""I47: the actions of every deck."""

from ..core import Action, Actions
from .vocabulary import CAPITALS, MAX_TITLES, SEATS, ZONES

ACTIONS = Actions(
    PASS=Action("Pass: decline, or finish a set or an amount"),
    YES=Action("Yes: accept, mulligan, pay, add one to an amount, take the first option or this copy"),
    DEVELOP=Action("Develop; a title and a zone follow"),
    ZONE=Action("A zone: the own kingdom, quest zone and battlefield, then the enemy's", SEATS * ZONES),
    DEVELOPMENT=Action(
        "A development in that zone: an own one by title next, an enemy's at random", SEATS * ZONES
    ),
    CAPITAL=Action("A capital board: dwarf, empire, orc, chaos", len(CAPITALS)),
    TITLE=Action("A title out of play, or face down", MAX_TITLES),
    OWN=Action("An own title in play, on the chain or triggering: use it, or choose it", MAX_TITLES),
    ENEMY=Action("An enemy title, likewise", MAX_TITLES),
)
ACTION = ACTIONS.offsets
