% Developing: put a pawn in the centre, bring out the knights and bishops, join the rooks.
%
% None of this wins anything that a search could confirm, so the claims are
% positional, and every gain is well under the worth of a pawn.

:- discontiguous suggest/5.

% Knights come out before bishops, and the side on which the king will castle goes first.
suggest(Position, Move, development, positional, Gain) :-
    development(Position, Move, piece(Side, Kind, From), Square),
    place(Side, Square, Column, Rank),
    (   Kind == bishop, Rank == 5, \+ hits_knight(Position, Move)
    ->  Worth = 25
    ;   once(post(Kind, Column, Rank, Worth))
    ),
    (   may_castle(Position, Side, kingside), file(From, File), File @> e
    ->  Gain is Worth + 5
    ;   Gain = Worth
    ).

%! development(+Position, ?Move, -Piece, -Square)
%  Piece comes into play on Square.
development(Position, Move, Piece, Square) :-
    \+ game_stage(Position, ending),
    undeveloped(Position, Piece),
    quiet_move(Position, Move, Piece, piece(Side, _, Square), _Next),
    \+ own_rank(Side, Square, 1).

%! hits_knight(+Position, +Move)
%  Move attacks a knight, which is what a bishop goes to the fifth rank for.
hits_knight(Position, Move) :-
    lands(Position, Move, Piece, Next),
    attacks(Next, Piece, piece(_, knight, _)).

%! post(+Kind, +Column, +Rank, -Worth)
%  Bringing a Kind out to column Column and rank Rank is worth Worth.
post(knight, Column, 3, 50) :- memberchk(Column, [3, 6]).
post(bishop, Column, 2, 55) :- memberchk(Column, [2, 7]).
post(_Kind, Column, _Rank, 15) :- memberchk(Column, [1, 8]).
post(bishop, _Column, Rank, 45) :- Rank >= 4.
post(_Kind, _Column, _Rank, 35).

% A pawn that can be traded off at once holds the centre less firmly.
suggest(Position, Move, centre, positional, Gain) :-
    game_stage(Position, opening),
    centre(Position, Move, piece(Side, pawn, Square)),
    (   \+ own_rank(Side, Square, 4)
    ->  Gain = 30
    ;   file(Square, c)
    ->  Gain = 35
    ;   opponent(Side, Other), controls(Position, piece(Other, pawn, _), Square)
    ->  Gain = 35
    ;   Gain = 55
    ).

%! centre(+Position, ?Move, -Pawn)
%  Pawn fights for the centre.

% @reason The pawn on Square takes a share of the centre.
centre(Position, Move, piece(Side, pawn, Square)) :-
    pawn_move(Position, Move, _Pawn, piece(Side, pawn, Square), _Next),
    place(Side, Square, Column, 4),
    memberchk(Column, [4, 5]).
% @reason The pawn on Square fights for Central.
centre(Position, Move, piece(Side, pawn, Square)) :-
    pawn_move(Position, Move, _Pawn, piece(Side, pawn, Square), Next),
    place(Side, Square, Column, Rank),
    memberchk(Column-Rank, [3-3, 3-4, 4-3, 5-3]),
    controls(Next, piece(Side, pawn, Square), Central),
    centrality(Central, 6).

suggest(Position, Move, frees_bishop, positional, 20) :-
    game_stage(Position, opening),
    frees_bishop(Position, Move, _Bishop).

%! frees_bishop(+Position, ?Move, -Bishop)
%  The pawn makes way for Bishop.
frees_bishop(Position, Move, piece(Side, bishop, Home)) :-
    undeveloped(Position, piece(Side, bishop, Home)),
    scope(Position, piece(Side, bishop, Home), Before),
    Before =< 1,
    pawn_move(Position, Move, piece(Side, pawn, From), piece(Side, pawn, To), Next),
    once(( file(From, File), memberchk(File, [d, e]) ; own_rank(Side, To, 3) )),
    scope(Next, piece(Side, bishop, Home), After),
    After >= Before + 2.

suggest(Position, Move, connects_rooks, positional, 20) :-
    connects_rooks(Position, Move, _Piece).

%! connects_rooks(+Position, ?Move, -Piece)
%  Piece leaves the back rank, and the rooks guard each other.
connects_rooks(Position, Move, piece(Side, Kind, From)) :-
    ours(Position, piece(Side, rook, Rook)),
    own_rank(Side, Rook, 1),
    lined_up(Position, piece(Side, rook, Rook), piece(Side, Kind, From), piece(Side, rook, Twin)),
    Rook @< Twin,
    own_rank(Side, Twin, 1),
    piece_move(Position, Move, piece(Side, Kind, From), piece(Side, Kind, To), _Next),
    \+ own_rank(Side, To, 1).
