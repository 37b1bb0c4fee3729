% The words of quiet play: calm moves, files, holes, weak pawns and the stage of the game.

%! quiet_move(+Position, ?Move, ?Piece, ?Moved, -Next)
%  Move takes nothing, and Piece is safe where it goes. There it is called Moved.
quiet_move(Position, Move, piece(Side, Kind, From), piece(Side, Kind, To), Next) :-
    worth(Kind, _Worth),
    calm_step(Position, Kind, Mover, Any, Start, End, Next),
    Mover-Any-Start-End = Side-Move-From-To.

%! calm_step(+Position, +Kind, -Side, -Move, -From, -To, -Next)
%  Move is neither a capture nor a promotion, and does not give the Kind away.
%  It is always asked about all moves of a kind, so that the rules share its tables.
:- table calm_step/7.
calm_step(Position, Kind, Side, Move, From, To, Next) :-
    turn(Position, Side),
    calm_move(Position, Move, Kind, From, To),
    after(Position, Move, Next).

%! piece_move(+Position, ?Move, ?Piece, ?Moved, -Next)
%  Move is a quiet move of Piece, which is neither a pawn nor the king.
piece_move(Position, Move, piece(Side, Kind, From), Moved, Next) :-
    member(Kind, [knight, bishop, rook, queen]),
    quiet_move(Position, Move, piece(Side, Kind, From), Moved, Next).

%! pawn_move(+Position, ?Move, ?Pawn, ?Moved, -Next)
%  Move is a quiet move of Pawn.
pawn_move(Position, Move, piece(Side, pawn, From), Moved, Next) :-
    quiet_move(Position, Move, piece(Side, pawn, From), Moved, Next).

%! wider_scope(+Position, ?Move, -Piece, -Before, -After)
%  Piece has After squares where it had Before. A queen, with so many, must gain more.
:- table wider_scope/5.
wider_scope(Position, Move, piece(Side, Kind, From), Before, After) :-
    piece_move(Position, Move, piece(Side, Kind, From), Moved, Next),
    scope(Position, piece(Side, Kind, From), Before),
    scope(Next, Moved, After),
    (   Kind == queen
    ->  After - Before >= 4
    ;   After - Before >= 2
    ).

%! king_walk(+Position, ?Move, -Steps)
%  In an ending with no enemy queen, Move takes the king Steps steps towards the centre.
king_walk(Position, Move, Steps) :-
    game_stage(Position, ending),
    \+ theirs(Position, piece(_, queen, _)),
    quiet_move(Position, Move, piece(_, king, From), piece(_, king, To), _Next),
    \+ castles(Position, Move, _Wing),
    inwards(From, To, Steps),
    Steps > 0.

%! light_piece(?Kind)
%  A Kind is a minor piece.
light_piece(knight).
light_piece(bishop).

%! starts_on(?Side, ?Kind, ?Square)
%  A Kind of Side starts the game on Square.
starts_on(white, knight, b1). starts_on(white, knight, g1).
starts_on(white, bishop, c1). starts_on(white, bishop, f1).
starts_on(black, knight, b8). starts_on(black, knight, g8).
starts_on(black, bishop, c8). starts_on(black, bishop, f8).

%! undeveloped(+Position, ?Piece)
%  Piece is still at home.
undeveloped(Position, piece(Side, Kind, Square)) :-
    turn(Position, Side),
    starts_on(Side, Kind, Square),
    stands(Position, piece(Side, Kind, Square)).

%! game_stage(+Position, ?Stage)
%  The game is in its Stage. That is opening, middlegame or ending.
:- table game_stage/2.
game_stage(Position, Stage) :-
    turn(Position, Side),
    opponent(Side, Other),
    material(Position, Other, Material),
    piece_count(Position, piece(Other, pawn, _), Pawns),
    piece_count(Position, _Anything, Men),
    move_number(Position, Number),
    (   Material - 100 * Pawns =< 1400
    ->  Stage = ending
    ;   Men >= 26, Number =< 15, undeveloped(Position, _Piece)
    ->  Stage = opening
    ;   Stage = middlegame
    ).

%! material_lead(+Position, -Lead)
%  The side to move is Lead centipawns ahead.
material_lead(Position, Lead) :-
    turn(Position, Side),
    opponent(Side, Other),
    material(Position, Side, Ours),
    material(Position, Other, Theirs),
    Lead is Ours - Theirs.

