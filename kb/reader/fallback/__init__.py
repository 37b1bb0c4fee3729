"""The reader's slow path: the lark parser, and the reporting of syntax errors.

It is imported only when `kb.reader.parser` refuses a sentence.
"""

from typing import TYPE_CHECKING

from kb.support.lazy_exports import lazy_exports

if TYPE_CHECKING:
    from kb.reader.fallback.lark_parser import parse as parse
    from kb.reader.fallback.syntax_errors import recover as recover
else:
    __getattr__, __dir__, __all__ = lazy_exports(
        __name__,
        {
            "kb.reader.fallback.lark_parser": "parse",
            "kb.reader.fallback.syntax_errors": "recover",
        },
    )
