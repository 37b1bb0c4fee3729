% Targets: the first thing that a player sees in a quiet move is what the piece now bears on.
%
% A piece bears on something from almost any square. A target counts if the game is about it: the
% reply sees to it, it falls in the line, or it would be taken if the opponent did nothing.

:- discontiguous explain/5.

% @reason Piece goes to Square, where it bears on Targets.
explain(Position, Move, pressure, bears_on(Targets), Weight) :-
    stays_on_board(Position, Move, Piece, _Next),
    Piece = piece(_, Kind, Square),
    \+ memberchk(Kind, [pawn, king]),
    findall(Target, soft_target(Position, Move, Target), Found),
    sort(Found, Targets),
    once(( member(Target, Targets), is_fought_over(Position, Move, Target) )),
    \+ real_threat(Position, _Blow, _Gain),
    ( Targets = [_] -> Weight = 64 ; Weight = 82 ).

explain(Position, Move, offers_trade, challenges(Target), 81) :-
    is_quiet_play(Position, Move),
    lands(Position, Move, Piece, Next),
    Piece = piece(_, Kind, _),
    Target = piece(_, Kind, _),
    \+ memberchk(Kind, [pawn, king]),
    attacks(Next, Piece, Target),
    \+ ( mover(Position, Move, Was), attacks(Position, Was, Target) ),
    once(challenge(Position, Move, Piece, Target)).

%! challenge(+Position, +Move, +Piece, +Target)
%  Piece faces Target, a piece of its own kind.

% @reason The rook contests the open File-file, so that Target cannot keep it.
challenge(Position, _Move, piece(Side, rook, Square), Target) :-
    Target = piece(_, _, Post),
    file(Square, File),
    file(Post, File),
    file_state(Position, Side, Square, open).
% @reason Piece offers a trade for Target, which suits the side that is ahead.
challenge(Position, Move, Piece, Target) :-
    material_lead(Position, Lead),
    Lead > 0,
    score(Position, Move, Score),
    Score >= 100.
% @reason Piece offers a trade for Target, which is the more active of the two.
challenge(Position, Move, Piece, Target) :-
    mover(Position, Move, Was),
    scope(Position, Was, Ours),
    scope(Position, Target, Theirs),
    Theirs >= Ours + 2.

% eyes_something(+Position, +Move)
%  The piece that makes Move gets a new target, which is more to the point than its old square.
eyes_something(Position, Move) :-
    once(soft_target(Position, Move, _Target)).

%! soft_target(+Position, +Move, -Target)
%  Move brings its piece to bear on Target, which no pawn guards, or which stands by the king.
soft_target(Position, Move, Target) :-
    lands(Position, Move, Piece, Next),
    Piece = piece(_, Own, _),
    attacks(Next, Piece, Target),
    Target = piece(Other, Kind, _),
    \+ memberchk(Kind, [king, Own]),
    \+ ( mover(Position, Move, Was), attacks(Position, Was, Target) ),
    once((   \+ guards(Next, piece(Other, pawn, _), Target)
         ;   worth_more(Target, Piece)
         ;   Kind == bishop, Piece = piece(_, knight, _)
         )).

% is_fought_over(+Position, +Move, +Target)
%  The reply moves or guards Target, the line takes it, it is by the king, or a pass would lose it.
is_fought_over(Position, Move, Target) :-
    Target = piece(_, _, Square),
    along(Position, Move, 2, Next, Reply),
    once((   mover(Next, Reply, Target)
         ;   newly_controls(Next, Reply, _Guard, Square)
         ;   falls(Position, Move, Target, Ply), Ply =< 9
         ;   \+ game_stage(Position, ending), guards(Next, piece(_, king, _), Target)
         ;   after_pass(Next, Again), best_move(Again, Later), falls(Again, Later, Target, Soon),
             Soon =< 5
         )).

explain(Position, Move, Idea, aims_at(Target), Weight) :-
    stays_on_board(Position, Move, Piece, Next),
    Piece \= piece(_, king, _),
    newly_controls(Position, Move, Piece, Square),
    Target = piece(_, Kind, Square),
    theirs(Position, Target),
    Kind \== king,
    once(turns_on(Idea, Position, Move, Next, Piece, Target, Weight)).

%! turns_on(?Idea, +Position, +Move, +Next, +Piece, +Target, -Weight)
%  Piece turns on Target.

% @reason Piece adds to the attack on Target, which is pinned to Behind.
turns_on(pin, _Position, _Move, Next, Piece, Target, 145) :-
    Target \= piece(_, pawn, _),
    pinned(Next, Target, Pinner, Behind),
    Pinner \== Piece.
