"""Selectors: which things an ability means, and the amounts and conditions that count them."""

from typing import NamedTuple

from ...core import Record, kernel, truncate
from ..state import (
    CARD_THINGS,
    NOTHING,
    STACK_THINGS,
    TITLE_THINGS,
    ZONE_THINGS,
    Combat,
    Ending,
    Origin,
    Phase,
    Presence,
    Role,
    Stage,
)
from ..vocabulary import (
    ANY_KIND,
    ANY_PLACE,
    ANY_RACE,
    FIRST_PLACE_BIT,
    FIRST_RACE_BIT,
    KINDS,
    MAX_TITLES,
    ON_CHAIN,
    QUALITIES,
    ZONES,
    During,
    Kind,
    Measure,
    Word,
)

RARER = Word.FIRST - Word.HOST
IN_COMBAT = Word.ATTACKING | Word.DEFENDING | Word.FIGHTING


class Context(NamedTuple):
    """The point of view from which an ability's words are read."""

    seat: int
    source: int
    that: int
    x: int
    title: int
    origin: int


@kernel
def context(seat: int, source: int, that: int, x: int, title: int, origin: int) -> Context:
    """As arguments, all the fields widen to one type."""
    return Context(seat, source, that, x, title, origin)


@kernel
def context_of_card(state: Record, source: int, that: int) -> Context:
    card = state.cards[source]
    return context(card.seat, source, that, card.tokens, card.title, Origin.ACTIVATED)


@kernel
def context_of_entry(entry: Record, seat: int) -> Context:
    return context(seat, entry.source, entry.that, entry.x, entry.title, entry.origin)


@kernel
def about(view: Context, that: int) -> Context:
    return context(view.seat, view.source, that, view.x, view.title, view.origin)


@kernel
def bounded(state: Record, figure: int, limit: int) -> int:
    """I51: a figure that outgrows its counter ends the game, rather than bend a rule."""
    if abs(figure) > limit:
        truncate(state, Ending.FIGURE_TOO_LARGE)
        return 0
    return figure


@kernel
def zone_thing(seat: int, zone: int) -> int:
    return ZONE_THINGS + seat * ZONES + zone


@kernel
def zone_of(card: Record) -> int:
    return card.home - ZONE_THINGS - ZONES * (card.home >= ZONE_THINGS + ZONES)


@kernel
def title_thing(seat: int, title: int) -> int:
    return TITLE_THINGS + seat * MAX_TITLES + title


@kernel
def title_of(thing: int) -> int:
    return (thing - TITLE_THINGS) % MAX_TITLES


@kernel
def owner_of(thing: int) -> int:
    return (thing - TITLE_THINGS) // MAX_TITLES


@kernel
def modifiers(state: Record) -> range:
    """The cards among which those with constant abilities lie."""
    return range(state.first_modifier, state.last_modifier + 1)


@kernel
def is_face_up(card: Record) -> bool:
    return (card.presence == Presence.IN_PLAY) & (card.kind < Kind.DEVELOPMENT)


@kernel
def is_unit(card: Record) -> bool:
    return (card.presence == Presence.IN_PLAY) & (card.kind == Kind.UNIT)


@kernel
def is_burning(state: Record, card: Record) -> bool:
    return card.kind == Kind.ZONE and state.players[card.seat].burning[zone_of(card)] != 0


@kernel
def card_facts(state: Record, content: Record, thing: int, view: Context) -> int:
    """The words that most selectors make do with."""
    card = state.cards[thing]
    facts = 1 << card.kind | 1 << FIRST_PLACE_BIT + zone_of(card)
    facts |= content.titles[card.title].race_word if card.kind < Kind.DEVELOPMENT else Word.NEUTRAL.value
    facts |= Word.OWN if card.seat == view.seat else Word.ENEMY
    facts |= Word.SELF if thing == view.source else Word.OTHER
    return facts | Word.HERE * (zone_of(card) == zone_of(state.cards[view.source]))


