% What an exchange leaves behind.
%
% An even trade wins nothing, but pawns that are doubled stay doubled. These rules compare the
% position with the one that the line reaches when the captures are over. The same damage speaks
% for a move that does it to the opponent, and against a move that lets it be done.

:- discontiguous explain/5, criticise/5.

explain(Position, Move, Idea, damages(Harm), Weight) :-
    once(( member(Ply, [1, 2]), step(Position, Move, Ply, _, _, Victim), Victim \== none )),
    theirs(Position, piece(Other, king, _)),
    harm_done(Position, Move, Other, Harm, Later, When),
    \+ memberchk(Harm, [invasion, file]),
    When \= when([_, _, _, _, _|_]),
    once(damage(Idea, When, Other, Position, Later, Harm, Weight)).

criticise(Position, Move, Idea, suffers(Harm), Weight) :-
    turn(Position, Side),
    harm_done(Position, Move, Side, Harm, Later, When),
    once(damage(Idea, When, Side, Position, Later, Harm, Weight)).

idea(Idea) :-
    member(Idea, [ open_king, lost_castling, weak_pawns, new_passed_pawn, bishop_pair, pawn_ending,
                   trade_when_behind, invasion, lost_file, attack_ends, good_knight,
                   fianchetto_trade, passed_pawn_runs
                 ]).

% harm_done(+Position, +Move, +Side, ?Harm, -Later, -When)
%  The line of Move does Harm to Side within three moves, first by Later. A weakness must last.
harm_done(Position, Move, Side, Harm, Later, when(Moves)) :-
    upshot(Position, Move, Upshot),
    memberchk(Upshot, [level, regains(_, _)]),
    settled(Position, Move, 7, End, _Gain),
    reached(Position, Move, End, Last),
    (   member(Harm, [ ending, shelter, passed_pawn, pawns, bishops, trade, file, bad_bishop,
                       fianchetto
                     ]),
        once(damage(_, _, Side, Position, Last, Harm, _))
    ;   member(Harm, [castling, invasion, attack, runner])
    ),
    once(( balance(Position, Move, Plies, _Won, State),
           State \== exchange,
           Plies =< 7,
           reached(Position, Move, Plies, Later),
           damage(_, _, Side, Position, Later, Harm, _)
         )),
    line_to(Position, Move, Plies, Moves).

%! damage(?Idea, +When, +Side, +Position, +Later, -Harm, -Weight)
%  Side has suffered Harm between Position and Later.

% @reason When only kings and pawns are left, and that ending is lost for Side.
damage(pawn_ending, When, Side, Position, Later, ending, 170) :-
    has_pieces(Position),
    \+ has_pieces(Later),
    best_move(Later, Move),
    score(Later, Move, Score),
    ( turn(Later, Side) -> Score < -300 ; Score > 300 ).
% @reason When Side's king has lost the shelter of its File-pawn.
damage(open_king, When, Side, Position, Later, shelter, 110) :-
    opponent(Side, Other),
    once(stands(Later, piece(Other, queen, _))),
    stands(Position, piece(Side, king, Throne)),
    place(Side, Throne, KingColumn, KingRank),
    KingRank =< 2,
    ( KingColumn >= 7 -> Column = 7 ; KingColumn =< 3, Column = 2 ),
    once(pawn_at(Position, Side, Column, _)),
    \+ pawn_at(Later, Side, Column, _),
    column(File, Column).
% @reason When Side can no longer castle, and the king is stuck in the centre.
damage(lost_castling, When, Side, Position, Later, castling, 95) :-
    once(may_castle(Position, Side, _Wing)),
    \+ may_castle(Later, Side, _),
    stands(Later, piece(Side, king, Square)),
    square(Square, Column, _Rank),
    between(4, 6, Column).
% @reason When Other now has a passed pawn on Square.
damage(new_passed_pawn, When, Side, Position, Later, passed_pawn, 92) :-
    opponent(Side, Other),
    aggregate_all(count, passed(Position, piece(Other, pawn, _)), Before),
    aggregate_all(count, passed(Later, piece(Other, pawn, _)), After),
    After > Before,
    once(( passed(Later, piece(Other, pawn, Square)), \+ passed(Position, piece(Other, pawn, Square)) )),
    own_rank(Other, Square, Rank),
    once(( Rank >= 5 ; game_stage(Later, ending) )).
% @reason When Other has got a Kind deep into Side's position, on Square.
damage(invasion, When, Side, Position, Later, invasion, 84) :-
    opponent(Side, Other),
    intruder(Later, piece(Other, Kind, Square)),
    \+ intruder(Position, piece(Other, Kind, _)).
% @reason When the queens are off, which takes the pressure off Other's open king.
damage(attack_ends, When, Side, Position, Later, attack, 105) :-
    opponent(Side, Other),
    stands(Position, piece(Side, queen, _)),
    \+ stands(Later, piece(_, queen, _)),
    is_airy(Position, Other),
    \+ is_airy(Position, Side).
