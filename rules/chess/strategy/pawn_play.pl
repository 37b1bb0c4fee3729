% Pawns shape the game: they open lines, take space, and push pieces back.

:- discontiguous suggest/5.

suggest(Position, Move, pawn_break, positional, Gain) :-
    pawn_break(Position, Move, _Target),
    (   game_stage(Position, opening)
    ->  Gain = 10
    ;   Gain = 35
    ).

%! pawn_break(+Position, ?Move, -Target)
%  The pawn challenges Target.

% @reason The pawn undermines Target, which holds up Ward.
pawn_break(Position, Move, Target) :-
    lever(Position, Move, Target),
    guards(Position, Target, Ward),
    Ward \= piece(_, king, _).
% @reason The pawn challenges Target, to open lines.
pawn_break(Position, Move, Target) :-
    lever(Position, Move, Target).

%! lever(+Position, ?Move, -Target)
%  Move brings a pawn up against Target, an enemy pawn.
lever(Position, Move, piece(Other, pawn, Square)) :-
    pawn_move(Position, Move, _Pawn, Moved, Next),
    attacks(Next, Moved, piece(Other, pawn, Square)).

suggest(Position, Move, drives_away, positional, Gain) :-
    drives_away(Position, Move, _Target),
    (   game_stage(Position, opening)
    ->  Gain = 25
    ;   Gain = 30
    ).

%! drives_away(+Position, ?Move, -Target)
%  The pawn puts the question to Target.
drives_away(Position, Move, piece(Other, Kind, Square)) :-
    pawn_move(Position, Move, _Pawn, Moved, Next),
    threatens(Next, Moved, piece(Other, Kind, Square)),
    \+ memberchk(Kind, [pawn, king]).

% In the opening, only a pawn that crosses the middle of the board is worth the time.
suggest(Position, Move, space, positional, 20) :-
    space(Position, Move, Square, _Wing),
    (   game_stage(Position, opening)
    ->  centrality(Square, 6), turn(Position, Side), own_rank(Side, Square, 5)
    ;   true
    ).

%! space(+Position, ?Move, -Square, -Wing)
%  The pawn on Square gains space Wing.
space(Position, Move, Square, Wing) :-
    piece_count(Position, piece(_, pawn, _), Pawns),
    Pawns >= 6,
    pawn_move(Position, Move, Pawn, piece(Side, pawn, Square), _Next),
    place(Side, Square, Column, Rank),
    Rank >= 4,
    \+ ( passed(Position, Passer), Passer == Pawn ),
    (   Column =< 3
    ->  Wing = 'on the queenside'
    ;   Column >= 6
    ->  Wing = 'on the kingside'
    ;   Wing = 'in the centre'
    ).

suggest(Position, Move, passed_pawn, positional, Gain) :-
    pushes_passer(Position, Move, _Square, Rank),
    Gain is 5 * Rank + 5.

%! pushes_passer(+Position, ?Move, -Square, -Rank)
%  The passed pawn advances to Square.
pushes_passer(Position, Move, Square, Rank) :-
    passed(Position, Pawn),
    pawn_move(Position, Move, Pawn, piece(Side, pawn, Square), _Next),
    own_rank(Side, Square, Rank).

suggest(Position, Move, pawn_chain, positional, 10) :-
    pawn_chain(Position, Move, _Ward).

%! pawn_chain(+Position, ?Move, -Ward)
%  The pawn backs up Ward, which had no pawn to guard it.
pawn_chain(Position, Move, piece(Side, pawn, Square)) :-
    \+ game_stage(Position, opening),
    pawn_move(Position, Move, _Pawn, Moved, Next),
    guards(Next, Moved, piece(Side, pawn, Square)),
    \+ guards(Position, piece(Side, pawn, _), piece(Side, pawn, Square)).

suggest(Position, Move, restraint, positional, 10) :-
    restraint(Position, Move, _Enemy, _Square).

%! restraint(+Position, ?Move, -Enemy, -Square)
%  The pawn keeps Enemy out of Square.
restraint(Position, Move, piece(Other, Kind, From), Square) :-
    \+ game_stage(Position, opening),
    pawn_move(Position, Move, _Pawn, Moved, Next),
    Moved = piece(Side, pawn, _),
    opponent(Side, Other),
    controls(Next, Moved, Square),
    could_go(Position, piece(Other, Kind, From), Square, 0),
    light_piece(Kind),
    \+ stands(Position, piece(_, _, Square)),
    \+ controls(Position, piece(Side, pawn, _), Square).
