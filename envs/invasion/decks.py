"""I1-I2: players' own deck lists, as text, CSV or OCTGN files."""

import csv
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from difflib import get_close_matches
from pathlib import Path
from typing import Any, NamedTuple
from xml.parsers import expat

from ..core.errors import UserError, unknown
from ..core.files import MAX_NESTING, read_text
from .schema import InvasionContent
from .terms import CAPITALS, MAX_COPIES, MAX_DECK, MIN_DECK, Kind, Race, Side

MAX_LINES = 2000
MAX_LINE_LENGTH = 1000
MOST_FAULTS_LISTED = 10
DELIMITERS = "\t;,|"
# The likeliest first: beside "qty", a column called "#" or "number" holds collector numbers.
COUNT_HEADERS = ("qty", "quantity", "count", "copies", "amount", "n", "x", "num", "number", "no", "")
NAME_HEADERS = {"name", "card", "title", "cardname", "cardtitle", "cards"}
_TYPE_SECTION = re.compile(r"(?:unit|hero|heroe|support|attachment|tactic|quest|neutral)s?\d*(?:cards)?")
SECTIONS = {"deck", "decklist", "main", "maindeck", "cards", "total", "totalcards", "capital", "sum"}

_COUNT = r"(\d{1,9})(?:[.,]0+)?"
_JOINED_X = r"(?:(?<=\d)x|(?-i:x))(?=[A-Z])"  # A capital X after a space starts the name.
_LEADING_COUNT = re.compile(rf"[x*(\[]?\s*{_COUNT}\s*(?:[x*]\s|[)\]:*.-]|{_JOINED_X}|\s)\s*(.+)", re.I)
_TRAILING_COUNT = re.compile(rf"(.+?)\s*(?:[\s(\[][x*]\s*|[\s(\[:=*]){_COUNT}\s*x?[)\]]?", re.I)
_ODD_COUNT = re.compile(r"(?:^|\s)(?:-\d+|\d+\.\d*[1-9]\d*)(?:\s|$)")
_COPIES = re.compile(r"(?<=\d) ?cop(?:y|ies)(?: of)?\b", re.I)
_SIDEBOARD = re.compile(r"side(?:board|deck)\d*(?:cards)?")
_MARKUP = re.compile(r"\[/?(?:[biu*]|url|list|color|size|quote|code)(?:=[^\]]*)?\]|\*\*|__|`", re.I)
_REMARK = re.compile(r"(?:^|\s)(?:#(?!\d)|//).*")
_BULLET = re.compile(r"^(?:[-*+•·]\s+|\d+\.\s+(?=.*\d))")
_ASIDE = re.compile(r"\s*(?:\([^()]*\)|\[[^\[\]]*\])\s*$")
_CAPITAL = re.compile(r"(?:capital(?:board)?|race|faction)(\w+)|(\w+)capital(?:board)?")


@dataclass(frozen=True)
class Deck:
    """A legal deck: the copies of each title, in the content's order."""

    name: str
    copies: tuple[int, ...]
    capital: Race


class Line(NamedTuple):
    place: str
    name: str
    copies: int | None
    """None where the line gives no number: it may be a single card, or a heading."""


def read_deck(content: InvasionContent, source: Path | Mapping[str, Any], tournament: bool = False) -> Deck:
    """A list from a file, or from `{title: copies}` with an optional `"capital"`."""
    checker = _Checker(content, tournament)
    if isinstance(source, Path):
        text = read_text(source)
        lines = (
            _octgn_lines(source, text) if text.lstrip().startswith("<") else checker.text_lines(source, text)
        )
        return checker.deck(str(source), source.stem, list(lines))
    return checker.deck("the deck", "custom", [_given_line(str(key), value) for key, value in source.items()])


def deck_text(content: InvasionContent, deck: Deck) -> str:
    """The list as text, by type of card. A title that would not read back is written as its id."""
    checker = _Checker(content, tournament=False)
    sections: dict[Kind, list[tuple[int, str]]] = {}
    for title, (key, card) in enumerate(content.cards.items()):
        if copies := deck.copies[title]:
            lines = checker.text_lines(Path(), f"{copies} {card.name}")
            legible = [(checker.find(line.name), line.copies) for line in lines] == [(title, copies)]
            sections.setdefault(card.type, []).append((copies, card.name if legible else key))
    rows = [f"Capital: {deck.capital.word.title()}"]
    for kind, cards in sorted(sections.items()):
        rows += ["", f"{kind.word.title()}s ({sum(copies for copies, _ in cards)}):"]
        rows += [f"{copies} {name}" for copies, name in cards]
    return "\n".join([*rows, ""])


def _given_line(name: str, value: Any) -> Line:
    if name == "capital":
        return Line("capital", f"capital {value}", None)
    if not str(value).isdecimal():
        raise UserError(f"the deck: {name!r:.80}: copies must be a whole number, not {value!r:.40}")
    return Line(repr(name[:80]), name, int(str(value)[:9]))


