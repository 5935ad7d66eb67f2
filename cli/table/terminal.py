"""The table in plain text."""

from collections.abc import Iterable, Iterator

from wartable.agents.language import named_action
from wartable.envs import UserError
from wartable.envs.core.play.replay import Replay
from wartable.envs.core.render.narration import Line, narrator

from . import frames
from .session import Sitting

HELP = "Type an action's number or name, or: hint, rules, resign, quit."


def play(sitting: Sitting) -> None:
    """Play one game on standard input and output, until it ends or the input does."""
    table, game = sitting.table, sitting.game
    print(HELP)
    while not table.ending:
        print("", *_indented(table.story(sitting.seat)[sitting.told :]), sep="\n")
        print(f"\n{game.text(table.state, sitting.seat)}\n\n{frames.question(table)}")
        if not _take_a_move(sitting):
            return
    print("", game.describe(table.view(sitting.seat)), "", sep="\n")
    print(*_indented(table.story(sitting.seat)[sitting.told :]), sep="\n")


def _take_a_move(sitting: Sitting) -> bool:
    """Returns False if the player leaves instead."""
    game, legal = sitting.game, sitting.game.legal_actions(sitting.table.state)
    while True:
        try:
            typed = input("> ").strip().lower()
        except (EOFError, OSError):  # The input has ended, or its terminal has closed.
            return False
        if (action := named_action(typed, legal)) is not None:
            sitting.move(sitting.moment, action)
            return True
        match typed:
            case "quit":
                return False
            case "resign":
                sitting.resign(sitting.moment)
                return True
            case "rules":
                print(narrator(game).rules())
            case "hint":
                print(_hint(sitting))
            case _:
                print(f"{typed!r:.60} is not a legal action. {HELP}" if typed else HELP)


def _hint(sitting: Sitting) -> str:
    try:
        action = sitting.hint(sitting.moment)
    except UserError as error:
        return str(error)
    return f"Hint: {action}: {sitting.game.action_name(action, sitting.table.state)}"


def replay_text(replay: Replay, seat: int | None = None) -> str:
    """A replay's log and its last position, as a seat knows them or in full."""
    table, game = replay.table(listen=True), replay.game
    labels = [label if label.isprintable() else repr(label) for label in replay.agents]
    players = f": {', '.join(labels)}" if labels else ""
    story = table.story(seat)
    unfinished = [] if table.ending else ["The game was not finished."]
    position = game.describe(table.view(seat))
    return "\n".join([f"{game.title}{players}", "", *_indented(story), *unfinished, "", position])


def _indented(story: Iterable[Line]) -> Iterator[str]:
    return (line.text if line.heading else f"    {line.text}" for line in story)
