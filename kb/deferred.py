"""Library functions that are slow to import and seldom needed, imported on first use.

Call them through this module, as in `deferred.from_bytes(...)`.
"""

from typing import TYPE_CHECKING

from kb.lazy import lazy_exports

if TYPE_CHECKING:
    from difflib import get_close_matches as get_close_matches

    from charset_normalizer import from_bytes as from_bytes
else:
    __getattr__, __dir__, __all__ = lazy_exports(
        __name__, {"charset_normalizer": "from_bytes", "difflib": "get_close_matches"}
    )
