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

suggest(Position, Move, advanced_pawn, Claim, Gain) :-
    advanced_pawn(Position, Move, _Pawn, Steps),
    (   combination(Position, Move, Won),
        queens_next(Position, Move)
    ->  mover(Position, Move, Pawn),
        Claim = promotes(Pawn),
        Gain = Won
    ;   Claim = positional,
        Gain is 90 // Steps
    ).

%! queens_next(+Position, +Move)
%  A pawn queens after the best reply to Move.
queens_next(Position, Move) :-
    main_line(Position, Move, Reply, _Net),
    sequel(Position, Move, Reply, _Then, queen(_)).

%! advanced_pawn(+Position, ?Move, -Pawn, -Steps)
%  Pawn is Steps steps from queening.

% @reason The passed pawn is now one step from queening.
advanced_pawn(Position, Move, Pawn, 1) :-
    pawn_runs(Position, Move, Pawn, 7).
% @reason The passed pawn runs on, and is two steps from queening.
advanced_pawn(Position, Move, Pawn, 2) :-
    pawn_runs(Position, Move, Pawn, 6).

%! pawn_runs(+Position, ?Move, -Pawn, +Rank)
%  Pawn is passed, and reaches rank Rank.
pawn_runs(Position, Move, piece(Side, pawn, To), Rank) :-
    turn(Position, Side),
    moves(Position, Move, pawn, _From, To),
    own_rank(Side, To, Rank),
    after(Position, Move, Next),
    passed(Next, piece(Side, pawn, To)),
    survives(Position, Move).
