% The standard ways to get at a king, before there is anything to calculate.
%
% Where the kings stand says which way to go: pieces or the h-pawn against one that has castled
% short, pawns when one's own king is on the other wing, and open files against one that has stayed
% at home. All of them need the queen. Squares are named as the attacker sees them.

:- discontiguous explain/5.

explain(Position, Move, Idea, Claim, Weight) :-
    once(ours(Position, piece(_, queen, _))),
    \+ game_stage(Position, ending),
    their_king(Position, piece(Other, king, _)),
    attacking_plan(Idea, Position, Move, Other, Weight),
    keeps_queen(Position, Move),
    is_quiet_or_even(Position, Move),
    plan_claim(Position, Move, Idea, Claim).

idea(Idea) :-
    member(Idea, [battery, rook_swing, opens_h_file, fianchetto_trade, pawn_storm, opens_centre]).

% keeps_queen(+Position, +Move)
%  The mover's queen stays on the board for the next few moves of the line of Move.
keeps_queen(Position, Move) :-
    turn(Position, Side),
    \+ ( step(Position, Move, Ply, _Taker, _Moved, piece(Side, queen, _)), Ply =< 8 ).

% is_quiet_or_even(+Position, +Move)
%  Move is played by choice, and any material that it wins is some way off.
is_quiet_or_even(Position, Move) :-
    (   upshot(Position, Move, wins(_, Plies))
    ->  Plies >= 5, \+ in_check(Position)
    ;   has_free_hand(Position, Move)
    ).

%! attacking_plan(?Idea, +Position, +Move, +Other, -Weight)
%  Move is a step of a standard attack on the king of Other.

% @reason Queen and bishop now form a battery against Square, beside the king.
attacking_plan(battery, Position, Move, Other, 88) :-
    forms_battery(Position, Move, Other, _Front, Square),
    once(( member(Ply, [2, 3, 4, 5]),
           along(Position, Move, Ply, Before, Step),
           is_about(Before, Step, Square)
        )).
% @reason The rook is lifted to Square, to swing across to Post and join the attack on the king.
attacking_plan(rook_swing, Position, Move, Other, 92) :-
    moves(Position, Move, rook, From, Square),
    file(From, File),
    file(Square, File),
    own_rank(Other, From, Start),
    Start >= 7,
    stays_on_board(Position, Move, Rook, _Next),
    once(( follows_with(Position, Move, Before, Step),
           mover(Before, Step, Rook),
           swings(Before, Step, Post)
        )).
% @reason The rook swings across to Post, in front of its pawns, to join the attack on the king.
attacking_plan(rook_swing, Position, Move, _Other, 88) :-
    swings(Position, Move, Post),
    keeps_its_post(Position, Move).
% @reason The pawn takes on Square, which opens the h-file for the rook against the king.
attacking_plan(opens_h_file, Position, Move, Other, 95) :-
    has_hook(Position, Other, Square),
    moves(Position, Move, pawn, From, Square),
    file(From, h).
% @reason The h-pawn goes for the pawn on Square, to open the h-file for the rook against the king.
attacking_plan(opens_h_file, Position, Move, Other, 95) :-
    has_hook(Position, Other, Square),
    (   goes_to(Position, Move, pawn, h5)
    ;   goes_to(Position, Move, pawn, h4),
        once(( follows_with(Position, Move, Before, Step), goes_to(Before, Step, pawn, h5) ))
    ),
    \+ captures(Position, Move, _Victim),
    \+ pawn_on(Position, Other, h3).
% @reason Piece is traded for Guard, the king's best defender, and leaves weak Shade squares around it.
attacking_plan(fianchetto_trade, Position, Move, Other, 94) :-
    fianchetto(Position, Other, Guard, Shade),
    trades_pieces(Position, Move, Piece, Guard).
% @reason The bishop offers itself for Guard, the king's best defender, to leave weak Shade squares around it.
attacking_plan(fianchetto_trade, Position, Move, Other, 94) :-
    fianchetto(Position, Other, Guard, Shade),
    challenges_fianchetto(Position, Move).
% @reason The queen backs up Plan, to trade off Guard, the king's best defender.
attacking_plan(fianchetto_trade, Position, Move, Other, 90) :-
    fianchetto(Position, Other, Guard, _Shade),
    moves(Position, Move, queen, _From, _To),
    once(( follows_with(Position, Move, Before, Step), challenges_fianchetto(Before, Step) )),
    exchange(Position, Step, Gain),
    Gain < 0,
    after(Position, Move, Next),
    after_pass(Next, Again),
    safe(Again, Step),
    Plan = later([Move, pass], Step).
% @reason With the kings on opposite wings, the pawns storm the Wing to open files against the enemy king.
attacking_plan(pawn_storm, Position, Move, Other, 92) :-
    opponent(Side, Other),
    sheltered(Position, Other, Wing),
    sheltered(Position, Side, Home),
    Home \== Wing,
    advances_on(Position, Move, Wing),
    once((   attacks_pawn_with(Position, Move, Square), on_wing(Square, Wing)
         ;   follows_with(Position, Move, Before, Step), advances_on(Before, Step, Wing)
         )).
