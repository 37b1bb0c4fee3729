% The point of a quiet move is what it makes possible a move or two later.
%
% Nearly every move gives some piece more squares, so that is never the reason. These rules look
% in the line for the move that is prepared, the square that a piece is making for, and the
% target that it turns on.

:- discontiguous explain/5.

% is_quiet_play(+Position, +Move)
%  Move takes nothing, and its line wins no material soon and allows no mate.
is_quiet_play(Position, Move) :-
    \+ captures(Position, Move, _Victim),
    upshot(Position, Move, Upshot),
    ( Upshot = wins(_, Plies) -> Plies > 3 ; \+ memberchk(Upshot, [mates(_), mated(_)]) ).

% stays_on_board(+Position, +Move, -Piece, -Next)
%  Move is quiet play, and Piece, which makes it, is not taken at once.
stays_on_board(Position, Move, Piece, Next) :-
    is_quiet_play(Position, Move),
    lands(Position, Move, Piece, Next),
    \+ step(Position, Move, 2, _Taker, _Moved, Piece).

%! follow_up_of(+Position, +Move, -Before, -Later, -Weight)
%  Later is meant to follow Move, and is played in Before. The sooner, the more Weight it has.
%  It is in the line, or would be strong if the opponent did nothing, and the reply prevents it.
follow_up_of(Position, Move, Before, Later, Weight) :-
    member(Ply-Weight, [3-73, 5-63, 7-49]),
    along(Position, Move, Ply, Before, Later),
    \+ captures(Before, Later, _Victim).
follow_up_of(Position, Move, Again, Later, 57) :-
    along(Position, Move, 2, Next, Reply),
    after_pass(Next, Again),
    best_move(Again, Later),
    \+ captures(Again, Later, _Victim),
    score(Position, Move, Score),
    score(Again, Later, Unhindered),
    Unhindered >= Score + 30,
    after(Next, Reply, Then),
    \+ safe(Then, Later).

explain(Position, Move, preparation, prepares(Later), Weight) :-
    stays_on_board(Position, Move, Piece, Next),
    after_pass(Next, Again),
    follow_up_of(Position, Move, Before, Later, Weight),
    mover(Before, Later, Other),
    Other \== Piece,
    stands(Position, Other),
    \+ in_check(Before),
    \+ under_fire(Before, Other),
    mover(Again, Later, Other),
    safe(Again, Later),
    once(preparation(Position, Move, Again, Later, later([Move, pass], Later))).

%! preparation(+Position, +Move, +Again, +Later, +Plan)
%  Move prepares Plan.

% @reason Piece comes out, which clears the way for castling.
preparation(Position, Move, Again, Later, _Plan) :-
    castles(Again, Later, _Wing),
    \+ castles(Position, Later, _),
    mover(Position, Move, Piece),
    undeveloped(Position, Piece).
% @reason That prepares Plan, by giving that square enough support.
preparation(Position, _Move, _Again, Later, Plan) :-
    exchange(Position, Later, Gain),
    Gain < 0.
% @reason That opens the way for Other, which comes out with Plan.
preparation(Position, Move, Again, Later, Plan) :-
    \+ moves(Position, Later, _, _, _),
    mover(Again, Later, Other),
    undeveloped(Position, Other),
    \+ checks(Position, Move).
% @reason Piece makes way for Other, which is to follow with Plan.
preparation(Position, Move, Again, Later, Plan) :-
    \+ moves(Position, Later, _, _, _),
    mover(Position, Move, Piece),
    mover(Again, Later, Other),
    \+ along(Position, Move, 7, _Before, Later),
    \+ in_check(Position),
    is_purposeful(Again, Later).
% @reason Piece supports the advance Plan.
preparation(Position, Move, Again, Later, Plan) :-
    moves(Again, Later, pawn, From, Square),
    lands(Position, Move, Piece, Next),
    Piece = piece(Side, _, _),
    own_rank(Side, Square, Rank),
    Rank >= 4,
    theirs(Again, Enemy),
    controls(Again, Enemy, Square),
    (   newly_controls(Position, Move, Piece, Square)
    ;   Piece = piece(_, rook, Post), file(Post, File), file(From, File),
        newly_controls(Position, Move, Piece, From)
    ),
    \+ in_check(Next).

