% Bad habits that a coach warns of. Each is a small, lasting drawback, so none is mentioned
% where a move is forced, or forces something.

:- discontiguous caution/4.

caution(Position, Move, early_queen, 30) :-
    game_stage(Position, opening),
    early_queen(Position, Move),
    \+ forcing_or_forced(Position, Move).

%! early_queen(+Position, +Move)
%  The queen comes out before the minor pieces, and can be chased about.
early_queen(Position, Move) :-
    moves(Position, Move, queen, From, To),
    turn(Position, Side),
    own_rank(Side, From, 1),
    own_rank(Side, To, Rank),
    Rank >= 3,
    aggregate_all(count, undeveloped(Position, _Piece), Sleepers),
    Sleepers >= 2,
    by_choice(Position, Move).

% @reason The queen stays out where Chaser can develop with an attack on it.
caution(Position, Move, early_queen, 20) :-
    moves(Position, Move, queen, From, _To),
    game_stage(Position, opening),
    \+ captures(Position, Move, _Victim),
    lands(Position, Move, Queen, Next),
    Queen = piece(Side, queen, _),
    \+ own_rank(Side, From, 1),
    undeveloped(Next, Chaser),
    mover(Next, Reply, Chaser),
    lands_safely(Next, Reply, Moved, Later),
    threatens(Later, Moved, Queen),
    \+ forcing_or_forced(Position, Move).

caution(Position, Move, same_piece_twice, 20) :-
    game_stage(Position, opening),
    same_piece_twice(Position, Move, _Piece, _Sleeper),
    \+ forcing_or_forced(Position, Move).

%! same_piece_twice(+Position, +Move, -Piece, -Sleeper)
%  Piece moves again while Sleeper is still at home.
same_piece_twice(Position, Move, piece(Side, Kind, From), Sleeper) :-
    mover(Position, Move, piece(Side, Kind, From)),
    light_piece(Kind),
    \+ starts_on(Side, Kind, From),
    by_choice(Position, Move),
    once(undeveloped(Position, Sleeper)).

caution(Position, Move, idle_check, 30) :-
    game_stage(Position, opening),
    idle_check(Position, Move, _Blocker),
    \+ forcing_or_forced(Position, Move).

%! idle_check(+Position, +Move, -Blocker)
%  The check is easily met: Blocker steps in with a useful move.
idle_check(Position, Move, Blocker) :-
    checks(Position, Move),
    \+ captures(Position, Move, _Victim),
    lands(Position, Move, Checker, Next),
    once(useful_block(Next, Checker, Blocker)).

%! useful_block(+Position, +Checker, -Blocker)
%  Blocker can block the check by developing, or with a pawn's attack on Checker.
useful_block(Position, Checker, Blocker) :-
    mover(Position, Reply, Blocker),
    \+ captures(Position, Reply, _Victim),
    lands_safely(Position, Reply, Moved, Next),
    (   undeveloped(Position, Blocker)
    ;   Moved = piece(_, pawn, _), attacks(Next, Moved, Checker)
    ).

caution(Position, Move, knight_on_rim, 20) :-
    knight_on_rim(Position, Move, _Square),
    \+ forcing_or_forced(Position, Move).

%! knight_on_rim(+Position, +Move, -Square)
%  On Square, at the rim, the knight reaches few squares.
knight_on_rim(Position, Move, Square) :-
    moves(Position, Move, knight, _From, Square),
    file(Square, File),
    file_from_edge(File, 0),
    \+ captures(Position, Move, _Victim),
    \+ in_check(Position).

caution(Position, Move, loosens_king, 15) :-
    loosens_king(Position, Move, _King),
    \+ forcing_or_forced(Position, Move).

%! loosens_king(+Position, +Move, -King)
%  The pawn leaves the shelter of King.
loosens_king(Position, Move, piece(Side, king, Home)) :-
    moves(Position, Move, pawn, From, To),
    ours(Position, piece(Side, king, Home)),
    place(Side, From, Column, 2),
    place(Side, Home, KingColumn, 1),
    own_rank(Side, To, Rank),
    shelter_step(KingColumn, Column, Rank),
    \+ game_stage(Position, ending),
    once(theirs(Position, piece(_, queen, _))),
    by_choice(Position, Move).

%! shelter_step(+KingColumn, +Column, +Rank)
%  A pawn that goes to column Column and rank Rank opens a way to a king in column KingColumn.
shelter_step(5, 6, _Rank).
shelter_step(5, 7, 4).
shelter_step(KingColumn, 7, 4) :- KingColumn >= 6.
shelter_step(KingColumn, 2, 4) :- KingColumn =< 3.

caution(Position, Move, gives_up_castling, 30) :-
    gives_up_castling(Position, Move, _Piece),
    \+ forcing_or_forced(Position, Move).

%! gives_up_castling(+Position, +Move, -Piece)
%  Piece gives up the right to castle.

% @reason The king gives up the right to castle.
gives_up_castling(Position, Move, piece(Side, king, From)) :-
    wants_to_castle(Position, Side),
    moves(Position, Move, king, From, _To),
    \+ castles(Position, Move, _Wing),
    \+ captures(Position, Move, _Victim),
    (   in_check(Position)
    ->  once(( moves(Position, Other, Kind, _, _), Kind \== king, safe(Position, Other) ))
    ;   true
    ).
