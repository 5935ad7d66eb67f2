"""What a file may say with each effect, and how it reads."""

import functools
from typing import NamedTuple

from ...core import unknown
from ..vocabulary import ANY_KIND, ANY_PLACE, ANY_RACE, FACE_UP, ON_CHAIN, Do, Word

CARDS = FACE_UP | Word.DEVELOPMENT
HURTABLE = Word.UNIT | Word.ZONE
PLAYABLE = FACE_UP | Word.TACTIC
FILLER = "or"


class Verb(NamedTuple):
    text: str
    """With `{it}` for the things and `{n}` for the amount. An effect without `{n}` takes none."""
    kinds: int = 0
    """What it can act on. With none, it acts on a player."""


VERBS = {
    Do.POWER: Verb("{n} power for {it}", FACE_UP),
    Do.HP: Verb("{n} HP for {it}", Word.UNIT),
    Do.TOUGHNESS: Verb("{n} Toughness for {it}", Word.UNIT),
    Do.DAMAGE: Verb("deal {n} damage to {it}", HURTABLE),
    Do.INDIRECT_DAMAGE: Verb("take {n} indirect damage"),
    Do.HEAL: Verb("heal {n} damage on {it}", HURTABLE),
    Do.MOVE_DAMAGE: Verb("move {n} damage to {it}", HURTABLE),
    Do.REDIRECT: Verb("redirect {n} of that damage to {it}", HURTABLE),
    Do.CANCEL_DAMAGE: Verb("cancel {n} of the damage to {it}", HURTABLE),
    Do.DESTROY: Verb("destroy {it}", CARDS),
    Do.SACRIFICE: Verb("sacrifice {it}", CARDS),
    Do.RETURN: Verb("return {it} to its owner's hand", FACE_UP),
    Do.MOVE: Verb("move {it} to another zone of its controller", CARDS & ~Word.QUEST),
    Do.CORRUPT: Verb("corrupt {it}", Word.UNIT),
    Do.RESTORE: Verb("restore {it}", Word.UNIT),
    Do.BAR: Verb("bar {it} from being declared in combat this turn", Word.UNIT),
    Do.TOLL: Verb("{it} loses {n} power this turn unless its controller pays as much", Word.UNIT),
    Do.DEVELOP: Verb("lay the top {n} of its owner's deck as developments in {it}", Word.ZONE),
    Do.REVEAL: Verb(
        "reveal {it}: a unit serves until the turn ends, all else is sacrificed", Word.DEVELOPMENT
    ),
    Do.ADD_TOKENS: Verb("add {n} to the tokens on {it}", FACE_UP),
    Do.DIVERT: Verb("turn the attack onto {it}", Word.ZONE),
    Do.PICK: Verb("pick {it}", CARDS | Word.ZONE),
    Do.RESHUFFLE: Verb("shuffle {it} into the deck", Word.DISCARDED),
    Do.CANCEL: Verb("cancel {it}", ON_CHAIN),
    Do.COPY: Verb("resolve a free copy of {it}", Word.TACTIC),
    Do.DRAW: Verb("draw {n}"),
    Do.DISCARD: Verb("discard {n} from hand, at random"),
    Do.MILL: Verb("discard {n} from the top of the deck"),
    Do.GAIN: Verb("gain {n} in resources"),
    Do.LOSE: Verb("lose {n} in resources"),
    Do.STEAL: Verb("take {n} of the enemy's resources"),
    Do.SEARCH: Verb("look at the deck's top {n}, put up to {it} from them into this zone, shuffle", FACE_UP),
    Do.COMMANDEER: Verb("see {n} of the enemy's hand at random, and play any tactics among them free"),
    Do.DISCOUNT_NEXT_UNIT: Verb("the next unit played this turn costs {n} less"),
    Do.DAMAGE_NEXT_UNIT: Verb("the next unit played this turn arrives with {n} damage"),
    Do.TRUCE: Verb("cancel all damage in this turn's battlefield phase"),
    Do.COMBAT_DAMAGE: Verb("{n} combat damage for {it}", Word.UNIT),
    Do.DISCOUNT: Verb("{it} played in a turn costs {n} less", PLAYABLE),
    Do.SURCHARGE: Verb("{it} played in a turn costs {n} more", PLAYABLE),
    Do.TAX: Verb("an enemy effect that targets {it} costs {n} more", FACE_UP),
    Do.INCORRUPTIBLE: Verb("{it} cannot be corrupted", Word.UNIT),
    Do.EXPOSE: Verb("damage to {it} cannot be cancelled", HURTABLE),
    Do.SPEND_DAMAGE: Verb("damage on {it} can be spent as resources", Word.UNIT),
    Do.REDEAL: Verb("the pack is shuffled into its pile and dealt again"),
    Do.REINFORCE: Verb("keep one of the pile's top {n}, and put the others under it"),
    Do.SHRINK_PACKS: Verb("the enemy's later packs are {n} smaller"),
    Do.SABOTAGE: Verb("hold this; at any counterdraft, spend it to discard one more card"),
}

FIGURE_VERBS = (Do.POWER, Do.HP, Do.TOUGHNESS)
SIGNED_VERBS = (*FIGURE_VERBS, Do.COMBAT_DAMAGE)
# These take from a counter, of which "all" may be more than ALL.
DRAINING_VERBS = (Do.REDIRECT, Do.CANCEL_DAMAGE, Do.LOSE, Do.STEAL)
ONE_OFF_VERBS = tuple(do for do in VERBS if do < Do.COMBAT_DAMAGE)
DRAFT_VERBS = tuple(do for do in VERBS if do >= Do.REDEAL)
CONSTANT_VERBS = tuple(do for do in VERBS if do in FIGURE_VERBS or Do.COMBAT_DAMAGE <= do < Do.REDEAL)


@functools.lru_cache(maxsize=4096)
def words_of(selector: str | None) -> int:
    """The words that a selector says. An attachment is a support too."""
    known = {word.word: word for word in Word}
    said = 0
    for word in (selector or "").split():
        if word not in (*known, FILLER):
            raise ValueError(unknown("word", word, known))
        said |= known.get(word, 0)
    return said | Word.ATTACHMENT * bool(said & Word.SUPPORT)


def completed(selector: str | None, kinds: int) -> int:
    """A selector as kernels read it. Where it names no kind, place or race, any will do."""
    if selector is None:
        return 0
    said = words_of(selector)
    for group, default in ((ANY_KIND, kinds), (ANY_PLACE, ANY_PLACE), (ANY_RACE, ANY_RACE)):
        said |= 0 if said & group else default
    return said


def listed(words: int) -> str:
    return ", ".join(word.word for word in Word if word & words)
