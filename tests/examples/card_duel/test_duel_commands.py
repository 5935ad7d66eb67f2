"""The example as a user has it: a copy of its folder, named by its file."""

import json
import re
import shutil

import duel  # noqa: F401
import pytest
from games import EXAMPLES, ROOT, run_python, wartable

from wartable.envs import check_game


@pytest.fixture
def folder(tmp_path):
    shutil.copytree(EXAMPLES["duel"].parent, tmp_path, dirs_exist_ok=True)
    return tmp_path


def edit(file, old, new):
    assert file.read_text().count(old) == 1
    file.write_text(file.read_text().replace(old, new))


def test_the_commands_work_on_it(folder):
    def run(line):
        return json.loads(wartable(*line.split(), "--json", cwd=folder).stdout)

    assert run("simulate duel.py --agents scripted,random --games 2000 --workers 2")["wins"][0] > 1500
    assert run("arena duel.py --agents ismcts:50,scripted --games 200")["pairs"][0]["wins"] > 100
    assert run("balance duel.py --games 500 --out report.html")["findings"]
    assert "Fireball" in (folder / "report.html").read_text()
    stronger = run("compare duel.py --change cards.fireball.damage=12 --games 500")
    assert stronger["changes"] == ["cards.fireball.damage: 6 -> 12"]
    assert run("compare duel.py --swap parry=fireball --games 500")["changes"] == [
        "4 Parry -> 4 Fireball, in Knight (side 0)"
    ]
    built = run("deck knight --against mage --game duel.py --games 3000 --confirm 500 --out mine.txt")
    assert built["confirmation"][0]["verdict"] == "up"
    assert run("simulate duel.py --option decks=mine.txt,mage --games 500 --replays saved")["wins"][0] > 250
    (folder / "mine.txt").unlink()
    replay = next((folder / "saved").iterdir())
    assert "Turn 1" in wartable("replay", replay, "--text", "--game", "duel.py", cwd=folder).stdout


def test_an_edit_to_the_rules_beside_the_games_file_changes_its_identity(folder):
    program = "from wartable.envs import make_game; print(make_game('duel.py').identity)"
    before, again = (run_python("-c", program, cwd=folder).stdout for _ in range(2))
    edit(folder / "rules.py", "player.armour = 0", "player.armour = 1")
    assert before == again != run_python("-c", program, cwd=folder).stdout


def test_check_game_passes_it_with_no_scramble():
    check_game("duel")


@pytest.mark.parametrize(
    ("file", "old", "new", "message"),
    [
        ("encoding.py", "state.players[seat].hand)", "state.players[0].hand)", "observation leaks in hand"),
        ("encoding.py", "        gather_deck(state, content, each)\n", "", "deck_size, or resample changes"),
        ("encoding.py", "    out[1] = -out[0]\n", "", "evaluate does not sum to zero"),
        ("encoding.py", 'count("life", MAX_FIGURE)', 'count("life", 9)', "bounds in players.0.life"),
        ("duel.py", "shown=seat in (each, None)", "shown=True", "the view leaks"),
        ("duel.py", "    secret_events = (Event.DRAWN.word,)\n", "", "the log leaks"),
        ("rules.py", " and not is_banned(state, state.seat, card)", "", "is used though it is banned"),
        ("rules.py", "    count_turn(state, content)\n", "", "does not call count_turn"),
        (
            "rules.py",
            "END_TURN, -1\n",
            "END_TURN, 2 * state.players[1 - state.seat].hand.titles[0] - 1\n",
            "the scripted agent reads hidden information",
        ),
    ],
)
def test_check_game_names_a_planted_fault(folder, file, old, new, message):
    edit(folder / file, old, new)
    program = f"""
import pytest, wartable.envs
with pytest.raises(AssertionError, match={message!r}):
    wartable.envs.check_game("duel.py")
"""
    run_python("-c", program, cwd=folder)


def test_the_tutorial_quotes_the_example_as_it_is_and_its_script_runs():
    page = (ROOT / "docs" / "tutorials" / "adding_a_game.md").read_text(encoding="utf-8")
    blocks = re.findall(r'```\w+ title="(.+?)"\n(.*?)```', page, re.DOTALL)
    for file, quote in blocks:
        if file == "try_duel.py":
            continue
        source = (EXAMPLES["duel"].parent / file).read_text(encoding="utf-8")
        for part in re.split(r"^ *\.\.\.\n", quote, flags=re.MULTILINE):
            assert part.strip("\n") in source, file
    script = dict(blocks)["try_duel.py"]
    assert run_python("-c", script, cwd=EXAMPLES["duel"].parent).stdout == "All is well.\n"
