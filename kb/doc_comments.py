"""Parse doc comments, which describe predicates and clauses in English.

%! uncle(?Uncle, ?Child)
%  Uncle is an uncle of Child.
%  @not Uncle is not an uncle of Child.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from kb.support.lazy_patterns import lazy_pattern

MODE_LINE = (
    r"%[!%]\s*(?P<mode>(?:\w+:)?(?P<name>\w+|'[^']+'|[-+*/\\^<>=~:.?@#$&]+|[!;])"
    r"(?:\((?P<parameters>.*)\))?(?P<grammar>//)?(?:\s+is\s+\w+)?)\.?\s*"
)

WORDED = lazy_pattern(r"(?m)^\s*%(?:!\s*\w|%\s*\w+\(|[%\s]*@(?:reason|not|working)\b)")


class Doc(NamedTuple):
    """What a doc comment says of one predicate.

    `sentence` is the first sentence less its full stop, and `text` is the whole description.
    `negatives` are its `@not` sentences, and it may be marked `@working` or `@hidden`.
    """

    name: str
    parameters: tuple[str, ...]
    mode_line: str
    sentence: str
    text: str = ""
    negatives: tuple[str, ...] = ()
    is_working: bool = False
    is_hidden: bool = False
    headings: tuple[str, ...] = ()  # of an export's columns, unless they are the parameters

    @property
    def arity(self) -> int:
        """The predicate's arity, with the two hidden arguments of a grammar rule."""
        return len(self.parameters) + (2 if re.search(r"//( is \w+)?$", self.mode_line) else 0)


class ClauseWords(NamedTuple):
    """What the comments above a clause say of that clause alone: `@reason`, `@not`, `@working`."""

    reason: str | None = None
    negative: str | None = None
    is_working: bool = False


NO_WORDS = ClauseWords()


class _Tag(NamedTuple):
    """A line such as `% @not ...`, with the indented lines that it runs on over."""

    name: str
    indent: int
    words: list[str]

    @property
    def sentence(self) -> str:
        return " ".join(self.words).removesuffix(".")


@dataclass(eq=False, repr=False)
class _Block:
    """Mode lines in a row, and the description that they share."""

    modes: list[re.Match[str]] = field(default_factory=list)
    lines: list[str] = field(default_factory=list)
    tags: list[_Tag] = field(default_factory=list)
    indent: int = 0  # of the description
    has_ended: bool = False  # the tags from here on are the clause's


def has_sentences(comments: Sequence[str]) -> bool:
    """Tell, without parsing them, whether some comments word a predicate or a clause."""
    return any(map(WORDED.search, comments))


def read_docs(comments: Iterable[str]) -> list[Doc]:
    """Return a Doc for each mode line. Mode lines in a row share the description below them."""
    return [_doc(mode, block) for block in _read(comments)[0] for mode in block.modes]


def read_clause_words(comments: Sequence[str]) -> ClauseWords:
    if not any("@" in comment for comment in comments):
        return NO_WORDS
    said = {tag.name: tag.sentence or None for tag in _read(comments)[1]}
    return ClauseWords(said.get("reason"), said.get("not"), "working" in said)


def _read(comments: Iterable[str]) -> tuple[list[_Block], list[_Tag]]:
    """Return the doc comments, and the tags that belong to the clause below them.

    Those start with `@reason`, or with a tag that is indented less than the description.
    """
    blocks: list[_Block] = []
    of_clause: list[_Tag] = []
    tag = None
    for line in _lines(comments):
        mode = re.fullmatch(MODE_LINE, line)
        # `%%` also starts banners and plain remarks, so there it takes brackets to make a mode.
        if mode and (line.startswith("%!") or mode["parameters"]):
            if not blocks or blocks[-1].lines:
                blocks.append(_Block())
            blocks[-1].modes.append(mode)
            tag = None
            continue
        block = blocks[-1] if blocks else _Block(has_ended=True)
        words = _words(line)
        indent = len(line) - len(words)
        block.lines.append(words)
        if found := re.match(r"@(\w+):?(.*)", words):
            tag = _Tag(found[1], indent, found[2].split())
            is_outdented = tag.name in ("not", "working") and indent < block.indent
            block.has_ended |= tag.name == "reason" or is_outdented
            (of_clause if block.has_ended and tag.name != "hidden" else block.tags).append(tag)
        elif tag and words and indent > tag.indent:
            tag.words.extend(words.split())
        else:
            tag = None
            block.indent = block.indent or (indent if words else 0)
    return blocks, of_clause


def _lines(comments: Iterable[str]) -> Iterator[str]:
    for comment in comments:
        if comment.startswith("%"):
            yield from map(str.strip, comment.splitlines())


def _words(line: str) -> str:
    return line.lstrip("%!").strip().replace("\xa0", " ")


def _doc(mode: re.Match[str], block: _Block) -> Doc:
    text = re.split(r"(?m)^@", "\n".join(block.lines))[0].strip()
    paragraph = " ".join(text.split("\n\n")[0].split())
    sentence = re.split(r"(?<!\be\.g)(?<!\bi\.e)(?<!\.)\.(?: |$)", paragraph)[0]
    names = _parameters(mode["parameters"] or "")
    negatives = tuple(tag.sentence for tag in block.tags if tag.name == "not" and tag.words)
    tags = {tag.name for tag in block.tags}
    marks = bool(tags & {"working", "hidden"}), "hidden" in tags
    return Doc(mode["name"].strip("'"), names, mode["mode"], sentence, text, negatives, *marks)


def _parameters(text: str) -> tuple[str, ...]:
    """Return the names in `+List:list(int), -Sum`, which are `List` and `Sum`."""
    nested = 1
    while nested:
        text, nested = re.subn(r"[(\[{][^()\[\]{}]*[)\]}]", "", text)
    words = (re.search(r"\w+", part) for part in text.split(",") if text.strip())
    return tuple(word[0] if word else "_" for word in words)
