"""The files that a user adds to what the chess expert knows."""

import os
from dataclasses import dataclass, replace

from kb.sources import Source, open_source

Path = str | os.PathLike[str]

BUNDLED_LABEL = "hornbook:"  # starts the source of every clause that ships with Hornbook


@dataclass(frozen=True)
class Knowledge:
    """Each field is also an option of the chess commands, and a keyword of `Expert`."""

    rules: tuple[Path | Source, ...] = ()
    openings: Path | None = None
    book: Path | None = None
    cases: Path | None = None
    syzygy: Path | None = None

    def portable(self) -> "Knowledge":
        """Return the same for another process: rule files as text, and other files' full paths."""
        sources = tuple(x if isinstance(x, Source) else open_source(x) for x in self.rules)
        return Knowledge(
            tuple(replace(x, path=x.path and x.path.absolute()) for x in sources),
            *(
                x and os.path.abspath(x)
                for x in (self.openings, self.book, self.cases, self.syzygy)
            ),
        )


BUNDLED = Knowledge()


def is_bundled(source: str | None) -> bool:
    """Does the clause that is cited so ship with Hornbook, rather than come from a user?"""
    return (source or "").startswith(BUNDLED_LABEL)
