"""What a summary calls the rules' ideas. Any other, such as `fork`, goes by its own name."""

# Of cautions and criticisms, as something that the player does.
FAULT_NAMES = {
    "allows_mate": "allowing mate",
    "allows_promotion": "allowing a promotion",
    "allows_tactic": "allowing a tactic",
    "bad_capture": "taking what is guarded",
    "bad_trade": "making a bad trade",
    "bishop_pair": "giving up the bishop pair",
    "blocks_bishop": "shutting in a bishop",
    "blocks_guard": "blocking a guard",
    "blocks_pawn": "blocking a pawn",
    "cuts_off_retreat": "cutting off a retreat",
    "early_queen": "bringing the queen out early",
    "gives_up_castling": "giving up castling",
    "gives_up_threat": "letting a piece get away",
    "hangs_piece": "hanging a piece",
    "idle_check": "checking for nothing",
    "ignores_threat": "ignoring a threat",
    "knight_on_rim": "putting a knight on the rim",
    "leaves_post": "giving up a square",
    "leaves_unguarded": "moving a guard away",
    "loosens_king": "loosening the king's shelter",
    "loses_opposition": "giving up the opposition",
    "loses_time": "losing time",
    "lost_castling": "losing the right to castle",
    "misses_recapture": "not taking back",
    "new_passed_pawn": "allowing a passed pawn",
    "open_king": "exposing the king",
    "opens_line": "opening a line",
    "pawn_ending": "entering a lost pawn ending",
    "repeats_position": "repeating the position",
    "same_piece_twice": "moving one piece twice",
    "spoils_pawns": "spoiling the pawns",
    "stalemates": "giving stalemate",
    "trade_when_behind": "trading when behind",
    "walks_into_tactic": "walking into a tactic",
    "weak_pawns": "accepting weak pawns",
}

# Of the point of a move, as something that is missed or allowed.
IDEA_NAMES = {
    "attack_target": "attack on a loose piece",
    "capturing_defender": "removing a defender",
    "close_in": "closing in with the queen",
    "connects_rooks": "connecting the rooks",
    "drives_away": "chasing a piece",
    "escape_check": "answer to a check",
    "frees_bishop": "freeing a bishop",
    "keeps_piece": "avoiding a trade",
    "known_case": "endgame method",
    "lone_king": "defence with a lone king",
    "lost_castling": "stopping castling",
    "lucena": "Lucena's method",
    "makes_threat": "threat",
    "mate_in_1": "mate in one",
    "mate_in_2": "mate in two",
    "offers_trade": "offer of a trade",
    "outside_passer": "outside passed pawn",
    "overprotection": "extra defender",
    "philidor": "Philidor's defence",
    "prepares_attack": "preparing an attack",
    "right_piece": "capture with the right piece",
    "save_piece": "saving a piece",
    "stop_pawn": "stopping a pawn",
    "stops_reply": "preventive move",
    "trade_when_behind": "trading when ahead",
    "win_target": "capture of a loose piece",
    "wins_back": "winning material back",
}


def fault_name(idea: str) -> str:
    return FAULT_NAMES.get(idea) or idea.replace("_", " ")


def idea_name(idea: str) -> str:
    return IDEA_NAMES.get(idea) or idea.replace("_", " ")
