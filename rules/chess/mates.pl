% Checkmate ends the game, so its gain is more than all the pieces together.

suggest(Position, Move, mate_in_1, mates(1), 10000) :-
    mate_in_1(Position, Move, _Piece, _King).

%! mate_in_1(+Position, ?Move, -Piece, -King)
%  Piece delivers checkmate: King has no escape.
mate_in_1(Position, Move, Piece, piece(Side, king, Square)) :-
    checks(Position, Move),
    lands(Position, Move, Piece, Next),
    checkmate(Next),
    theirs(Position, piece(Side, king, Square)).
