"""The picture and the words. Both are given only what one seat may know."""

from typing import Any

from schema import Card

from wartable.envs.core import Box, Canvas, Event, Narrator, grid
from wartable.envs.core.colours import GOLD, INK, PANEL, PAPER, RAISED, RED, SIDE_COLOURS

CARD = Box(0, 0, 130, 180)
OPPONENT, OWN = Box(20, 45, 1080, 310), Box(20, 370, 1080, 310)


def effects(card: Card) -> list[str]:
    said = {"{} damage": card.damage, "{} armour": card.armour, "Draw {}": card.draw}
    return [words.format(figure) for words, figure in said.items() if figure]


def draw(game: Any, view: dict[str, Any], canvas: Canvas) -> None:
    canvas.heading(game.title, f"Turn {view['turn']}")
    for seat, player in enumerate(view["players"]):
        box = OWN if seat == (view["seat"] or 0) else OPPONENT
        canvas.rect(box, PANEL, SIDE_COLOURS[seat], stroke_width=3 if seat == view["to_act"] else 1)
        x, y = box.x + 20, box.y + 30
        x = canvas.tag(x, y, player["deck"], SIDE_COLOURS[seat], size=18) + 20
        x = canvas.figure("heart", x, y, f"{player['life']} life", RED, 20) + 20
        x = canvas.figure("shield", x, y, f"{player['armour']} armour", size=20) + 20
        x = canvas.figure("bolt", x, y, f"{player['energy']} energy", GOLD, 20) + 20
        canvas.figure("cards", x, y, f"{player['deck_size']} in the deck", size=20)
        for card, place in zip(
            player["hand"], grid(len(player["hand"]), box.inset(20, 60), CARD), strict=True
        ):
            with canvas.at(*place):
                draw_card(game, card, seat == view["to_act"], canvas)


def draw_card(game: Any, card_id: str | None, playable: bool, canvas: Canvas) -> None:
    if card_id is None:
        canvas.rect(CARD, RAISED)
        return
    card, action = game.content.cards[card_id], game.actions["play"][game.card_ids.index(card_id)]
    with canvas.spot(CARD, card.name, [action] if playable else []):
        canvas.rect(CARD, PAPER)
        canvas.text(CARD.width / 2, 24, card.name, 18, INK, "middle", bold=True, room=CARD.width - 10)
        canvas.paragraph(CARD.inset(10, 40), "\n".join(effects(card)), 17, INK, centred=True)
        canvas.figure("bolt", 10, CARD.height - 18, card.cost, INK, 17)


class DuelNarrator(Narrator):
    game: Any
    endings = {"knockout": "a duellist has no life left", "exhaustion": "a duellist cannot draw"}  # noqa: RUF012

    def seat_name(self, seat: int) -> str:
        """The deck's name, as in the picture, unless both decks have that name."""
        names = [deck.name for deck in self.game.decks]
        return names[seat] if names[0] != names[1] else super().seat_name(seat)

    def rules(self) -> str:
        figures, cards = self.game.content.rules, self.game.content.cards.values()
        paragraphs = [
            f"Each duellist has {figures.life} life. Each turn you lose your armour, gain {figures.energy} "
            "energy and draw a card. Then you may play cards by paying their cost in energy. Energy that "
            "you do not spend is kept. Armour takes damage before life does.",
            "You lose at 0 life, or if your deck is empty when your turn begins. "
            f"After {self.game.max_turns} turns the game is a draw.",
            *(f"{card.name} costs {card.cost}: {', '.join(effects(card))}." for card in cards),
        ]
        return "\n\n".join(paragraphs)

    def question(self, seen: dict[str, Any]) -> str:
        return "Play a card, or end your turn."

    def tell(self, event: Event) -> str | None:
        card = self.names.get(event.item or "")
        return {
            "turn": f"Turn {event.amount}: {self.who(event.seat)}",
            "played": f"{self.does(event.seat, 'play')} {card}",
            "drawn": f"{self.does(event.seat, 'draw')} {card}",
            "wounded": f"{self.does(event.seat, 'lose')} {event.amount} life",
        }[event.kind]
