"""From a position to explained advice.

`pipeline` runs the steps: the rules `suggest` moves, the search's lines `verify` them, and rules
`explain` those lines. `results` has what comes of it, and `expert` is what a program calls.
Proofs are seldom asked for, so the module that words them is imported on first use.
"""

from typing import TYPE_CHECKING

from kb.support.lazy_exports import lazy_exports

if TYPE_CHECKING:
    from chess_expert.advice.proof_wording import ProofRewriter as ProofRewriter
else:
    __getattr__, __dir__, __all__ = lazy_exports(
        __name__,
        {
            "chess_expert.advice.proof_wording": "ProofRewriter",
        },
    )
