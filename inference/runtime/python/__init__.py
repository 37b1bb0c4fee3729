"""A Python program's values, rows and functions as terms, facts and predicates."""

from typing import TYPE_CHECKING

from kb.lazy import lazy_exports

if TYPE_CHECKING:
    from inference.runtime.python.facts import (
        retract as retract,
        tell as tell,
        tell_all as tell_all,
    )
    from inference.runtime.python.predicates import (
        as_predicate as as_predicate,
        gives_decimals as gives_decimals,
    )
else:
    __getattr__, __dir__, __all__ = lazy_exports(
        __name__,
        {
            "inference.runtime.python.predicates": "as_predicate gives_decimals",
            "inference.runtime.python.facts": "retract tell tell_all",
        },
    )