def _key(name: str) -> str:
    """Case, accents, spacing and punctuation make no difference to a name."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", name).casefold()))


def _octgn_lines(path: Path, text: str) -> list[Line]:
    """Cards are matched by name, as their ids differ between OCTGN's game definitions."""
    parser = expat.ParserCreate()
    lines: list[Line] = []
    elements: list[tuple[str, dict[str, str], int, list[str]]] = []  # those that are open

    def start(tag: str, attributes: dict[str, str]) -> None:
        if len(elements) == MAX_NESTING:
            raise UserError(f"{path}: nested deeper than the limit of {MAX_NESTING} levels")
        elements.append((tag, attributes, parser.CurrentLineNumber, []))

    def end(_: str) -> None:
        tag, attributes, number, parts = elements.pop()
        aside = any("side" in outer[1].get("name", "").lower() for outer in elements)
        if tag == "card" and not aside:
            if not re.fullmatch(r"\d{1,9}", copies := attributes.get("qty", "1").strip()):
                raise UserError(f"{path}: line {number}: qty must be a whole number, not {copies!r:.40}")
            lines.append(Line(f"line {number}", "".join(parts).strip(), int(copies)))

    def refuse_doctype(*_: Any) -> None:
        raise UserError(f"{path}: not an OCTGN deck: it has a document type")

    parser.StartElementHandler, parser.EndElementHandler = start, end
    parser.CharacterDataHandler = lambda data: elements[-1][3].append(data)
    parser.StartDoctypeDeclHandler = refuse_doctype
    try:
        parser.Parse(text.lstrip(), True)
    except expat.ExpatError as error:
        raise UserError(f"{path}: not a valid OCTGN deck: {error}") from None
    return lines


