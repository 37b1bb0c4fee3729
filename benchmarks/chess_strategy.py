"""How often the rules alone suggest a good move in the Strategic Test Suite."""

import re
from collections import defaultdict
from pathlib import Path

import chess
import click

from chess_expert import Expert

HALVES = {"odd": slice(0, None, 2), "even": slice(1, None, 2), "all": slice(None)}
WORTH = dict(zip(chess.PIECE_TYPES, (1, 3, 3, 5, 9, 100), strict=True))  # in pawns
SHOWN = 3  # suggestions that may score


def centrality(square: chess.Square) -> int:
    file, rank = chess.square_file(square), chess.square_rank(square)
    return min(file, 7 - file) + min(rank, 7 - rank)


def hangs(board: chess.Board, move: chess.Move) -> bool:
    """Can the piece be taken for nothing, or by a cheaper one, having taken less than itself?"""
    after = board.copy(stack=False)
    after.push(move)

    def worth(position: chess.Board, square: chess.Square) -> int:
        kind = position.piece_type_at(square)
        return WORTH[kind] if kind else 0

    own = worth(after, move.to_square)
    takers = [worth(after, each) for each in after.attackers(after.turn, move.to_square)]
    if not takers or worth(board, move.to_square) >= own:
        return False
    return min(takers) < own or not after.is_attacked_by(board.turn, move.to_square)


def baseline(board: chess.Board) -> list[chess.Move]:
    """Go to the most central square without hanging the piece."""
    return sorted(
        board.legal_moves,
        key=lambda move: (hangs(board, move), -centrality(move.to_square)),
    )


def read_case(line: str) -> tuple[chess.Board, str, set[str]]:
    """Return a position, its theme, and the moves that score points."""
    board, operations = chess.Board.from_epd(line)
    if "c9" not in operations:
        raise ValueError("it has no c9, the list of good moves")
    name = str(operations.get("id", ""))
    number = re.match(r"STS\(v(\d+)", name)
    theme = re.sub(r"^STS\S* |\.\d+$", "", name)
    return board, f"{number[1]:>2} {theme}" if number else theme, set(str(operations["c9"]).split())


@click.command()
@click.argument("suite", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option(
    "--half",
    type=click.Choice(list(HALVES)),
    default="even",
    help="Which lines to try; the gains were set on the odd ones [even].",
)
def main(suite: Path, half: str) -> None:
    """A position counts if a move that SUITE gives points is among the first three."""
    lines = list(enumerate(suite.read_text("utf-8-sig", "replace").splitlines(), 1))
    expert = Expert()
    themes: dict[str, list[tuple[bool, bool, bool]]] = defaultdict(list)
    titles: dict[str, str] = {}  # a theme's positions share a number, but not always its spelling
    for number, line in lines[HALVES[half]]:
        if not line.strip():
            continue
        try:
            board, theme, good = read_case(line)
        except ValueError as error:
            raise click.ClickException(f"{suite}:{number}: {error}") from error
        ours = [each.move.uci() in good for each in expert.advise(board, search=False).suggestions]
        plain = [move.uci() in good for move in baseline(board)]
        title = titles.setdefault(theme[:2], theme)
        themes[title].append((any(ours[:1]), any(ours[:SHOWN]), any(plain[:SHOWN])))
    if not themes:
        raise click.ClickException(f"{suite} has no positions in that half")
    everything = [row for rows in themes.values() for row in rows]
    click.echo(f"{'theme':<44}{'positions':>10}{'first':>10}{'in three':>10}{'baseline':>10}")
    for title, rows in (*themes.items(), ("all", everything)):
        shares = "".join(f"{sum(column) / len(rows):>10.1%}" for column in zip(*rows, strict=True))
        click.echo(f"{title[:43]:<44}{len(rows):>10}{shares}")


if __name__ == "__main__":
    main()
