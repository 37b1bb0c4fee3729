"""Hints that name a piece and an aim, but not the move."""

import chess

from chess_expert.advice.pipeline import Advice
from chess_expert.notation.fen import side_name
from chess_expert.search.scores import forces_mate

# An idea that is not here, such as a user's own, is called by its name.
AIMS = {
    "active_king": "bring the king into play",
    "activity": "find it a better square",
    "advanced_pawn": "push on towards promotion",
    "attraction": "lure a piece onto a bad square",
    "blockade": "stop a passed pawn",
    "book_move": "follow your opening book",
    "capturing_defender": "remove a defender",
    "castling": "get the king to safety",
    "central_rook": "bring a rook to the middle",
    "centralisation": "head for the centre",
    "centre": "claim the centre",
    "clearance": "make way for another piece",
    "connects_rooks": "let the rooks see each other",
    "counterattack": "answer a threat with a threat",
    "defensive_move": "defend",
    "deflection": "draw a defender away",
    "development": "bring a new piece into play",
    "discovered_attack": "uncover an attack",
    "discovered_check": "uncover a check",
    "double_attack": "make two threats at once",
    "double_check": "check with two pieces at once",
    "doubled_rooks": "double your rooks",
    "drives_away": "chase a piece away",
    "escape_check": "get out of check",
    "exposed_king": "go after the exposed king",
    "forcing_check": "give a check that gains something",
    "forcing_move": "leave your opponent no good answer",
    "fork": "attack two pieces at once",
    "frees_bishop": "open a line for a bishop",
    "good_trade": "make a trade that suits you",
    "half_open_file": "use a half-open file",
    "hanging_pawn": "take a loose pawn",
    "hanging_piece": "take a loose piece",
    "interference": "cut a defender's line",
    "intermezzo": "slip in a stronger move first",
    "king_attack": "join the attack on the king",
    "king_raid": "raid the pawns with your king",
    "king_safety": "make your king safer",
    "known_case": "use a standard endgame method",
    "luft": "give your king some air",
    "manoeuvre": "set off for a better square",
    "mate_in_1": "give mate",
    "mate_in_2": "force mate in two",
    "mate_in_3": "force mate in three",
    "mate_threat": "threaten mate",
    "mating_attack": "play for mate",
    "offers_trade": "offer a trade",
    "only_move": "make the one move that there is",
    "open_file": "take an open file",
    "opening_line": "follow a main line of the opening",
    "outpost": "settle where no pawn can chase it",
    "passed_pawn": "make the most of a passed pawn",
    "pawn_break": "challenge their pawns",
    "pawn_chain": "support your pawns",
    "pawn_storm": "send pawns at the king",
    "pawn_trade": "trade pawns",
    "perpetual_check": "draw by checking for ever",
    "pin": "use a pin",
    "prepares_attack": "prepare an attack",
    "pressure": "make a threat",
    "promotion": "get a new queen",
    "recapture": "take back",
    "repetition": "draw by repeating moves",
    "restraint": "hold their pawns back",
    "rook_behind_passer": "get behind a passed pawn",
    "sacrifice": "give something up for more",
    "save_piece": "look after what is attacked",
    "seventh_rank": "invade the seventh rank",
    "simplification": "trade down while you are ahead",
    "skewer": "attack one piece through another",
    "space": "gain space",
    "stalemate_trick": "play for stalemate",
    "trapped_piece": "trap a piece",
    "under_promotion": "promote, but not to a queen",
    "unstoppable_pawn": "run where nothing can catch it",
    "waiting_move": "wait, and spoil nothing",
    "winning_exchange": "come out ahead in an exchange",
    "x_ray_attack": "act through another piece",
}


def aim_of(idea: str) -> str:
    return AIMS.get(idea) or idea.replace("_", " ")


def hint_lines(advice: Advice) -> list[str]:
    """Return the opponent's threat, if it matters, and where to look."""
    best, board = advice.best, chess.Board(advice.fen)
    assert best is not None
    lines = []
    if advice.threat and not forces_mate(best.score):
        threat = advice.threat
        lines.append(f"{side_name(not board.turn)} threatens {threat.san}. {threat.reason.text}")
    if best.origin == "tablebase":
        aim = "The tablebase's best move is with it."
    elif idea := advice.best_remarks()[0][1]:
        aim = f"The idea: {aim_of(idea.idea)}."
    else:
        aim = "No simple idea shows the move, so calculate."
    origin = best.move.from_square
    piece = chess.piece_name(board.piece_type_at(origin) or chess.PAWN)
    return [*lines, f"Look at your {piece} on {chess.square_name(origin)}. {aim}"]