@kernel
def rarer_facts(state: Record, thing: int, view: Context) -> int:
    card, that = state.cards[thing], state.cards[view.that]
    facts = Word.HOST * (thing == state.cards[view.source].host)
    facts |= Word.QUESTER * (thing == state.cards[view.source].quester)
    facts |= Word.THAT if thing == view.that else Word.DIFFERENT
    facts |= Word.THERE * (card.home == that.home)
    facts |= Word.MATCHING * (zone_of(card) == zone_of(that))
    facts |= Word.ATTACKING * (card.role == Role.ATTACKING)
    facts |= Word.DEFENDING * (card.role == Role.DEFENDING)
    facts |= Word.FIGHTING * (card.role != Role.NONE)
    facts |= Word.DAMAGED * (card.damage > 0)
    facts |= Word.ASSIGNED * (card.assigned > 0)
    facts |= Word.CORRUPTED * card.corrupted
    facts |= Word.BURNING if is_burning(state, card) else Word.UNBURNT
    facts |= Word.UNDEVELOPED * (state.players[state.cards[card.home].seat].developments[zone_of(card)] == 0)
    return facts | Word.ABROAD * ((card.kind != Kind.ZONE) | (card.seat != view.seat))


@kernel
def describes(selector: int, facts: int) -> bool:
    shared, lacking = facts & selector, selector & QUALITIES & ~facts
    return (lacking == 0) & (shared & ANY_KIND != 0) & (shared & ANY_PLACE != 0) & (shared & ANY_RACE != 0)


@kernel
def fits_card(state: Record, content: Record, selector: int, thing: int, view: Context) -> bool:
    facts = card_facts(state, content, thing, view)
    if selector & RARER == 0:
        return describes(selector, facts)
    return describes(selector & ~RARER, facts) and selector & RARER & ~rarer_facts(state, thing, view) == 0


@kernel
def entry_facts(content: Record, entry: Record, view: Context) -> int:
    printed = content.titles[entry.title]
    facts = ANY_PLACE | printed.race_word
    facts |= Word.OWN if entry.seat == view.seat else Word.ENEMY
    facts |= Word.OTHER * (entry.source != view.source)
    facts |= Word.TACTIC * ((entry.origin == Origin.PLAYED) & (printed.kind == Kind.TACTIC))
    facts |= Word.ACTION * ((entry.origin == Origin.ACTIVATED) & (printed.kind != Kind.QUEST))
    return facts


@kernel
def fits(state: Record, content: Record, selector: int, thing: int, view: Context) -> bool:
    """Whether the words describe the thing, be it present or not."""
    if thing < STACK_THINGS:
        return fits_card(state, content, selector, thing, view)
    if thing < TITLE_THINGS:
        facts = entry_facts(content, state.stack[thing - STACK_THINGS], view)
    else:
        printed, seat = content.titles[title_of(thing)], owner_of(thing)
        facts = ANY_PLACE | Word.DISCARDED | 1 << printed.kind | printed.race_word
        facts |= Word.OWN if seat == view.seat else Word.ENEMY
        if selector & Word.FIRST:
            for kind in range(KINDS):
                if selector >> kind & 1 and selector >> FIRST_RACE_BIT & state.players[seat].played[kind]:
                    return False
    return describes(selector, facts)


@kernel
def selects(state: Record, content: Record, selector: int, thing: int, view: Context) -> bool:
    """The thing fits, and is still there. I52: a resolving tactic has left the chain."""
    if thing < STACK_THINGS:
        card = state.cards[thing]
        wrong_side = Word.ENEMY if card.seat == view.seat else Word.OWN
        likely = (
            (card.presence == Presence.IN_PLAY) & (selector >> card.kind & 1) & (selector & wrong_side == 0)
        )
        return likely != 0 and fits_card(state, content, selector, thing, view)
    if thing < TITLE_THINGS:
        entry = state.stack[thing - STACK_THINGS]
        if entry.stage != Stage.WAITING or entry.cancelled:
            return False
    return fits(state, content, selector, thing, view)


