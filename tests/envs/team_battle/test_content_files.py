import re

import numpy as np
import pytest
from games import played
from hypothesis import given, settings
from hypothesis import strategies as st
from soak import soak

from wartable.benchmarks import match
from wartable.envs import ContentError, UserError, check_content, make_game
from wartable.envs.team_battle.content.schema import CONDITIONS, WITH_AMOUNT
from wartable.envs.team_battle.vocabulary import Cost, Do, Target, Trigger

OVERLAY = """# A stronger twin: “the Berserker”
[heroes.sacred_warrior]
life = 12

[heroes.berserker]
copy_of = "sacred_warrior"
name = "Berserker (狂战士)"
attribute = "agility"

[cards.attack]
copies.strength = 3
"""


@pytest.fixture
def load(tmp_path):
    def load(text, encoding="utf-8"):
        (tmp_path / "mine.toml").write_bytes(text.encode(encoding) if isinstance(text, str) else text)
        return make_game("team_battle", content=tmp_path / "mine.toml")

    return load


def test_an_overlay_changes_only_what_it_names(load):
    game, bundled = load(OVERLAY), make_game("team_battle")
    heroes = game.content.heroes
    assert list(heroes) == [*bundled.content.heroes, "berserker"]
    assert (heroes["berserker"].life, heroes["berserker"].attribute.word) == (12, "agility")
    assert heroes["berserker"].skills == heroes["sacred_warrior"].skills
    assert game.content.cards["attack"].copies.counts == [3, 8, 8]
    assert game.content.skills == bundled.content.skills
    assert game.content.digest != bundled.content.digest
    assert (game.layout.size, game.n_actions) == (bundled.layout.size, bundled.n_actions)


def test_edited_content_is_played():
    heroes = "sacred_warrior,gate_keeper,hill_giant,siege_bull"
    frail = {"heroes": {"sacred_warrior": {"life": 1}, "hill_giant": {"life": 1}}}
    assert (match("team_battle", games=200, heroes=heroes, content=frail)["return_1"] > 0).mean() > 0.9


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le"])
def test_a_file_from_a_windows_editor_loads(load, encoding):
    assert load(OVERLAY.replace("\n", "\r\n"), encoding).content == load(OVERLAY).content


def test_a_file_in_a_windows_code_page_loads(load):
    text = "# Our café’s house rules: the warrior lives longer.\r\n[heroes.sacred_warrior]\r\nlife = 12\r\n"  # noqa: RUF001
    assert load(text, "cp1252").content.heroes["sacred_warrior"].life == 12


@pytest.mark.parametrize(("name", "encoding"), [("Fimo 👩\u200d🔬 ✅", "utf-8"), ("Señor", "cp1252")])
def test_a_short_file_keeps_its_one_unusual_name(load, name, encoding):
    game = load(f'[heroes.siege_bull]\nlife = 3\nname = "{name}"\n', encoding)
    assert game.content.heroes["siege_bull"].name == name


SKILL = '[skills.new]\ntype = "passive"\ntrigger = "end"\n'


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[heroes.siege_bull]\nlif = 3", "heroes.siege_bull.lif: unknown name 'lif'; did you mean 'life'?"),
        ("[heros.siege_bull]\nlife = 3", "heros: unknown name 'heros'; did you mean 'heroes'?"),
        ("[heroes.seige_bull]\nlife = 3", "new entry: unknown id 'seige_bull'; did you mean 'siege_bull'?"),
        ('[heroes."Siege Bull"]\nlife = 3', "snake case, such as 'siege_bull'"),
        (
            "[heroes.siege_bull]\nlife = 0",
            "heroes.siege_bull.life: must be a whole number from 1 to 99, not 0",
        ),
        ("[heroes.siege_bull]\nlife = true", "life: must be a whole number from 1 to 99, not True"),
        ("[heroes.siege_bull]\nlife = 2.5", "life: must be a whole number from 1 to 99, not 2.5"),
        (
            '[heroes.siege_bull]\nattribute = "agile"',
            "attribute: unknown value 'agile'; did you mean 'agility'?",
        ),
        ('[heroes.siege_bull]\nskills = ["galop", "aim", "pin", "nap"]', "did you mean 'gallop'?"),
        ('[heroes.siege_bull]\nskills = ["aim"]', "heroes.siege_bull.skills: must list at least 4"),
        ('[heroes.siege_bull]\nname = "Hill giant"', "is already the name of hill_giant"),
        (
            '[heroes.twin]\ncopy_of = "siege_bul"',
            "twin.copy_of: unknown id 'siege_bul'; did you mean 'siege_bull'",
        ),
        ('[heroes.a]\ncopy_of = "b"\n[heroes.b]\ncopy_of = "a"', "round in a circle"),
        ('[heroes.aim]\ncopy_of = "siege_bull"', "heroes.aim: this id is also used by skills.aim"),
        ("heroes = 3", "heroes: must be a table, not 3"),
        ("[[heroes]]\nlife = 3", "heroes: must be a table"),
        (
            '[skills.aim]\neffects = [{ do = "damge", amount = 1 }]',
            "aim.effects.0.do: unknown value 'damge'; did",
        ),
        ('[skills.aim]\neffects = [{ do = "damage" }]', "aim.effects.0.amount: damage needs an amount"),
        ('[skills.aim]\neffects = "damage 1"', "aim.effects: must be a list"),
        ('[skills.aim]\ncondition = "t.lw"', "did you mean 't.low'?"),
        ("[skills.aim]\nuses = 2", "an active skill is used once a turn"),
        (SKILL, "skills.new.effects: a skill needs one or two effects"),
        (SKILL + 'effects = [{ do = "evade" }]', 'trigger = "attacked"'),
        (SKILL + 'target = "other"\neffects = [{ do = "tap" }]', "needs a trigger that has another hero"),
        (SKILL + 'target = "ally"\neffects = [{ do = "move" }]', 'move needs target = "self"'),
        ('[skills.nap]\ncost = { pay = "tap" }', "a passive skill has no cost"),
        ('[cards.block]\ntarget = "enemy"', "a block card has no target"),
        ('[cards.elixir]\ncopy_of = "power_potion"', "only one kind may be a potion"),
        (
            "".join(f'[cards.c{n}]\ncopy_of = "dispel"\n' for n in range(7)),
            "cards.c6: there is room for 16 cards",
        ),
        (
            "".join(f'[cards.c{n}]\ncopy_of = "attack"\n' for n in range(5)),
            "216 cards; there is room for 200",
        ),
        ("format = 2", "reads content format 1, not 2"),
        (
            "[heroes.siege_bull]\nlife 3",
            "not valid TOML: Expected '=' after a key in a key/value pair (at line 2",
        ),
        pytest.param("a = " + "[" * 5000 + "]" * 5000, "nested deeper than the limit of 16", id="brackets"),
        pytest.param("a." * 100_000 + "a = 1", "nested deeper than the limit of 16", id="dots"),
        pytest.param("#" * 1_000_001, "larger than the limit of 1,000,000 bytes", id="large"),
        pytest.param(bytes(range(256)) * 4, "not a text file", id="binary"),
    ],
)
def test_a_fault_is_named_with_its_file_entry_and_field(load, text, message):
    with pytest.raises(ContentError, match=rf"^\S*mine\.toml: .*{re.escape(message)}"):
        load(text)


