"""An estimate of the final rewards, from public facts alone."""

import math

from ..core import Array, Record, kernel
from .rules.things import is_face_up, zone_thing
from .state import CARD_THINGS, Origin, Phase, Role, Stage
from .terms import ZONES, Kind, Zone

# In log-odds of winning.
BURNED = 1.2  # a zone; a damaged one counts for its share of DAMAGED
DAMAGED = 0.9
KINGDOM_POWER = 0.16
QUEST_POWER = 0.16
BATTLEFIELD_POWER = 0.2
UNIT_LIFE = 0.03
CORRUPTED = -0.05
DEVELOPMENT = 0.04
CARD = 0.03
PLAYED_COST = 0.1  # of a card that is paid for and waits on the chain
FIGHTER_POWER = 0.05
LAST_TURNS = 4  # of cards, from which an emptying deck counts
TURN_SHORT = -0.6


@kernel
def strength(state: Record, content: Record, seat: int) -> float:
    player = state.players[seat]
    draws = state.cards[zone_thing(seat, Zone.QUEST)].power
    result = CARD * player.hand.length + QUEST_POWER * draws
    result += KINGDOM_POWER * state.cards[zone_thing(seat, Zone.KINGDOM)].power
    result += BATTLEFIELD_POWER * state.cards[zone_thing(seat, Zone.BATTLEFIELD)].power
    result += TURN_SHORT * max(LAST_TURNS - player.deck.length / max(draws, 1), 0.0)
    for zone in range(ZONES):
        card = state.cards[zone_thing(seat, zone)]
        harm = min((card.damage + card.assigned + card.pending) / card.hp, 1.0)
        result -= BURNED if player.burning[zone] else DAMAGED * harm
        result += DEVELOPMENT * player.developments[zone]
    for thing in range(CARD_THINGS, state.card_count):
        card = state.cards[thing]
        if is_face_up(card) and card.kind == Kind.UNIT and card.seat == seat:
            result += UNIT_LIFE * max(card.hp - card.damage - card.assigned, 0) + CORRUPTED * card.corrupted
            result += FIGHTER_POWER * card.power * (card.role != Role.NONE)
    for place in range(state.depth):
        entry = state.stack[place]
        if entry.stage == Stage.WAITING and entry.origin == Origin.PLAYED and entry.seat == seat:
            result += PLAYED_COST * content.titles[entry.title].cost
    return result


@kernel
def evaluate(state: Record, content: Record, out: Array) -> None:
    if state.phase > Phase.SETUP:
        lead = math.tanh((strength(state, content, 0) - strength(state, content, 1)) / 2)
        out[0], out[1] = lead, -lead
