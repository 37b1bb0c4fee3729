% Lasting damage: what a few moves leave behind.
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
    once(damage(Idea, When, Side, Position, Later, Harm, Weight)),
    \+ ( Weight < 95, costs_more_than(Position, Move, 200) ).

% costs_more_than(+Position, +Move, +Centipawns)
%  Move scores so far below its rival that no small weakness accounts for it.
costs_more_than(Position, Move, Centipawns) :-
    rival(Position, Move, Position, Better),
    score(Position, Move, Score),
    score(Position, Better, Best),
    Best - Score > Centipawns.

idea(Idea) :-
    member(Idea, [ open_king, lost_castling, weak_pawns, new_passed_pawn, bishop_pair, pawn_ending,
                   trade_when_behind, invasion, lost_file, attack_ends, good_knight,
                   fianchetto_trade, passed_pawn_runs
                 ]).

% harm_done(+Position, +Move, +Side, ?Harm, -Later, -When)
%  The line of Move does Harm to Side within three moves, first by Later. A weakness must last.
harm_done(Position, Move, Side, Harm, Later, when(Moves)) :-
    upshot(Position, Move, Upshot),
    memberchk(Upshot, [level, regains(_, _), wins(100, _)]),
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
           ( Harm == pawns -> Plies =< 4 ; Plies =< 7 ),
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
    once(( pawn_at(Position, Side, Column, Rank), Rank =< 4 )),
    \+ pawn_at(Later, Side, Column, _),
    column(File, Column).
% @reason When Side can no longer castle, and the king is stuck in the centre.
damage(lost_castling, When, Side, Position, Later, castling, 95) :-
    once(may_castle(Position, Side, _Wing)),
    opponent(Side, Other),
    once(stands(Later, piece(Other, queen, _))),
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
    once(( passed(Later, piece(Other, pawn, Square)),
           \+ passed(Position, piece(Other, pawn, Square))
         )),
    own_rank(Other, Square, Rank),
    once(( Rank >= 5 ; game_stage(Later, ending) )).
% @reason When Other has got a Kind deep into Side's position, on Square.
damage(invasion, When, Side, Position, Later, invasion, 84) :-
    opponent(Side, Other),
    intruder(Later, piece(Other, Kind, Square)),
    \+ stands(Position, piece(Other, Kind, Square)),
    \+ attacks(Later, _Defender, piece(Other, Kind, Square)),
    \+ in_check(Later),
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
    \+ passed(Later, Pawn),
    square(Square, Column, _Rank),
    between(3, 6, Column),
    opponent(Side, Other),
    file_state(Later, Other, Square, half_open).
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
