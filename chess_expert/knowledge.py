"""The files that a user adds to what the chess expert knows."""

import os
from dataclasses import dataclass

from kb.sources import Source

Path = str | os.PathLike[str]


@dataclass(frozen=True)
class Knowledge:
    """Each field is also an option of the chess commands, and a keyword of `Expert`."""

    rules: tuple[Path | Source, ...] = ()
    openings: Path | None = None
    book: Path | None = None
    cases: Path | None = None
    syzygy: Path | None = None


BUNDLED = Knowledge()