% @reason When Other has the open File-file, which Side has given up.
damage(lost_file, When, Side, Position, Later, file, 82) :-
    opponent(Side, Other),
    rook_on_open_file(Position, Side, File),
    rook_on_open_file(Later, Other, File),
    \+ rook_on_open_file(Later, Side, _Any).
% @reason When Other's passed pawn has run on to Square.
damage(passed_pawn_runs, When, Side, Position, Later, runner, 100) :-
    opponent(Side, Other),
    turn(Position, Side),
    passed(Later, piece(Other, pawn, Square)),
    place(Other, Square, Column, Rank),
    Rank >= 6,
    passed(Position, piece(Other, pawn, Start)),
    place(Other, Start, Column, Earlier),
    Earlier < Rank.
% @reason When Side is left with doubled, isolated pawns on the File-file.
damage(weak_pawns, When, Side, Position, Later, pawns, 90) :-
    once(( new_weakness(Position, Later, Side, Pawn, File), doubled_pawn(Later, Pawn),
           isolated_pawn(Later, Pawn)
         )).
% @reason When Side is left with an isolated pawn on Square.
damage(weak_pawns, When, Side, Position, Later, pawns, 70) :-
    Pawn = piece(Side, pawn, Square),
    once(( new_weakness(Position, Later, Side, Pawn, _File), isolated_pawn(Later, Pawn) )),
    \+ passed(Later, Pawn).
% @reason When Side is left with doubled pawns on the File-file.
damage(weak_pawns, When, Side, Position, Later, pawns, 60) :-
    once(( new_weakness(Position, Later, Side, Pawn, File), doubled_pawn(Later, Pawn) )).
% @reason When Other has a good knight against a bad bishop, which its own pawns on Shade squares hem in.
damage(good_knight, When, Side, Position, Later, bad_bishop, 93) :-
    knight_against_bad_bishop(Later, Side, Shade),
    minor_pieces(Position, Side, [_, _|_]),
    opponent(Side, Other).
% @reason When Side has lost the bishop that guarded the Shade squares around the king.
damage(fianchetto_trade, When, Side, Position, Later, fianchetto, 86) :-
    fianchetto(Position, Side, Bishop, Shade),
    \+ ( stands(Later, Left), is_same_bishop(Bishop, Left) ),
    opponent(Side, Other),
    once(stands(Later, piece(Other, queen, _))).
% @reason When Other has the pair of bishops in an open position, where they are at their best.
damage(bishop_pair, When, Side, Position, Later, bishops, 84) :-
    piece_count(Position, piece(Side, bishop, _), 2),
    opponent(Side, Other),
    has_bishop_pair(Later, Other),
    is_open_position(Later),
    \+ new_weakness(Position, Later, Other, _Pawn, _File).
% @reason When Side has lost the pair of bishops, and Other keeps it.
damage(bishop_pair, When, Side, Position, Later, bishops, 75) :-
    opponent(Side, Other),
    piece_count(Position, piece(Side, bishop, _), 2),
    piece_count(Later, piece(Side, bishop, _), 1),
    piece_count(Later, piece(Other, bishop, _), 2).
% @reason When the Kinds are off, which suits Other, who is ahead in material.
damage(trade_when_behind, When, Side, Position, Later, trade, 88) :-
    opponent(Side, Other),
    material(Later, Side, Less),
    material(Later, Other, More),
    More - Less >= 100,
    once(( member(Kind-Kinds, [queen-queens, rook-rooks]),
           stands(Position, piece(Side, Kind, _)),
           stands(Position, piece(Other, Kind, _)),
           \+ stands(Later, piece(_, Kind, _))
         )),
    best_move(Later, Move),
    score(Later, Move, Score),
    ( turn(Later, Other) -> Score > 100 ; Score < -100 ).

% intruder(+Position, ?Piece)
%  Piece is a rook or queen on the enemy's last two ranks, or a knight on an advanced outpost.
intruder(Position, piece(Side, Kind, Square)) :-
    member(Kind-Least, [rook-7, queen-7, knight-5]),
    stands(Position, piece(Side, Kind, Square)),
    own_rank(Side, Square, Rank),
    Rank >= Least,
    ( Kind == knight -> strong_square(Position, Side, Square) ; \+ game_stage(Position, opening) ),
    piece_count(Position, piece(_, pawn, _), Pawns),
    Pawns >= 6.

% is_airy(+Position, +Side)
%  The king of Side has one pawn at most on the squares around it.
is_airy(Position, Side) :-
    stands(Position, piece(Side, king, Square)),
    aggregate_all(count, guards(Position, piece(Side, king, Square), piece(Side, pawn, _)), Pawns),
    Pawns =< 1.

% rook_on_open_file(+Position, +Side, ?File)
%  A rook of Side stands on the File-file, which is open.
rook_on_open_file(Position, Side, File) :-
    stands(Position, piece(Side, rook, Square)),
    file_state(Position, Side, Square, open),
    file(Square, File).

