"""Cards in words, generated from their data."""

from ..content.abilities import Ability, Amount, Effect, Option, Target
from ..content.schema import Card
from ..content.verbs import FIGURE_VERBS, SIGNED_VERBS, VERBS, words_of
from ..vocabulary import Do, During, Kind, Measure, Player, Race, When, Word
from .names import ZONE_NAMES

MOMENTS = {
    When.ACTION: "Action",
    When.CONSTANT: "Constant",
    When.DRAFTED: "When picked or counterdrafted",
    When.TURN_START: "At turn start",
    When.TURN_END: "At turn end",
    When.KINGDOM_START: "At the start of the kingdom phase",
    When.INCOME: "When income is collected",
    When.PHASE_END: "At each phase's end",
    When.ENTERS_PLAY: "When {it} enters play",
    When.ENTERS_ZONE: "When {it} enters a zone",
    When.LEAVES_PLAY: "When {it} leaves play",
    When.DESTROYED: "When {it} is destroyed",
    When.ATTACKED: "When {it} is attacked",
    When.DEFENDS: "When {it} defends",
    When.DAMAGE_PENDING: "When damage is about to hit {it}",
    When.DAMAGED: "When {it} is dealt damage",
    When.COMBAT_DAMAGED: "When {it} is dealt combat damage",
    When.DEALS_COMBAT_DAMAGE: "When {it} deals combat damage",
    When.SURVIVES_COMBAT: "When {it} survives combat",
}
MEASURES = {
    "x": "X",
    "tokens": "its tokens",
    "power": "that card's power",
    "income": "the income",
    "units_discarded": "the units discarded this turn",
}
ACTORS = {Player.OWN: "", Player.ENEMY: "the enemy must ", Player.EACH: "each player must "}
DEFINITE = Word.SELF | Word.HOST | Word.QUESTER | Word.THAT | Word.TARGET | Word.SECOND_TARGET | Word.FIRST


def card_text(card: Card) -> str:
    """Its figures, keywords and abilities, on one line."""
    return " ".join([f"{_capital(figures_text(card))}.", rules_text(card)]).strip()


def figures_text(card: Card) -> str:
    figures = [f"{_spaced(card.race.word)} {card.type.word}"]
    if card.type != Kind.DRAFT:
        figures.append(f"cost {str(card.cost).upper()}")
    figures += [f"{field} {getattr(card, field)}" for field in ("loyalty", "power") if getattr(card, field)]
    return ", ".join(figures + [f"HP {card.hp}"] * bool(card.hp))


def rules_text(card: Card) -> str:
    sentences = [field for field in ("unique", "hero", "limited", "scout") if getattr(card, field)]
    sentences += [
        f"{field} {getattr(card, field)}" for field in ("toughness", "counterstrike") if getattr(card, field)
    ]
    if card.side is not None:
        sentences.append(f"{card.side.word} only")
    if card.zone_only is not None:
        sentences.append(f"{ZONE_NAMES[card.zone_only]} only")
    if card.symbols:
        sentences.append(f"race symbols: {', '.join(_spaced(Race(race).word) for race in card.symbols)}")
    if card.attach:
        sentences.append(f"attach to {_things(card.attach, 'one')}")
    if card.discount:
        sentences.append(f"costs {_amount(card.discount)} less")
    return " ".join(
        f"{_capital(each)}." for each in sentences + [ability_text(each) for each in card.abilities]
    )


def ability_text(ability: Ability) -> str:
    terms = [f"in the {ZONE_NAMES[ability.zone]}"] if ability.zone is not None else []
    terms += [_spaced(ability.during.word)] * (ability.during != During.ANY_TIME)
    if condition := ability.condition:
        measured = _spaced(condition.count) if condition.count else MEASURES[str(condition.of)]
        terms.append(f"if {measured}: {condition.at_least} or more")
    terms += [_spaced(field) for field in ("once_a_turn", "optional") if getattr(ability, field)]
    steps = [f"pay {ability.cost.resources}"] * bool(ability.cost.resources)
    if ability.cost.sacrifice:
        steps.append(f"sacrifice {_things(ability.cost.sacrifice, 'one')}")
    steps += [_target(target) for target in ability.targets]
    steps += [_effect(effect, ability.when == When.CONSTANT) for effect in ability.effects]
    moment = MOMENTS[ability.when].format(it=_things(ability.subject or "self", "any"))
    return moment + f" ({', '.join(terms)})" * bool(terms) + f": {'; '.join(steps)}"


def _capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def _spaced(words: str) -> str:
    return words.replace("_", " ")


def _things(selector: str, article: str) -> str:
    if not words_of(selector) & DEFINITE:
        return f"{article} {_spaced(selector)}"
    *qualities, noun = selector.split()
    if words_of(selector) & Word.FIRST:
        return f"the {_spaced(selector)}"
    named = {"self": "this card", "that": "it"}.get(noun, f"the {_spaced(noun)}")
    return named + f" if {' '.join(qualities)}" * bool(qualities)


def _amount(amount: Amount, signed: bool = False) -> str:
    times = f"{amount.times:+}" if signed else str(amount.times)
    if amount.count:
        return f"({times} per {_spaced(amount.count)})"
    if amount.measure == Measure.ONE:
        return amount.of or times
    measured = MEASURES[str(amount.of)]
    return measured if amount.measure == Measure.X and times == "1" else f"({times} times {measured})"


def _target(target: Target) -> str:
    number = f"up to {target.up_to}" if target.up_to else _amount(target.count) if target.count else "one"
    text = f"target {number} {_spaced(target.of)}" + " in one zone" * target.together
    return text + (f" of cost at most {_amount(target.max_cost)}" if target.max_cost else "")


def _option(option: Option, constant: bool) -> str:
    things = _things(option.selector or "", "one" if option.choose or option.do == Do.SEARCH else "each")
    things += f" of cost at most {_amount(option.max_cost)}" if option.max_cost else ""
    amount = _amount(option.amount, option.do in SIGNED_VERBS) if option.amount else ""
    text = VERBS[option.do].text.format(it=things, n=amount + " uncancellable" * option.uncancellable)
    if option.do == Do.MOVE_DAMAGE:
        text += f" from {_things(option.origin or 'self', 'one')}"
    return text + " this turn" * (option.do in FIGURE_VERBS and not constant)


def _effect(effect: Effect, constant: bool) -> str:
    text = " or ".join(_option(option, constant) for option in effect.options)
    return ACTORS[effect.player] + "optionally " * effect.optional + text
