"""The ways that players spell cards and races."""

import functools
import re
import unicodedata
from difflib import get_close_matches

from ...vocabulary import Race
from ..schema import InvasionContent

RACE_SPELLINGS = {
    Race.DWARF: r"dwar(?:fs?|ves|ven|fen|fish)",
    Race.EMPIRE: r"empire|imperials?",
    Race.ORC: r"or[ck]s?(?: (?:and )?goblins?)?|orcish|greenskins?",
    Race.CHAOS: r"(?:warriors of )?chaos",
    Race.HIGH_ELF: r"high ?el(?:fs?|ves|ven)",
    Race.DARK_ELF: r"dark ?el(?:fs?|ves|ven)",
}
ANY_RACE = "|".join(RACE_SPELLINGS.values())
BRACKETS = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
_ALLIANCE = re.compile(rf"(?:(?:{ANY_RACE}|alliance|and|of|the) )+")
# After a name: "(Core Set)", "[CS] 004", "#4" or "- Core Set". Before it: "[CS]".
_SET = re.compile(
    rf"(?:(?:{BRACKETS.pattern})(?: \d+)?|#\d+|\bcore(?: set)?(?: \d+)?)\W*$|^\[[^\[\]]*\]", re.I
)
MOST_ASIDES = 3


@functools.lru_cache(maxsize=256)
def words(text: str) -> str:
    """In lower case and one space apart, without accents or punctuation."""
    plain = "".join(each for each in unicodedata.normalize("NFKD", text) if not unicodedata.combining(each))
    return " ".join(re.findall(r"[^\W_]+", plain.casefold()))


def key(name: str) -> str:
    """Case, accents, spacing and punctuation make no difference to a name."""
    return words(name).replace(" ", "")


def race_named(text: str) -> Race | None:
    said = words(text).removeprefix("the ")
    return next((race for race, spelling in RACE_SPELLINGS.items() if re.fullmatch(spelling, said)), None)


def _allies(name: str) -> frozenset[Race] | None:
    """The races of an Alliance, which may come in either order, before or after that word."""
    said = words(name)
    if "alliance" not in said or not _ALLIANCE.fullmatch(f"{said} "):
        return None
    return frozenset(map(race_named, re.findall(ANY_RACE, said)))  # type: ignore[arg-type]


class Titles:
    """Finds a card by its name or id."""

    def __init__(self, content: InvasionContent) -> None:
        names = [*enumerate(content.cards), *enumerate(card.name for card in content.cards.values())]
        self._exact = {name: title for title, name in names}
        self._keys = {key(name): title for title, name in names if key(name)}
        self._alliances = {allies: title for title, name in names if (allies := _allies(name))}

    def named(self, name: str) -> int | None:
        """The title that has just this name."""
        for title in (self._exact.get(name), self._keys.get(key(name))):
            if title is not None:
                return title
        return self._alliances.get(_allies(name) or frozenset())

    def find(self, name: str) -> int | None:
        """The same, but the name may come with its set or another aside."""
        for _ in range(MOST_ASIDES):
            if (title := self.named(name)) is not None:
                return title
            name = _SET.sub("", name, count=1).strip()
        return self.named(name)

    def resembles(self, name: str) -> bool:
        return bool(get_close_matches(key(BRACKETS.sub("", name)), self._keys, n=1, cutoff=0.8))
