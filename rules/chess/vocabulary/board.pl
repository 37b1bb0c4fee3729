% The words that the other chess rules are written in.
%
% Python supplies the plain facts of a position: stands/2, moves/5, attacks/3,
% exchange/3, after/3 and a few more. A piece is piece(Side, Kind, Square), a move
% is an atom such as g1f3, and gains are in centipawns. Everything that takes
% judgement starts here.

%! ours(+Position, ?Piece)
%  Piece belongs to the side to move.
%  @working
ours(Position, piece(Side, Kind, Square)) :-
    turn(Position, Side),
    stands(Position, piece(Side, Kind, Square)).

%! theirs(+Position, ?Piece)
%  Piece belongs to the side that waits.
%  @working
theirs(Position, piece(Other, Kind, Square)) :-
    turn(Position, Side),
    opponent(Side, Other),
    stands(Position, piece(Other, Kind, Square)).

%! opponent(?Side, ?Other)
%  Other plays against Side.
opponent(white, black).
opponent(black, white).

%! mover(+Position, ?Move, ?Piece)
%  Move is a move of Piece.
mover(Position, Move, piece(Side, Kind, From)) :-
    turn(Position, Side),
    moves(Position, Move, Kind, From, _To).

%! safe(+Position, ?Move)
%  Move loses nothing on the square that it goes to.
safe(Position, Move) :-
    exchange(Position, Move, Gain),
    Gain >= 0.

%! lands(+Position, ?Move, ?Piece, -Next)
%  Move brings Piece to its square.
lands(Position, Move, piece(Side, Kind, To), Next) :-
    moves(Position, Move, _Kind, _From, To),
    after(Position, Move, Next),
    stands(Next, piece(Side, Kind, To)).

%! lands_safely(+Position, ?Move, ?Piece, -Next)
%  Piece cannot be won where Move puts it.
lands_safely(Position, Move, Piece, Next) :-
    safe(Position, Move),
    lands(Position, Move, Piece, Next).

%! threatens(+Position, ?Attacker, ?Target)
%  Attacker threatens Target.
threatens(Position, Attacker, Target) :-
    stake(Position, Attacker, Target, Gain),
    Gain > 0.

%! outranks(+First, +Second)
%  First is named before Second. The dearer piece comes first.
outranks(piece(_, FirstKind, FirstSquare), piece(_, SecondKind, SecondSquare)) :-
    worth(FirstKind, FirstWorth),
    worth(SecondKind, SecondWorth),
    FirstWorth-SecondSquare @> SecondWorth-FirstSquare.

%! worth(?Kind, ?Centipawns)
%  A Kind is worth Centipawns in an exchange.
worth(pawn, 100).
worth(knight, 300).
worth(bishop, 300).
worth(rook, 500).
worth(queen, 900).
worth(king, 10000).