% @reason Piece attacks Target, and goes on to take it.
turns_on(pressure, Position, Move, _Next, Piece, Target, 87) :-
    Target = piece(_, pawn, _),
    Piece \= piece(_, pawn, _),
    member(Ply, [3, 5]),
    step(Position, Move, Ply, Piece, Moved, Target),
    Following is Ply + 1,
    \+ step(Position, Move, Following, _Taker, _There, Moved).
% @reason Piece pins Target to Behind.
turns_on(pin, _Position, _Move, Next, Piece, Target, 66) :-
    pinned(Next, Target, Piece, Behind),
    Target \= piece(_, pawn, _),
    \+ attacks(Next, Target, Piece),
    memberchk(Behind, [piece(_, king, _), piece(_, queen, _)]).
% @reason The pawn challenges Target, which holds up Ward.
turns_on(pawn_break, Position, _Move, _Next, piece(_, pawn, _), Target, 76) :-
    Target = piece(_, pawn, _),
    guards(Position, Target, Ward),
    Ward = piece(Other, _, Square),
    own_rank(Other, Square, Rank),
    Rank >= 4.
% @reason The pawn strikes at Target, to break up the centre.
turns_on(pawn_break, _Position, _Move, _Next, piece(_, pawn, _), Target, 76) :-
    Target = piece(_, pawn, Square),
    centrality(Square, 6).
% @reason The pawn challenges Target, which has come too far for comfort.
turns_on(pawn_break, _Position, _Move, _Next, piece(_, pawn, _), Target, 69) :-
    Target = piece(Other, pawn, Square),
    own_rank(Other, Square, Rank),
    Rank >= 5.
% @reason The pawn challenges Target, to open lines there.
turns_on(pawn_break, Position, Move, _Next, Pawn, Target, 68) :-
    Pawn = piece(_, pawn, _),
    Target = piece(_, pawn, _),
    member(Ply, [3, 4, 5]),
    ( step(Position, Move, Ply, Pawn, _, Target) ; step(Position, Move, Ply, Target, _, Pawn) ).
% @reason The pawn puts the question to Target.
turns_on(drives_away, Position, Move, Next, Pawn, Target, 70) :-
    Pawn = piece(_, pawn, _),
    Target \= piece(_, pawn, _),
    threatens(Next, Pawn, Target),
    step(Position, Move, 2, Target, _Moved, _Victim).
% @reason Piece challenges Target, which is strongly placed.
turns_on(offers_trade, Position, _Move, Next, Piece, Target, 60) :-
    is_well_placed(Position, Target),
    \+ worth_more(Piece, Target),
    \+ threatens(Next, Piece, Target).
% @reason Piece puts pressure on Target, which is isolated.
turns_on(pressure, Position, _Move, _Next, Piece, Target, 58) :-
    Target = piece(_, pawn, _),
    Piece \= piece(_, pawn, _),
    isolated_pawn(Position, Target).
% @reason Piece adds to the pressure on Target.
turns_on(pressure, Position, Move, Next, Piece, Target, 56) :-
    Piece \= piece(_, pawn, _),
    \+ worth_more(Target, Piece),
    attacks(Next, Ally, Target),
    Ally \== Piece,
    (   falls(Position, Move, Target, Ply), Ply =< 7
    ;   \+ guards(Next, piece(_, pawn, _), Target),
        along(Position, Move, 2, Next, Reply),
        Target = piece(_, _, Square),
        newly_controls(Next, Reply, _Guard, Square)
    ).

%! is_well_placed(+Position, +Piece)
%  Piece has a forward post in or near the centre.
is_well_placed(Position, piece(Side, Kind, Square)) :-
    light_piece(Kind),
    own_rank(Side, Square, Rank),
    centrality(Square, Steps),
    ( Rank >= 5, Steps >= 4 ; Rank == 4, Steps == 6 ; strong_square(Position, Side, Square) ).

% A pawn that is offered for trade is a break too, though it leaves the board at once.
% @reason The pawn breaks with Move, to trade off Target and open the position.
explain(Position, Move, pawn_break, aims_at(Target), 76) :-
    is_quiet_play(Position, Move),
    upshot(Position, Move, level),
    lands(Position, Move, Pawn, _Next),
    Pawn = piece(_, pawn, _),
    Target = piece(_, pawn, _),
    step(Position, Move, 2, Target, _Moved, Pawn).

% @reason The pawn fixes Target, which no pawn can guard, so that it can be attacked.
explain(Position, Move, fixes_weakness, aims_at(Target), 69) :-
    stays_on_board(Position, Move, Pawn, Next),
    Pawn = piece(Side, pawn, _),
    in_front(Pawn, Square),
    Target = piece(_, pawn, Square),
    theirs(Position, Target),
    hole(Position, Side, Square),
    \+ guards(Next, piece(_, pawn, _), Target),
    once(step(Position, Move, _Ply, _Taker, _Moved, Target)).
