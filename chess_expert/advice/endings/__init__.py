"""What the endgame rules need from Python: a look-ahead for nets, and a user's own cases.

The reader of cases is imported only when a file of them is given.
"""

from typing import TYPE_CHECKING

from kb.support.lazy_exports import lazy_exports

if TYPE_CHECKING:
    from chess_expert.advice.endings.case_file import CaseFile as CaseFile
else:
    __getattr__, __dir__, __all__ = lazy_exports(
        __name__, {"chess_expert.advice.endings.case_file": "CaseFile"}
    )
