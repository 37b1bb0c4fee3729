"""A Python program's values, rows and functions as terms, facts and predicates."""

from typing import TYPE_CHECKING

from kb.lazy import lazy_exports

if TYPE_CHECKING:
    from inference.runtime.python.functions import (
        as_predicate as as_predicate,
        gives_decimals as gives_decimals,
    )
    from inference.runtime.python.rows import retract as retract, tell as tell, tell_all as tell_all
else:
    __getattr__, __dir__, __all__ = lazy_exports(
        __name__,
        {
            "inference.runtime.python.functions": "as_predicate gives_decimals",
            "inference.runtime.python.rows": "retract tell tell_all",
        },
    )
