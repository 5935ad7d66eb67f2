"""What a content file may say of an ability: trigger, condition, cost, targets and effects."""

from collections.abc import Iterator
from typing import Annotated, Any, Self

from pydantic import AfterValidator, BeforeValidator, Field, StrictBool, model_validator

from ...core import Location, Problem, Schema, among, between, one_of, unknown
from ..vocabulary import (
    ALL,
    ANY_KIND,
    MAX_EFFECTS,
    MAX_FIGURE,
    ON_CHAIN,
    ON_TABLE,
    TARGETED,
    Do,
    During,
    Measure,
    Player,
    When,
    Word,
    Zone,
)
from .verbs import CARDS, CONSTANT_VERBS, DRAFT_VERBS, ONE_OFF_VERBS, SIGNED_VERBS, VERBS, listed, words_of

ANY_AMOUNT = "any"
OF_SOURCE = Word.SELF | Word.HERE | Word.HOST | Word.QUESTER
OF_THAT = Word.THAT | Word.DIFFERENT | Word.THERE | Word.MATCHING
ALONE = (Do.COPY, Do.SEARCH, Do.COMMANDEER, Do.CANCEL_DAMAGE)


def _selector(text: str) -> str:
    text = " ".join(text.lower().replace(",", " ").split())
    if not words_of(text):
        raise ValueError('must say what it selects, such as "own unit"')
    return text


def _signed(value: Any) -> int:
    text = str(value).strip().removesuffix(".0")
    digits = text[1:] if text[:1] in "+-" else text
    if not (digits.isdecimal() and len(digits) < 20 and int(digits) <= MAX_FIGURE):
        raise ValueError(f"must be a whole number from -{MAX_FIGURE} to {MAX_FIGURE}, not {value!r:.40}")
    return int(text)


Selector = Annotated[str, Field(max_length=200), AfterValidator(_selector)]
Figure = Annotated[int, between(0, MAX_FIGURE)]
MEASURES = [measure.word for measure in Measure if measure > Measure.COUNT]


def check_words(location: Location, selector: str | None, kinds: int, special: int = 0) -> None:
    """The selector names only these kinds, and of the words with one use only the `special` ones."""
    said = words_of(selector)
    if wrong := said & ANY_KIND & ~kinds:
        raise Problem(location, f"cannot select {listed(wrong)} here, only {listed(kinds)}")
    if wrong := said & (Word.FIRST | TARGETED) & ~special:
        raise Problem(location, f"cannot say {listed(wrong)} here")


class Amount(Schema):
    """`times` a count of things, or a measure. A bare number or word is short for such a table."""

    times: Annotated[int, BeforeValidator(_signed)] = 1
    count: Selector | None = None
    of: Annotated[str, one_of(*MEASURES, "all", ANY_AMOUNT)] | None = None

    @model_validator(mode="before")
    @classmethod
    def _from_number_or_word(cls, given: Any) -> Any:
        if isinstance(given, dict | Amount):
            return given
        if isinstance(given, str) and given.strip()[:1].isalpha():
            if given.strip().lower() not in (words := [*MEASURES, "all", ANY_AMOUNT]):
                raise ValueError(unknown("amount", given, words))
            return {"of": given}
        return {"times": _signed(given)}

    @model_validator(mode="after")
    def _one_measure(self) -> Self:
        if self.count and self.of:
            raise Problem(("of",), "cannot stand beside count")
        if self.of in ("all", ANY_AMOUNT) and self.times != 1:
            raise Problem(("times",), f'cannot stand beside "{self.of}"')
        check_words(("count",), self.count, ON_TABLE)
        return self

    @property
    def measure(self) -> Measure:
        if self.of in MEASURES:
            return Measure.named(self.of)
        return Measure.COUNT if self.count else Measure.ONE

    @property
    def factor(self) -> int:
        return ALL if self.of == "all" else self.times

    def check_plain(self, location: Location, signed: bool = False) -> None:
        if self.of in (Measure.POWER.word, ANY_AMOUNT):
            raise Problem(location, f'cannot be "{self.of}" here')
        if self.times < 0 and not signed:
            raise Problem(location, "cannot be negative here")


class Condition(Amount):
    at_least: Annotated[int, between(1, MAX_FIGURE)] = 1

    @model_validator(mode="after")
    def _measures_something(self) -> Self:
        if self.measure == Measure.ONE:
            raise ValueError('must count or measure something, as in { count = "own unit", at_least = 2 }')
        self.check_plain(())
        return self


