% Races: against a king and pawns, everything is a matter of counting steps.
%
% Only the king can stop a runner, and only from inside its square. Only the king can
% guard a pawn that no pawn guards, so that is where our own king heads.

:- discontiguous suggest/5.

suggest(Position, Move, unstoppable_pawn, positional, Gain) :-
    unstoppable_pawn(Position, Move, Pawn, _King),
    steps_to_queen(Pawn, Steps),
    Gain is 400 - 20 * Steps.

%! unstoppable_pawn(+Position, ?Move, -Pawn, -King)
%  Pawn runs, and King is too far away to catch it.
unstoppable_pawn(Position, Move, Pawn, King) :-
    only_pawns_against(Position),
    Pawn = piece(Side, pawn, Square),
    moves(Position, Move, pawn, _From, Square),
    lands_safely(Position, Move, Pawn, Next),
    passed(Next, Pawn),
    steps_to_queen(Pawn, Steps),
    square(Square, Column, _Rank),
    \+ ( stands(Next, piece(_, _, Ahead)),
         square(Ahead, Column, _),
         own_rank(Side, Ahead, Further),
         Further > 8 - Steps
       ),
    once(( square(Goal, Column, _), own_rank(Side, Goal, 8) )),
    their_king(Position, King),
    King = piece(Other, king, Chaser),
    distance(Chaser, Goal, Distance),
    Distance > Steps + 1,
    \+ ( passed(Next, piece(Other, pawn, Rival)),
         steps_to_queen(piece(Other, pawn, Rival), RivalSteps),
         RivalSteps =< Steps
       ).

%! steps_to_queen(+Pawn, -Steps)
%  Pawn is Steps squares from queening.
steps_to_queen(piece(Side, pawn, Square), Steps) :-
    own_rank(Side, Square, Rank),
    Steps is 8 - Rank.

suggest(Position, Move, king_raid, positional, Gain) :-
    king_raid(Position, Move, _Pawn, Steps),
    Gain is 60 - 10 * Steps.

%! king_raid(+Position, ?Move, -Pawn, -Steps)
%  The king heads for Pawn, which no pawn guards.
king_raid(Position, Move, Pawn, Steps) :-
    only_pawns_against(Position),
    \+ ( ours(Position, piece(_, Kind, _)), is_officer(Kind) ),
    moves(Position, Move, king, From, To),
    Pawn = piece(Other, pawn, Square),
    theirs(Position, Pawn),
    \+ guards(Position, piece(Other, pawn, _), Pawn),
    distance(To, Square, Steps),
    between(1, 4, Steps),
    distance(From, Square, Before),
    Steps < Before.

%! only_pawns_against(+Position)
%  The opponent has nothing but king and pawns.
only_pawns_against(Position) :-
    \+ ( theirs(Position, piece(_, Kind, _)), is_officer(Kind) ).

%! is_officer(+Kind)
%  A Kind is neither a pawn nor a king.
is_officer(Kind) :-
    memberchk(Kind, [knight, bishop, rook, queen]).
