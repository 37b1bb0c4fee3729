% Chess endings with a plan that the search has confirmed: case(Ours, Theirs, Plan).
% Material is [Kings, Queens, Rooks, Bishops, Knights, Pawns]. Your own lines are kept.
cases_format(1).
case([1, 1, 1, 0, 0, 0], [1, 0, 0, 0, 0, 1], [win(pawn), play(queen_and_rook)]).
case([1, 1, 0, 0, 0, 0], [1, 0, 0, 0, 1, 0], [win(knight), play(queen)]).
case([1, 0, 2, 0, 0, 0], [1, 0, 0, 1, 0, 1], [win(bishop), win(pawn), play(two_rooks)]).
