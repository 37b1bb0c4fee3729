"""Whether a board can be drawn in colour."""

import sys

from repl.console import wants_colour


def can_paint() -> bool:
    """Say whether standard output takes both colours and chess figures."""
    return wants_colour(sys.stdout) and (sys.stdout.encoding or "").lower().startswith("utf")
