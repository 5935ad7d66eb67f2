"""What a content file may say."""

from typing import Annotated, Self

from pydantic import Field, StrictBool, model_validator

from ...core import Content, Entry, Problem, Schema, among, between, one_of, unknown
from ..vocabulary import (
    MAX_AMOUNT,
    MAX_ATTACKS,
    MAX_COPIES,
    MAX_DECK,
    MAX_EFFECTS,
    MAX_EXPERIENCE,
    MAX_GOAL,
    MAX_HEROES,
    MAX_KINDS,
    MAX_LIFE,
    MAX_SKILLS,
    MAX_USES,
    SKILL_SLOTS,
    Attribute,
    Condition,
    Cost,
    Do,
    Target,
    Trigger,
    Type,
)

OF_TARGET = "t."
CONDITIONS = [Condition.NONE.word] + [
    prefix + condition.word for prefix in ("", OF_TARGET) for condition in Condition if condition
]
WITH_AMOUNT = (Do.DAMAGE, Do.HEAL, Do.DRAW, Do.STRIP, Do.SHIELD, Do.BOOST)
WITH_OTHER = (Trigger.ATTACK, Trigger.HIT, Trigger.BLOCKED, Trigger.ATTACKED, Trigger.DODGE, Trigger.HURT)

Amount = Annotated[int, between(1, MAX_AMOUNT)]
Copies = Annotated[int, between(0, MAX_COPIES)]
Goal = Annotated[int, between(1, MAX_GOAL)]
Cards = Annotated[int, between(0, 20)]


class Effect(Schema):
    do: Do
    amount: Amount | None = None

    @model_validator(mode="after")
    def _amount_fits(self) -> Self:
        if (self.amount is None) == (self.do in WITH_AMOUNT):
            raise Problem(("amount",), f"{self.do.word} {'takes no' if self.amount else 'needs an'} amount")
        return self


Effects = Annotated[tuple[Effect, ...], Field(max_length=MAX_EFFECTS)]


class Price(Schema):
    pay: Cost = Cost.NOTHING
    amount: Amount = 1  # of cards or life


class Ability(Entry):
    """What cards and skills have in common."""

    condition: Annotated[str, one_of(*CONDITIONS)] = Condition.NONE.word
    target: Target = Target.SELF
    effects: Effects = ()

    @property
    def tests_target(self) -> bool:
        return self.condition.startswith(OF_TARGET)

    def check_effects(self, field: str, trigger: Trigger) -> None:
        verbs = [effect.do for effect in getattr(self, field)]
        if len(set(verbs)) < len(verbs):
            raise Problem((field,), "names one effect twice")
        if Do.MOVE in verbs and self.target != Target.SELF:
            raise Problem((field,), 'move needs target = "self"')
        if Do.EVADE in verbs and trigger != Trigger.ATTACKED:
            raise Problem((field,), 'evade needs a skill with trigger = "attacked"')

    def check_other(self, trigger: Trigger) -> None:
        if trigger in WITH_OTHER:
            return
        needs = f"needs a trigger that has another hero: {', '.join(each.word for each in WITH_OTHER)}"
        if self.target == Target.OTHER:
            raise Problem(("target",), f'"other" {needs}')
        if self.target == Target.SELF and self.tests_target:
            raise Problem(("condition",), f'"{self.condition}" with target "self" {needs}')


class Skill(Ability):
    type: Annotated[Type, among(Type.ACTIVE, Type.PASSIVE, Type.RESPONSE)]
    trigger: Trigger = Trigger.ACTION
    cost: Price = Price()
    uses: Annotated[int, between(1, MAX_USES)] = 1

    @model_validator(mode="after")
    def _follows_the_rules(self) -> Self:
        if (self.type == Type.ACTIVE) != (self.trigger == Trigger.ACTION):
            raise Problem(("trigger",), 'active skills have trigger "action", and all others need another')
        if self.type == Type.ACTIVE and self.uses > 1:
            raise Problem(("uses",), "an active skill is used once a turn")
        if self.type == Type.PASSIVE and self.cost.pay != Cost.NOTHING:
            raise Problem(("cost",), 'a passive skill has no cost; make its type "response"')
        if self.cost.pay == Cost.NOTHING and self.cost.model_fields_set == {"amount"}:
            raise Problem(("cost", "pay"), 'is needed beside an amount: "discard" or "life"')
        if not self.effects:
            raise Problem(("effects",), "a skill needs one or two effects")
        self.check_effects("effects", self.trigger)
        self.check_other(self.trigger)
        return self


