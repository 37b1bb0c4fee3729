"""Suppress warnings where a file asks: by `% hornbook: ignore` comments, or `style_check/1`."""

import re
from collections import defaultdict
from functools import cached_property

from inference.tools.check.parsed_program import Mistake, ParsedClause, ParsedProgram
from kb.support.lazy_patterns import lazy_pattern
from kb.terms import Compound, Term

COMMENT = lazy_pattern(r"%+[ \t]*hornbook:[ \t]*ignore(-file)?\b[ \t]*(\w+(?:[ \t]*,[ \t]*\w+)*)?")
SINGLETONS = ("singleton", "variable_in_fact")
STYLES = {
    "singleton": SINGLETONS,
    "single_var": SINGLETONS,
    "discontiguous": ("scattered",),
    "all": (*SINGLETONS, "scattered"),
}


def codes_in(comment: re.Match[str]) -> list[str]:
    return re.findall(r"\w+", comment[2] or "")


class Suppressions:
    """Tells whether a source has silenced a warning, by a comment or by `style_check/1`."""

    def __init__(self, program: ParsedProgram) -> None:
        self._program = program
        self._files: dict[str, list[re.Match[str]]] = {}

    def covers(self, finding: Mistake) -> bool:
        clause, source = finding.clause, finding.clause.source
        if source.label not in self._files:
            self._files[source.label] = [each for each in COMMENT.finditer(source.text) if each[1]]
        comments = [*self._files[source.label], *COMMENT.finditer(source.text, *_extent(clause))]
        if any(not each[2] or finding.code in codes_in(each) for each in comments):
            return True
        switches = self._switches[source.label, finding.code]
        return next((off for at, off in reversed(switches) if at < clause.sentence.start), False)

    @cached_property
    def _switches(self) -> defaultdict[tuple[str, str], list[tuple[int, bool]]]:
        """The offsets in each file at which style_check/1 turns a code off, or on again."""
        found = defaultdict(list)
        for clause, call in self._program.calls_of(("style_check", 1), ("no_style_check", 1)):
            given = call.args[0] if call.args and not clause.pred else []
            for style in given if isinstance(given, list) else [given]:
                name, off = _switch(style, call.key[0] == "no_style_check")
                for code in STYLES.get(name, ()):
                    found[clause.source.label, code].append((clause.sentence.start, off))
        for switches in found.values():
            switches.sort()
        return found


def _switch(style: Term, off: bool) -> tuple[str, bool]:
    match style:
        case Compound("+" | "-" as sign, (str(name),)):
            return name, sign == "-"
    return str(style), off


def _extent(clause: ParsedClause) -> tuple[int, int]:
    """Return the offsets of a clause's lines, with the comment lines right above them."""
    text = clause.source.text
    start = text.rfind("\n", 0, clause.sentence.start) + 1
    while start:
        above = text.rfind("\n", 0, start - 1) + 1
        if not text[above:start].lstrip().startswith("%"):
            break
        start = above
    end = text.find("\n", clause.sentence.end - 1)
    return start, end if end >= 0 else len(text)
