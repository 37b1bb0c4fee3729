"""Keeping the text of a CSV cell from running as a formula when a spreadsheet opens it."""

import re

# Apostrophes before such a start get one more, so that taking one off always gives the text back.
FORMULA = re.compile(r"'*(?:[\t\r]|\s*[-=+@])")


def as_text(text: str) -> str:
    """Return a cell for some text, with a leading apostrophe if it looks like a formula."""
    return f"'{text}" if FORMULA.match(text) else text


def from_text(cell: str) -> str:
    """Return the text that `as_text` made a cell of."""
    return cell[1:] if cell.startswith("'") and FORMULA.match(cell) else cell