%! pawn_at(+Position, ?Side, ?Column, ?Rank)
%  Side has a pawn in column Column, on rank Rank as Side counts.
pawn_at(Position, Side, Column, Rank) :-
    opponent(Side, _Other),
    pawn_places(Position, Side, Places),
    member(Column-Rank, Places).

%! pawn_places(+Position, +Side, -Places)
%  The pawns of Side stand at Places.
:- table pawn_places/3.
pawn_places(Position, Side, Places) :-
    findall(Column-Rank,
            ( stands(Position, piece(Side, pawn, Square)),
              place(Side, Square, Column, Rank)
            ),
            Places).

%! place(?Side, ?Square, ?Column, ?Rank)
%  Square is in column Column, on rank Rank as Side counts.
place(white, Square, Column, Rank) :-
    square(Square, Column, Rank).
place(black, Square, Column, Rank) :-
    (   integer(Rank)
    ->  Mirrored is 9 - Rank, square(Square, Column, Mirrored)
    ;   square(Square, Column, Mirrored), Rank is 9 - Mirrored
    ).

%! file_state(+Position, ?Side, ?Square, ?State)
%  For Side, the file of Square is State. That is open, half_open or closed.
file_state(Position, Side, Square, State) :-
    square(Square, Column, _Rank),
    opponent(Side, Other),
    (   pawn_at(Position, Side, Column, _)
    ->  State = closed
    ;   pawn_at(Position, Other, Column, _)
    ->  State = half_open
    ;   State = open
    ).

%! hole(+Position, ?Side, ?Square)
%  No pawn can come up its file to drive a piece of Side from Square.
hole(Position, Side, Square) :-
    opponent(Side, Other),
    place(Other, Square, Column, Rank),
    \+ ( pawn_at(Position, Other, Beside, Behind),
         abs(Beside - Column) =:= 1,
         Behind < Rank
       ).

%! strong_square(+Position, ?Side, ?Square)
%  Square is a hole in the enemy's ground, and a pawn of Side guards it.
strong_square(Position, Side, Square) :-
    place(Side, Square, Column, Rank),
    Rank >= 4, Rank =< 6,
    Column >= 2, Column =< 7,
    hole(Position, Side, Square),
    once(controls(Position, piece(Side, pawn, _), Square)).

%! isolated_pawn(+Position, ?Pawn)
%  Pawn has no friend on the files beside it.
isolated_pawn(Position, piece(Side, pawn, Square)) :-
    stands(Position, piece(Side, pawn, Square)),
    square(Square, Column, _Rank),
    \+ ( pawn_at(Position, Side, Beside, _),
         abs(Beside - Column) =:= 1
       ).

%! doubled_pawn(+Position, ?Pawn)
%  Pawn shares its file with a friend.
doubled_pawn(Position, piece(Side, pawn, Square)) :-
    stands(Position, piece(Side, pawn, Square)),
    place(Side, Square, Column, Rank),
    once(( pawn_at(Position, Side, Column, Another), Another =\= Rank )).

%! in_front(+Pawn, ?Square)
%  Square is the next in the way of Pawn.
in_front(piece(Side, pawn, From), Square) :-
    square(From, Column, Rank),
    forwards(Side, Step),
    Ahead is Rank + Step,
    square(Square, Column, Ahead).

%! same_shade(?First, ?Second)
%  First and Second are squares of one colour.
same_shade(First, Second) :-
    square(First, Column, Rank),
    square(Second, OtherColumn, OtherRank),
    (Column + Rank + OtherColumn + OtherRank) mod 2 =:= 0.

%! inwards(?From, ?To, ?Steps)
%  To is Steps steps nearer the centre than From.
inwards(From, To, Steps) :-
    centrality(From, Before),
    centrality(To, After),
    Steps is After - Before.

%! forcing_or_forced(+Position, ?Move)
%  Move is forced, mates, wins material, is a check with few answers, or makes two threats.
forcing_or_forced(Position, Move) :-
    moves(Position, Move, _Kind, _From, _To),
    once((   move_count(Position, 1)
         ;   checkmates(Position, Move)
         ;   profits(Position, Move, _Victim, _Gain)
         ;   checks(Position, Move),
             after(Position, Move, Next),
             move_count(Next, Replies),
             Replies =< 3
         ;   lands_safely(Position, Move, Piece, Next),
             threatens(Next, Piece, First),
             threatens(Next, Piece, Second),
             First @< Second
         )).

%! under_fire(+Position, ?Piece)
%  Piece will be won if it stays where it is.
under_fire(Position, Piece) :-
    stands(Position, Piece),
    once(threatens(Position, _Attacker, Piece)).
