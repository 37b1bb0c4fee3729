"""A game's result as tournaments write it. PGN itself has only 1-0, 0-1, 1/2-1/2 and *."""

import re

POINTS = {"+": 1.0, "-": 0.0, "=": 0.5, "½": 0.5, "1/2": 0.5, "0.5": 0.5, "0,5": 0.5}
SHARE = r"(1/2|0[.,]5|[0-3½=+-])[A-Za-z]{0,2}"  # the letters say how, as in 1F for a forfeit
SCORE = re.compile(rf"{SHARE}(?:[-:/]|(?<=[+-])(?=[+-])){SHARE}(?:\(.*\)|[A-Za-z]*)")
PLAIN = re.compile(r"[?*]*|1[-:]0|0[-:]1|(1/2|½|0\.5)([-:](1/2|½|0\.5))?")
DASHES = str.maketrans("–—‑−", "----")


def squeezed(text: str) -> str:
    return "".join(text.translate(DASHES).split())


def points(text: str) -> tuple[float, float] | None:
    """Return what White and Black score by a result, such as 1 and 0 for `+/-`."""
    if squeezed(text) in ("1/2", "½", "0.5", "="):
        return 0.5, 0.5
    score = SCORE.fullmatch(squeezed(text))
    if score is None:
        return None
    white, black = (POINTS[each] if each in POINTS else int(each) for each in score.group(1, 2))
    return white, black


def standard_result(text: str) -> str:
    """Return the nearest of PGN's results. Where both sides lose, as in `0-0`, that is `*`."""
    white, black = points(text) or (0, 0)
    if white == black:
        return "1/2-1/2" if white else "*"
    if min(white, black) or max(white, black) < 1:
        return "*"
    return "1-0" if white else "0-1"


def is_plain(text: str) -> bool:
    """Tell whether a result is only another spelling of one of PGN's."""
    return bool(PLAIN.fullmatch(squeezed(text)))


def is_same_result(one: str, other: str) -> bool:
    return (points(one) or squeezed(one)) == (points(other) or squeezed(other))
