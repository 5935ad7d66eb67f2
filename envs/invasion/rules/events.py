"""I23: events, and the triggers that they leave waiting."""

from ...core import Record, is_live, kernel, truncate
from ..state import CARD_THINGS, MAX_WAITING, NOTHING, Ending, Presence
from ..vocabulary import PLAY, Kind
from .selectors import context_of_card, fits, is_ready


@kernel
def raise_event(state: Record, content: Record, when: int, subject: int = NOTHING) -> None:
    """I23: a departed card triggers only abilities about itself."""
    if not state.listeners >> when & 1:
        return
    for source in range(CARD_THINGS, state.card_count):
        card = state.cards[source]
        printed = content.titles[card.title]
        if not printed.listeners >> when & 1 or card.kind == Kind.DEVELOPMENT:
            continue
        if card.presence == Presence.IN_PLAY or source == subject:
            view = context_of_card(state, source, subject)
            for slot in range(PLAY + 1, printed.ability_count):
                if is_ready(state, content, source, slot, when, view.that) and (
                    subject == NOTHING
                    or fits(state, content, content.abilities[view.title, slot].subject, subject, view)
                ):
                    add_trigger(state, source, slot, subject)


@kernel
def add_trigger(state: Record, source: int, slot: int, that: int) -> None:
    if state.trigger_count == MAX_WAITING:
        if is_live(state):  # The damage that wins a game raises events too.
            truncate(state, Ending.TOO_MANY_TRIGGERS)
        return
    trigger = state.triggers[state.trigger_count]
    trigger.source, trigger.slot, trigger.that = source, slot, that
    state.trigger_count += 1
