"""The built-in predicates that are written in Python, with streams and arithmetic functions."""

from typing import TYPE_CHECKING

from kb.support.lazy_exports import lazy_exports

if TYPE_CHECKING:
    from inference.builtins.arithmetic.evaluation import Arithmetic as Arithmetic
    from inference.builtins.streams.stream_table import Streams as Streams
else:
    __getattr__, __dir__, __all__ = lazy_exports(
        __name__,
        {
            "inference.builtins.arithmetic.evaluation": "Arithmetic",
            "inference.builtins.streams.stream_table": "Streams",
        },
    )
