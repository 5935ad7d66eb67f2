"""What a seat knows, by name (I5, I53)."""

from typing import Any

from ...core import Record, is_live, piles, player_name
from ..encoding.observation import visible_depth
from ..options import InvasionBase
from ..rules.asking import option, shown_thing, thing_of
from ..rules.draft import pack_owner
from ..rules.selectors import title_of, zone_of, zone_thing
from ..state import (
    CARD_THINGS,
    NOTHING,
    STACK_THINGS,
    TITLE_THINGS,
    Ask,
    Combat,
    Narrowing,
    Origin,
    Phase,
    Presence,
    Role,
    Stage,
)
from ..vocabulary import SEATS, Kind, Race, Zone
from .names import ZONE_NAMES
from .text import card_facts


def view(game: InvasionBase, state: Record, seat: int | None) -> dict[str, Any]:
    live = bool(is_live(state))
    deciding = live and seat in (None, state.seat)
    depth = state.depth if seat is None else visible_depth(state, seat)
    return {
        "seat": None if seat is None else player_name(seat),
        "rules": game.options.rules,
        "turn": int(state.turns),
        "max_turns": game.max_turns,
        "phase": Phase(state.phase).word,
        "draft_round": int(state.draft_round) if state.phase == Phase.DRAFT else None,
        "first": player_name(state.first_seat),
        "active": player_name(state.active),
        "to_act": player_name(state.seat) if live else None,
        "decision": _decision(game, state) if deciding else None,
        "ending": None if live else game.ending_names[state.ending],
        "returns": None if live else state.rewards.tolist(),
        "truce": bool(state.truce),
        "combat": _combat(game, state) if state.combat != Combat.NONE else None,
        "chain": [_entry(game, state, state.stack[place], seat) for place in range(depth)],
        "triggers": [_name(game, state, each.source) for each in state.triggers[: state.trigger_count]],
        "seats": [_seat(game, state, each, seat) for each in range(SEATS)],
    }


def _listed(game: InvasionBase, pile: Record) -> list[str]:
    return [game.titles[title] for title in piles.cards(pile)]


def _name(game: InvasionBase, state: Record, thing: int) -> str:
    if thing >= TITLE_THINGS:
        return game.titles[title_of(thing)]
    if thing >= STACK_THINGS:
        return game.titles[state.stack[thing - STACK_THINGS].title]
    card = state.cards[thing]
    place = f"{player_name(state.cards[card.home].seat)}'s {ZONE_NAMES[Zone(zone_of(card))]}"
    if card.kind == Kind.ZONE:
        return place
    return f"{'a development' if card.kind == Kind.DEVELOPMENT else game.titles[card.title]} in {place}"


def _decision(game: InvasionBase, state: Record) -> dict[str, Any]:
    thing, player = int(shown_thing(state)), state.players[state.seat]
    result: dict[str, Any] = {"kind": Ask(state.ask).word, "about": None, "cards": []}
    if thing != NOTHING:
        result["about"] = _name(game, state, thing)
    if NOTHING < thing < STACK_THINGS:
        result["about"] += f" ({', '.join(card_facts(_card(game, state, thing))) or 'as printed'})"
    if state.narrowing == Narrowing.COPY and state.ask == Ask.TRIGGER:
        trigger = state.triggers[option(state, 0)]
        result["about"] += f", ability {trigger.slot}"
        if trigger.that not in (NOTHING, trigger.source):
            result["about"] += f", for {_name(game, state, int(trigger.that))}"
    options = range(1 if state.narrowing == Narrowing.COPY else state.option_count)
    result["things"] = [int(thing_of(state, option(state, index))) for index in options]
    result["things"] = result["things"] or [thing] * (thing != NOTHING)
    result["narrowing"] = Narrowing(state.narrowing).word
    if state.ask in (Ask.KEEP, Ask.COUNTERDRAFT):
        result["cards"] = _listed(game, state.players[pack_owner(state)].pack)
    elif player.looking:
        result["cards"] = sorted(_listed(game, player.deck)[-player.looking :])
    return result


