"""Regular expressions that are compiled when they are first used.

Compiling one takes as long as importing a few modules, and most runs use few of a module's.
"""

import re
from typing import cast


class _LazyPattern:
    def __init__(self, pattern: str, flags: int) -> None:
        self._source = pattern, flags

    def __getattr__(self, name: str) -> object:
        """Return a method of the compiled pattern, and keep it so that later calls are direct."""
        value = vars(self)[name] = getattr(re.compile(*self._source), name)
        return value


def lazy_pattern(pattern: str, flags: int = 0) -> re.Pattern[str]:
    """Return what has the methods of `re.compile(pattern, flags)`."""
    return cast("re.Pattern[str]", _LazyPattern(pattern, flags))
