% Prophylaxis: a quiet move may be aimed at what the opponent would like to do.
%
% These rules ask the search for the opponent's move after a pass. It need not win anything: it
% is enough that it gains ground, and that it no longer works once this move is made.

:- discontiguous explain/5.

explain(Position, Move, prophylaxis, prevents(Wish), Weight) :-
    \+ real_threat(Position, _Blow, _Gain),
    \+ checks(Position, Move),
    stays_on_board(Position, Move, _Piece, Next),
    after_pass(Position, Passed),
    best_move(Passed, Best),
    member(Ply-Bonus, [1-50, 3-35]),
    along(Passed, Best, Ply, _Before, Wish),
    safe(Passed, Wish),
    \+ ( safe(Next, Wish), mover(Passed, Wish, Same), mover(Next, Wish, Same) ),
    \+ captures(Passed, Wish, _Victim),
    is_ambitious(Passed, Wish),
    \+ ( along(Position, Move, Soon, _Then, Wish), Soon =< 8 ),
    score(Position, Move, Ours),
    score(Passed, Best, Theirs),
    Ours + Theirs >= 30,
    Weight is Bonus + min((Ours + Theirs) // 4, 45),
    once(prophylaxis(Position, Move, Wish, later([pass], Wish))).

% is_ambitious(+Position, +Move)
%  Move checks, or goes forward to the fourth rank or beyond.
is_ambitious(Position, Move) :-
    turn(Position, Side),
    moves(Position, Move, _Kind, From, To),
    own_rank(Side, From, Start),
    own_rank(Side, To, End),
    once(( checks(Position, Move) ; End >= 4, End >= Start )).

%! prophylaxis(+Position, +Move, +Wish, +Plan)
%  Move prevents Plan.

% @reason That takes Square under control, and so keeps Other from playing Plan.
prophylaxis(Position, Move, Wish, Plan) :-
    their_king(Position, piece(Other, king, _)),
    goal_of(Position, Wish, Square),
    \+ moves(Position, Move, _Kind, _From, Square),
    newly_controls(Position, Move, _Guard, Square).
% @reason Piece blocks Enemy, and so keeps Other from playing Plan.
prophylaxis(Position, Move, Wish, Plan) :-
    Enemy = piece(Other, _, _),
    striker(Position, Wish, Enemy),
    lands(Position, Move, Piece, Next),
    \+ moves(Next, Wish, _, _, _),
    \+ pinned(Next, Enemy, Piece, _Behind).

explain(Position, Move, Idea, relieves(Piece), Weight) :-
    \+ ( real_threat(Position, Blow, _Gain), bears_out(Position, Move, stops(Blow)) ),
    is_quiet_play(Position, Move),
    \+ in_check(Position),
    once(relief(Idea, Position, Move, Piece, Weight)).

idea(Idea) :-
    member(Idea, [keeps_piece, unpin, overprotection]).

%! relief(?Idea, +Position, +Move, -Piece, -Weight)
%  Move eases the pressure on Piece.

% @reason Piece keeps out of a trade for Attacker.
relief(keeps_piece, Position, Move, Piece, 78) :-
    mover(Position, Move, Piece),
    Piece \= piece(_, pawn, _),
    after_pass(Position, Passed),
    best_move(Passed, Wish),
    step(Passed, Wish, 1, Attacker, _Moved, Piece),
    lands(Position, Move, Moved, Next),
    \+ attacks(Next, Attacker, Moved).
% @reason Piece keeps out of a trade for Attacker, which would suit the side that is ahead.
relief(keeps_piece, Position, Move, Piece, 77) :-
    mover(Position, Move, Piece),
    Piece = piece(_, Kind, _),
    Attacker = piece(_, Kind, _),
    Kind \== pawn,
    attacks(Position, Attacker, Piece),
    score(Position, Move, Score),
    Score < -100,
    material_lead(Position, Lead),
    Lead < 0,
    lands(Position, Move, Moved, Next),
    \+ attacks(Next, Attacker, Moved).
% @reason Piece gets out before Plan can shut it in.
relief(keeps_piece, Position, Move, Piece, 120) :-
    mover(Position, Move, Piece),
    Piece = piece(Side, _, Square),
    own_rank(Side, Square, Rank),
    Rank >= 5,
    after_pass(Position, Passed),
    best_move(Passed, Wish),
    after(Passed, Wish, Then),
    stands(Then, Piece),
    is_trapped(Then, Piece),
    Plan = later([pass], Wish).
% @reason Piece steps aside before Plan can come with an attack on it.
relief(keeps_piece, Position, Move, Piece, 58) :-
    mover(Position, Move, Piece),
    Piece \= piece(_, pawn, _),
    after_pass(Position, Passed),
    best_move(Passed, Wish),
    lands_safely(Passed, Wish, Attacker, Then),
    threatens(Then, Attacker, Piece),
    \+ captures(Passed, Wish, _Victim),
    Piece \= piece(_, king, _),
    \+ checks(Position, Move),
    lands(Position, Move, piece(_, _, Refuge), _Next),
    \+ controls(Then, Attacker, Refuge),
    Plan = later([pass], Wish).
% @reason That frees Piece from the pin by Pinner.
relief(unpin, Position, Move, Piece, 60) :-
    ours(Position, Piece),
    Piece \= piece(_, pawn, _),
    pinned(Position, Piece, Pinner, Behind),
    memberchk(Behind, [piece(_, king, _), piece(_, queen, _)]),
    after(Position, Move, Next),
    stands(Next, Piece),
    \+ pinned(Next, Piece, _Pinner, _Behind).
% @reason Guard gives Piece another defender, as it is under pressure.
relief(overprotection, Position, Move, Piece, 52) :-
    lands(Position, Move, Guard, _Next),
    newly_controls(Position, Move, Guard, Square),
    Piece = piece(_, Kind, Square),
    ours(Position, Piece),
    \+ mover(Position, Move, Piece),
    Kind \== king,
    aggregate_all(count, attacks(Position, _Attacker, Piece), Attackers),
    aggregate_all(count, guards(Position, _Defender, Piece), Defenders),
    Attackers >= max(Defenders, 1),
    centrality(Square, Steps),
    Steps >= 4.
