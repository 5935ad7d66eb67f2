"""Errors that a user can put right, and the wording that they share."""

import traceback
from collections.abc import Iterable
from difflib import get_close_matches
from typing import Any

MOST_CHOICES_LISTED = 12


class UserError(ValueError):
    """A mistake in the user's input. The command line prints it without a traceback."""

    result: Any = None
    """If the error stopped a long run, the result of the work that was finished. Otherwise None."""


class ContentError(UserError):
    """Content that is invalid or cannot be read. The message says where the fault is."""


class IllegalActionError(UserError):
    """An action that is not legal in the current position. The game is left unchanged."""


class SaveError(UserError):
    """A file that could not be written."""


def unknown(what: str, name: object, choices: Iterable[str]) -> str:
    """A message that `name` is not a valid `what`, which suggests the nearest valid name."""
    valid = {choice.casefold(): choice for choice in choices}
    text = str(name)[:80]
    message = f"unknown {what} {text!r}"
    if not valid:
        return f"{message}: there are none"
    few = len(valid) <= MOST_CHOICES_LISTED
    if nearest := get_close_matches(text.casefold(), valid, n=1, cutoff=0.5 if few else 0):
        return f"{message}; did you mean {valid[nearest[0]]!r}?"
    return f"{message}; choose from {', '.join(valid.values())}"


def describe_exception(error: BaseException) -> str:
    """Describe an exception from a user's code in one line, with the file and line that it came from."""
    own_code = ("wartable.", "importlib", "_frozen_importlib")
    steps = traceback.walk_tb(error.__traceback__)
    theirs = [
        (frame.f_code.co_filename, line)
        for frame, line in steps
        if not frame.f_globals.get("__name__", "").startswith(own_code)
    ]
    places = [f" ({file}, line {line})" for file, line in theirs if file == theirs[0][0]]
    return f"{type(error).__name__}: {error}".removesuffix(": ") + (places[-1] if places else "")
