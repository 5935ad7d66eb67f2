"""The table in plain text."""

from collections.abc import Iterable, Iterator

from wartable.agents.language import named_action
from wartable.envs import UserError
from wartable.envs.core.play.replay import Replay
from wartable.envs.core.render.narration import Line, narrator

from . import frames
from .session import Session

HELP = "Type an action's number or name, or: hint, rules, resign, quit."


def play(session: Session) -> None:
    """Play one game on standard input and output, until it ends or the input does."""
    table, game = session.table, session.game
    print(HELP)
    while not table.ending:
        print("", *_indented(table.story(session.seat)[session.told :]), sep="\n")
        print(f"\n{game.text(table.state, session.seat)}\n\n{frames.question(table)}")
        if not _take_a_move(session):
            return
    print("", game.describe(table.view(session.seat)), "", sep="\n")
    print(*_indented(table.story(session.seat)[session.told :]), sep="\n")


def _take_a_move(session: Session) -> bool:
    """Read commands until the player moves or resigns. Returns False if they quit instead."""
    game, legal = session.game, session.game.legal_actions(session.table.state)
    while True:
        try:
            typed = input("> ").strip().lower()
        except (EOFError, OSError):  # The input has ended, or its terminal has closed.
            return False
        if (action := named_action(typed, legal)) is not None:
            session.move(session.moment, action)
            return True
        match typed:
            case "quit":
                return False
            case "resign":
                session.resign(session.moment)
                return True
            case "rules":
                print(narrator(game).rules())
            case "hint":
                print(_hint(session))
            case _:
                print(f"{typed!r:.60} is not a legal action. {HELP}" if typed else HELP)


def _hint(session: Session) -> str:
    try:
        action = session.hint(session.moment)
    except UserError as error:
        return str(error)
    return f"Hint: {action}: {session.game.action_name(action, session.table.state)}"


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