% @reason The pawn opens the centre while Other's king is still there, and Side's is safe.
attacking_plan(opens_centre, Position, Move, Other, 94) :-
    opponent(Side, Other),
    sheltered(Position, Side, _Wing),
    is_in_centre(Position, Other),
    moves(Position, Move, pawn, From, _To),
    file(From, File),
    memberchk(File, [d, e]),
    trades_pawns(Position, Move),
    reached(Position, Move, 4, Later),
    once(( member(Opened, [d, e]),
           pawns_on_file(Position, Side, Opened, 1),
           pawns_on_file(Later, Side, Opened, 0)
        )),
    reached(Position, Move, 6, Still),
    is_in_centre(Still, Other),
    score(Position, Move, Score),
    Score >= 40.

% A battery with the queen in front is at its best when it threatens mate.
% @reason Queen and bishop form a battery against Square, which threatens Mate.
explain(Position, Move, battery, threatens(King), 215) :-
    their_king(Position, King),
    King = piece(Other, king, _),
    forms_battery(Position, Move, Other, queen, Square),
    stays_on_board(Position, Move, _Piece, Next),
    mate_in_the_air(Next, [Move], Mate),
    Mate = later(_Lead, Blow),
    after_pass(Next, Again),
    moves(Again, Blow, queen, _From, Square).

% forms_battery(+Position, +Move, +Other, ?Front, -Square)
%  Move lines up queen and bishop against Square, beside the king of Other. A Front goes first.
forms_battery(Position, Move, Other, Front, Square) :-
    moves(Position, Move, Kind, _From, _To),
    memberchk(Kind, [queen, bishop]),
    \+ captures(Position, Move, _Victim),
    sheltered(Position, Other, kingside),
    after(Position, Move, Next),
    battery_on(Next, Other, Front, Square),
    \+ battery_on(Position, Other, _Any, Square).

% battery_on(+Position, +Other, ?Front, ?Square)
%  A queen and a bishop share a diagonal to Square, beside the king of Other, with a Front first.
battery_on(Position, Other, Front, Square) :-
    opponent(Side, Other),
    member(Named, [h7, g7]),
    seen_by(Side, Named, Square),
    member(Front-Back, [queen-bishop, bishop-queen]),
    controls(Position, piece(Side, Front, Near), Square),
    guards(Position, piece(Side, Back, Far), piece(Side, Front, Near)),
    maplist(square,
            [Square, Near, Far],
            [Column, NearColumn, FarColumn],
            [Rank, NearRank, FarRank]),
    abs(Column - NearColumn) =:= abs(Rank - NearRank),
    (Column - NearColumn) * (Rank - FarRank) =:= (Column - FarColumn) * (Rank - NearRank),
    stands(Position, piece(Other, king, Throne)),
    distance(Throne, Square, 1).

% is_about(+Position, +Move, +Square)
%  Move lands on Square, or moves a pawn next to it or from it.
is_about(Position, Move, Square) :-
    moves(Position, Move, Kind, From, To),
    ( To == Square ; Kind == pawn, distance(From, Square, Steps), Steps =< 1 ).

% swings(+Position, +Move, -Post)
%  Move takes a rook along its third or fourth rank to Post, on the g- or h-file, facing the king.
swings(Position, Move, Post) :-
    moves(Position, Move, rook, From, Post),
    turn(Position, Side),
    place(Side, From, Start, Rank),
    place(Side, Post, Column, Rank),
    memberchk(Rank, [3, 4]),
    Start < 7, Column >= 7,
    opponent(Side, Other),
    sheltered(Position, Other, kingside),
    \+ captures(Position, Move, _Victim),
    \+ under_fire(Position, piece(Side, rook, From)),
    \+ ( pawn_at(Position, Side, Column, Ahead), Ahead > Rank ).

% has_hook(+Position, +Other, -Square)
%  The king of Other hides behind a pawn on Square, g6, and a rook waits on the h-file.
has_hook(Position, Other, Square) :-
    pawn_on(Position, Other, g3),
    sheltered(Position, Other, kingside),
    seen_by(Other, g3, Square),
    once(( ours(Position, piece(_, rook, Post)), file(Post, h) )).

% fianchetto(+Position, +Side, -Bishop, -Shade)
%  Bishop stands in the gap of the g-pawn, before the king of Side, and guards the Shade squares.
fianchetto(Position, Side, piece(Side, bishop, Square), Shade) :-
    seen_by(Side, g2, Square),
    stands(Position, piece(Side, bishop, Square)),
    pawn_on(Position, Side, g3),
    sheltered(Position, Side, kingside),
    shade(Square, Shade).

% challenges_fianchetto(+Position, +Move)
%  Move brings a bishop to h6, and the line has it traded for the one on g7.
challenges_fianchetto(Position, Move) :-
    goes_to(Position, Move, bishop, h6),
    \+ captures(Position, Move, _Victim),
    once(( step(Position, Move, Ply, piece(_, bishop, From), _Moved, piece(_, bishop, Square)),
           Ply =< 7,
           distance(From, Square, 1),
           on_wing(Square, kingside)
         )).

% is_in_centre(+Position, +Side)
%  The king of Side is on the d- or e-file.
is_in_centre(Position, Side) :-
    stands(Position, piece(Side, king, Throne)),
    file(Throne, File),
    memberchk(File, [d, e]).
