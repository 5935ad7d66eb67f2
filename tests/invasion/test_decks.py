"""Players' own lists (I1-I2), as they type and save them."""

import pytest
from games import played, same_records

from wartable.envs import UserError, make_game

CARDS = {
    **dict.fromkeys(
        ["Big 'Uns", "Boar Boyz", "Choppa", "Crooked Teef Goblins", "Squig Herders", "Waaagh!"], 3
    ),
    **dict.fromkeys(["Smash-Go-Boom!", "Rip Dere 'eads Off!", "Lobber Crew", "Grimgor's Camp", "Pillage"], 3),
    **dict.fromkeys(["Chaos/Orc Alliance", "Dark Zealot", "Armoury", "Night Goblins"], 3),
    **{"Hate": 2, "Innovation": 2, "Urguck": 1},
}


def lines(form, cards=CARDS):
    return "".join(form.format(n=copies, name=name) + "\n" for name, copies in cards.items())


PLAIN = lines("{n} {name}")
OCTGN = (
    '<?xml version="1.0" encoding="utf-8"?>\n<deck game="g">\n'
    '<section name="Capital"><card qty="1" id="0">Orc Capital</card></section>\n<section name="Deck">\n'
    + lines('<card qty="{n}" id="0">{name}</card>').replace("'", "&apos;")
    + '</section>\n<section name="Sideboard"><card qty="1" id="0">Troll Vomit</card></section>\n</deck>'
)
FORMS = {
    **{
        form: lines(form)
        for form in (
            *("{n} {name}", "{n}x {name} ", "{n} x {name}", "x{n} {name}", "{n}\t{name}", "{name}\t{n}"),
            *("{name} x{n}", "{name} ({n})", "{name} (x{n})", "{name}: {n}", "{name} - {n}", "{name} {n}"),
            *("- {n}x {name}", "{n}\N{MULTIPLICATION SIGN} {name}", "{n}x {name} (Core Set)", "{name},{n}"),
            *("{n};{name}", '"{n}","{name}"', "{n}\N{NO-BREAK SPACE}{name}", "[b]{n}x[/b] {name}"),
            *(
                "{n} {name}  # a remark",
                "| {n} | {name} |",
                "{name} (Core Set) x{n}",
                "{n}. {name}",
                "{n}x{name}",
            ),
        )
    },
    "lower case without marks": PLAIN.lower().replace("!", "").replace("'", ""),
    "curly quotes": PLAIN.replace("'", "\N{RIGHT SINGLE QUOTATION MARK}"),
    "a line a copy": "".join(f"{name}\n" * copies for name, copies in CARDS.items()),
    "forum": f"Tide v2 (50 cards)\nCapital: Orc\n\nUnits (22):\n{lines('{name} x{n}')}-----\nTotal: 50\n",
    "sections": f"// mine\n[Unit]\n{PLAIN}\nSupports (0)\n0x Pilgrimage\n50 cards\n",
    "table": "My deck;;\nCost;Name;Qty\n" + lines("4;{name};{n}") + "4;Troll Vomit;\n;;\n;Total;50\n",
    "table with collector numbers": "#,Title,Count\n" + lines('77,"{name}",{n}.0'),
    "sideboard": f"{PLAIN}\nSideboard (2):\n2 Troll Vomit\n",
    "numbered, with words": lines("1. {name} ({n} copies)"),
    "octgn": OCTGN,
}


@pytest.fixture
def saved(tmp_path):
    def save(text, encoding="utf-8", newline="\n"):
        path = tmp_path / "mine.txt"
        path.write_text(text, encoding=encoding, newline=newline)
        return path

    return save


def read(source, **options):
    game = make_game("invasion", decks=(source, "dwarf"), **options)
    deck = game.own_lists[0]
    return {
        name: copies for name, copies in zip(game.titles, deck.copies, strict=True) if copies
    }, deck.capital.word


@pytest.mark.parametrize("text", FORMS.values(), ids=FORMS)
def test_every_way_of_typing_a_list_gives_the_same_deck(saved, text):
    assert read(saved(text)) == (CARDS, "orc")


@pytest.mark.parametrize("form", ["curly quotes", "octgn"])
@pytest.mark.parametrize(
    ("encoding", "newline"), [("utf-8-sig", "\r\n"), ("utf-16", "\r\n"), ("cp1252", "\r")]
)
def test_every_way_of_saving_a_list_gives_the_same_deck(saved, form, encoding, newline):
    assert read(saved(FORMS[form], encoding, newline)) == (CARDS, "orc")


