"""The errors of the chess expert."""

from kb.errors import HornbookError

QUOTE_LIMIT = 60  # characters of a user's text that a message repeats


class PositionError(HornbookError):
    """A position, move or game that cannot be read or cannot be. Its text is one line."""


class RuleError(HornbookError):
    """A chess rule that misuses a board predicate, or gives an answer that makes no sense."""


def quoted(text: str) -> str:
    """Return a user's text, fit to stand in a one-line message."""
    return repr(text if len(text) <= QUOTE_LIMIT else text[:QUOTE_LIMIT] + "...")
