"""The errors of the chess expert."""

from types import UnionType

from kb.errors import HornbookError, UsageError

QUOTE_LIMIT = 60  # characters of a user's text that a message repeats


class PositionError(HornbookError):
    """A position, move or game that cannot be read or cannot be. Its text is one line."""


class SeveralPositions(PositionError):
    """A list of positions, where one is wanted."""


class RuleError(HornbookError):
    """A chess rule that misuses a board predicate, or gives an answer that makes no sense."""


class VerifierError(HornbookError):
    """Another engine that cannot be started, dies or stalls. Its text is one line."""


class DeckError(HornbookError):
    """A drill's deck that cannot be opened or written, or that is another player's."""


def check_type(name: str, value: object, kind: type | UnionType, wanted: str) -> None:
    """Refuse an argument that is not of a `kind`, which `wanted` puts into words."""
    if not isinstance(value, kind):
        raise UsageError(f"{name} is {wanted}, not {value!r:.60}")


def check_function(name: str, value: object) -> None:
    if not callable(value):
        raise UsageError(f"{name} is a function, not {value!r:.60}")


def quoted(text: str) -> str:
    """Return a user's text, fit to stand in a one-line message."""
    return repr(text if len(text) <= QUOTE_LIMIT else text[:QUOTE_LIMIT] + "...")