def _combat(game: InvasionBase, state: Record) -> dict[str, Any]:
    return {
        "step": Combat(state.combat).word,
        "zone": Zone(zone_of(state.cards[state.attacked])).word,
        "unassigned": state.unassigned.tolist(),
    }


def _entry(game: InvasionBase, state: Record, entry: Record, seat: int | None) -> dict[str, Any]:
    hidden = entry.origin == Origin.DEVELOPED and seat not in (None, entry.seat)
    targets = state.picks[entry.first_pick : entry.first_pick + entry.targets].tolist()
    return {
        "seat": player_name(entry.seat),
        "name": None if hidden else game.titles[entry.title],
        "origin": Origin(entry.origin).word,
        "waiting": bool(entry.stage == Stage.WAITING),
        "cancelled": bool(entry.cancelled),
        "x": int(entry.x),
        "targets": [_name(game, state, thing) for thing in targets if thing != NOTHING],
    }


def _card(game: InvasionBase, state: Record, thing: int) -> dict[str, Any]:
    card = state.cards[thing]
    return {
        "thing": thing,
        "name": game.titles[card.title],
        "kind": Kind(card.kind).word,
        "controller": player_name(card.seat),
        **{field: int(card[field]) for field in ("power", "hp", "toughness", "damage", "tokens")},
        "assigned": int(card.assigned) + int(card.pending),
        **{field: bool(card[field]) for field in ("corrupted", "barred", "doomed", "used")},
        "role": Role(card.role).word if card.role else None,
        "on": game.titles[state.cards[card.host].title] if card.host != NOTHING else None,
    }


def _zone(game: InvasionBase, state: Record, seat: int, zone: Zone, is_own: bool) -> dict[str, Any]:
    home, player = zone_thing(seat, zone), state.players[seat]
    section, cards = state.cards[home], state.cards[: state.card_count]
    things = [
        thing
        for thing in ((cards["home"] == home) & (cards["presence"] == Presence.IN_PLAY)).nonzero()[0].tolist()
        if thing >= CARD_THINGS
    ]
    face_down = [thing for thing in things if cards[thing].kind == Kind.DEVELOPMENT]
    result = {
        "burning": bool(player.burning[zone]),
        **{field: int(section[field]) for field in ("power", "hp", "damage")},
        "assigned": int(section.assigned) + int(section.pending),
        "developments": len(face_down),
        "cards": [_card(game, state, thing) for thing in things if thing not in face_down],
    }
    if is_own:
        result["face_down"] = [game.titles[cards[thing].title] for thing in face_down]
    return result


def _seat(game: InvasionBase, state: Record, seat: int, observer: int | None) -> dict[str, Any]:
    player, is_own = state.players[seat], observer in (None, seat)
    unplaced = zip(game.titles, player.unplaced.tolist(), strict=False)
    result = {
        "name": player_name(seat),
        "capital": None if player.capital == Race.NEUTRAL else Race(player.capital).word,
        "resources": int(player.resources),
        "hand_size": int(player.hand.length),
        "deck_size": int(player.deck.length),
        "developed": bool(player.developed),
        "zones": {zone.word: _zone(game, state, seat, zone, is_own) for zone in Zone},
        "discards": _listed(game, player.discards),
        "shown": _listed(game, player.shown),
        "unplaced": [name for name, copies in unplaced for _ in range(copies)],
        "struck": _listed(game, player.struck),
        "pack_shrinkage": int(player.pack_shrinkage),
        "held": _listed(game, player.held),
    }
    if is_own:
        result["hand"] = _listed(game, player.hand)
        result["deck"] = (
            _listed(game, player.deck)[::-1] if observer is None else sorted(_listed(game, player.deck))
        )
    if observer is None:
        result["pack"] = _listed(game, player.pack)
    return result
