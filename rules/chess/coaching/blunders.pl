% Blunders: what the opponent's best reply makes of a move.
%
% Every move is counted through, so a move that ignores a threat pays for it just as
% one that walks into it does. A sacrifice that the count sees repaid pays nothing.

caution(Position, Move, Idea, Cost) :-
    main_line(Position, Move, Reply, Net),
    exchange(Position, Move, AtOnce),
    Cost is max(AtOnce, 0) - Net,
    Cost > 0,
    \+ is_gambit(Position, Move, Cost),
    after(Position, Move, Next),
    once(punishes(Next, Reply, Cost, Idea, _Attacker, _Target)).

idea(allows_mate).
idea(allows_promotion).
idea(hangs_piece).
idea(allows_tactic).

%! is_gambit(+Position, +Move, +Cost)
%  Move is a main line, which may offer a pawn on purpose.
is_gambit(Position, Move, Cost) :-
    Cost =< 100,
    book_move(Position, Move, repertoire, 1).

%! punishes(+Position, +Reply, +Cost, -Idea, -Attacker, -Target)
%  Attacker has a strong reply against Target.

% @reason Attacker then mates on Square.
punishes(Position, Reply, _Cost, allows_mate, Attacker, Square) :-
    checkmates(Position, Reply),
    reply_goes(Position, Reply, Attacker, Square).
% @reason Attacker then goes to Square, and mate follows.
punishes(Position, Reply, Cost, allows_mate, Attacker, Square) :-
    mating(Cost),
    reply_goes(Position, Reply, Attacker, Square).
% @reason Pawn then queens on Square.
punishes(Position, Reply, Cost, allows_promotion, Pawn, Square) :-
    \+ mating(Cost),
    promotes(Position, Reply, queen),
    reply_goes(Position, Reply, Pawn, Square).
% @reason Piece can then be won by Attacker.
punishes(Position, Reply, Cost, hangs_piece, Attacker, Piece) :-
    \+ mating(Cost),
    captures(Position, Reply, Piece),
    mover(Position, Reply, Attacker).
% @reason Attacker then checks on Square, and that costs material.
punishes(Position, Reply, Cost, allows_tactic, Attacker, Square) :-
    \+ mating(Cost),
    checks(Position, Reply),
    reply_goes(Position, Reply, Attacker, Square).

%! reply_goes(+Position, +Reply, -Piece, -Square)
%  Piece goes to Square.
reply_goes(Position, Reply, Piece, Square) :-
    mover(Position, Reply, Piece),
    moves(Position, Reply, _Kind, _From, Square).
