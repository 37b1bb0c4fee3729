% Promotion: making a queen, and the run of a passed pawn towards it.

:- discontiguous suggest/5.

suggest(Position, Move, promotion, promotes(Pawn), Gain) :-
    promotion(Position, Move, _Square),
    mover(Position, Move, Pawn),
    nets(Position, Move, Net),
    Net > 0,
    Gain is min(Net, 2000).

%! promotion(+Position, ?Move, -Square)
%  The pawn queens on Square.
promotion(Position, Move, Square) :-
    promotes(Position, Move, queen),
    moves(Position, Move, pawn, _From, Square).

suggest(Position, Move, under_promotion, promotes(Pawn), Gain) :-
    under_promotion(Position, Move, _Kind),
    mover(Position, Move, Pawn),
    nets(Position, Move, Net),
    Gain is min(Net, 2000).

%! under_promotion(+Position, ?Move, -Kind)
%  Here a Kind does more than a queen would.
under_promotion(Position, Move, Kind) :-
    promotes(Position, Move, Kind),
    Kind \== queen,
    moves(Position, Move, pawn, From, To),
    promotes(Position, Queening, queen),
    moves(Position, Queening, pawn, From, To),
    nets(Position, Move, Net),
    nets(Position, Queening, Less),
    Net > max(Less, 0).

% In a pawn ending only the king can stop a runner, and only from inside its square.
suggest(Position, Move, unstoppable_pawn, positional, Gain) :-
    unstoppable_pawn(Position, Move, Pawn, _King),
    steps_to_queen(Pawn, Steps),
    Gain is 400 - 20 * Steps.

%! unstoppable_pawn(+Position, ?Move, -Pawn, -King)
%  Pawn runs, and King is too far away to catch it.
unstoppable_pawn(Position, Move, Pawn, King) :-
    \+ ( theirs(Position, piece(_, Kind, _)), dearer(Kind, pawn), Kind \== king ),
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

suggest(Position, Move, advanced_pawn, Claim, Gain) :-
    advanced_pawn(Position, Move, _Pawn, Steps),
    (   combination(Position, Move, Won)
    ->  mover(Position, Move, Pawn),
        Claim = runs(Pawn),
        Gain = Won
    ;   Claim = positional,
        Gain is 90 // Steps
    ).

%! advanced_pawn(+Position, ?Move, -Pawn, -Steps)
%  The passed pawn runs on, and is Steps from queening.

% @reason The passed pawn is now one step from queening.
advanced_pawn(Position, Move, Pawn, 1) :-
    pawn_runs(Position, Move, Pawn, 7).
% @reason The passed pawn runs on, and is two steps from queening.
advanced_pawn(Position, Move, Pawn, 2) :-
    pawn_runs(Position, Move, Pawn, 6).

pawn_runs(Position, Move, piece(Side, pawn, To), Rank) :-
    turn(Position, Side),
    moves(Position, Move, pawn, _From, To),
    own_rank(Side, To, Rank),
    after(Position, Move, Next),
    passed(Next, piece(Side, pawn, To)),
    survives(Position, Move).
