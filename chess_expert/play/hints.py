"""Hints that name a piece and an aim, but not the move."""

import chess

from chess_expert.advice.pipeline import Advice
from chess_expert.notation.fen import side_name
from chess_expert.search.scores import forces_mate

# The mating patterns, such as `back_rank_mate`, share the aim of `forced_mate`. Any other idea that
# is not here is a user's own, and is called by its name.
AIMS = {
    "active_king": "bring the king into play",
    "activity": "find it a better square",
    "advance": "push the pawn while it is safe",
    "advanced_pawn": "push on towards promotion",
    "approach": "bring your king closer",
    "attack_ends": "put an end to their attack",
    "attack_target": "attack what is loose",
    "attraction": "lure a piece onto a bad square",
    "bad_bishop": "do something for your bad bishop",
    "battery": "line up queen and bishop",
    "bishop_pair": "win the pair of bishops",
    "blockade": "stop a passed pawn",
    "book_move": "follow your opening book",
    "breakthrough": "give up a pawn to get another through",
    "capturing_defender": "remove a defender",
    "carlsbad": "follow the plan of the Carlsbad structure",
    "castling": "get the king to safety",
    "central_rook": "bring a rook to the middle",
    "centralisation": "head for the centre",
    "centre": "claim the centre",
    "check_and_attack": "check and attack at once",
    "clearance": "make way for another piece",
    "close_in": "come closer, and give the pawn no time",
    "confine": "take squares from the king",
    "connects_rooks": "let the rooks see each other",
    "counterattack": "answer a threat with a threat",
    "defensive_move": "defend",
    "deflection": "draw a defender away",
    "desperado": "sell a doomed piece dearly",
    "development": "bring a new piece into play",
    "discovered_attack": "uncover an attack",
    "discovered_check": "uncover a check",
    "double_attack": "make two threats at once",
    "double_bishop_sacrifice": "strip the king of its pawns",
    "double_check": "check with two pieces at once",
    "doubled_rooks": "double your rooks",
    "drive_back": "drive the king towards the edge",
    "drives_away": "chase a piece away",
    "escape_check": "get out of check",
    "escort": "escort the pawn with your king",
    "exposed_king": "go after the exposed king",
    "f_pawn_sacrifice": "strike at the weak spot beside the king",
    "fianchetto_trade": "trade off the king's best defender",
    "fixes_weakness": "fix a weakness where it stands",
    "forced_mate": "play for mate",
    "forcing_check": "give a check that gains something",
    "forcing_move": "leave your opponent no good answer",
    "forcing_trade": "force a trade",
    "fork": "attack two pieces at once",
    "frees_bishop": "open a line for a bishop",
    "fried_liver": "drag the king into the open",
    "good_knight": "keep a good knight against a bad bishop",
    "good_trade": "make a trade that suits you",
    "greek_gift": "give a piece to get at the castled king",
    "half_open_file": "use a half-open file",
    "hanging_pawn": "take a loose pawn",
    "hanging_pawns": "play with or against the hanging pawns",
    "hanging_piece": "take a loose piece",
    "interference": "cut a defender's line",
    "intermezzo": "slip in a stronger move first",
    "invasion": "get into their position",
    "isolated_queens_pawn": "play with or against the isolated pawn",
    "keep_distance": "keep out of the king's reach",
    "keeps_piece": "avoid a trade",
    "key_square": "head for a key square",
    "king_attack": "join the attack on the king",
    "king_raid": "raid the pawns with your king",
    "king_safety": "make your king safer",
    "known_case": "use a standard endgame method",
    "known_draw": "hold a known draw",
    "legals_mate": "ask whether a pin is real",
    "locked_chain": "follow the plan that the pawn chains call for",
    "lone_king": "keep your king where it is hardest to mate",
    "lost_castling": "keep their king from castling",
    "lost_file": "take over a file",
    "lucena": "shelter your king from the checks, as Lucena did",
    "luft": "give your king some air",
    "makes_threat": "make a threat",
    "manoeuvre": "set off for a better square",
    "mate": "give mate",
    "mate_in_1": "give mate",
    "mate_in_2": "force mate in two",
    "mate_in_3": "force mate in three",
    "mate_threat": "threaten mate",
    "mating_attack": "play for mate",
    "mating_net": "close the net round the king",
    "new_passed_pawn": "make a passed pawn",
    "move_order": "get the order of your moves right",
    "offers_trade": "offer a trade",
    "only_move": "make the one move that there is",
    "open_file": "take an open file",
    "open_king": "break up their king's shelter",
    "opening_line": "follow a main line of the opening",
    "opens_centre": "open the centre before the king leaves it",
    "opens_h_file": "open a file against the king",
    "opposition": "take the opposition",
    "outflank": "walk round their king",
    "outpost": "settle where no pawn can chase it",
    "outside_passer": "use the distant passed pawn as a decoy",
    "overprotection": "add a defender",
    "passed_pawn": "make the most of a passed pawn",
    "pawn_break": "challenge their pawns",
    "pawn_chain": "support your pawns",
    "pawn_ending": "go into a won pawn ending",
    "pawn_majority": "use your pawn majority",
    "pawn_run": "run with the pawn",
    "pawn_storm": "send pawns at the king",
    "pawn_trade": "trade pawns",
    "perpetual_check": "draw by checking for ever",
    "philidor": "hold the draw by Philidor's method",
    "pin": "use a pin",
    "poisoned_piece": "offer what cannot safely be taken",
    "preparation": "prepare your next move",
    "prepares_attack": "prepare an attack",
    "pressure": "make a threat",
    "promote": "get a new queen",
    "promotion": "get a new queen",
    "prophylaxis": "stop what your opponent wants to do",
    "recapture": "take back",
    "regroup": "move to a better side",
    "repetition": "draw by repeating moves",
    "restraint": "hold their pawns back",
    "right_piece": "take with the right piece",
    "rook_behind_passer": "get behind a passed pawn",
    "rook_swing": "bring a rook to the attack along a rank",
    "sacrifice": "give something up for more",
    "safe_choice": "choose the safe way",
    "save_piece": "look after what is attacked",
    "seventh_rank": "invade the seventh rank",
    "shelter_sacrifice": "break up the king's shelter",
    "simplification": "trade down while you are ahead",
    "skewer": "attack one piece through another",
    "space": "gain space",
    "speculation": "give up a little for an attack",
    "stalemate_defence": "play for stalemate",
    "stalemate_trick": "play for stalemate",
    "stop_pawn": "stop their pawn",
    "stops_reply": "take away your opponent's best reply",
    "trade_when_behind": "trade down while you are ahead",
    "trapped_piece": "trap a piece",
    "under_promotion": "promote, but not to a queen",
    "unpin": "get out of a pin",
    "unstoppable_pawn": "run where nothing can catch it",
    "wait": "wait, and make them give way",
    "waiting_move": "wait, and spoil nothing",
    "weak_pawns": "spoil their pawns",
    "win_target": "take what is loose",
    "winning_attack": "attack what cannot be held",
    "winning_exchange": "come out ahead in an exchange",
    "worst_piece": "improve your worst piece",
    "wrong_bishop": "use the corner that the bishop cannot reach",
    "x_ray_attack": "act through another piece",
    "zugzwang": "leave your opponent only moves that hurt",
}


def aim_of(idea: str) -> str:
    return AIMS.get("forced_mate" if idea.endswith("_mate") else idea) or idea.replace("_", " ")


def hint_lines(advice: Advice) -> list[str]:
    """Return the opponent's threat, if it matters, and where to look."""
    best, board = advice.best, chess.Board(advice.fen)
    assert best is not None
    lines = []
    if advice.threat and not forces_mate(best.score):
        threat = advice.threat
        lines.append(f"{side_name(not board.turn)} threatens {threat.san}. {threat.reason.text}")
    idea = best.point.idea if best.point else None
    idea = "tablebase" if best.origin == "tablebase" else idea
    return [*lines, where_to_look(board, best.move, idea)]


def where_to_look(board: chess.Board, move: chess.Move, idea: str | None) -> str:
    """Name the piece that makes a move, and the aim of the `idea` that is its point."""
    piece = chess.piece_name(board.piece_type_at(move.from_square) or chess.PAWN)
    if idea == "tablebase":
        aim = "The tablebase's best move is with it."
    else:
        aim = (
            f"The idea: {aim_of(idea)}." if idea else "No simple idea shows the move, so calculate."
        )
    return f"Look at your {piece} on {chess.square_name(move.from_square)}. {aim}"
