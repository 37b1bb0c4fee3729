"""Character classes of Prolog's syntax, in any script: letters, symbols and solo characters."""

import unicodedata

SYMBOL_CHARACTERS = "#$&*+-./:<=>?@\\^~"
SOLO_ATOMS = ("!", ";", "{}")


def starts_variable(char: str) -> bool:
    """Say whether a word that starts with `char` is a variable."""
    return char == "_" or char.isupper()


def is_word_character(char: str) -> bool:
    """Say whether `char` can continue a name: a letter, digit, underscore or combining mark."""
    return f"a{char}".isidentifier() and char != "·"


def is_symbol_character(char: str) -> bool:
    """Say whether `char` joins its like to make a name, as in `=..` and `→`."""
    if char < "\x80":
        return char in SYMBOL_CHARACTERS
    return unicodedata.category(char)[0] in "SP" and not is_word_character(char)


def is_solo_character(char: str) -> bool:
    """Say whether `char` is one of Latin-1's raised digits and fractions, each a name by itself."""
    return char in "²³¹¼½¾"


def is_word(text: str) -> bool:
    """Say whether `text` reads as one name or variable made of letters."""
    return text.isidentifier() and "·" not in text


def needs_quotes(name: str) -> bool:
    """Say whether the atom `name` reads back only in quotes."""
    if is_word(name):
        return starts_variable(name[0])
    if name in SOLO_ATOMS or (len(name) == 1 and is_solo_character(name)):
        return False
    return name in ("", ".") or name.startswith("/*") or not all(map(is_symbol_character, name))
