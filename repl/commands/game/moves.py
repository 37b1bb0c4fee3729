"""Telling which action a player has typed."""

import re
from collections.abc import Sequence
from contextlib import suppress

from inference import Engine
from inference.games.rules import ground_key
from kb.diagnostics import SourceError
from kb.terms import Compound, Term


def spelling(engine: Engine, action: Term) -> str:
    """Return an action as one word, for completion."""
    return engine.show(action).replace(", ", ",")


def meant(engine: Engine, actions: Sequence[Term], text: str) -> list[int]:
    """Return the moves that fit a text best. `take(1, 2)` is also `take 1 2`, or `1 2`."""
    with suppress(SourceError):
        key = ground_key(engine.read(text).term)
        if exact := [move for move, action in enumerate(actions) if ground_key(action) == key]:
            return exact
    typed = _words(text)
    words = [_words(engine.show(action)) for action in actions]
    if not typed:
        return []
    return [move for move, each in enumerate(words) if each == typed] or [
        move
        for move, action in enumerate(actions)
        if isinstance(action, Compound) and _words(engine.show(list(action.args))) == typed
    ]


def _words(text: str) -> list[str]:
    """A minus sign counts before a number, but not between two things."""
    return re.findall(r"(?<![\w)])-\d+(?:\.\d+)?|\d+\.\d+|\w+", text.casefold())
