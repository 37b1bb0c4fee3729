"""What each piece wants, read from the frames of `agents.pl`."""

import chess

from chess_expert.advice import Agent, Bid
from chess_expert.consultation import Candidate, Consultation
from chess_expert.errors import RuleError
from chess_expert.verification import reason
from kb.terms import Compound, Term
from kb.writer import show

REPORTS = "findall(agent(Piece, Value, Gains), agent_report(Position, Piece, Value, Gains), All)"


def agents_in(consultation: Consultation, ranking: list[Candidate]) -> tuple[Agent, ...]:
    """Return the pieces of the side to move. They, and their moves, are in the master's order."""
    board = consultation.board
    ranked = {candidate.move: candidate for candidate in ranking if candidate.reasons}
    places = {move: place for place, move in enumerate(ranked)}
    judged = {candidate.move for candidate in ranking}
    consultation.hear_cautions([move for move in board.legal_moves if move not in judged])

    def order(bid: Bid) -> tuple[int, int]:
        return places.get(bid.move, len(places)), -bid.gain

    agents = []
    reports = consultation.rulebook.ask_master(REPORTS, Position=consultation.position)["All"]
    for report in reports if isinstance(reports, list) else []:
        match report:
            case Compound(_, (Compound(_, (_, str(kind), str(square))), int(value), list(gains))):
                bids = sorted((bid_of(gain, board, ranked) for gain in gains), key=order)
                agents.append(Agent(kind, square, value, tuple(bids)))
    agents.sort(key=lambda agent: (not agent.moves, *map(order, agent.moves[:1])))
    return tuple(agents)


def bid_of(gain: Term, board: chess.Board, ranked: dict[chess.Move, Candidate]) -> Bid:
    match gain:
        case Compound("gain", (str(name), int(merit), int(a), int(b), int(c), int(exposes))):
            move = chess.Move.from_uci(name)
            wish = reason(ranked[move].reasons[0], board, None) if move in ranked else None
            return Bid(move, board.san(move), merit, a, b, c, exposes, wish)
    raise RuleError(f"an agent's gain must be gain/6, not {show(gain)}")