class Target(Schema):
    """A bare selector is short for one such target."""

    of: Selector
    count: Amount | None = None
    up_to: Annotated[int, between(1, MAX_FIGURE)] | None = None
    together: StrictBool = False
    max_cost: Amount | None = None

    @model_validator(mode="before")
    @classmethod
    def _from_selector(cls, given: Any) -> Any:
        return {"of": given} if isinstance(given, str) else given

    @property
    def kinds(self) -> int:
        return words_of(self.of) & ANY_KIND

    @model_validator(mode="after")
    def _can_be_chosen(self) -> Self:
        if not self.kinds:
            raise Problem(("of",), f"must name a kind: {listed(ANY_KIND)}")
        realm = next(realm for realm in (ON_TABLE, ON_CHAIN, Word.DISCARDED) if self.kinds & realm)
        check_words(("of",), self.of, realm)
        if self.count and (self.up_to or self.kinds not in (Word.DEVELOPMENT, Word.DISCARDED)):
            raise Problem(("count",), "is for developments or discarded cards alone; else use up_to")
        if self.count and self.count.of == "all":
            raise Problem(("count",), 'cannot be "all"; give a number or a measure, or use up_to')
        if self.together and realm != ON_TABLE:
            raise Problem(("together",), "is for things that lie in zones")
        if self.max_cost and self.kinds >= Word.DEVELOPMENT:
            raise Problem(("max_cost",), "is for face-up cards in play")
        for field in ("count", "max_cost"):
            if amount := getattr(self, field):
                amount.check_plain((field,))
        return self


class Option(Schema):
    do: Annotated[Do, among(*VERBS)]
    on: Selector | None = None
    choose: Selector | None = None
    amount: Amount | None = None
    max_cost: Amount | None = None
    origin: Annotated[str, one_of("self", "target")] | None = None
    uncancellable: StrictBool = False

    @property
    def selector(self) -> str | None:
        return self.on or self.choose

    @model_validator(mode="after")
    def _fits_its_verb(self) -> Self:
        verb, name = VERBS[self.do], self.do.word
        if (self.amount is None) == ("{n}" in verb.text):
            raise Problem(("amount",), f"{name} {'takes no' if self.amount else 'needs an'} amount")
        if bool(self.on) + bool(self.choose) != bool(verb.kinds):
            need = "needs either on or choose" if verb.kinds else "acts on a player, so takes no selector"
            raise Problem(("choose" if self.choose else "on",), f"{name} {need}")
        special = Word.FIRST if self.do in (Do.DISCOUNT, Do.SURCHARGE) else TARGETED * (self.do < Do.ENTER)
        check_words(("on" if self.on else "choose",), self.selector, verb.kinds, special)
        if self.do in (Do.CANCEL, Do.COPY, Do.RESHUFFLE) and not words_of(self.on) & TARGETED:
            raise Problem(("on",), f'{name} needs on = "target"')
        if self.do == Do.CANCEL_DAMAGE and self.on != Word.THAT.word:
            raise Problem(("on",), f'{name} needs on = "that"')
        if self.choose and self.do > Do.ENTER:
            raise Problem(("choose",), f"{name} takes on, not choose")
        for field, only in (
            ("max_cost", Do.SEARCH),
            ("origin", Do.MOVE_DAMAGE),
            ("uncancellable", Do.DAMAGE),
        ):
            if getattr(self, field) and self.do != only:
                raise Problem((field,), f"is only for {only.word}")
        if self.max_cost:
            self.max_cost.check_plain(("max_cost",))
        if self.amount:
            self._check_amount(self.amount, bool(verb.kinds))
        return self

    def _check_amount(self, amount: Amount, has_things: bool) -> None:
        reads_thing = amount.measure == Measure.POWER and has_things and self.do < Do.ENTER
        if not (reads_thing and amount.times > 0) and (amount.of, self.do) != (ANY_AMOUNT, Do.MOVE_DAMAGE):
            amount.check_plain(("amount",), signed=self.do in SIGNED_VERBS)


class Effect(Option):
    player: Annotated[Player, among(Player.OWN, Player.ENEMY, Player.EACH)] = Player.OWN
    optional: StrictBool = False
    otherwise: Option | None = None

    @property
    def options(self) -> tuple[Option, ...]:
        return (self, self.otherwise) if self.otherwise else (self,)

    @model_validator(mode="after")
    def _one_question(self) -> Self:
        open_ended = any(option.amount and option.amount.of == ANY_AMOUNT for option in self.options)
        if self.otherwise and (self.optional or open_ended):
            raise Problem(("otherwise",), 'cannot stand beside optional, or an amount of "any"')
        return self


class Cost(Schema):
    resources: Figure = 0
    sacrifice: Selector | None = None


