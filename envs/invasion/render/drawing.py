"""A view of Invasion: the two capitals face to face, the chain between them, and the hand below."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from ...core import Box, Canvas, grid, listing
from ...core.colours import EDGE, GOLD, LIGHT, MUTED, PANEL, PAPER, RAISED, RED, SIDE_COLOURS, TABLE
from ..actions import ACTION
from ..options import InvasionBase
from ..state import STACK_THINGS, Ask
from ..vocabulary import CAPITALS, ZONES, Race, Zone
from . import art
from .names import ZONE_NAMES
from .text import card_facts

View = dict[str, Any]

FAR, NEAR = Box(8, 38, 1104, 220), Box(8, 318, 1104, 220)
CHAIN = Box(8, 263, 1104, 50)
HAND = Box(8, 543, 1104, 156)
CREST_WIDTH, ZONE_WIDTH, GAP = 102, 328, 6
TRAY = Box(116, 38, 996, 500)
SMALLEST_CARD = 0.75  # of its full size
LINK = Box(0, 0, 250, 42)
BOARD = Box(0, 0, 200, 200)
EMBERS, FIRE = "#43231d", "#ff8a3d"
GAINS = {
    Zone.KINGDOM: "resources a turn",
    Zone.QUEST: "cards a turn",
    Zone.BATTLEFIELD: "damage in an attack",
}


def draw(game: InvasionBase, seen: View, canvas: Canvas) -> None:
    _Drawing(game, seen, canvas).draw()


class _Drawing:
    def __init__(self, game: InvasionBase, seen: View, canvas: Canvas) -> None:
        self.game, self.seen, self.canvas = game, seen, canvas
        self.cards = {card.name: card for card in game.content.cards.values()}
        self.titles = {name: title for title, name in enumerate(game.titles)}
        self.decision = seen["decision"] or {"kind": None, "cards": [], "things": [], "narrowing": None}
        # Whose hand lies below. Somebody who sees everything follows the seat to act.
        self.chooser = seen["seat"] or seen["to_act"] or seen["active"]
        self.hand_is_offered = self.decision["kind"] in (Ask.WINDOW.word, Ask.DEVELOP.word)

    def draw(self) -> None:
        seen, canvas = self.seen, self.canvas
        canvas.heading(
            self.game.title, self.moment(), f"{seen['rules']} rules" * (seen["rules"] != "current")
        )
        near = [seat["name"] for seat in seen["seats"]].index(seen["seat"]) if seen["seat"] else 0
        for row, number in ((FAR, 1 - near), (NEAR, near)):
            seat = seen["seats"][number]
            self.crest(row._replace(width=CREST_WIDTH), seat, SIDE_COLOURS[number])
            for zone in () if seen["draft_round"] else Zone:
                x = row.x + CREST_WIDTH + GAP + zone * (ZONE_WIDTH + GAP)
                self.zone(row._replace(x=x, width=ZONE_WIDTH), seat, zone)
        if not seen["draft_round"]:
            self.chain()
        hand = next(seat["hand"] for seat in seen["seats"] if seat["name"] == self.chooser)
        canvas.rect(HAND, PANEL)
        if seen["draft_round"]:
            self.draft()
            self.kept(hand)
        elif shown := self.cards_shown():
            canvas.paragraph(HAND._replace(width=CREST_WIDTH), "Cards to choose from", 14, GOLD, True, True)
            self.spread(HAND._replace(x=TRAY.x, width=TRAY.width).inset(2), shown, offered=True)
        else:
            self.spread(HAND.inset(2), hand, self.hand_is_offered)

    def moment(self) -> str:
        seen = self.seen
        if seen["ending"] or seen["draft_round"]:
            return "Game over" if seen["ending"] else f"Draft, round {seen['draft_round']}"
        whose = "your" if seen["active"] == seen["seat"] else f"{seen['active']}'s"
        return f"Turn {seen['turn']}: {whose} {seen['phase']} phase" if seen["turn"] else "Setting up"

    def crest(self, box: Box, seat: View, colour: str) -> None:
        canvas, middle = self.canvas, box.centre[0]
        race, active = Race.named(seat["capital"] or Race.NEUTRAL), seat["name"] == self.seen["active"]
        canvas.rect(box, RAISED if active else PANEL, colour, stroke_width=2.5 if active else 0.8)
        canvas.circle(middle, box.y + 36, 27, art.COLOURS[race], colour, stroke_width=2)
        canvas.icon(art.CRESTS[race], middle, box.y + 36, 32, PAPER)
        canvas.text(middle, box.y + 77, (seat["capital"] or "no capital").title(), 15, LIGHT, "middle", True)
        canvas.text(
            middle,
            box.y + 95,
            "you" if seat["name"] == self.seen["seat"] else seat["name"],
            12,
            colour,
            "middle",
        )
        known = seat.get("hand") or seat["shown"]
        rows = [
            ("coin", seat["resources"], "to spend", "Resources"),
            ("cards", seat["hand_size"], "in hand", _list_tip("Hand, as far as it is known", known)),
            ("scroll", seat["deck_size"], "in deck", "Deck\nA player whose deck is empty loses."),
            ("skull", len(seat["discards"]), "discards", _list_tip("Discard pile", seat["discards"])),
        ]
        for index, (icon, count, label, tip) in enumerate(rows):
            line = Box(box.x + 4, box.y + 110 + 26 * index, box.width - 8, 24)
            with canvas.spot(line, tip):
                canvas.rect(line, TABLE, radius=5)
                canvas.figure(icon, line.x + 4, line.centre[1], count, LIGHT if index else GOLD, 13.5)
                canvas.text(line.right - 4, line.centre[1], label, 11, MUTED, "end")

    def zone(self, box: Box, seat: View, zone: Zone) -> None:
        canvas, now, combat = self.canvas, seat["zones"][zone.word], self.seen["combat"]
        place = zone + ZONES * (seat["name"] != self.chooser)
        attacked = combat and combat["zone"] == zone.word and seat["name"] != self.seen["active"]
        name = ZONE_NAMES[zone].capitalize()
        with canvas.spot(box, "", [ACTION.ZONE + place]):
            edge = FIRE if attacked else EDGE
            canvas.rect(box, EMBERS if now["burning"] else PANEL, edge, stroke_width=3 if attacked else 0.8)
            faint = {"opacity": 0.22 if now["burning"] else 0.3}
            picture = "flame" if now["burning"] else ("castle", "peak", "banner")[zone]
            canvas.icon(
                picture, box.centre[0], box.centre[1] + 18, 120, FIRE if now["burning"] else EDGE, **faint
            )
            y = box.y + 17
            with canvas.spot(box, f"{name}\nIts power gives {now['power']} {GAINS[zone]}."):
                canvas.text(box.x + 10, y, name, 14, LIGHT, bold=True)
                canvas.figure("hammer", box.x + 98, y, now["power"], GOLD, 14)
            if now["burning"]:
                canvas.figure("flame", box.right - 88, y, "burning", FIRE, 14)
            else:
                left = now["hp"] - now["damage"]
                colour = RED if 2 * left <= now["hp"] else LIGHT
                canvas.meter(Box(box.x + 150, y - 4, 72, 8), left, now["hp"], colour)
                x = canvas.figure("heart", box.x + 228, y, f"{left}/{now['hp']}", colour)
                if now["assigned"]:
                    canvas.tag(x - 6, y, f"-{now['assigned']}", RED, LIGHT, 12)
            self.tiles(box.inset(5, top=37), now, place)

    def tiles(self, box: Box, zone: View, place: int) -> None:
        canvas, things = self.canvas, self.decision["things"]
        cards = sorted(zone["cards"], key=lambda card: (card["kind"] != "unit", card["name"]))
        places = grid(len(cards) + bool(zone["developments"]), box, art.TILE, centred=False)
        for card, position in zip(cards, places, strict=False):
            offered = [self.action_on(card["name"], card["controller"])] * (
                not things or card["thing"] in things
            )
            if card["thing"] in things and self.decision["about"]:
                offered = [ACTION.YES]
            tip = art.tip(self.cards[card["name"]], f"Now: {', '.join(card_facts(card)) or 'as printed'}")
            with canvas.at(*position), canvas.spot(art.TILE, tip, offered):
                art.draw_tile(canvas, self.cards[card["name"]], card)
            with canvas.at(*position), canvas.group(pointer_events="none"):
                art.draw_badges(canvas, card)
        if zone["developments"]:
            tip = _list_tip("Developments: each adds 1 HP", zone.get("face_down", ["face down"]))
            with canvas.at(*places[-1]), canvas.spot(art.TILE, tip, [ACTION.DEVELOPMENT + place]):
                art.draw_developments(canvas, zone["developments"])

    def action_on(self, name: str, controller: str) -> int:
        return (ACTION.OWN if controller == self.chooser else ACTION.ENEMY) + self.titles[name]

    def chain(self) -> None:
        canvas, seen = self.canvas, self.seen
        canvas.text(CHAIN.x + CREST_WIDTH / 2, CHAIN.centre[1], "Chain", 13, MUTED, "middle", bold=True)
        strip = Box(TRAY.x, CHAIN.y, TRAY.width, CHAIN.height)
        canvas.rect(strip, "none", EDGE, stroke_dasharray="4 5")
        if not seen["chain"]:
            combat = seen["combat"]
            words = (
                f"Attack on the {ZONE_NAMES[Zone.named(combat['zone'])]}: {combat['step']} step"
                if combat
                else ""
            )
            canvas.text(*strip.centre, words, 15, FIRE, "middle", bold=True)
        colours = {seat["name"]: colour for seat, colour in zip(seen["seats"], SIDE_COLOURS, strict=False)}
        places = grid(len(seen["chain"]), strip.inset(4), LINK)
        for depth, (entry, place) in enumerate(zip(seen["chain"], places, strict=True)):
            name = "Development" if entry["origin"] == "developed" else entry["name"]
            facts = ["cancelled"] * entry["cancelled"] + [f"X {entry['x']}"] * bool(entry["x"])
            facts.append(f"on {listing(entry['targets'])}" if entry["targets"] else entry["origin"])
            tip = art.tip(self.cards[entry["name"]], ", ".join(facts)) if entry["name"] else ""
            chosen = STACK_THINGS + depth in self.decision["things"]
            offered = [self.action_on(entry["name"], entry["seat"]), ACTION.YES] if chosen and tip else []
            with canvas.at(*place), canvas.spot(LINK, tip, offered):
                canvas.rect(LINK, RAISED, colours[entry["seat"]], stroke_width=2)
                canvas.text(10, 13, name, 13, LIGHT, bold=True, room=LINK.width - 20)
                canvas.text(10, 30, ", ".join(facts), 11.5, MUTED, room=LINK.width - 20)

    def spread(self, box: Box, names: Sequence[str], offered: bool) -> None:
        """A card for each title. Where whole cards would be too small to read, only their tops show."""
        canvas, copies = self.canvas, Counter(names)
        crowded = any(scale < SMALLEST_CARD for *_, scale in grid(len(copies), box, art.CARD))
        shape = art.CARD_TOP if crowded else art.CARD
        for name, place in zip(copies, grid(len(copies), box, shape, gap=4), strict=True):
            card, playing = self.cards[name], [ACTION.TITLE + self.titles[name]] * offered
            with canvas.at(*place), canvas.spot(shape, art.tip(card), playing):
                art.draw_card(canvas, card, shape)
                if copies[name] > 1:
                    x, y = (4, shape.height - 5) if crowded else (shape.width / 2 - 12, shape.height - 10)
                    canvas.tag(x, y, f"\N{MULTIPLICATION SIGN}{copies[name]}", TABLE, LIGHT)

    def kept(self, names: Sequence[str]) -> None:
        """A drafter's picks so far."""
        canvas, copies, label = self.canvas, Counter(names), Box(0, 0, 152, 21)
        canvas.text(HAND.x + 10, HAND.y + 14, f"Kept so far: {len(names)}", 13, MUTED, bold=True)
        for name, place in zip(copies, grid(len(copies), HAND.inset(6, 28), label, 3, False), strict=True):
            with canvas.at(*place), canvas.spot(label, art.tip(self.cards[name])):
                canvas.rect(label, art.COLOURS[self.cards[name].race], radius=4)
                canvas.text(6, label.height / 2, f"{copies[name]} {name}", 12, room=label.width - 10)

    def cards_shown(self) -> list[str]:
        """Those to be chosen from that lie neither in the hand nor face up."""
        legal = [name for name, title in self.titles.items() if ACTION.TITLE + title in self.canvas.legal]
        return self.decision["cards"] or ([] if self.hand_is_offered else legal)

    def draft(self) -> None:
        canvas, box = self.canvas, TRAY
        canvas.rect(box, TABLE, EDGE)
        self.spread(box.inset(10), self.cards_shown(), offered=True)
        if self.decision["kind"] == Ask.CAPITAL.word:
            for index, (race, place) in enumerate(
                zip(CAPITALS, grid(len(CAPITALS), box, BOARD, 20), strict=True)
            ):
                with canvas.at(*place), canvas.spot(BOARD, "", [ACTION.CAPITAL + index]):
                    canvas.rect(BOARD, art.COLOURS[race])
                    canvas.icon(art.CRESTS[race], BOARD.width / 2, 85, 100, PAPER)
                    canvas.text(BOARD.width / 2, 170, race.word.title(), 20, LIGHT, "middle", bold=True)


def _list_tip(title: str, names: Sequence[str]) -> str:
    listed = [f"{copies} {name}" if copies > 1 else name for name, copies in Counter(names).items()]
    return f"{title}\n{', '.join(listed) or 'none'}"
