% The point of a quiet move is what it makes possible a move or two later.
%
% Nearly every move gives some piece more squares, so that is never the reason. These rules look
% in the line for the move that is prepared, and for the square that a piece is making for.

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
    once(( \+ safe(Then, Later) ; is_pawn_thrust(Again, Later) )).

% is_pawn_thrust(+Position, +Move)
%  Move brings a pawn to the centre, or up against an enemy pawn.
is_pawn_thrust(Position, Move) :-
    lands(Position, Move, Pawn, Next),
    Pawn = piece(_, pawn, Square),
    once(( centrality(Square, 6) ; attacks(Next, Pawn, piece(_, pawn, _)) )).

explain(Position, Move, preparation, prepares(Later), Weight) :-
    \+ in_check(Position),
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
    \+ ( member(Ply, [5, 7]), along(Position, Move, Ply, _Before, Later) ),
    Other \= piece(_, king, _),
    \+ eyes_something(Position, Move),
    is_purposeful(Again, Later).
% @reason Piece supports the advance Plan.
preparation(Position, Move, Again, Later, Plan) :-
    moves(Again, Later, pawn, From, Square),
    lands(Position, Move, Piece, Next),
    is_pawn_thrust(Again, Later),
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
    ;   is_pawn_thrust(Position, Move)
    ;   passed(Next, Piece)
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
% @reason Piece is heading for Goal, a better post.
destination(Before, Later, From, Piece, Goal) :-
    Piece = piece(Side, Kind, _),
    light_piece(Kind),
    inwards(From, Goal, Steps),
    own_rank(Side, Goal, Rank),
    ( Steps >= 2 ; Kind == knight, Steps >= 0, Rank >= 4 ),
    safe(Before, Later).

explain(Position, Move, development, develops(Goal), Weight) :-
    stays_on_board(Position, Move, Piece, Next),
    mover(Position, Move, Sleeper),
    undeveloped(Position, Sleeper),
    move_number(Position, Number),
    Number =< 25,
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

% @reason The knight was out of play, and comes back towards the centre.
explain(Position, Move, worst_piece, heads_for(Goal), 53) :-
    stays_on_board(Position, Move, piece(Side, knight, Goal), _Next),
    moves(Position, Move, knight, From, Goal),
    \+ undeveloped(Position, piece(Side, knight, From)),
    once(( own_rank(Side, From, 1) ; file(From, File), file_from_edge(File, 0) )),
    inwards(From, Goal, Steps),
    Steps > 0.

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
% @reason With few pieces left the king is a fighter, and it heads for the centre.
king_march(_Position, From, To, End, centre) :-
    inwards(From, To, First),
    First > 0,
    centrality(End, Steps),
    Steps >= 4.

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
    score(Position, Move, Score),
    Score > -100,
    once((   Rank >= 6
         ;   member(Ply, [3, 5]), step(Position, Move, Ply, Pawn, _Moved, none)
         ;   game_stage(Position, ending)
         )),
    \+ ( mover(Position, Move, Runner), falls(Position, Move, Runner, Soon), Soon =< 4 ).

explain(Position, Move, forcing_check, gains_time, 78) :-
    checks(Position, Move),
    is_quiet_play(Position, Move),
    lands(Position, Move, Piece, _Next),
    once(useful_check(Position, Move, Piece)).

%! useful_check(+Position, +Move, +Piece)
%  Piece gets something done with a check.

% @reason Piece is developed with check, so that it costs no time.
useful_check(Position, Move, Piece) :-
    mover(Position, Move, Sleeper),
    undeveloped(Position, Sleeper).
% @reason Piece uses a check to reach a more active square without loss of time.
useful_check(Position, Move, Piece) :-
    wider_scope(Position, Move, _Was, _Before, _After),
    \+ step(Position, Move, 3, Piece, _Moved, _Victim).

% @reason Neither side can make progress, and this is one of several safe ways to wait.
explain(Position, Move, waiting_move, obliged, 130) :-
    piece_count(Position, _Anything, Men),
    Men =< 8,
    \+ captures(Position, Move, _Victim),
    \+ in_check(Position),
    \+ real_threat(Position, _Blow, _Gain),
    \+ ( passed(Position, piece(Side, pawn, Square)), \+ is_held(Position, Move, Side, Square) ),
    score(Position, Move, Score),
    abs(Score) =< 20,
    best_move_but(Position, Move, Other),
    score(Position, Other, Second),
    abs(Second) =< 30.

% is_held(+Position, +Move, +Side, +Square)
%  The pawn of Side on Square stays there throughout the first moves of the line of Move.
is_held(Position, Move, Side, Square) :-
    \+ ( step(Position, Move, Ply, piece(Side, pawn, Square), _Moved, _Victim), Ply =< 8 ).
