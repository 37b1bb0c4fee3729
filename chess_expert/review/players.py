"""Which of the names in a file is the player that a user asked for."""

import re
import unicodedata
from collections.abc import Collection
from dataclasses import dataclass
from difflib import get_close_matches

from chess_expert.errors import PositionError, quoted

NAMES_LISTED = 6


def words(name: str) -> frozenset[str]:
    """Case, accents, punctuation and the order of words make no difference."""
    letters = unicodedata.normalize("NFKD", name.casefold())
    plain = "".join(each for each in letters if not unicodedata.combining(each))
    return frozenset(re.findall(r"\w+", plain) or [name])


@dataclass(frozen=True)
class Player:
    """Unless it is `whole`, the name may be part of a longer one: Kasparov is Garry Kasparov."""

    name: str
    whole: bool = False

    def is_called(self, name: str) -> bool:
        return words(self.name) == words(name) if self.whole else words(self.name) <= words(name)

    def among(self, names: Collection[str], source: str) -> "Player":
        """Settle who is meant, or say who played."""
        if any(map(Player(self.name, whole=True).is_called, names)):
            return Player(self.name, whole=True)
        if any(map(self.is_called, names)):
            return self
        near = get_close_matches(self.name, names, NAMES_LISTED, 0) if names else []
        known = f"; the nearest names are {', '.join(map(quoted, near))}" if near else ""
        raise PositionError(f"{source} has no game by {quoted(self.name)}{known}")