class _Checker:
    def __init__(self, content: InvasionContent, tournament: bool) -> None:
        self.tournament = tournament
        self.cards = list(content.cards.values())
        self.titles = {_key(key): title for title, key in enumerate(content.cards)}
        self.titles |= {_key(card.name): title for title, card in enumerate(self.cards)}
        self.capitals = {_key(race.word): race for race in CAPITALS}

    def find(self, name: str) -> int | None:
        """A title, with or without an aside such as "(Core Set)"."""
        return self.titles.get(_key(name), self.titles.get(_key(_ASIDE.sub("", name))))

    def text_lines(self, path: Path, text: str) -> Iterator[Line]:
        rows = unicodedata.normalize("NFKC", text).replace("\N{MULTIPLICATION SIGN}", "x").splitlines()
        if len(rows) > MAX_LINES or any(len(row) > MAX_LINE_LENGTH for row in rows):
            raise UserError(
                f"{path}: a list has at most {MAX_LINES:,} lines of {MAX_LINE_LENGTH:,} characters"
            )
        columns: tuple[str, int, int] | None = None
        for number, row in enumerate(rows, 1):
            place, header = f"line {number}", _header(row)
            columns = header or columns
            plain = _BULLET.sub("", _REMARK.sub("", _MARKUP.sub("", row)).strip())
            if _SIDEBOARD.fullmatch(_key(row)):
                return
            if header or not _key(plain) or _key(plain) == "sep":
                continue
            if columns and len(cells := _cells(row, columns[0])) > max(columns[1:]):
                name, count = cells[columns[1]], cells[columns[2]]
                if re.fullmatch(rf"x?{_COUNT}x?", count) or (self.find(name) is not None and not count):
                    yield Line(place, name, int(re.findall(r"\d+", count or "0")[0]))
                    continue
                if self.find(name) is not None:
                    raise UserError(f"{path}: {place}: copies must be a whole number, not {count!r:.40}")
            yield self._line(path, place, plain)

    def _line(self, path: Path, place: str, text: str) -> Line:
        """The first reading that names a card; failing that, the first that has a number."""
        for mark in DELIMITERS:
            text = " ".join(filter(None, _cells(text, mark)))
        text = _COPIES.sub("", " ".join(text.split()))
        if (odd := _ODD_COUNT.search(text)) and self.find(text.replace(odd[0], " ")) is not None:
            raise UserError(f"{path}: {place}: copies must be a whole number, not {odd[0].strip()!r}")
        readings = [Line(place, text, None)]
        for each in (text, _ASIDE.sub("", text)):
            if found := _LEADING_COUNT.fullmatch(each):
                readings.append(Line(place, found[2], int(found[1])))
            if found := _TRAILING_COUNT.fullmatch(each):
                readings.append(Line(place, found[1], int(found[2])))
        if _key(text) in self.titles:
            return readings[0]
        known = [line for line in (*readings[1:], readings[0]) if self.find(line.name) is not None]
        return (known or readings[1:] or readings)[0]

    def deck(self, source: str, name: str, lines: list[Line]) -> Deck:
        if len(lines) > MAX_LINES:
            raise UserError(f"{source}: a list has at most {MAX_LINES:,} lines")
        copies: Counter[int] = Counter()
        places: dict[int, str] = {}
        capitals: dict[Race, str] = {}
        faults: list[str] = []
        started = False  # Above the first card or section stands the list's title.
        for line in lines:
            board = _CAPITAL.fullmatch(_key(_ASIDE.sub("", line.name)))
            if (title := self.find(line.name)) is not None:
                copies[title] += 1 if line.copies is None else line.copies
                places[title] = line.place
            elif (
                board
                and (race := self.capitals.get((board[1] or board[2]).removesuffix("capital"))) is not None
            ):
                capitals[race] = line.place
            elif _TYPE_SECTION.fullmatch(_key(line.name)):
                started = True
            elif len(faults) > MOST_FAULTS_LISTED or self._is_heading(line, started or bool(copies)):
                continue
            elif board:
                faults.append(f"{line.place}: {unknown('capital', board[1] or board[2], self.capitals)}")
            else:
                faults.append(
                    f"{line.place}: {unknown('card', line.name, (card.name for card in self.cards))}"
                )
        copies = +copies
        capital = next(iter(capitals), None) if capitals else self._commonest_capital(copies)
        faults += [f"{place}: names a second capital" for place in list(capitals.values())[1:]]
        faults = faults or list(self._faults(copies, places, capital))
        if faults or capital is None:
            more = ["and more"] * (len(faults) > MOST_FAULTS_LISTED)
            raise UserError("\n".join(f"{source}: {fault}" for fault in faults[:MOST_FAULTS_LISTED] + more))
        return Deck(name, tuple(copies[title] for title in range(len(self.cards))), capital)

    def _is_heading(self, line: Line, started: bool) -> bool:
        """A label, a total, or what stands above the first card and is not a misspelt one."""
        if re.sub(r"\d", "", _key(_ASIDE.sub("", line.name))) in (
            *SECTIONS,
            *(_key(race.word) for race in Race),
        ):
            return True
        if line.copies is None and line.name.endswith(":"):
            return True
        near = get_close_matches(_key(line.name), self.titles, n=1, cutoff=0.8)
        is_capital = _key(line.name).startswith("capital")
        return not (started or near or is_capital) and not 0 < (line.copies or 0) <= MAX_COPIES

    def _commonest_capital(self, copies: Counter[int]) -> Race | None:
        """On a tie, the first of the side that most cards belong to."""
        races, sides = Counter[Race](), Counter[Side | None]()
        for title, count in copies.items():
            races[self.cards[title].race] += count
            sides[self.cards[title].allegiance] += count
        return max(CAPITALS, key=lambda race: (sides[race.side], races[race])) if copies else None

    def _faults(self, copies: Counter[int], places: dict[int, str], capital: Race | None) -> Iterator[str]:
        if capital is None or capital.side is None:
            yield "lists no cards; write a line for each title, such as '3 Troll Slayers'"
            return
        for title, count in copies.items():
            card, place = self.cards[title], places[title]
            if card.type == Kind.DRAFT:
                yield f"{place}: {card.name} is a draft card, which never joins a deck"
            elif card.allegiance is not None and card.allegiance != capital.side:
                theirs, ours = card.allegiance.word.title(), capital.side.word.title()
                deck = f"{ours} ({capital.word} capital)"
                yield f"{place}: {card.name} belongs to {theirs}, but this deck is {deck}"
            if count > MAX_COPIES:
                yield f"{place}: {count} copies of {card.name}; a deck holds at most {MAX_COPIES}"
        restricted = [title for title in copies if self.cards[title].restricted and self.tournament]
        for title in restricted[1:]:
            both = f"{self.cards[restricted[0]].name} and {self.cards[title].name}"
            yield f"{places[title]}: {both} are both restricted; a tournament deck holds one such title"
        if not MIN_DECK <= copies.total() <= MAX_DECK:
            yield f"{copies.total()} cards; a deck holds {MIN_DECK} to {MAX_DECK}"


def _cells(row: str, delimiter: str) -> list[str]:
    return [cell.strip() for cell in next(csv.reader([row], delimiter=delimiter, skipinitialspace=True), [])]


def _header(row: str) -> tuple[str, int, int] | None:
    """A table's delimiter, and the columns of the name and the count."""
    for mark in DELIMITERS:
        cells = _cells(row, mark)
        keys = [_key(_ASIDE.sub("", cell)) if cell else "blank" for cell in cells]
        names = [place for place, key in enumerate(keys) if key in NAME_HEADERS]
        counts = [keys.index(word) for word in COUNT_HEADERS if word in keys]
        if names and counts:
            return mark, names[0], counts[0]
    return None
