% What the game calls for: to get the pieces out, to fight for material, or to give mate.
%
% The mode is settled before any idea is heard, so ideas may ask for it.

:- table mode/2.

%! mode(+Position, ?Mode)
%  The game calls for Mode.
mode(Position, Mode) :-
    (   mate_is_near(Position)
    ->  Mode = checkmate
    ;   still_opening(Position)
    ->  Mode = opening
    ;   Mode = attack
    ).

%! mate_is_near(+Position)
%  It is time to play for mate.

% @reason A forced mate is in sight.
mate_is_near(Position) :-
    forces_mate(Position, _Move, _Moves).
% @reason The enemy king is bare, or nearly so, against enough force to mate it.
mate_is_near(Position) :-
    turn(Position, Side),
    opponent(Side, Other),
    material(Position, Other, Escort),
    Escort =< 300,
    once(mating_force(Position)),
    material(Position, Side, Material),
    piece_count(Position, piece(Side, pawn, _), Pawns),
    Material - 100 * Pawns - Escort >= 400.

%! mating_force(+Position)
%  The side to move has pieces that can force mate.
mating_force(Position) :-
    member(Heavy, [queen, rook]),
    ours(Position, piece(_, Heavy, _)).
mating_force(Position) :-
    ours(Position, piece(_, bishop, _)),
    ours(Position, piece(_, knight, _)).
mating_force(Position) :-
    ours(Position, piece(_, bishop, First)),
    ours(Position, piece(_, bishop, Second)),
    \+ same_shade(First, Second).

%! still_opening(+Position)
%  The game is young: most pieces are on the board, and some have yet to come out. Both sides'
%  chores count, so that the mode does not swing from one move to the next.
still_opening(Position) :-
    move_number(Position, Number),
    Number =< 15,
    piece_count(Position, _Piece, Pieces),
    Pieces >= 24,
    aggregate_all(count, opening_chore(Position, _Chore), Chores),
    Chores >= 2.

%! opening_chore(+Position, -Chore)
%  Chore remains to be done.
opening_chore(Position, develop(piece(Side, Kind, Square))) :-
    member(Kind-Files, [knight-[b, g], bishop-[c, f]]),
    stands(Position, piece(Side, Kind, Square)),
    own_rank(Side, Square, 1),
    file(Square, File),
    memberchk(File, Files).
opening_chore(Position, castle(Side)) :-
    member(Side, [white, black]),
    once(may_castle(Position, Side, _Wing)).
