"""Cards, skills and heroes in words, generated from their data."""

from ..content.schema import OF_TARGET, Ability, Card, Effect, Hero, Skill, TeamBattleContent
from ..vocabulary import Condition, Cost, Do, Target, Trigger, Type

TRIGGERS = {
    Trigger.ACTION: "Once in your action phase",
    Trigger.SUPPLY: "After your supply phase",
    Trigger.END: "After your action phase",
    Trigger.ATTACK: "When you attack",
    Trigger.HIT: "When your Attack hits",
    Trigger.BLOCKED: "When your Attack is stopped",
    Trigger.ATTACKED: "When you are attacked",
    Trigger.DODGE: "When you stop an Attack",
    Trigger.HURT: "When you are hurt",
    Trigger.CAST: "After your action card",
    Trigger.MOVE: "When you move",
    Trigger.PUSH: "When you push",
}
CONDITIONS = {
    Condition.LOW: "at half life or less",
    Condition.BARE: "down to one card or none",
    Condition.TAPPED: "tapped",
    Condition.ASLEEP: "asleep",
    Condition.SHIELDED: "shielded",
    Condition.MOVED: "fresh from a move this turn",
    Condition.WOUNDED: "wounded",
    Condition.HOLDING: "holding a card",
}
TARGETS = {
    Target.SELF: "you",
    Target.OTHER: "that hero",
    Target.ENEMY: "an enemy",
    Target.ALLY: "you or an ally",
    Target.ENEMIES: "each enemy",
    Target.ALLIES: "you and each ally",
    Target.ANOTHER: "another hero",
    Target.ANYONE: "any hero",
}
EFFECTS = {
    Do.DAMAGE: "{} damage",
    Do.HEAL: "heal {}",
    Do.DRAW: "draw {}",
    Do.STRIP: "discard {} at random",
    Do.SHIELD: "shield {}",
    Do.BOOST: "+{} damage on this turn's Attack",
    Do.TAP: "tap",
    Do.UNTAP: "untap",
    Do.SLEEP: "sleep for this turn",
    Do.PIERCE: "this turn's Attack cannot be blocked",
    Do.EVADE: "evade it",
    Do.MOVE: "move to another zone",
}
BUILT_IN = {
    Type.BLOCK: "stop an Attack on you",
    Type.FORESIGHT: "cancel an action card or Run",
    Type.POTION: "play with another card to enhance it",
}
COSTS = {Cost.DISCARD: "discard {}", Cost.LIFE: "pay {} life", Cost.TAP: "tap"}


def card_effect(card: Card) -> str:
    effects = ", ".join(filter(None, [BUILT_IN.get(card.type), _effects(card.effects)]))
    return effects[:1].upper() + effects[1:]


def card_enhancement(card: Card) -> str:
    """What a matching attribute or a Potion adds, if anything."""
    more = ["cancel an active skill"] * (card.type == Type.FORESIGHT) + [_effects(card.enhanced)]
    return ", ".join(filter(None, more))


def card_text(card: Card) -> str:
    sentences = [card_effect(card)]
    if card.target != Target.SELF:
        sentences.append(f"Target: {_target(card)}")
    if condition := _own_condition(card):
        sentences.append(f"Only {condition}")
    if enhancement := card_enhancement(card):
        sentences.append(f"Enhanced{' (stacks)' * card.stacks}: also {enhancement}")
    return ". ".join(sentences) + "."


def skill_text(skill: Skill) -> str:
    terms = [TRIGGERS[skill.trigger], _own_condition(skill)]
    if skill.cost.pay != Cost.NOTHING:
        terms.append(f"you may {COSTS[skill.cost.pay].format(skill.cost.amount)}")
    elif skill.type == Type.RESPONSE:
        terms.append("if you wish")
    target = "" if skill.target == Target.SELF else f" Target: {_target(skill)}."
    uses = f" Up to {skill.uses} times a turn." * (skill.uses > 1)
    return f"{', '.join(filter(None, terms))}: {_effects(skill.effects)}.{target}{uses}"


def hero_text(content: TeamBattleContent, hero: Hero) -> str:
    skills = [f"{content.skills[key].name}: {skill_text(content.skills[key])}" for key in hero.skills]
    return "\n".join([f"{hero.name} ({hero.attribute.word}, life {hero.life})", *skills])


def _effects(effects: tuple[Effect, ...]) -> str:
    return ", ".join(EFFECTS[effect.do].format(effect.amount) for effect in effects)


def _condition(ability: Ability) -> str:
    return CONDITIONS.get(Condition.named(ability.condition.removeprefix(OF_TARGET)), "")


def _own_condition(ability: Ability) -> str:
    """T44: with the target "self", a condition on the target is about the event's other hero."""
    if not _condition(ability) or (ability.tests_target and ability.target != Target.SELF):
        return ""
    return f"if {'that hero is' if ability.tests_target else 'you are'} {_condition(ability)}"


def _target(ability: Ability) -> str:
    here = " here" * (ability.target != Target.OTHER)
    return TARGETS[ability.target] + here + f", if {_condition(ability)}" * ability.tests_target
