% Captures that win material.
%
% Before taking, a player counts: I take, they take back, I take again. exchange/3
% does that sum. These rules tell a free gift from a trade that comes out ahead.

:- discontiguous suggest/5.

suggest(Position, Move, hanging_piece, wins(Victim), Gain) :-
    hanging_piece(Position, Move, _Piece, Victim),
    Victim \= piece(_, pawn, _),
    exchange(Position, Move, Gain).
suggest(Position, Move, hanging_pawn, wins(Victim), Gain) :-
    Victim = piece(_, pawn, _),
    hanging_piece(Position, Move, _Piece, Victim),
    \+ forces_mate(Position, Move, _Moves),
    exchange(Position, Move, Gain).

%! hanging_piece(+Position, ?Move, -Piece, -Victim)
%  Piece takes Victim, and nothing can take back.
hanging_piece(Position, Move, Piece, Victim) :-
    captures(Position, Move, Victim),
    is_free(Position, Move, Victim),
    mover(Position, Move, Piece).

%! is_free(+Position, +Move, +Victim)
%  Nothing guards Victim, not even from behind the piece that takes it.
is_free(Position, Move, Victim) :-
    \+ guards(Position, _Guard, Victim),
    \+ can_be_taken(Position, Move).

suggest(Position, Move, winning_exchange, wins(Victim), Gain) :-
    winning_exchange(Position, Move, _Piece, Victim, Gain),
    \+ forces_mate(Position, Move, _Moves).

%! winning_exchange(+Position, ?Move, -Piece, -Victim, -Gain)
%  Piece takes Victim, and comes out Gain ahead.

% @reason Piece takes Victim, and taking back does not make up for it.
winning_exchange(Position, Move, Piece, Victim, Gain) :-
    profits(Position, Move, Victim, Gain),
    once(can_be_taken(Position, Move)),
    mover(Position, Move, Piece).
% @reason Piece takes Victim, which only seems to be guarded: nothing is able to take back.
winning_exchange(Position, Move, Piece, Victim, Gain) :-
    profits(Position, Move, Victim, Gain),
    \+ can_be_taken(Position, Move),
    \+ is_free(Position, Move, Victim),
    mover(Position, Move, Piece).
