"""A user's endgame knowledge: Syzygy tablebases and a case file. Each is imported when given."""

from typing import TYPE_CHECKING

from kb.support.lazy_exports import lazy_exports

if TYPE_CHECKING:
    from chess_expert.advice.endings.case_file import CaseFile as CaseFile
    from chess_expert.advice.endings.tablebases import Tablebases as Tablebases
else:
    __getattr__, __dir__, __all__ = lazy_exports(
        __name__,
        {
            "chess_expert.advice.endings.case_file": "CaseFile",
            "chess_expert.advice.endings.tablebases": "Tablebases",
        },
    )