def test_a_named_capital_outranks_the_commonest_race(saved):
    assert read(saved(f"{PLAIN}1 Chaos Capital\n"))[1] == read({**CARDS, "capital": "Chaos"})[1] == "chaos"


def test_the_order_of_the_lines_changes_no_game(saved):
    forwards = played("invasion", 4, 100, decks=f"{saved(PLAIN)},dwarf")[0]
    backwards = played("invasion", 4, 100, decks=(dict(reversed(CARDS.items())), "dwarf"))[0]
    assert same_records(forwards.states, backwards.states).all()
    assert [forwards.game.lineup_ids[each] for each in forwards.game.lineups(forwards.states)[0]] == [
        "mine",
        "dwarf",
    ]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (
            PLAIN.replace("Big 'Uns", "Bigg Ones").replace("Choppa", "Chopper"),
            "line 1: unknown card 'Bigg Ones'; did you mean .Big 'Uns.*\n.*line 3: .*mean 'Choppa'",
        ),
        (PLAIN + "Troll Vomitt\n", "line 19: unknown card 'Troll Vomitt'; did you mean 'Troll Vomit'"),
        ("Units:\nGreat Big Troll\n" + PLAIN, "line 2: unknown card 'Great Big Troll'"),
        ("Troll Vomitt\n" + PLAIN, "line 1: unknown card 'Troll Vomitt'"),
        (PLAIN + "1 Runesmith\n", "line 19: Runesmith belongs to Order, but this deck is Destruction"),
        (PLAIN + "1 Dwarf/Empire Alliance\n", "line 19: Dwarf/Empire Alliance belongs to Order"),
        ("Capital: Empire\n" + PLAIN, r"line 2: Big 'Uns belongs to Destruction, .*\(empire capital\)"),
        (PLAIN + "1 Choppa\n", "line 19: 4 copies of Choppa; a deck holds at most 3"),
        (PLAIN.replace("1 Urguck\n", ""), "49 cards; a deck holds 50 to 100"),
        (PLAIN + "1 Sabotage\n", "line 19: Sabotage is a draft card"),
        ("Capital: Dark Elf\n" + PLAIN, "line 1: unknown capital"),
        (f"Capital: Orc\n{PLAIN}Capital: Chaos", "line 20: names a second capital"),
        (PLAIN.replace("1 Urguck", "-1 Urguck"), "line 18: copies must be a whole number"),
        (PLAIN.replace("1 Urguck", "1.5 Urguck"), "line 18: copies must be a whole number"),
        ("Name,Qty\nChoppa,two\n", "line 2: copies must be a whole number, not 'two'"),
        ("", "lists no cards"),
        ("1 Choppa\n" * 2001, "at most 2,000 lines"),
        (OCTGN.replace("Choppa", "Chopper"), "line 7: unknown card 'Chopper'"),
        ("<deck>" * 100_000, "nested deeper than the limit of 16"),
        (OCTGN[:-3], "not a valid OCTGN deck"),
        ('<!DOCTYPE deck [<!ENTITY a "b">]><deck/>', "it has a document type"),
    ],
    ids=lambda each: each[:30],
)
def test_i1_i2_a_bad_list_is_refused_with_its_line_and_cause(saved, text, message):
    with pytest.raises(UserError, match=f"mine.txt: .*{message}"):
        read(saved(text))


def test_i2_a_deck_holds_at_most_a_hundred_cards():
    orcs = [
        card.name
        for card in make_game("invasion").content.cards.values()
        if card.race.word in ("orc", "chaos")
    ]
    assert sum(read({**dict.fromkeys(orcs[:33], 3), "Hate": 1})[0].values()) == 100
    with pytest.raises(UserError, match="101 cards"):
        read({**dict.fromkeys(orcs[:33], 3), "Hate": 2})


def test_i2_a_tournament_deck_holds_one_restricted_title():
    both = {**CARDS, "Warpstone Excavation": 1}
    assert (read(CARDS, tournament=True)[0], read(both)[0]) == (CARDS, both)
    with pytest.raises(UserError, match="Innovation and Warpstone Excavation are both restricted"):
        read(both, tournament=True)


@pytest.mark.parametrize(
    ("decks", "message"),
    [
        ("dwarf,orks", "no such file, and unknown deck 'orks'; did you mean 'orc'"),
        ("dwarf,lost.txt", "lost.txt: No such file"),
        ("dwarf", "or two decks"),
        ("draft,orc", "both players draft, or neither"),
    ],
)
def test_a_bad_decks_option_is_refused(decks, message):
    with pytest.raises(UserError, match=message):
        make_game("invasion", decks=decks)