@kernel
def span(state: Record, selector: int, view: Context) -> range:
    """The things among which to look."""
    first, last = ZONE_THINGS, state.card_count - 1
    if selector & Word.SELF:
        first = last = view.source
    elif selector & Word.THAT:
        first = last = view.that
    elif selector & Word.HOST:
        first = last = state.cards[view.source].host
    elif selector & Word.QUESTER:
        first = last = state.cards[view.source].quester
    elif selector & IN_COMBAT and state.combat == Combat.NONE:
        last = NOTHING
    elif selector & ON_CHAIN:
        first, last = STACK_THINGS, STACK_THINGS + state.depth - 1
    elif selector & Word.DISCARDED:
        first, last = title_thing(view.seat, 0), title_thing(view.seat, MAX_TITLES - 1)
    else:
        own, enemy = state.players[view.seat].kinds, state.players[1 - view.seat].kinds
        kinds = own * (selector & Word.ENEMY == 0) | enemy * (selector & Word.OWN == 0)
        first = ZONE_THINGS if selector & Word.ZONE else CARD_THINGS
        last = last if selector & kinds else CARD_THINGS - 1
    return range(first, last + 1)


@kernel
def exists(state: Record, content: Record, selector: int, view: Context) -> bool:
    for thing in span(state, selector, view):
        if selects(state, content, selector, thing, view):
            return True
    return False


@kernel
def count_things(state: Record, content: Record, selector: int, view: Context) -> int:
    found = 0
    if selector & (ANY_KIND | RARER | Word.SELF) == Word.DEVELOPMENT:
        # Developments are alike but for their zone, which has counted them.
        for thing in range(ZONE_THINGS, CARD_THINGS):
            zone = state.cards[thing]
            counted = describes(selector, card_facts(state, content, thing, view) | Word.DEVELOPMENT)
            found += counted * state.players[zone.seat].developments[zone_of(zone)]
        return found
    for thing in span(state, selector, view):
        found += selects(state, content, selector, thing, view)
    return found


@kernel
def amount_of(state: Record, content: Record, amount: Record, view: Context, thing: int = NOTHING) -> int:
    """`thing` is what the effect is acting on. I22: an undefined X is 0."""
    measure = amount.measure
    if measure == Measure.ONE:
        return amount.times
    if measure == Measure.COUNT:
        return amount.times * count_things(state, content, amount.selector, view)
    if measure == Measure.POWER:
        return amount.times * state.cards[thing].power
    if measure == Measure.INCOME:
        return amount.times * state.income
    if measure == Measure.UNITS_DISCARDED:
        return amount.times * state.units_discarded
    return amount.times * view.x


@kernel
def is_timely(state: Record, during: int, seat: int) -> bool:
    own_turn = seat == state.active
    if during == During.ANY_TIME:
        return True
    if during == During.OWN_TURN:
        return own_turn
    if during == During.ENEMY_TURN:
        return not own_turn
    if during == During.OWN_QUEST_PHASE:
        return own_turn and state.phase == Phase.QUEST
    if during == During.OWN_CAPITAL_PHASE:
        return own_turn and state.phase == Phase.CAPITAL
    if during == During.BEFORE_DEFENDING:
        return not own_turn and Combat.NONE < state.combat < Combat.DEFENDERS
    return state.combat >= Combat.ASSIGN


@kernel
def conditions_hold(state: Record, content: Record, ability: Record, view: Context) -> bool:
    """A copy is not played, so the times at which its tactic may be played do not bind it."""
    if view.origin != Origin.COPIED and not is_timely(state, ability.during, view.seat):
        return False
    return ability.at_least == 0 or amount_of(state, content, ability.condition, view) >= ability.at_least


@kernel
def is_ready(state: Record, content: Record, source: int, slot: int, when: int, that: int) -> bool:
    """A card's ability is of this sort, works in its zone, is not used up, and has its conditions."""
    card = state.cards[source]
    ability = content.abilities[card.title, slot]
    if ability.when != when or not ability.zones >> zone_of(card) & 1 or card.used >> slot & 1:
        return False
    return conditions_hold(state, content, ability, context_of_card(state, source, that))
