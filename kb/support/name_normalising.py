"""Normalise names: those that headers, sheets and files get in rules, and spellings of a word."""

import re
import unicodedata

from kb.support.lazy_patterns import lazy_pattern

# Spaces, a hyphen inside a word, a comma after one, and a full stop that ends the text.
# Each starts with one of a set of characters, which is several times quicker to search for.
SPACING = lazy_pattern(
    r"[\s_,.-](?:(?<=[\s_])"
    r"|(?<=[^\W\d]-)(?=[^\W\d])|(?<=[^\W\d],)(?=\s)|(?<=[^\W\d]\.)\Z)"
)


def fold_spelling(text: str) -> str:
    """Return what `Self Employed`, `self-employed` and `self_employed` have in common."""
    return SPACING.sub("", unicodedata.normalize("NFKC", text).casefold())


def snake_case(text: str) -> str:
    """Return `monthly_income` for `Monthly Income (£)` or `MonthlyIncome`. It may be empty."""
    text = re.sub("['’]", "", unicodedata.normalize("NFC", text))
    text = re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})", " ", text).lower()
    kept = (
        char if char.isalnum() or unicodedata.category(char)[0] == "M" else " " for char in text
    )
    return "_".join("".join(kept).split())