class Deck(Schema):
    strength: Copies = 0
    agility: Copies = 0
    intelligence: Copies = 0

    @property
    def counts(self) -> list[int]:
        return [getattr(self, attribute.word) for attribute in Attribute]


class Card(Ability):
    type: Annotated[Type, among(Type.ATTACK, Type.BLOCK, Type.ACTION, Type.FORESIGHT, Type.POTION)]
    copies: Deck
    enhanced: Effects = ()
    stacks: StrictBool = False

    @model_validator(mode="after")
    def _follows_the_rules(self) -> Self:
        self.check_effects("effects", Trigger.ACTION)
        self.check_effects("enhanced", Trigger.ACTION)
        self.check_other(Trigger.ACTION)
        if self.type == Type.ACTION and not self.effects:
            raise Problem(("effects",), "an action card needs one or two effects")
        if self.type == Type.ATTACK and [effect.do for effect in self.effects[:1]] != [Do.DAMAGE]:
            raise Problem(("effects",), "an attack's first effect is damage")
        if self.type == Type.ATTACK and self.target not in (Target.ANOTHER, Target.ENEMY):
            raise Problem(("target",), 'an attack has target "another" or "enemy"')
        if self.type in (Type.BLOCK, Type.FORESIGHT, Type.POTION):
            self._check_response()
        return self

    def _check_response(self) -> None:
        if self.target != Target.SELF or self.condition != Condition.NONE.word:
            field = "target" if self.target != Target.SELF else "condition"
            raise Problem((field,), f"a {self.type.word} card has no {field}")
        allowed = () if self.type == Type.POTION else (Do.DRAW, Do.HEAL, Do.SHIELD)
        for field in ("effects", "enhanced"):
            if any(effect.do not in allowed for effect in getattr(self, field)):
                may = ", ".join(verb.word for verb in allowed) or "none"
                raise Problem((field,), f"the effects that a {self.type.word} card may have are: {may}")


class Hero(Entry):
    attribute: Attribute
    life: Annotated[int, between(1, MAX_LIFE)]
    skills: Annotated[tuple[str, ...], Field(min_length=SKILL_SLOTS, max_length=SKILL_SLOTS)]


class TeamGoals(Schema):
    durability: Goal
    honour: Goal


class Constants(Schema):
    opening_hand: Cards
    supply_draw: Cards
    tapped_draw: Cards
    base_healing: Annotated[int, between(0, MAX_LIFE)]
    hand_limit: Cards
    experience_per_level: Annotated[int, between(1, MAX_EXPERIENCE)]
    attacks_per_turn: Annotated[int, between(0, MAX_ATTACKS)]
    rounds: Annotated[int, between(1, 10_000)]
    two_a_side: TeamGoals
    three_a_side: TeamGoals
    free_for_all_honour: Goal


class TeamBattleContent(Content):
    rules: Constants
    cards: dict[str, Card]
    skills: dict[str, Skill]
    heroes: dict[str, Hero]

    @model_validator(mode="after")
    def _fits_together(self) -> Self:
        self.check_tables(cards=MAX_KINDS, skills=MAX_SKILLS, heroes=MAX_HEROES)
        for key, hero in self.heroes.items():
            for skill in hero.skills:
                if skill not in self.skills:
                    raise Problem(("heroes", key, "skills"), unknown("skill", skill, self.skills))
            if len(set(hero.skills)) < SKILL_SLOTS:
                raise Problem(("heroes", key, "skills"), "names one skill twice")
        potions = [key for key, card in self.cards.items() if card.type == Type.POTION]
        if len(potions) > 1:
            raise Problem(
                ("cards", potions[-1], "type"), f"only one kind may be a potion, and {potions[0]} is"
            )
        size = sum(sum(card.copies.counts) for card in self.cards.values())
        if size > MAX_DECK:
            raise Problem(("cards",), f"the deck would have {size} cards; there is room for {MAX_DECK}")
        return self
