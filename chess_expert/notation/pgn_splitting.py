"""Group PGN's tokens into games, and find each game's result.

Blank lines do not decide where a game ends. Results are read as tournaments write them, such as
`+/-` or `1F-0F`, though PGN itself has only 1-0, 0-1, 1/2-1/2 and *.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from chess_expert.errors import PositionError
from chess_expert.notation.moves import looks_like_move
from chess_expert.notation.pgn_tokens import Token, tokenize

POINTS = {"+": 1.0, "-": 0.0, "=": 0.5, "½": 0.5, "1/2": 0.5, "0.5": 0.5, "0,5": 0.5}
SHARE = r"(1/2|0[.,]5|[0-3½=+-])[A-Za-z]{0,2}"  # the letters say how, as in 1F for a forfeit
SCORE = re.compile(rf"{SHARE}(?:[-:/]|(?<=[+-])(?=[+-])){SHARE}(?:\(.*\)|[A-Za-z]*)")
PLAIN = re.compile(r"[?*]*|1[-:]0|0[-:]1|(1/2|½|0\.5)([-:](1/2|½|0\.5))?")
DASHES = str.maketrans("–—‑−", "----")

MAX_GAME_CHARACTERS = 2_000_000
MAX_RESULT_TOKENS = 6  # into which a result such as `1F - 0F` falls
KNOWN_TAGS = {
    name.lower(): name for name in ("FEN", "Variant", "Event", "White", "Black", "Result")
}


def compact(text: str) -> str:
    return "".join(text.translate(DASHES).split())


def points(text: str) -> tuple[float, float] | None:
    """Return what White and Black score by a result, such as 1 and 0 for `+/-`."""
    if compact(text) in ("1/2", "½", "0.5", "="):
        return 0.5, 0.5
    score = SCORE.fullmatch(compact(text))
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


def is_standard_result(text: str) -> bool:
    """Tell whether a result is only another spelling of one of PGN's."""
    return bool(PLAIN.fullmatch(compact(text)))


def is_same_result(one: str, other: str) -> bool:
    return (points(one) or compact(one)) == (points(other) or compact(other))


@dataclass
class GameTokens:
    """A game's tokens, sorted by their part in it."""

    number: int
    pieces: list[str] = field(default_factory=list)  # its whole text
    size: int = 0
    tags: dict[str, Token] = field(default_factory=dict)
    movetext: list[Token] = field(default_factory=list)
    result: Token | None = None
    outside: list[Token] = field(default_factory=list)  # before the tags or after the result
    goes_on: bool = False  # moves and another result follow the result
    words: int = 0  # in the main line
    depth: int = 0  # of open variations

    @property
    def line(self) -> int:
        parts = [*self.tags.values(), *self.movetext[:1], self.result]
        return min((token.line for token in parts if token), default=1)

    def tag(self, name: str) -> str:
        return self.tags[name].value if name in self.tags else ""

    def is_game(self) -> bool:
        """Tell a game, even a bad one, from a heading above the first."""
        first = next((token for token in self.movetext if token.kind == "word"), None)
        return bool(self.tags or (first and (self.result or looks_like_move(first.text))))

    def ends_before(self, token: Token, gap: str) -> bool:
        """Say whether `token`, which follows the spaces in `gap`, starts another game."""
        if token.kind == "tag":
            repeated = tag_name(token) in self.tags
            parted = token.name == "Event" or gap.count("\n") > 1
            return self.is_game() and bool(self.words or self.result or (repeated and parted))
        is_first_number = token.kind == "number" and token.text.strip() == "1."
        if not self.result:
            return is_first_number and "\n" in gap and self.words > 1 and not self.depth
        if token.kind == "number" and token.text.endswith("."):
            return is_first_number or "\n" in gap
        return token.kind == "word" and "\n" in gap and looks_like_move(token.text)

    def add(self, token: Token) -> None:
        if token.kind == "tag":
            if not self.tags:
                self.outside = [each for each in self.movetext if each.kind != "comment"]
                self.movetext = [each for each in self.movetext if each.kind == "comment"]
                self.words, self.depth, self.result, self.goes_on = 0, 0, None, False
            self.tags[tag_name(token)] = token
        elif self.result and token.kind != "comment":
            if token.kind != "result":
                self.outside.append(token)
            elif self.outside and looks_like_move(self.outside[-1].text):
                self.goes_on = True
        elif token.kind == "result" and not self.depth:
            self.result = token
        else:
            self.movetext.append(token)
            self.depth = max(0, self.depth + (token.kind == "open") - (token.kind == "close"))
            self.words += token.kind in ("word", "null") and not self.depth

    def find_result(self) -> None:
        """Take a result that PGN lacks off the end of the moves, where it reads as something else.

        `0-0` for a double forfeit is also castling, `+/-` an evaluation and `--` a pass. The
        Result tag tells them apart.
        """
        if self.result or "Result" not in self.tags:
            return
        tokens, tag = self.movetext, self.tag("Result")
        if is_standard_result(tag):
            if (place := self._unnumbered_castling()) is not None:
                self._part_result(place, place + 1)
            return
        for end in range(len(tokens), 0, -1):
            for start in range(max(end - MAX_RESULT_TOKENS, 0), end):
                if is_same_result(tag, "".join(token.text for token in tokens[start:end])):
                    is_numbered = start and tokens[start - 1].kind == "number"
                    if not (is_numbered and self.words > 1 and looks_like_move(tokens[start].text)):
                        self._part_result(start, end)
                    return
            last = tokens[end - 1]
            if last.kind == "word" and looks_like_move(last.text):
                return

    def _unnumbered_castling(self) -> int | None:
        """Return the place of a last `0-0` that follows Black's move with no number before it."""
        kept = [x for x in enumerate(self.movetext) if x[1].kind not in ("comment", "glyph")][-4:]
        kinds = [
            "black's number" if token.kind == "number" and token.text.count(".") > 1 else token.kind
            for _, token in kept
        ]
        follows_black = kinds == ["number", "word", "word", "word"] or (
            kinds[-3:] == ["black's number", "word", "word"]
        )
        return kept[-1][0] if follows_black and points(kept[-1][1].text) == (0, 0) else None

    def _part_result(self, start: int, end: int) -> None:
        parts, after = self.movetext[start:end], self.movetext[end:]
        self.result = Token("result", "".join(part.text for part in parts), parts[0].line)
        del self.movetext[start:]
        for token in after:
            self.add(token)


def tag_name(token: Token) -> str:
    return KNOWN_TAGS.get(token.name.lower(), token.name)


def split_games(lines: Iterable[str], name: str | None) -> Iterator[GameTokens]:
    """Yield the tokens of each game once the next begins. Their texts add up to the whole text."""
    game, gap = GameTokens(1), ""
    for token in tokenize(lines, MAX_GAME_CHARACTERS):
        if token.kind == "space":
            gap = gap[-8:] + token.text
        else:
            if game.ends_before(token, gap):
                game.find_result()
                yield game
                game = GameTokens(game.number + 1)
            game.add(token)
            gap = "\n" if token.kind == "unclosed" else ""
        game.pieces.append(token.text)
        game.size += len(token.text)
        if game.size > MAX_GAME_CHARACTERS:
            raise PositionError(
                f"{name or 'the text'}:{game.line}: game {game.number} has over"
                f" {MAX_GAME_CHARACTERS:,} characters: is this PGN?"
            )
    if game.tags or any(token.kind != "comment" for token in game.movetext):
        game.find_result()
        yield game
