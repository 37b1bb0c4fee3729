% Tactics: moves that win material by making more threats than one reply can meet.

% The opponent saves whichever piece matters more, so a fork gains the lesser stake.
suggest(Position, Move, fork, wins_one_of([First, Second]), Gain) :-
    fork(Position, Move, Piece, First, Second),
    after(Position, Move, Next),
    stake(Next, Piece, First, FirstStake),
    stake(Next, Piece, Second, SecondStake),
    Gain is min(FirstStake, SecondStake).

%! fork(+Position, ?Move, -Piece, -First, -Second)
%  Piece forks First and Second.
fork(Position, Move, Piece, First, Second) :-
    lands_safely(Position, Move, Piece, Next),
    threatens(Next, Piece, First),
    threatens(Next, Piece, Second),
    outranks(First, Second),
    First \= piece(_, pawn, _),
    \+ checkmate(Next).
