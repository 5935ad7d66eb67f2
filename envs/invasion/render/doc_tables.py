"""The tables of the docs."""

from ..content.schema import InvasionContent
from ..content.verbs import CONSTANT_VERBS, DRAFT_VERBS, ONE_OFF_VERBS, VERBS, listed
from ..vocabulary import Kind
from .descriptions import rules_text


def card_table(content: InvasionContent) -> list[list[str]]:
    rows = [["No.", "Card", "Type", "Cost", "Loyalty", "Power", "HP", "Copies", "Rules"]]
    for number, card in enumerate(content.cards.values(), 1):
        cost = "" if card.type == Kind.DRAFT else str(card.cost).upper()
        figures = [str(figure or "") for figure in (card.loyalty, card.power, card.hp, card.copies)]
        kind = f"{card.race.word.replace('_', ' ')} {card.type.word}"
        rows.append([str(number), card.name, kind, cost, *figures, rules_text(card)])
    return rows


def effect_table() -> list[list[str]]:
    sorts = {"once": ONE_OFF_VERBS, "constant": CONSTANT_VERBS, "draft": DRAFT_VERBS}
    rows = [["`do`", "Used", "Acts on", "Meaning"]]
    for do, verb in VERBS.items():
        used = ", ".join(sort for sort, verbs in sorts.items() if do in verbs)
        meaning = verb.text.format(it="*it*", n="*amount*")
        rows.append([f"`{do.word}`", used, listed(verb.kinds) or "a player", meaning])
    return rows
