"""What a content file may say of cards and rules."""

from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, StrictBool, model_validator

from ...core import Content, Entry, Name, Problem, Schema, among, between
from ..vocabulary import (
    CAPITALS,
    MAX_ABILITIES,
    MAX_COPIES,
    MAX_DECK,
    MAX_DRAFT_CARDS,
    MAX_FIGURE,
    MAX_NEUTRALS,
    MAX_PILE,
    MAX_TITLES,
    SEATS,
    ZONES,
    Kind,
    Measure,
    Race,
    Side,
    When,
    Word,
    Zone,
)
from .abilities import OF_SOURCE, Ability, Amount, Figure, Selector, check_words
from .verbs import words_of

IN_DECKS = (Kind.UNIT, Kind.SUPPORT, Kind.QUEST, Kind.TACTIC)
IN_PLAY = (Kind.UNIT, Kind.SUPPORT, Kind.QUEST)
# The types of card that each field is for.
FIELD_TYPES = {
    **dict.fromkeys(("hp", "toughness", "counterstrike", "scout", "hero"), (Kind.UNIT,)),
    **dict.fromkeys(("power", "zone_only"), (Kind.UNIT, Kind.SUPPORT)),
    **dict.fromkeys(("unique", "symbols"), IN_PLAY),
    **dict.fromkeys(("cost", "loyalty", "discount", "limited"), IN_DECKS),
    "attach": (Kind.SUPPORT,),
}


def _cost(value: Any) -> Any:
    return "x" if str(value).strip().lower() == "x" else between(0, MAX_FIGURE).func(value)  # type: ignore[call-arg]


class Card(Entry):
    type: Annotated[Kind, among(*IN_DECKS, Kind.DRAFT)]
    race: Race = Race.NEUTRAL
    side: Side | None = None
    cost: Annotated[int | Literal["x"], BeforeValidator(_cost)] = 0
    loyalty: Figure = 0
    power: Figure = 0
    hp: Figure = 0
    copies: Annotated[int, between(0, MAX_COPIES)] = 1
    traits: Annotated[tuple[Name, ...], Field(max_length=8)] = ()
    unique: StrictBool = False
    hero: StrictBool = False
    limited: StrictBool = False
    restricted: StrictBool = False
    zone_only: Zone | None = None
    toughness: Figure = 0
    counterstrike: Figure = 0
    scout: StrictBool = False
    symbols: Annotated[tuple[Race, ...], Field(max_length=len(Race))] = ()
    attach: Selector | None = None
    discount: Amount | None = None
    abilities: Annotated[tuple[Ability, ...], Field(max_length=MAX_ABILITIES)] = ()

    @property
    def kind(self) -> Kind:
        return Kind.ATTACHMENT if self.attach else self.type

    @property
    def allegiance(self) -> Side | None:
        """I1: the only side whose decks may hold it."""
        return self.side if self.race == Race.NEUTRAL else self.race.side

    @model_validator(mode="after")
    def _fits_its_type(self) -> Self:
        for field, types in FIELD_TYPES.items():
            if self.type not in types and getattr(self, field) != Card.model_fields[field].default:
                raise Problem((field,), f"a {self.type.word} card has no {field}")
        if self.type == Kind.UNIT and self.hp == 0:
            raise Problem(("hp",), "a unit needs at least 1")
        if self.cost == "x" and self.type != Kind.TACTIC:
            raise Problem(("cost",), 'only a tactic may cost "x"')
        if self.side is not None and self.race != Race.NEUTRAL:
            raise Problem(("side",), "is for neutral cards; the others have their race's side")
        if Race.NEUTRAL in self.symbols or len(set(self.symbols)) < len(self.symbols):
            raise Problem(("symbols",), "must be different races, and not neutral")
        check_words(("attach",), self.attach, Word.UNIT)
        if self.discount:
            self.discount.check_plain(("discount",))
        for field, selector in (("attach", self.attach), ("discount", self.discount and self.discount.count)):
            if words_of(selector) & OF_SOURCE:
                raise Problem((field,), "cannot say self, here, host or quester: the card is not yet in play")
        self._check_abilities()
        return self

    def _check_abilities(self) -> None:
        only = {Kind.TACTIC: When.ACTION, Kind.DRAFT: When.DRAFTED}.get(self.type)
        if only is not None and [ability.when for ability in self.abilities] != [only]:
            raise Problem(("abilities",), f'a {self.type.word} card has one, with when = "{only.word}"')
        for index, ability in enumerate(self.abilities):
            place = ("abilities", index)
            if ability.when == When.DRAFTED and self.type != Kind.DRAFT:
                raise Problem((*place, "when"), "is only for a draft card")
            if ability.measures(Measure.X) and self.cost != "x":
                raise Problem(place, 'uses x, so the card needs cost = "x"')
            if self.type == Kind.TACTIC and (
                ability.minds_source or ability.zone is not None or ability.once_a_turn
            ):
                raise Problem(place, "a tactic is never in play: it has no self, zone, tokens or once_a_turn")


class Constants(Schema):
    opening_hand: Annotated[int, between(0, 20)]
    zone_hp: Annotated[int, between(1, 20)]
    zones_to_burn: Annotated[int, between(1, ZONES)]
    kingdom_power: Figure
    quest_power: Figure
    neutrals: Annotated[int, between(0, MAX_NEUTRALS)]
    turns: Annotated[int, between(1, 10_000)]


class InvasionContent(Content):
    rules: Constants
    cards: dict[str, Card]

    def starter(self, race: Race) -> list[int]:
        """I3: the copies of each title."""
        return [card.copies * (card.race == race and card.type != Kind.DRAFT) for card in self.cards.values()]

    def pool(self) -> list[int]:
        """I3: the neutrals that are open to both sides."""
        return [
            card.copies * (card.allegiance is None and card.type != Kind.DRAFT)
            for card in self.cards.values()
        ]

    def draft_pile(self, side: Side) -> list[int]:
        """I36, without its share of the pool."""
        return [
            card.copies * (card.allegiance == side or (card.allegiance is None and card.type == Kind.DRAFT))
            for card in self.cards.values()
        ]

    @model_validator(mode="after")
    def _fits_together(self) -> Self:
        self.check_tables(cards=MAX_TITLES)
        neutrals, pool = self.rules.neutrals, sum(self.pool())
        if pool < SEATS * neutrals:
            raise Problem(("rules", "neutrals"), f"two players need {SEATS * neutrals}; the pool has {pool}")
        draft_cards = sum(card.copies for card in self.cards.values() if card.type == Kind.DRAFT)
        sizes = [("the neutral pool", pool, MAX_PILE), ("a pile's draft cards", draft_cards, MAX_DRAFT_CARDS)]
        sizes += [
            (f"the {race.word} deck", sum(self.starter(race)) + neutrals, MAX_DECK) for race in CAPITALS
        ]
        sizes += [
            (f"the {side.word} draft pile", sum(self.draft_pile(side)) + neutrals, MAX_PILE) for side in Side
        ]
        for what, size, room in sizes:
            if size > room:
                raise Problem(("cards",), f"{what} would be {size} cards; there is room for {room}")
        return self
