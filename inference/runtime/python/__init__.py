"""Facts and predicates that a Python program supplies."""

from typing import TYPE_CHECKING

from kb.support.lazy_exports import lazy_exports

if TYPE_CHECKING:
    from inference.runtime.python.facts import (
        retract as retract,
        tell as tell,
        tell_all as tell_all,
    )
    from inference.runtime.python.predicates import (
        Definition as Definition,
        copy_predicates as copy_predicates,
        define as define,
        define_function as define_function,
    )
else:
    __getattr__, __dir__, __all__ = lazy_exports(
        __name__,
        {
            "inference.runtime.python.facts": "retract tell tell_all",
            "inference.runtime.python.predicates": (
                "Definition copy_predicates define define_function"
            ),
        },
    )
