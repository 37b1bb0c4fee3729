"""Write many rows of values in one pattern, spelling each atom only once.

Answers and exports write their text, CSV and JSON with this. It is compiled where the kernels are.
"""

from collections.abc import Callable, Sequence

from kb.terms import Term

Show = Callable[[Term], str]
Speller = Callable[[Sequence[Term]], Show]  # gives what writes the values of one row

SHORT = 1 << 62  # every format spells a smaller integer as Python does
MINUS_SHORT = -SHORT
REMEMBERED_CHARACTERS = 1 << 24
CHARACTERS_PER_ENTRY = 64  # what remembering an atom costs, besides its text


class RowTemplate:
    """Fixed `texts` that stand before, between and after the values of a row.

    The `speller` is asked about a row only if that has a value whose spelling is not yet known.
    An atom must be spelled the same in every row, until `forget` is called.
    """

    def __init__(self, texts: Sequence[str], speller: Speller) -> None:
        self._pieces: list[str] = [""] * (2 * len(texts) - 1)
        self._pieces[::2] = texts
        self._speller = speller
        self.forget()

    def forget(self) -> None:
        self._atoms: dict[str, str] = {}
        self._room: int = REMEMBERED_CHARACTERS

    def fill(self, values: Sequence[Term]) -> str:
        """Return the texts with a row's values in their places."""
        return "".join(self._filled(values))

    def cells(self, values: Sequence[Term]) -> list[str]:
        """Return only the spellings of a row's values."""
        return self._filled(values)[1::2]

    def _filled(self, values: Sequence[Term]) -> list[str]:
        if len(values) != len(self._pieces) // 2:
            raise ValueError(f"a row of {len(values)} values does not fit its template")
        pieces, show, place = self._pieces.copy(), None, 1
        for value in values:
            if type(value) is int and MINUS_SHORT < value < SHORT:
                text: str | None = f"{value}"
            else:
                text = self._atoms.get(value) if type(value) is str else None
            if text is None:
                show = show or self._speller(values)
                text = show(value)
                if type(value) is str:
                    self._remember(value, text)
            pieces[place] = text
            place += 2
        return pieces

    def _remember(self, atom: str, text: str) -> None:
        if self._room < 0:
            self.forget()
        self._atoms[atom] = text
        self._room -= CHARACTERS_PER_ENTRY + len(text)
