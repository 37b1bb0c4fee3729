% Developing: put a pawn in the centre, bring out the knights and bishops, castle.
%
% None of this wins anything that a search could confirm, so the claims are
% positional, and every gain is well under the worth of a pawn.

:- discontiguous suggest/5.

suggest(Position, Move, development, positional, Gain) :-
    development(Position, Move, _Piece, Square),
    centrality(Square, Steps),
    Gain is 16 + 6 * min(Steps, 4).

%! development(+Position, ?Move, -Piece, -Square)
%  Piece comes into play on Square.
development(Position, Move, piece(Side, Kind, From), Square) :-
    undeveloped(Position, piece(Side, Kind, From)),
    moves(Position, Move, Kind, From, Square),
    \+ own_rank(Side, Square, 1),
    safe(Position, Move).

%! undeveloped(+Position, ?Piece)
%  Piece is still at home.
undeveloped(Position, piece(Side, Kind, Square)) :-
    turn(Position, Side),
    home(Side, Kind, Square),
    stands(Position, piece(Side, Kind, Square)).

%! home(?Side, ?Kind, ?Square)
%  A Kind of Side starts on Square.
home(white, knight, b1).
home(white, knight, g1).
home(white, bishop, c1).
home(white, bishop, f1).
home(black, knight, b8).
home(black, knight, g8).
home(black, bishop, c8).
home(black, bishop, f8).

suggest(Position, Move, centre, positional, Gain) :-
    once(undeveloped(Position, _Piece)),
    centre(Position, Move, Square),
    centrality(Square, Steps),
    Gain is 15 * (Steps - 3).

%! centre(+Position, ?Move, -Square)
%  The pawn on Square takes a share of the centre.
centre(Position, Move, Square) :-
    turn(Position, Side),
    moves(Position, Move, pawn, From, Square),
    own_rank(Side, From, 2),
    file(From, File),
    file(Square, File),
    file_from_edge(File, 3),
    safe(Position, Move).

suggest(Position, Move, castling, positional, 50) :-
    castling(Position, Move, _Wing).

%! castling(+Position, ?Move, -Wing)
%  Castling Wing takes the king out of the centre and brings a rook towards it.
castling(Position, Move, Wing) :-
    castles(Position, Move, Wing).
