% Even trades. A trade wins nothing, so its point is in which piece goes, and which stays.

:- discontiguous explain/5.

% @reason That answers the check by trading Piece for Victim.
explain(Position, Move, escape_check, trades(Victim), 300) :-
    checker(Position, Victim),
    even_trade(Position, Move, Piece, Victim),
    owed(Position, Move, 0),
    step(Position, Move, 2, _Taker, piece(_, _, Square), piece(_, _, Square)).

explain(Position, Move, Idea, trades(Victim), Weight) :-
    upshot(Position, Move, level),
    captures(Position, Move, Victim),
    lands(Position, Move, Piece, _Next),
    step(Position, Move, 2, _Taker, _Moved, Piece),
    once(trade_off(Idea, Position, Move, Piece, Victim, Weight)).

%! trade_off(?Idea, +Position, +Move, +Piece, +Victim, -Weight)
%  Piece is well traded for Victim.

% @reason Piece is traded for Victim, which was strongly placed.
trade_off(good_trade, Position, _Move, Piece, Victim, 80) :-
    is_well_placed(Position, Victim).
% @reason Piece is traded for Victim: the fewer pieces are left, the more the extra material counts.
trade_off(simplification, Position, Move, Piece, Victim, 72) :-
    Victim \= piece(_, pawn, _),
    material_lead(Position, Lead),
    Lead >= 200,
    score(Position, Move, Score),
    Score >= 150.
% @reason Piece takes Victim before it can go to Square.
trade_off(prophylaxis, Position, Move, Piece, Victim, 77) :-
    Victim \= piece(_, pawn, _),
    (   questioned(Position, Worse)
    ->  step(Position, Worse, 2, Victim, piece(_, _, Square), none),
        along(Position, Worse, 2, Before, Wish)
    ;   after_pass(Position, Before),
        best_move(Before, Wish),
        step(Before, Wish, 1, Victim, piece(_, _, Square), none)
    ),
    is_ambitious(Before, Wish),
    lands(Position, Move, Piece, _Next).
% @reason The pawn is traded for Victim, which opens the File-file for Rook.
trade_off(pawn_trade, Position, Move, piece(Side, pawn, _), Victim, 74) :-
    moves(Position, Move, pawn, From, _To),
    file(From, File),
    Rook = piece(Side, rook, Post),
    stands(Position, Rook),
    file(Post, File),
    reached(Position, Move, 2, Later),
    \+ file_state(Later, Side, Post, closed).
% @reason The pawn is traded for Victim, which opens the File-file.
trade_off(pawn_trade, Position, Move, piece(Side, pawn, _), Victim, 56) :-
    once(ours(Position, piece(_, rook, _))),
    moves(Position, Move, pawn, From, _To),
    file(From, File),
    reached(Position, Move, 2, Later),
    file_state(Later, Side, From, open).
% @reason The pawn is traded for Victim, which takes away the opponent's hold on the centre.
trade_off(pawn_trade, Position, Move, piece(_, pawn, _), Victim, 66) :-
    Victim = piece(_, pawn, Square),
    centrality(Square, 6),
    \+ step(Position, Move, 2, piece(_, pawn, _), _Moved, _Taken).

% Of two captures, the better often leaves the right piece where it was.
% @reason Taking with Piece leaves Other where it attacks Target.
explain(Position, Move, right_piece, keeps_attacking(Target), 260) :-
    captures(Position, Move, Victim),
    rival(Position, Move, Position, Rival),
    captures(Position, Rival, Victim),
    mover(Position, Move, Piece),
    mover(Position, Rival, Other),
    lands(Position, Rival, Moved, Instead),
    after(Position, Move, Next),
    threatens(Next, Other, Target),
    \+ attacks(Instead, Moved, Target).