def test_in_a_folder_the_faulty_file_is_the_one_named(tmp_path):
    (tmp_path / "a.toml").write_text("[heroes.siege_bull]\nlife = 100")
    (tmp_path / "b.toml").write_text("[heroes.hill_giant]\nlife = 10")
    with pytest.raises(ContentError, match=r"a\.toml: heroes\.siege_bull\.life"):
        check_content("team_battle", tmp_path)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"mode": "3vs3"}, "option mode: unknown value '3vs3'; did you mean '3v3'?"),
        ({"players": 5}, "option players: 2v2 has 4 players"),
        ({"mode": "ffa", "players": 7}, "option players: must be a whole number from 2 to 6, not 7"),
        ({"heroes": "pik"}, "did you mean 'pick'?"),
        ({"heroes": ["siege_bull"] * 4}, "siege_bull is named twice"),
        ({"heroes": "siege_bull"}, "for each of the 4 seats, not for 1"),
        ({"heroes": {"siege_bull", "cloud_seer", "dusk_knife", "hill_giant"}}, "a set has no order"),
        ({"illegal": "ignore"}, "option illegal: unknown value 'ignore'"),
        ({"auto_pass": "maybe"}, "option auto_pass: input should be a valid boolean"),
        ({"max_turns": 0}, "option max_turns: must be a whole number from 1"),
        ({"maxturns": 9}, "did you mean 'max_turns'?"),
        ({"content": 3}, "option content: must be the path"),
        ({"bans": "0:atack"}, "did you mean 'attack'?"),
        ({"bans": "attack"}, "SIDE:ID"),
        ({"bans": {2: ["attack"]}}, "the sides are 0 to 1"),
    ],
)
def test_a_wrong_option_is_named(options, message):
    with pytest.raises(UserError, match=re.escape(message)):
        make_game("team_battle", **options)


def words(term):
    return st.sampled_from([member.word for member in term])


skills = st.fixed_dictionaries(
    {
        "trigger": words(Trigger),
        "condition": st.sampled_from(CONDITIONS),
        "cost": st.fixed_dictionaries({"pay": words(Cost), "amount": st.integers(1, 3)}),
        "target": words(Target),
        "effects": st.lists(st.tuples(st.sampled_from(Do), st.integers(1, 9)), min_size=1, max_size=2),
    }
)


@settings(max_examples=15, derandomize=True, deadline=None, database=None)
@given(st.lists(skills, min_size=24, max_size=24))
def test_any_skill_is_refused_or_keeps_the_invariants(drawn):
    accepted = {}
    for key, skill in zip(make_game("team_battle").content.skills, drawn, strict=False):
        kind = "passive" if skill["cost"]["pay"] == "nothing" else "response"
        skill["type"] = "active" if skill["trigger"] == "action" else kind
        skill["effects"] = [
            {"do": do.word, "amount": n if do in WITH_AMOUNT else None} for do, n in skill["effects"]
        ]
        try:
            make_game("team_battle", content={"skills": {key: skill}})
        except ContentError as error:
            assert f"skills.{key}." in str(error)
        else:
            accepted[key] = skill
    options = {"content": {"skills": accepted}, "mode": "3v3", "max_turns": 60}
    soak("team_battle", options, games=60, seed=0)
    assert len(match("team_battle", games=60, **options)) == 60


def test_a_side_holds_its_heroes_their_skills_and_the_deck():
    batch, _ = played("team_battle", 1, 0, heroes="sacred_warrior,gate_keeper,hill_giant,siege_bull")
    ids = np.array([item.id for item in batch.game.items])
    even, odd = (set(ids[held]) for held in batch.game.holdings(batch.states)[0])
    assert even & odd == set(batch.game.content.cards)
    assert {"sacred_warrior", "hill_giant", "fervour", "nap"} < even - odd
    assert len(odd - even) == 2 + 2 * 4
