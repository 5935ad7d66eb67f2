"""The tables of the docs."""

from .. import actions
from ..content.schema import InvasionContent
from ..content.verbs import CONSTANT_VERBS, DRAFT_VERBS, ONE_OFF_VERBS, VERBS, listed
from ..vocabulary import Kind
from .descriptions import rules_text

ACTIONS = {
    actions.PASS: "Pass: decline, or finish a set or an amount",
    actions.YES: "Yes: accept, mulligan, pay, add one to an amount, take the first option or this copy",
    actions.DEVELOP: "Develop; a title and a zone follow",
    actions.ZONE: "A zone: the own kingdom, quest zone and battlefield, then the enemy's",
    actions.DEVELOPMENT: "A development in that zone: an own one by title next, an enemy's at random",
    actions.CAPITAL: "A capital board: dwarf, empire, orc, chaos",
    actions.TITLE: "A title out of play, or face down",
    actions.OWN: "An own title in play, on the chain or triggering: use it, or choose it",
    actions.ENEMY: "An enemy title, likewise",
}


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
