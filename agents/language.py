"""An agent made of any function from a prompt to a reply, such as a language model."""

import logging
import re
from collections import Counter
from collections.abc import Callable, Mapping

from wartable.envs import UserError
from wartable.envs.core.checks import player_name, within
from wartable.envs.core.engine.game import LEGAL_ACTIONS
from wartable.envs.core.errors import unknown

from .protocol import Decisions, Fallback

MAX_RETRIES = 100
QUOTED_CHARACTERS = 200
ON_FAILURE = ("random", "raise")
INSTRUCTION = 'Choose one legal action, and end your reply with the line "Answer: " and its number.'

_LISTED = re.compile(r"^ *(\d+): (.*)$", re.MULTILINE)
_ANSWER = re.compile(r"\banswer(?: is)?\s*[:=][\s#]*(?:action )?")
_LABEL = re.compile(r"\b(?:answer|action|choice|choose|pick|select)\b(?: (?:is|number))?[\s:=#]*")
# A number stands alone, or before a name or a reason. It is not the start of "3 cards", "2.5" or "2, 3".
_NUMBER = re.compile(r"(\d{1,9})(?:\s*$|\s*[.:(),;-](?!\s*\d))")
_MARKUP = str.maketrans("", "", "*`\"'[]{}<>")
_LONGEST_LINE = 1000

logger = logging.getLogger(__name__)


def named_action(reply: str, legal: Mapping[str, int]) -> int | None:
    """Find the legal action that a reply chooses, by number or by name. None if there is none.

    The last "Answer:" decides. If there is none, this tries the last line, then any text after a word such as
    "choose", and then the first line.
    """
    names = {_plain(name): action for name, action in legal.items()}
    lines = [_plain(line[-_LONGEST_LINE:]) for line in reply.splitlines() if _plain(line)]
    if len(lines) == 1 and lines[0] in names:
        return names[lines[0]]
    answers = [line[label.end() :] for line in lines for label in _ANSWER.finditer(line)]
    mentions = [line[label.end() :] for line in lines for label in _LABEL.finditer(line)]
    for text in answers[-1:] or [*lines[-1:], *reversed(mentions), *lines[:1]]:
        if text in names:
            return names[text]
        if number := _NUMBER.match(text):
            return int(number[1]) if int(number[1]) in legal.values() else None
    return None


def _plain(text: str) -> str:
    return " ".join(text.translate(_MARKUP).casefold().split()).rstrip(".!")


class LanguageAgent:
    """An agent that gets its actions from a language model, or any function from text to text.

    For each decision it calls `ask(prompt)` with the rules, the seat's view and the legal actions. If the
    reply names no legal action, it asks again, up to `retries` more times. `on_failure` says what happens
    after that:

    - `"random"`: it plays a random legal action, which results count under `fallbacks`.
    - `"raise"`: it raises a `UserError`.
    - `None`: the arena applies its `on_error` rule, as for any other fault. Elsewhere this is like
      `"random"`.
    """

    def __init__(self, ask: Callable[[str], str], retries: int = 2, on_failure: str | None = None) -> None:
        if not callable(ask):
            raise UserError(f"a language agent needs a function from a prompt to a reply, not {ask!r:.60}")
        if on_failure not in (None, *ON_FAILURE):
            raise UserError(unknown("on_failure", on_failure, ON_FAILURE))
        self.ask = ask
        self.retries = within("retries", retries, 0, MAX_RETRIES)
        self.on_failure = on_failure
        self.counts = Counter(decisions=0, bad_replies=0, failures=0)
        """Running totals of `decisions`, `bad_replies` (no legal action named) and `failures` (out of
        retries).
        """

    def __call__(self, decisions: Decisions) -> list[int]:
        rules = decisions.rules
        return [self._choose(decisions, row, rules) for row in range(len(decisions))]

    def _choose(self, decisions: Decisions, row: int, rules: str) -> int:
        text = decisions.text(row)
        legal = {name: int(number) for number, name in _LISTED.findall(text.rpartition(LEGAL_ACTIONS)[2])}
        prompt = f"{rules}\n\nYou are {player_name(decisions.seat[row])}.\n\n{text}\n\n{INSTRUCTION}"
        self.counts["decisions"] += 1
        for _ in range(1 + self.retries):
            reply = self.ask(prompt)
            if not isinstance(reply, str):
                raise UserError(f"a language agent's function must return text, not {reply!r:.60}")
            if (action := named_action(reply, legal)) is not None:
                return action
            self.counts["bad_replies"] += 1
            ending = repr(reply[-QUOTED_CHARACTERS:])
            prompt += f"\n\nYour reply ended {ending}, which names no legal action. {INSTRUCTION}"
        self.counts["failures"] += 1
        problem = f"no reply named a legal action; the last ended {ending}"
        if self.on_failure == "raise":
            raise UserError(problem)
        tally = f"{self.counts['failures']} of {self.counts['decisions']} decisions so far"
        logger.warning("No action from the model (%s): %s", tally, problem)
        decisions.fallbacks[row] = Fallback(problem, chosen=self.on_failure == "random")
        return int(decisions.rng.choice(list(legal.values())))
