% An even trade wins nothing, but it changes what is left: ask who is better off afterwards.

:- discontiguous suggest/5.

%! even_trade(+Position, ?Move, -Piece, -Victim)
%  Piece is traded for Victim.
even_trade(Position, Move, piece(Side, Kind, From), piece(Other, Taken, Square)) :-
    captures(Position, Move, piece(Other, Taken, Square)),
    exchange(Position, Move, 0),
    mover(Position, Move, piece(Side, Kind, From)),
    worth(Kind, Worth),
    worth(Taken, Worth).

suggest(Position, Move, recapture, positional, 30) :-
    recapture(Position, Move, _Piece, _Square).

%! recapture(+Position, ?Move, -Piece, -Square)
%  Piece takes back on Square.
recapture(Position, Move, Piece, Square) :-
    clock(Position, 0),
    played(Position, 1, _Last, From, Square),
    captures(Position, Move, piece(_, Kind, Square)),
    \+ ( Kind == pawn, file(From, File), file(Square, File) ),
    \+ promoted_straight(From, Square),
    safe(Position, Move),
    mover(Position, Move, Piece).

%! promoted_straight(+From, +To)
%  A move from From to To may have been a promotion that took nothing.
promoted_straight(From, To) :-
    member(Side, [white, black]),
    place(Side, From, Column, 7),
    place(Side, To, Column, 8).

% A trade leaves the opponent little choice, so a player looks at it before the quiet moves.
suggest(Position, Move, forcing_trade, positional, Gain) :-
    \+ mode(Position, opening),
    forcing_trade(Position, Move, Victim),
    (   Victim = piece(_, pawn, _)
    ->  Gain = 20
    ;   Gain = 40
    ).

%! forcing_trade(+Position, ?Move, -Victim)
%  Taking Victim costs no time, as the opponent needs a move to take back.
forcing_trade(Position, Move, Victim) :-
    even_trade(Position, Move, _Piece, Victim),
    nets(Position, Move, 0).

suggest(Position, Move, simplification, positional, 35) :-
    material_lead(Position, Lead),
    Lead >= 100,
    simplification(Position, Move, _Piece, _Victim).

%! simplification(+Position, ?Move, -Piece, -Victim)
%  Piece is traded for Victim, which suits the side that is ahead.
simplification(Position, Move, Piece, Victim) :-
    once(ours(Position, piece(_, pawn, _))),
    even_trade(Position, Move, Piece, Victim),
    Victim \= piece(_, pawn, _).

suggest(Position, Move, good_trade, positional, 30) :-
    good_trade(Position, Move, _Piece, _Victim).

%! good_trade(+Position, ?Move, -Piece, -Victim)
%  Piece is well traded for Victim.

% @reason Piece is traded for Victim, which breaks up the bishop pair.
good_trade(Position, Move, Piece, Victim) :-
    Piece = piece(_, knight, _),
    Victim = piece(Other, bishop, _),
    even_trade(Position, Move, Piece, Victim),
    piece_count(Position, piece(Other, bishop, _), 2).
% @reason Piece is traded for Victim, and taking back doubles a pawn.
good_trade(Position, Move, Piece, Victim) :-
    even_trade(Position, Move, Piece, Victim),
    Victim = piece(Other, Kind, Square),
    Kind \== pawn,
    square(Square, Column, _Rank),
    once(pawn_at(Position, Other, Column, _)),
    after(Position, Move, Next),
    forall(moves(Next, _Reply, Taker, _From, Square), Taker == pawn).
% @reason Piece is traded for Victim, the more active of the two.
good_trade(Position, Move, Piece, Victim) :-
    even_trade(Position, Move, Piece, Victim),
    Victim = piece(Other, Kind, Square),
    Kind \== pawn,
    own_rank(Other, Square, Rank),
    Rank >= 4,
    scope(Position, Piece, Ours),
    scope(Position, Victim, Theirs),
    Theirs > Ours.

% In the opening, taking a centre pawn is as good as putting one there.
suggest(Position, Move, pawn_trade, positional, Gain) :-
    pawn_trade(Position, Move, piece(_, pawn, Square), _File),
    (   game_stage(Position, opening), centrality(Square, 6)
    ->  Gain = 65
    ;   Gain = 25
    ).

%! pawn_trade(+Position, ?Move, -Victim, -File)
%  The pawn on the File-file is traded for Victim.

% @reason The pawn is traded for Victim, and leaves the File-file free for a rook.
pawn_trade(Position, Move, Victim, File) :-
    even_trade(Position, Move, piece(Side, pawn, From), Victim),
    \+ doubled_pawn(Position, piece(Side, pawn, From)),
    once(stands(Position, piece(Side, rook, _))),
    file(From, File).
% @reason A doubled pawn is traded for Victim.
pawn_trade(Position, Move, Victim, File) :-
    even_trade(Position, Move, piece(Side, pawn, From), Victim),
    doubled_pawn(Position, piece(Side, pawn, From)),
    file(From, File).

suggest(Position, Move, offers_trade, positional, 20) :-
    offers_trade(Position, Move, _Piece, _Rival).

%! offers_trade(+Position, ?Move, -Piece, -Rival)
%  Piece challenges Rival, and offers a trade.
offers_trade(Position, Move, piece(Side, Kind, To), piece(Other, Kind, Square)) :-
    \+ game_stage(Position, opening),
    material_lead(Position, Lead),
    Lead >= 0,
    piece_move(Position, Move, Piece, piece(Side, Kind, To), Next),
    stake(Next, piece(Side, Kind, To), piece(Other, Kind, Square), 0),
    \+ attacks(Position, Piece, piece(Other, Kind, Square)).