% @reason The rook gives up the right to castle kingside.
gives_up_castling(Position, Move, piece(Side, rook, From)) :-
    wants_to_castle(Position, Side),
    moves(Position, Move, rook, From, _To),
    place(Side, From, 8, 1),
    may_castle(Position, Side, kingside),
    by_choice(Position, Move).

%! wants_to_castle(+Position, -Side)
%  Side may still castle, and has the enemy queen to fear.
:- table wants_to_castle/2.
wants_to_castle(Position, Side) :-
    turn(Position, Side),
    once(may_castle(Position, Side, _Wing)),
    once(theirs(Position, piece(_, queen, _))).

caution(Position, Move, blocks_bishop, 20) :-
    game_stage(Position, opening),
    blocks_bishop(Position, Move, _Piece, _Bishop),
    \+ forcing_or_forced(Position, Move).

%! blocks_bishop(+Position, +Move, -Piece, -Bishop)
%  Piece gets in the way of Bishop.

% @reason Piece blocks the pawn on Square, which has to move to let Bishop out.
blocks_bishop(Position, Move, Piece, Bishop) :-
    piece_goes(Position, Move, Piece, To),
    Piece = piece(Side, _, _),
    Bishop = piece(Side, bishop, Home),
    place(Side, To, Column, 3),
    memberchk(Column-HomeColumn, [4-3, 5-6]),
    place(Side, Square, Column, 2),
    stands(Position, piece(Side, pawn, Square)),
    place(Side, Home, HomeColumn, 1),
    scope(Position, Bishop, 0),
    by_choice(Position, Move).
% @reason Piece shuts in Bishop.
blocks_bishop(Position, Move, Piece, Bishop) :-
    piece_goes(Position, Move, Piece, To),
    Piece = piece(Side, _, _),
    Bishop = piece(Side, bishop, Home),
    place(Side, To, Column, 2),
    memberchk(Column-HomeColumn, [4-3, 5-6]),
    place(Side, Home, HomeColumn, 1),
    after(Position, Move, Next),
    scope(Next, Bishop, 0),
    by_choice(Position, Move).

caution(Position, Move, blocks_pawn, 20) :-
    game_stage(Position, opening),
    blocks_pawn(Position, Move),
    \+ forcing_or_forced(Position, Move).

%! blocks_pawn(+Position, +Move)
%  The knight blocks the c-pawn, which a queen's pawn game needs in the centre.
blocks_pawn(Position, Move) :-
    moves(Position, Move, knight, _From, To),
    turn(Position, Side),
    place(Side, To, 3, 3),
    opponent(Side, Other),
    pawn_at(Position, Side, 3, 2),
    pawn_at(Position, Other, 4, 4),
    \+ ( member(Either, [Side, Other]), pawn_at(Position, Either, 5, Rank), Rank >= 4 ),
    by_choice(Position, Move).

caution(Position, Move, spoils_pawns, 15) :-
    spoils_pawns(Position, Move, _File),
    \+ forcing_or_forced(Position, Move).

%! spoils_pawns(+Position, +Move, -File)
%  The capture leaves doubled, isolated pawns on the File-file.
spoils_pawns(Position, Move, File) :-
    captures(Position, Move, _Victim),
    Pawn = piece(_, pawn, Square),
    lands(Position, Move, Pawn, Next),
    doubled_pawn(Next, Pawn),
    isolated_pawn(Next, Pawn),
    file(Square, File).

caution(Position, Move, bad_trade, 15) :-
    captures(Position, Move, Victim),
    exchange(Position, Move, 0),
    bad_trade(Position, Move, Victim),
    \+ in_check(Position),
    \+ forcing_or_forced(Position, Move).

%! bad_trade(+Position, +Move, +Victim)
%  The trade for Victim helps the opponent.

% @reason Trading pieces helps the opponent, who is ahead.
bad_trade(Position, _Move, piece(_, Kind, Square)) :-
    Kind \== pawn,
    material_lead(Position, Lead),
    Lead =< -200,
    \+ played(Position, 1, _Last, _From, Square).
% @reason Taking Knight gives up the bishop pair.
bad_trade(Position, Move, Knight) :-
    Knight = piece(_, knight, _),
    mover(Position, Move, piece(Side, bishop, From)),
    piece_count(Position, piece(Side, bishop, _), 2),
    \+ under_fire(Position, piece(Side, bishop, From)).

%! piece_goes(+Position, +Move, -Piece, -To)
%  Move takes Piece, which is not a pawn, to To.
piece_goes(Position, Move, piece(Side, Kind, From), To) :-
    moves(Position, Move, Kind, From, To),
    Kind \== pawn,
    turn(Position, Side).

%! by_choice(+Position, +Move)
%  Move takes nothing, and is not made to get out of trouble.
by_choice(Position, Move) :-
    \+ captures(Position, Move, _Victim),
    \+ in_check(Position),
    mover(Position, Move, Piece),
    \+ under_fire(Position, Piece).
