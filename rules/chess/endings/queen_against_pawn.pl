% Queen against a pawn on the seventh rank, which its king supports.
%
% The queen comes closer with checks and pins, until their king has to step in front of the pawn.
% That gives her own king one move, and she starts again. With a rook's or a bishop's pawn the
% method fails, as their king goes into the corner and is stalemated there. Those are drawn unless
% the other king is already near.

:- discontiguous suggest/5, explain/5.

plan(queen_against_pawn, siege_step, [win_target, stop_pawn, approach, drive_back, close_in]).

called_for(Position, queen_against_pawn, 3000) :-
    besieged(Position, Pawn),
    ours(Position, piece(_, queen, _)),
    \+ stalemate_pawn(Pawn).

suggest(Position, Move, Idea, positional, Gain) :-
    planned(Position, queen_against_pawn, Idea, Move, Gain),
    siege_step(Idea, Position, Move, _Flaw).

% The search may have its own way to the same end.
explain(Position, Move, Idea, positional, 1150) :-
    called_for(Position, queen_against_pawn, _Gain),
    once(siege_step(Idea, Position, Move, _Flaw)),
    Idea \== win_target,
    prospect(Position, Move, win).

%! besieged(+Position, -Pawn)
%  Pawn is one step from queening, with its king near, and alone against a queen.
besieged(Position, piece(Side, pawn, Square)) :-
    piece_count(Position, _Any, 4),
    stands(Position, piece(Side, pawn, Square)),
    own_rank(Side, Square, 7),
    opponent(Side, Other),
    stands(Position, piece(Other, queen, _)),
    stands(Position, piece(Side, king, King)),
    distance(King, Square, Steps),
    Steps =< 3.

%! stalemate_pawn(+Pawn)
%  Pawn is a rook's or a bishop's pawn.
stalemate_pawn(piece(_, pawn, Square)) :-
    file(Square, File),
    memberchk(File, [a, c, f, h]).

%! siege_step(?Idea, +Position, ?Move, -Flaw)
%  Move is a step towards winning the pawn.

% @reason The last pawn falls, and the queen will mate.
siege_step(win_target, Position, Move, 0) :-
    captures(Position, Move, _Pawn),
    spoils_nothing(Position, Move, _Next).
% @reason The queen gets in front of the pawn. She cannot be driven off, so her king has time to
%  walk up.
siege_step(stop_pawn, Position, Move, 0) :-
    queening_square(Position, Square),
    moves(Position, Move, queen, _From, Square),
    spoils_nothing(Position, Move, _Next).
% @reason The pawn cannot queen for the moment, and that gives the king a move to come closer.
siege_step(approach, Position, Move, Steps) :-
    theirs(Position, piece(_, pawn, Pawn)),
    moves(Position, Move, king, From, To),
    nearer(To, From, Pawn),
    spoils_nothing(Position, Move, Next),
    \+ promotes(Next, _Promotion, _Kind),
    walk(To, Pawn, Steps).
% @reason To keep the pawn, their king must step in front of it, which will give this king a move
%  to come closer.
siege_step(drive_back, Position, Move, 0) :-
    queening_square(Position, Square),
    holds_pawn_back(Position, Move, _To, Next),
    flight(Next, Square),
    forall(( moves(Next, Reply, _Kind, _From, Flight), Flight \== Square ),
           ( after(Next, Reply, Then), siege_step(win_target, Then, _Capture, _) )).
% @reason The queen gives the pawn no time to queen, and works her way in. Her aim is to force
%  their king in front of it.
siege_step(close_in, Position, Move, Order-Steps) :-
    besieged(Position, Pawn),
    holds_pawn_back(Position, Move, To, _Next),
    kings(Position, _King, Enemy),
    (   ahead_of(Pawn, 0, -1, To)
    ->  Order = 1
    ;   ranks_ahead(Pawn, Enemy, 1), apart(To, Enemy, 0, _)
    ->  Order = 2
    ;   Order = 3
    ),
    Pawn = piece(_, pawn, Square),
    walk(To, Square, Steps).

