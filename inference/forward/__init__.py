"""Forward rules: `Conditions ==> Conclusions`.

A rule is stored as a fact of `==>/2`. `rules` takes it apart, `dependencies` finds the facts that
each condition reads, `strata` orders the rules, and `triggers` turns them into clauses for
`rules/library/forward.pl` to run. `chainer` keeps all this up to date.
"""

from typing import TYPE_CHECKING

from kb.support.lazy_exports import lazy_exports

if TYPE_CHECKING:
    from inference.forward.chainer import Chainer as Chainer
else:
    __getattr__, __dir__, __all__ = lazy_exports(
        __name__,
        {
            "inference.forward.chainer": "Chainer",
        },
    )
