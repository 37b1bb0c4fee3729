% The kings: shelter one's own, go for the other, and bring one's own out when it is safe.

:- discontiguous suggest/5.

suggest(Position, Move, castling, positional, Gain) :-
    castling(Position, Move, Wing),
    (   game_stage(Position, ending)
    ->  Gain = 15
    ;   Wing == kingside
    ->  Gain = 60
    ;   Gain = 45
    ).

%! castling(+Position, ?Move, -Wing)
%  Castling Wing takes the king out of the centre and brings a rook towards it.
castling(Position, Move, Wing) :-
    castles(Position, Move, Wing).

suggest(Position, Move, luft, positional, 15) :-
    luft(Position, Move, _King, _Square).

%! luft(+Position, ?Move, -King, -Square)
%  King gets a flight square on Square, against a mate on the back rank.
luft(Position, Move, piece(Side, king, Home), Square) :-
    \+ game_stage(Position, opening),
    ours(Position, piece(Side, king, Home)),
    place(Side, Home, Column, 1),
    \+ memberchk(Column, [4, 5]),
    once(( member(Heavy, [rook, queen]), theirs(Position, piece(Other, Heavy, _)) )),
    \+ ( controls(Position, piece(Side, king, Home), Flight),
         own_rank(Side, Flight, 2),
         \+ stands(Position, piece(Side, _, Flight))
       ),
    pawn_move(Position, Move, piece(Side, pawn, Square), piece(Side, pawn, To), Next),
    distance(Home, Square, 1),
    place(Side, To, Wing, 3),
    memberchk(Wing, [1, 2, 7, 8]),
    \+ controls(Next, piece(Other, _, _), Square).

suggest(Position, Move, king_attack, positional, Gain) :-
    king_attack(Position, Move, _Piece, _King, More),
    Gain is 10 + 5 * min(More, 3).

%! king_attack(+Position, ?Move, -Piece, -King, -More)
%  Piece takes aim at the squares around King.
king_attack(Position, Move, Piece, piece(Other, king, Throne), More) :-
    game_stage(Position, middlegame),
    theirs(Position, piece(Other, king, Throne)),
    once(ours(Position, piece(_, queen, _))),
    piece_move(Position, Move, Piece, Moved, Next),
    aim(Next, Moved, Throne, After),
    After > 0,
    aim(Position, Piece, Throne, Before),
    More is After - Before,
    More > 0.

%! aim(+Position, +Piece, +Throne, -Count)
%  Piece bears on Count squares next to Throne.
aim(Position, Piece, Throne, Count) :-
    findall(Square, ( controls(Position, Piece, Square), distance(Square, Throne, 1) ), Squares),
    length(Squares, Count).

% A storm is best when one's own king lives on the other wing.
suggest(Position, Move, pawn_storm, positional, Gain) :-
    pawn_storm(Position, Move, piece(_, king, Throne)),
    ours(Position, piece(_, king, Home)),
    square(Home, Column, _),
    square(Throne, TheirColumn, _),
    (   abs(Column - TheirColumn) >= 3
    ->  Gain = 25
    ;   Gain = 10
    ).

%! pawn_storm(+Position, ?Move, -King)
%  The pawn advances towards the shelter of King.
pawn_storm(Position, Move, piece(Other, king, Throne)) :-
    game_stage(Position, middlegame),
    theirs(Position, piece(Other, king, Throne)),
    place(Other, Throne, KingColumn, KingRank),
    KingRank =< 2,
    \+ memberchk(KingColumn, [4, 5]),
    pawn_move(Position, Move, _Pawn, piece(Side, pawn, To), _Next),
    place(Side, To, Column, Rank),
    Rank >= 4,
    abs(Column - KingColumn) =< 1,
    \+ ( in_front(piece(Side, pawn, To), Ahead), stands(Position, piece(_, pawn, Ahead)) ),
    once(( pawn_at(Position, Other, Near, Shelter), abs(Near - Column) =< 1, Shelter < 9 - Rank )).

suggest(Position, Move, active_king, positional, Gain) :-
    active_king(Position, Move, Steps),
    Gain is 15 + 10 * Steps.

%! active_king(+Position, ?Move, -Steps)
%  With few pieces left, the king can walk towards the centre.
active_king(Position, Move, Steps) :-
    king_walk(Position, Move, Steps).

suggest(Position, Move, king_safety, positional, 15) :-
    king_safety(Position, Move, _Slider).

%! king_safety(+Position, ?Move, -Slider)
%  The king steps off the line of Slider.
king_safety(Position, Move, Slider) :-
    \+ game_stage(Position, opening),
    ours(Position, King),
    King = piece(Side, king, _),
    opponent(Side, Other),
    Slider = piece(Other, _, _),
    lined_up(Position, Slider, _Front, King),
    quiet_move(Position, Move, King, Moved, Next),
    \+ lined_up(Next, piece(Other, _, _), _Shield, Moved).
