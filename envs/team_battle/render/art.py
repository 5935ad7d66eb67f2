"""How Team Battle's cards and heroes look. The art follows from the data, so users' own get some too."""

from ...core import Box, Canvas
from ...core.colours import EDGE, INK, PAPER, RAISED, TABLE
from ..content.schema import Card, Hero
from ..vocabulary import Attribute, Do, Type
from .descriptions import card_effect, card_enhancement

CARD = Box(0, 0, 112, 150)
CHIP = Box(0, 0, 19, 25)

COLOURS = {Attribute.STRENGTH: "#b8412f", Attribute.AGILITY: "#2f8049", Attribute.INTELLIGENCE: "#3c62b8"}
EMBLEMS = {
    Attribute.STRENGTH: ("helm", "tower", "peak", "hammer", "axe", "anvil", "crown"),
    Attribute.AGILITY: ("sword", "target", "wing", "fangs", "leaf", "bolt", "arrow"),
    Attribute.INTELLIGENCE: ("eye", "moon", "tree", "flask", "gem", "flame", "scroll"),
}
TYPE_ICONS = {Type.ATTACK: "sword", Type.BLOCK: "shield", Type.FORESIGHT: "eye", Type.POTION: "flask"}
EFFECT_ICONS = {
    Do.DAMAGE: "bolt",
    Do.HEAL: "tree",
    Do.DRAW: "cards",
    Do.STRIP: "spark",
    Do.SHIELD: "shield",
    Do.SLEEP: "moon",
    Do.MOVE: "wing",
}
ENHANCED, ORDINARY = "#8a5a00", "#625c50"


def icon_of(card: Card) -> str:
    return TYPE_ICONS.get(card.type) or EFFECT_ICONS.get(card.effects[0].do, "burst")


def draw_card(canvas: Canvas, card: Card, attribute: Attribute, matches: bool) -> None:
    colour, middle = COLOURS[attribute], CARD.width / 2
    canvas.rect(CARD, PAPER, colour, stroke_width=2)
    canvas.rect(Box(4, 4, CARD.width - 8, 74), colour, radius=5)
    canvas.text(middle, 16, card.name, 14, PAPER, "middle", bold=True, room=CARD.width - 14)
    canvas.icon(icon_of(card), middle, 44, 32, PAPER)
    canvas.text(middle, 69, attribute.word, 11, PAPER, "middle")
    enhancement = card_enhancement(card)
    canvas.paragraph(Box(6, 80, CARD.width - 12, 38 if enhancement else 66), card_effect(card), 12, INK, True)
    if enhancement:
        below = Box(4, 119, CARD.width - 8, 27)
        canvas.rect(below, "#ffdf85" if matches else "#e3d9c2", radius=5)
        canvas.paragraph(below, f"+ {enhancement}", 11, ENHANCED if matches else ORDINARY, True, bold=matches)


def draw_chip(canvas: Canvas, card: Card | None = None, attribute: Attribute = Attribute.STRENGTH) -> None:
    """A very small card, face down if none is given."""
    canvas.rect(CHIP, COLOURS[attribute] if card else RAISED, PAPER if card else EDGE, radius=3)
    canvas.icon(icon_of(card) if card else "spark", *CHIP.centre, 13, PAPER if card else EDGE)


def draw_emblem(canvas: Canvas, hero: Hero, rank: int, x: float, y: float, radius: float, ring: str) -> None:
    """`rank` is the hero's place among those of its attribute."""
    emblems = EMBLEMS[hero.attribute]
    canvas.circle(x, y, radius, TABLE, ring, stroke_width=3)
    canvas.circle(x, y, radius - 4, COLOURS[hero.attribute])
    canvas.icon(emblems[rank % len(emblems)], x, y, radius * 1.1, PAPER)
