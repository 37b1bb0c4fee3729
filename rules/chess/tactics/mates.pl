% Checkmate in one move or in two.
%
% Mate ends the game, so its gain is more than all the pieces together. A mate in two
% is proved against every reply, and is not mentioned when there is a mate in one.

:- discontiguous suggest/5.

suggest(Position, Move, mate_in_1, mates(1), 10000) :-
    mate_in_1(Position, Move, _Piece, _King).

%! mate_in_1(+Position, ?Move, -Piece, -King)
%  Move is checkmate.

% @reason Piece delivers checkmate: King has no escape.
mate_in_1(Position, Move, Piece, King) :-
    forces_mate(Position, Move, 1),
    their_king(Position, King),
    lands(Position, Move, Piece, Mated),
    attacks(Mated, Piece, King).
% @reason Move gives checkmate with Piece: King has no escape.
mate_in_1(Position, Move, Piece, King) :-
    forces_mate(Position, Move, 1),
    their_king(Position, King),
    lands(Position, Move, Moved, Mated),
    \+ attacks(Mated, Moved, King),
    attacks(Mated, Piece, King).

suggest(Position, Move, mate_in_2, mates(2), 9900) :-
    forces_mate(Position, Move, 2),
    once(mate_in_2(Position, Move, _Point)).

%! mate_in_2(+Position, ?Move, -Point)
%  Move forces mate in two.

% @reason There is only one reply, and mate follows: Line.
mate_in_2(Position, Move, Line) :-
    mating_line(Position, Move, Moves, _Mated),
    after(Position, Move, Next),
    move_count(Next, 1),
    Line = line(Moves).
% @reason Every answer to the check allows mate next move, as in Line.
mate_in_2(Position, Move, Line) :-
    checks(Position, Move),
    mating_line(Position, Move, Moves, _Mated),
    Line = line(Moves).
% @reason Move threatens Mate, and no reply prevents mate next move.
mate_in_2(Position, Move, Mate) :-
    forces_mate(Position, Move, 2),
    threatens_mate(Position, Move, Threat),
    Mate = later([Move, pass], Threat).
% @reason The opponent has to move, and every move allows mate, as in Line.
mate_in_2(Position, Move, Line) :-
    mating_line(Position, Move, Moves, _Mated),
    Line = line(Moves).
