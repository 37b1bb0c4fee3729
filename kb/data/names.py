"""The names that headers, sheets and files get in rules."""

import re
import unicodedata


def name_of(text: str) -> str:
    """Return `monthly_income` for `Monthly Income (£)` or `MonthlyIncome`. It may be empty."""
    text = re.sub("['’]", "", unicodedata.normalize("NFC", text))
    text = re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})", " ", text).lower()
    kept = (
        char if char.isalnum() or unicodedata.category(char)[0] == "M" else " " for char in text
    )
    return "_".join("".join(kept).split())
