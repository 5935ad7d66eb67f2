import contextlib
import re
import tomllib

import numpy as np
import pytest

from wartable.envs import ContentError, game_names, make_game
from wartable.envs.core.content.keys import Keys
from wartable.envs.core.editing import list_changes, overlay_text
from wartable.envs.core.play.registry import game_type


@pytest.fixture(scope="module")
def keys():
    return Keys(make_game("team_battle").content)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("heroes.siege_bull.lief", "heroes.siege_bull.life"),
        ("hero.Siege Bull.life", "heroes.siege_bull.life"),
        ("siege_bull.life", "heroes.siege_bull.life"),
        ("hand_limit", "rules.hand_limit"),
        ("heroes.*.lif", "heroes.*.life"),
        ("skills.acid.effects.amount", "skills.acid.effects.0.amount"),
        ("skills.acid.effects.1.amount", "skills.acid.effects.0.amount"),
        ("heroes.siege_bull.life.most", "heroes.siege_bull.life"),
    ],
)
def test_an_unknown_key_is_refused_with_the_nearest(keys, typed, meant):
    with pytest.raises(ContentError, match=re.escape(f"did you mean {meant!r}?")):
        keys.matching(typed)


@pytest.mark.parametrize(
    ("key", "text", "change"),
    [
        ("skills.acid.effects.0.amount", "3", "2 -> 3"),
        ("skills.acid.uses", "1", None),
        ("skills.grudge.uses", "2", "1 -> 2"),
        ("skills.grudge.condition", "none", '"low" -> "none"'),
        ("cards.attack.stacks", "False", "true -> false"),
        ("cards.attack.name", "123", '"Attack" -> "123"'),
        ("cards.attack.name", "=1+1", '"Attack" -> "=1+1"'),
        ("heroes.siege_bull.skills", "aim, pin,nap,slip", '-> ["aim", "pin", "nap", "slip"]'),
    ],
)
def test_a_typed_value_changes_its_key_and_nothing_else(keys, key, text, change):
    changes = list_changes(keys.content, keys.changed({key: keys.typed(key, text)}))
    assert [each.startswith(key) and each.endswith(change) for each in changes] == ([True] if change else [])


def test_a_star_stands_for_every_entry_that_has_the_rest_of_the_key(keys):
    assert len(keys.matching("heroes.*.life")) == len(keys.content.heroes)
    assert keys.matching("skills.*.effects.1.amount") == [
        f"skills.{key}.effects.1.amount" for key in ("tremor", "ambush", "lunge")
    ]


def test_a_table_is_a_figure_only_if_files_write_it_as_one(keys):
    assert Keys(make_game("invasion").content).figure("cards.troll_slayers.abilities.0.effects.0.amount") == 2
    with pytest.raises(ContentError, match=re.escape("did you mean 'skills.acid.cost.amount'?")):
        keys.figure("skills.acid.cost")


@pytest.mark.parametrize("name", [name for name in game_names() if game_type(name).content_folder])
def test_the_overlay_of_changed_figures_loads_as_the_same_content(name):
    game, rng = make_game(name), np.random.default_rng(0)
    content, keys = game.content, Keys(game.content)
    patterns = (".".join("*" * depth) for depth in range(2, 5))
    figures = [key for each in patterns for key in keys.matching(each) if type(keys.value(key)) is int]
    for key in rng.choice(figures, 12).tolist():
        with contextlib.suppress(ContentError):
            content = Keys(content).changed({key: keys.figure(key) + 1})
    assert content.written() != game.content.written()
    changed = game.varied(content=content)
    assert make_game(name, content=tomllib.loads(overlay_text(changed))).content == changed.content