% is_purposeful(+Position, +Move)
%  Move castles, advances a pawn, makes an attack, or takes a piece to a good square.
is_purposeful(Position, Move) :-
    lands(Position, Move, Piece, Next),
    Piece = piece(Side, Kind, Square),
    mover(Position, Move, piece(_, _, From)),
    (   castles(Position, Move, _Wing)
    ;   Kind == pawn, own_rank(Side, Square, Rank), Rank >= 4
    ;   threatens(Next, Piece, _Target)
    ;   Kind == rook, file(Square, File), \+ file(From, File),
        \+ file_state(Position, Side, Square, closed)
    ;   Kind == knight, inwards(From, Square, Steps), Steps > 0
    ).

explain(Position, Move, manoeuvre, heads_for(Goal), Weight) :-
    stays_on_board(Position, Move, Piece, _Next),
    mover(Position, Move, piece(Side, Kind, From)),
    Kind \== king,
    follow_up_of(Position, Move, Before, Later, Weight),
    mover(Before, Later, Piece),
    moves(Before, Later, Kind, _Stop, Goal),
    ( Weight > 50 ; Kind == knight ),
    Goal \== From,
    \+ in_check(Before),
    \+ under_fire(Before, Piece),
    \+ could_go(Position, piece(Side, Kind, From), Goal, 0),
    once(destination(Before, Later, From, Piece, Goal)).

%! destination(+Before, +Later, +From, +Piece, +Goal)
%  Piece is on its way from From to Goal.

% @reason The pawn means to go on to Goal, where it attacks Target.
destination(Before, Later, _From, piece(_, pawn, _), Goal) :-
    lands(Before, Later, Pawn, After),
    Pawn = piece(_, _, Goal),
    attacks(After, Pawn, Target),
    Target \= piece(_, king, _).
% @reason Piece is heading for the outpost on Goal.
destination(Before, _Later, _From, Piece, Goal) :-
    Piece = piece(Side, Kind, _),
    light_piece(Kind),
    strong_square(Before, Side, Goal).
% @reason Piece is heading for Goal, where it attacks Target.
destination(Before, Later, _From, Piece, Goal) :-
    Piece \= piece(_, pawn, _),
    lands(Before, Later, Moved, After),
    threatens(After, Moved, Target),
    Target = piece(_, Kind, Square),
    \+ ( member(Ago, [1, 3]), played(Before, Ago, _Last, _Start, Square) ),
    Kind \== king.
% @reason Piece is heading for Goal, on the seventh rank.
destination(_Before, _Later, _From, Piece, Goal) :-
    Piece = piece(Side, rook, _),
    own_rank(Side, Goal, 7).
% @reason Piece is heading for Goal, near the enemy king.
destination(Before, _Later, From, Piece, Goal) :-
    \+ game_stage(Before, ending),
    Piece \= piece(_, pawn, _),
    their_king(Before, piece(_, king, Throne)),
    distance(Goal, Throne, Near),
    distance(From, Throne, Far),
    Near =< 3,
    Near < Far.
% @reason Piece is heading for Goal, a better post.
destination(Before, Later, From, Piece, Goal) :-
    Piece = piece(Side, Kind, _),
    light_piece(Kind),
    inwards(From, Goal, Steps),
    own_rank(Side, Goal, Rank),
    ( Steps >= 2 ; Kind == knight, Steps >= 0, Rank >= 4 ),
    safe(Before, Later).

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

explain(Position, Move, development, develops(Goal), Weight) :-
    stays_on_board(Position, Move, Piece, Next),
    mover(Position, Move, Sleeper),
    undeveloped(Position, Sleeper),
    Piece = piece(Side, _, Square),
    \+ own_rank(Side, Square, 1),
    once(comes_out(Position, Next, Piece, Goal, Weight)).

%! comes_out(+Position, +Next, +Piece, -Goal, -Weight)
%  Piece is developed, with an eye on Goal.

