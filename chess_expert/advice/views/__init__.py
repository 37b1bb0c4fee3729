"""Advice as paragraphs of text, and as an HTML page. Jinja is imported only for a page."""

from typing import TYPE_CHECKING

from kb.support.lazy_exports import lazy_exports

if TYPE_CHECKING:
    from chess_expert.advice.views.advice_page import as_page as as_page
    from chess_expert.advice.views.board_data import (
        position_data as position_data,
        steps_data as steps_data,
        templates as templates,
    )
else:
    __getattr__, __dir__, __all__ = lazy_exports(
        __name__,
        {
            "chess_expert.advice.views.advice_page": "as_page",
            "chess_expert.advice.views.board_data": "position_data steps_data templates",
        },
    )