%! queening_square(+Position, -Square)
%  The pawn, which is on its seventh rank, queens on Square.
queening_square(Position, Square) :-
    besieged(Position, Pawn),
    ahead_of(Pawn, 0, 1, Square).

%! holds_pawn_back(+Position, ?Move, -To, -Next)
%  The queen goes to To, and the pawn cannot queen without being taken.
holds_pawn_back(Position, Move, To, Next) :-
    moves(Position, Move, queen, _From, To),
    spoils_nothing(Position, Move, Next),
    forall(promotes(Next, Promotion, queen),
           ( after(Next, Promotion, Then), siege_step(win_target, Then, _Capture, _) )).

% The defence

suggest(Position, Move, stalemate_defence, positional, 300) :-
    stalemate_defence(Position, Move).

explain(Position, Move, stalemate_defence, positional, 1000) :-
    stalemate_defence(Position, Move),
    \+ upshot(Position, Move, mated(_)).

%! stalemate_defence(+Position, ?Move)
%  Move takes the king into the corner, where it is short of moves.

% @reason The stalemate defence: the king goes into the corner and leaves the pawn, as Capture
%  would be stalemate.
stalemate_defence(Position, Move) :-
    into_corner(Position, Move, Next),
    captures(Next, Taking, piece(_, pawn, _)),
    stalemates(Next, Taking),
    Capture = later([Move], Taking).
% @reason The stalemate defence: in the corner the king has no move, so the other king has no time
%  to come closer.
stalemate_defence(Position, Move) :-
    into_corner(Position, Move, Next),
    holds_off_queen(Next, _Pawn),
    after_pass(Next, Passed),
    stalemate(Passed).

%! into_corner(+Position, ?Move, -Next)
%  The king of a rook's or bishop's pawn goes into the corner, while the other king is not near.
into_corner(Position, Move, Next) :-
    besieged(Position, Pawn),
    ours(Position, Pawn),
    moves(Position, Move, king, _From, Corner),
    centrality(Corner, 0),
    kings(Position, _King, Enemy),
    Pawn = piece(_, pawn, Square),
    distance(Enemy, Square, Steps),
    Steps >= 3,
    after(Position, Move, Next),
    \+ checkmates(Next, _Mate).

%! holds_off_queen(+Position, -Pawn)
%  Pawn draws against the queen, whose side is to move: she cannot take it or get in front of it,
%  and her king cannot come up in time to help her mate.
holds_off_queen(Position, Pawn) :-
    besieged(Position, Pawn),
    stalemate_pawn(Pawn),
    theirs(Position, Pawn),
    queening_square(Position, Square),
    \+ ours(Position, piece(_, _, Square)),
    \+ siege_step(win_target, Position, _Capture, _),
    \+ siege_step(stop_pawn, Position, _Block, _),
    kings(Position, King, Enemy),
    king_is_late(Pawn, King, Enemy).

%! king_is_late(+Pawn, +King, +Enemy)
%  King is too far from Pawn to come up in time. It gains a move whenever Enemy has to step in
%  front of the pawn, so Enemy does best beside it, on the side of the corner.
king_is_late(Pawn, King, Enemy) :-
    rook_pawn(Pawn),
    once(( member(Files, [-2, 2]), ahead_of(Pawn, Files, -1, Post) )),
    distance(King, Post, Moves),
    Moves >= 4,
    ahead_of(Pawn, 0, 1, Corner),
    (   distance(Enemy, Corner, 1)
    ;   Enemy == Corner, walk(King, Post, Steps), Steps >= 7
    ).
king_is_late(Pawn, King, Enemy) :-
    \+ rook_pawn(Pawn),
    Pawn = piece(_, pawn, Square),
    distance(King, Square, Moves),
    Moves >= 4,
    ahead_of(Pawn, 0, 1, Queening),
    distance(Enemy, Queening, Gap),
    centrality(Enemy, Inland),
    memberchk(Gap-Inland, [1-1, 1-2, 2-0]).
