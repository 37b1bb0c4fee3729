"""Rule tests in plunit's syntax.

`units` collects them as sources load. `runner` runs them in order, each in a `fixture`, and
`assertions` decides whether it passed. `suite` does this on a copy of the program, with `coverage`.
The export is lazy, so that a program can declare tests without importing what runs them.
"""

from typing import TYPE_CHECKING

from kb.support.lazy_exports import lazy_exports

if TYPE_CHECKING:
    from inference.tools.test.runner import run_in_place as run_in_place
else:
    __getattr__, __dir__, __all__ = lazy_exports(
        __name__,
        {
            "inference.tools.test.runner": "run_in_place",
        },
    )