% has_pieces(+Position)
%  There is more on the board than kings and pawns.
has_pieces(Position) :-
    once(( member(Kind, [queen, rook, bishop, knight]), stands(Position, piece(_, Kind, _)) )).

% new_weakness(+Position, +Later, +Side, -Pawn, -File)
%  Pawn of Side, on the File-file in Later, is doubled or isolated there and was not in Position.
new_weakness(Position, Later, Side, Pawn, File) :-
    Pawn = piece(Side, pawn, Square),
    stands(Later, Pawn),
    file(Square, File),
    member(Weakness, [doubled_pawn, isolated_pawn]),
    call(Weakness, Later, Pawn),
    \+ ( stands(Position, piece(Side, pawn, Old)), file(Old, File),
         call(Weakness, Position, piece(Side, pawn, Old))
       ).

% @reason It answers the check by trading Piece for Victim.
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
% @reason The pawn is traded for Victim, which takes away the opponent's hold on the centre.
trade_off(pawn_trade, Position, Move, piece(_, pawn, _), Victim, 66) :-
    Victim = piece(_, pawn, Square),
    centrality(Square, 6),
    \+ step(Position, Move, 2, piece(_, pawn, _), _Moved, _Taken).

criticise(Position, Move, Idea, positional, Weight) :-
    yield(Position, Move, Net),
    Net >= 0,
    once(concession(Idea, Position, Move, Weight)).

idea(Idea) :-
    member(Idea, [misses_recapture, stranded_piece, gives_up_threat, loses_time, leaves_post]).

%! concession(?Idea, +Position, +Move, -Weight)
%  Move gives something up.

% @reason It does not take back on Square.
concession(misses_recapture, Position, Move, 300) :-
    rival(Position, Move, Position, Better),
    takes_back(Position, Better),
    upshot(Position, Better, regains(_, _)),
    moves(Position, Better, _Kind, _From, Square),
    \+ moves(Position, Move, _, _, Square).
% @reason On Square, Piece is shut in after Line: it has no safe square to go to.
concession(stranded_piece, Position, Move, 250) :-
    lands(Position, Move, Piece, _Next),
    Piece = piece(Side, Kind, Square),
    \+ memberchk(Kind, [pawn, king]),
    own_rank(Side, Square, Rank),
    Rank >= 6,
    member(Ply, [2, 4]),
    reached(Position, Move, Ply, Later),
    stands(Later, Piece),
    is_trapped(Later, Piece),
    line_to(Position, Move, Ply, Moves),
    Line = line(Moves).
% @reason Piece takes the square that Other needs for its retreat.
concession(cuts_off_retreat, Position, Move, 240) :-
    lands(Position, Move, Piece, Next),
    Piece = piece(_, _, Square),
    guards(Next, Other, Piece),
    could_go(Position, Other, Square, 0),
    reached(Position, Move, 2, Then),
    under_fire(Then, Other),
    is_trapped(Then, Other).
% @reason It lets Prey get away.
concession(gives_up_threat, Position, Move, 200) :-
    rival(Position, Move, Position, Better),
    upshot(Position, Better, wins(_, _)),
    prey(Position, Better, Prey),
    theirs(Position, Prey),
    step(Position, Move, 2, Prey, _Moved, none).
% @reason It loses time, as Piece is chased away at once.
concession(loses_time, Position, Move, 60) :-
    lands(Position, Move, Piece, Next),
    Piece \= piece(_, pawn, _),
    Piece \= piece(_, king, _),
    step(Position, Move, 2, _Was, Chaser, none),
    reached(Position, Move, 2, Then),
    threatens(Then, Chaser, Piece),
    \+ under_fire(Next, Piece),
    step(Position, Move, 3, Piece, _Moved, none).
% @reason Piece gives up control of Square.
concession(leaves_post, Position, Move, 80) :-
    along(Position, Move, 2, Next, Reply),
    \+ captures(Next, Reply, _Victim),
    deserts(Position, Move, Reply, Square),
    \+ safe_anyway(Position, Reply),
    mover(Position, Move, Piece).

% A pawn that falls late is not lost by force, but it shows what the better move looks after.
% @reason It leaves Pawn too weak: Line takes it.
criticise(Position, Move, weak_pawn_falls, neglects(Pawn), 115) :-
    upshot(Position, Move, Upshot),
    memberchk(Upshot, [level, regains(_, _)]),
    rival(Position, Move, Position, Better),
    score(Position, Move, Score),
    score(Position, Better, Best),
    Best - Score >= 90,
    turn(Position, Side),
    Pawn = piece(Side, pawn, _),
    once(( falls(Position, Move, Pawn, Ply),
           between(4, 8, Ply),
           \+ falls(Position, Better, Pawn, _),
           along(Position, Move, Ply, Before, Capture),
           profits(Before, Capture, _Victim, _Gain),
           \+ takes_back(Before, Capture),
           settled(Position, Move, Ply, _Pause, Ours),
           settled(Position, Better, Ply, _Same, Theirs),
           Ours < Theirs
         )),
    line_to(Position, Move, Ply, Moves),
    Line = line(Moves).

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