class Ability(Schema):
    when: When = When.ACTION
    subject: Selector | None = None
    zone: Zone | None = None
    during: During = During.ANY_TIME
    condition: Condition | None = None
    once_a_turn: StrictBool = False
    optional: StrictBool = False
    constant: StrictBool = False
    cost: Cost = Cost()
    target: Target | None = None
    second_target: Target | None = None
    effects: Annotated[tuple[Effect, ...], Field(min_length=1, max_length=MAX_EFFECTS)]

    @property
    def targets(self) -> list[Target]:
        return [target for target in (self.target, self.second_target) if target]

    @property
    def options(self) -> list[Option]:
        return [option for effect in self.effects for option in effect.options]

    def amounts(self) -> Iterator[Amount]:
        amounts: list[Amount | None] = [self.condition]
        amounts += [each for target in self.targets for each in (target.count, target.max_cost)]
        amounts += [each for option in self.options for each in (option.amount, option.max_cost)]
        return filter(None, amounts)

    def says(self, words: int) -> int:
        """Those of these words that its selectors use, the subject's aside."""
        selectors = [self.cost.sacrifice, *(target.of for target in self.targets)]
        selectors += [option.selector for option in self.options] + [each.count for each in self.amounts()]
        return sum(word for word in Word if word & words and any(word & words_of(each) for each in selectors))

    def measures(self, measure: Measure) -> bool:
        return any(amount.measure == measure for amount in self.amounts())

    @property
    def minds_source(self) -> bool:
        """It matters which card it is on."""
        from_self = any(
            option.do == Do.SEARCH or (option.do == Do.MOVE_DAMAGE and option.origin != "target")
            for option in self.options
        )
        return bool(self.says(OF_SOURCE)) or self.measures(Measure.TOKENS) or from_self

    @model_validator(mode="after")
    def _hangs_together(self) -> Self:
        self._check_fields()
        self._check_verbs()
        self._check_targets()
        check_words(("subject",), self.subject, ON_TABLE)
        check_words(("cost", "sacrifice"), self.cost.sacrifice, CARDS)
        if self.cost.sacrifice and not words_of(self.cost.sacrifice) & (Word.OWN | Word.SELF | Word.QUESTER):
            raise Problem(("cost", "sacrifice"), "must say own, self or quester")
        if self.when in (When.LEAVES_PLAY, When.DESTROYED) and words_of(self.subject) & Word.QUESTER:
            raise Problem(("subject",), "cannot say quester: a unit that has left play is on no quest")
        return self

    def _check_fields(self) -> None:
        triggered, used = self.when > When.DRAFTED, self.when not in (When.CONSTANT, When.DRAFTED)
        allowed = {
            **dict.fromkeys(("zone", "during", "condition"), self.when != When.DRAFTED),
            **dict.fromkeys(("once_a_turn", "target", "second_target"), used),
            **dict.fromkeys(("optional", "constant"), triggered),
            "subject": self.when >= When.ENTERS_PLAY,
            "cost": self.when == When.ACTION,
        }
        for field, fits in allowed.items():
            if not fits and getattr(self, field) != Ability.model_fields[field].default:
                raise Problem((field,), f'has no meaning with when = "{self.when.word}"')

    def _check_verbs(self) -> None:
        verbs = {
            When.CONSTANT: CONSTANT_VERBS,
            When.DRAFTED: DRAFT_VERBS,
            When.DAMAGE_PENDING: (Do.REDIRECT, Do.CANCEL_DAMAGE),
        }.get(self.when, tuple(do for do in ONE_OFF_VERBS if do != Do.CANCEL_DAMAGE))
        single = self.when in (When.DRAFTED, When.DAMAGE_PENDING)
        for index, effect in enumerate(self.effects):
            place = ("effects", index)
            for option in effect.options:
                if option.do not in verbs:
                    raise Problem(
                        (*place, "do"), f'{option.do.word} cannot go with when = "{self.when.word}"'
                    )
                if (single or option.do in ALONE) and (len(self.options) > 1 or effect.player != Player.OWN):
                    raise Problem(place, f"{option.do.word} must be the only effect, and the own player's")
            if self.when in (When.CONSTANT, When.DRAFTED):
                if effect.choose or effect.optional or effect.otherwise or effect.player != Player.OWN:
                    raise Problem(place, f'nobody chooses anything with when = "{self.when.word}"')
                if effect.amount:
                    effect.amount.check_plain((*place, "amount"), signed=True)
            if self.when == When.DRAFTED and effect.amount and (effect.amount.of or effect.amount.count):
                raise Problem((*place, "amount"), "must be a number on a draft card")
        if sum(len(each.options) * (1 + (each.player == Player.EACH)) for each in self.effects) > MAX_EFFECTS:
            raise Problem(
                ("effects",), f"there is room for {MAX_EFFECTS}; each player and otherwise count twice"
            )
        hits = {each.uncancellable for each in self.options if each.do in (Do.DAMAGE, Do.INDIRECT_DAMAGE)}
        if len(hits) > 1:
            raise Problem(("effects",), "its damage lands together, so all or none of it is uncancellable")

    def _check_targets(self) -> None:
        if self.second_target and (not self.target or any(each.count or each.up_to for each in self.targets)):
            raise Problem(("second_target",), "needs a first target, and both must be single")
        for index, effect in enumerate(self.effects):
            for option in effect.options:
                said, kinds = words_of(option.selector), VERBS[option.do].kinds
                needs = [
                    ("target", said & Word.TARGET or option.origin == "target"),
                    ("second_target", said & Word.SECOND_TARGET),
                ]
                for field in (field for field, needed in needs if needed):
                    target = getattr(self, field)
                    if target is None or not target.kinds & kinds or (option.origin and target.up_to):
                        raise Problem(("effects", index), f"needs a {field} that is: {listed(kinds)}")
