"""T23-T27: playing a card, with its attribute and perhaps a Power Potion."""

from ...core import Record, is_banned, kernel
from ..actions import ACTION
from ..content.packing import NO_POTION, card_ability
from ..state import Event
from ..vocabulary import ATTRIBUTES, CARD_ITEMS, MAX_KINDS
from .piles import emit_card, spend


@kernel
def copies_of(hero: Record, kind: int) -> int:
    copies = 0
    for attribute in range(ATTRIBUTES):
        copies += hero.hand[kind * ATTRIBUTES + attribute]
    return copies


@kernel
def kinds_held(hero: Record) -> int:
    """A bit for each."""
    kinds = 0
    for kind in range(MAX_KINDS):
        kinds |= int(copies_of(hero, kind) > 0) << kind
    return kinds


@kernel
def has_potion(state: Record, content: Record, seat: int) -> bool:
    if content.potion == NO_POTION or is_banned(state, seat, CARD_ITEMS + content.potion):
        return False
    return copies_of(state.heroes[seat], content.potion) > 0


@kernel
def enhancement_of(content: Record, hero: Record, card: int, with_potion: bool) -> int:
    """T24-T25: a match and a Potion each enhance a card, and both count only where it stacks."""
    matches = card % ATTRIBUTES == hero.attribute
    return min(int(matches) + int(with_potion), content.kinds[card // ATTRIBUTES].most_enhancement)


@kernel
def card_of(action: int) -> int:
    return action - (ACTION.WITH_POTION if action >= ACTION.WITH_POTION else ACTION.CARD)


@kernel
def ability_played(content: Record, hero: Record, action: int) -> int:
    card = card_of(action)
    return card_ability(card // ATTRIBUTES, enhancement_of(content, hero, card, action >= ACTION.WITH_POTION))


@kernel
def spend_played(state: Record, content: Record, seat: int, action: int) -> None:
    """T52: a card is spent at the step that names it. T51: Potions go in the attributes' order."""
    card = card_of(action)
    spend(state, seat, card)
    emit_card(content, Event.USE, seat, card)
    if action >= ACTION.WITH_POTION:
        potion = content.potion * ATTRIBUTES
        while state.heroes[seat].hand[potion] == 0:
            potion += 1
        spend(state, seat, potion)
        emit_card(content, Event.USE, seat, potion)