% @reason Piece is developed to the long diagonal.
comes_out(_Position, _Next, Piece, Square, 65) :-
    Piece = piece(Side, bishop, Square),
    member(Column, [2, 7]),
    place(Side, Square, Column, 2).
% @reason Piece is developed, and aims at Target beside the king.
comes_out(Position, Next, Piece, Target, 63) :-
    Piece = piece(_, bishop, _),
    their_king(Position, King),
    Target = piece(_, pawn, _),
    attacks(Next, Piece, Target),
    guards(Next, King, Target).
% @reason Piece is developed, and joins the fight for Squares.
comes_out(_Position, Next, Piece, Squares, 61) :-
    findall(Square, ( member(Square, [d4, e4, d5, e5]), controls(Next, Piece, Square) ), Squares),
    Squares \== [].
% @reason Piece is developed, the last of the minor pieces, so that the rooks can join in.
comes_out(Position, _Next, Piece, last, 59) :-
    aggregate_all(count, undeveloped(Position, _Sleeper), 1),
    Piece = piece(_, _, _).

explain(Position, Move, active_king, heads_for(Goal), 80) :-
    game_stage(Position, ending),
    is_quiet_play(Position, Move),
    moves(Position, Move, king, From, To),
    turn(Position, Side),
    findall(Square,
            ( own_ply(Ply), step(Position, Move, Ply, _King, piece(Side, king, Square), _Victim) ),
            Route),
    last(Route, End),
    once(king_march(Position, From, To, End, Goal)).

%! king_march(+Position, +From, +To, +End, -Goal)
%  The king sets off from From, by To, for Goal.

% @reason The king heads for Pawn, to stop it: it is passed.
king_march(Position, From, To, End, Pawn) :-
    passed(Position, Pawn),
    theirs(Position, Pawn),
    in_front(Pawn, Square),
    closes_in(From, To, End, Square).
% @reason The king heads for Pawn, to escort it: it is passed.
king_march(Position, From, To, End, Pawn) :-
    passed(Position, Pawn),
    ours(Position, Pawn),
    Pawn = piece(Side, pawn, Post),
    own_rank(Side, Post, Rank),
    Rank >= 4,
    in_front(Pawn, Square),
    closes_in(From, To, End, Square).
% @reason The king heads for Pawn, which no pawn guards.
king_march(Position, From, To, End, Pawn) :-
    Pawn = piece(_, pawn, Square),
    theirs(Position, Pawn),
    \+ guards(Position, piece(_, pawn, _), Pawn),
    closes_in(From, To, End, Square).
% @reason With few pieces left the king is a fighter, and it heads for the centre, to End.
king_march(_Position, From, To, End, centre) :-
    inwards(From, To, First),
    First > 0,
    centrality(End, Steps),
    Steps >= 5.

% closes_in(+From, +To, +End, +Square)
%  A king that goes from From by To to End makes for Square, and gets next to it.
closes_in(From, To, End, Square) :-
    distance(From, Square, Far),
    distance(To, Square, Nearer),
    distance(End, Square, Near),
    Nearer < Far,
    Far > 2,
    Near =< 1.

% @reason The pawn gets past the last one that could stop it, and is now passed.
explain(Position, Move, passed_pawn, advances(File), 86) :-
    stays_on_board(Position, Move, Pawn, Next),
    passed(Next, Pawn),
    mover(Position, Move, Before),
    \+ passed(Position, Before),
    Pawn = piece(_, pawn, Square),
    file(Square, File).
% @reason The passed pawn runs on to Square, and every step makes it harder to stop.
explain(Position, Move, passed_pawn, advances(File), 85) :-
    is_quiet_play(Position, Move),
    lands(Position, Move, Pawn, Next),
    passed(Next, Pawn),
    Pawn = piece(Side, pawn, Square),
    file(Square, File),
    own_rank(Side, Square, Rank),
    once(( Rank >= 6 ; member(Ply, [3, 5]), step(Position, Move, Ply, Pawn, _Moved, none) )),
    \+ ( mover(Position, Move, Runner), falls(Position, Move, Runner, Soon), Soon =< 4 ).
