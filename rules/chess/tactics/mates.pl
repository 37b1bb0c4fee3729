% Checkmate in one, two or three moves.
%
% Mate ends the game, so its gain is more than all the pieces together. Each is proved
% against every reply, and is not mentioned when there is a shorter one.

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

suggest(Position, Move, mate_in_3, mates(3), 9800) :-
    mate_in_3(Position, Move, _Line).

%! mate_in_3(+Position, ?Move, -Line)
%  Move forces mate in three, as in Line.
mate_in_3(Position, Move, line([Move, Reply, Check, Answer, Mate])) :-
    \+ forces_mate(Position, _Sooner, _Moves),
    forcing_win(Position, Move, Net),
    mate_length(Net, 3),
    counted_line(Position, Move, line([Move, Reply, Check]), Net),
    after(Position, Move, Next),
    after(Next, Reply, Then),
    after(Then, Check, Checked),
    once(( natural_reply(Checked, Answer),
           after(Checked, Answer, Last),
           checkmates(Last, Mate)
         )).
