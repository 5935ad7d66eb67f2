"""Cards, skills and actions in words."""

from ...core import Record
from ...core.checks import player_name
from .. import actions
from ..content.schema import TeamBattleContent
from ..state import NO_HERO, Ask, Place
from ..vocabulary import ATTRIBUTES, Attribute

CARD_VERBS = {Ask.PAY: "pay", Ask.EXPERIENCE: "lay", Ask.DISCARD: "discard"}


def card_names(content: TeamBattleContent) -> list[str]:
    """By card number: "Attack (strength)", "Attack (agility)" and so on."""
    return [f"{card.name} ({attribute.word})" for card in content.cards.values() for attribute in Attribute]


def skill_names(content: TeamBattleContent, identity: int) -> list[str]:
    """A hero's skills, by slot."""
    hero = list(content.heroes.values())[identity]
    return [content.skills[key].name for key in hero.skills]


def action_name(content: TeamBattleContent, free_for_all: bool, action: int, state: Record | None) -> str:
    ask = Ask.NOTHING if state is None else Ask(state.ask)
    if action == actions.PASS:
        return "pass"
    if action < actions.WITH_POTION:
        return f"{CARD_VERBS.get(ask, 'play')} {_card(content, action - actions.CARD)}"
    if action < actions.TARGET:
        return f"play {_card(content, action - actions.WITH_POTION)} with Potion"
    if action < actions.PLACE:
        places = action - actions.TARGET
        if state is None or places >= state.seats:
            return f"target seat +{places}"
        return f"target {player_name((state.seat + places) % state.seats)}"
    if action < actions.SKILL:
        return f"go to {Place(action - actions.PLACE).word}"
    if action < actions.RUN:
        slot = action - actions.SKILL
        identity = NO_HERO if state is None else state.heroes[state.seat].identity
        skill = f"skill {slot + 1}" if identity == NO_HERO else skill_names(content, identity)[slot]
        return f"{'learn' if ask == Ask.LEARN else 'use'} {skill}"
    if action == actions.RUN:
        return "run"
    if action == actions.PUSH:
        return "claim" if free_for_all else "push"
    heroes, identity = list(content.heroes.values()), action - actions.HERO
    return f"choose {heroes[identity].name if identity < len(heroes) else f'spare hero {identity + 1}'}"


def _card(content: TeamBattleContent, card: int) -> str:
    kinds, (kind, attribute) = list(content.cards.values()), divmod(card, ATTRIBUTES)
    return (
        f"{kinds[kind].name if kind < len(kinds) else f'spare card {kind + 1}'} ({Attribute(attribute).word})"
    )
