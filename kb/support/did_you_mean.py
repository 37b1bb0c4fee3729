"""Suggest what a misspelt name may have meant: the "did you mean" of error messages."""

from collections.abc import Iterable, Mapping

from kb.support import deferred

CUTOFF = 0.6  # the least similarity that is worth a suggestion, from 0 (any) to 1 (the same)


def close_matches(
    word: str, known: Iterable[str] | Mapping[str, str], limit: int = 1, cutoff: float = CUTOFF
) -> list[str]:
    """Return up to `limit` known names that resemble `word`, the closest first. Case is ignored.

    If `known` maps spellings to strings, the spellings are compared and the strings are returned.
    """
    names: dict[str, list[str]] = {}
    for spelling in known:
        name = known[spelling] if isinstance(known, Mapping) else None
        names.setdefault(spelling.lower(), []).append(name if isinstance(name, str) else spelling)
    close = deferred.difflib.get_close_matches(word.lower(), names, limit, cutoff)
    return [*dict.fromkeys(name for spelling in close for name in names[spelling])][:limit]


def did_you_mean(
    word: str,
    known: Iterable[str] | Mapping[str, str],
    limit: int = 1,
    cutoff: float = CUTOFF,
    *,
    prefix: str = "",
) -> str:
    """Return `prefix` and `did you mean a or b?`, or the empty string if no name is close."""
    close = close_matches(word, known, limit, cutoff)
    return f"{prefix}did you mean {' or '.join(close)}?" if close else ""
