% The words of plans: squares as either side sees them, the wings, and moves that are to come.
%
% Books describe a plan once, for White, and these rules do the same. When Black is the one who
% plays it, h7 stands for h2.

% seen_by(+Side, ?Named, ?Square)
%  Square is to Side what Named is to White.
seen_by(white, Square, Square).
seen_by(black, Named, Square) :-
    (   nonvar(Named)
    ->  square(Named, Column, Rank), place(black, Square, Column, Rank)
    ;   place(black, Square, Column, Rank), square(Named, Column, Rank)
    ).

% pawn_on(+Position, +Side, +Named)
%  Side has a pawn on what it sees as Named.
pawn_on(Position, Side, Named) :-
    seen_by(Side, Named, Square),
    stands(Position, piece(Side, pawn, Square)).

% pawns_on_file(+Position, +Side, +File, ?Count)
%  Side has Count pawns on the File-file.
pawns_on_file(Position, Side, File, Count) :-
    column(File, Column),
    aggregate_all(count, pawn_at(Position, Side, Column, _Rank), Count).

% goes_to(+Position, ?Move, ?Kind, +Named)
%  Move takes a Kind to what the mover sees as Named.
goes_to(Position, Move, Kind, Named) :-
    turn(Position, Side),
    seen_by(Side, Named, Square),
    moves(Position, Move, Kind, _From, Square).

% on_wing(+Square, ?Wing)
%  Square is on the Wing. That is queenside or kingside, of three files each.
on_wing(Square, Wing) :-
    square(Square, Column, _Rank),
    ( Column =< 3 -> Wing = queenside ; Column >= 6, Wing = kingside ).

%! sheltered(+Position, +Side, ?Wing)
%  The king of Side lives on the Wing, as it does after castling there.
sheltered(Position, Side, Wing) :-
    stands(Position, piece(Side, king, Throne)),
    place(Side, Throne, Column, Rank),
    Rank =< 2,
    Column =\= 6,
    on_wing(Throne, Wing).

% follows_with(+Position, +Move, -Before, -Step)
%  The side that plays Move goes on with Step, in Before, within its next four moves.
follows_with(Position, Move, Before, Step) :-
    member(Ply, [3, 5, 7, 9]),
    along(Position, Move, Ply, Before, Step).

% has_free_hand(+Position, +Move)
%  Move answers no check, threat or capture, and its line neither wins material nor loses any.
has_free_hand(Position, Move) :-
    \+ in_check(Position),
    upshot(Position, Move, level),
    \+ takes_back(Position, Move),
    \+ real_threat(Position, _Blow, _Gain).

% attacks_pawn_with(+Position, +Move, ?Square)
%  Move pushes a pawn up against the enemy pawn on Square.
attacks_pawn_with(Position, Move, Square) :-
    moves(Position, Move, pawn, _From, _To),
    \+ captures(Position, Move, _Victim),
    lands(Position, Move, Pawn, Next),
    attacks(Next, Pawn, piece(_, pawn, Square)).

% newly_supports(+Position, +Move, +Square)
%  Move adds a guard to Square, or brings a pawn to the square before it.
newly_supports(Position, Move, Square) :-
    stays_on_board(Position, Move, Piece, _Next),
    once(( newly_controls(Position, Move, Piece, Square) ; in_front(Piece, Square) )).

% brings_to_bear(+Position, +Move, -Piece, +Square)
%  Piece, neither pawn nor king, comes to bear on Square, and stays there for a move.
brings_to_bear(Position, Move, Piece, Square) :-
    lands(Position, Move, Piece, _Next),
    Piece = piece(_, Kind, _),
    \+ memberchk(Kind, [pawn, king]),
    newly_controls(Position, Move, Piece, Square),
    \+ captures(Position, Move, _Victim),
    keeps_its_post(Position, Move).

% trades_pieces(+Position, +Move, -Piece, -Victim)
%  Piece takes Victim, which is its equal and no pawn, and is taken in turn.
trades_pieces(Position, Move, Piece, Victim) :-
    captures(Position, Move, Victim),
    Victim \= piece(_, pawn, _),
    step(Position, Move, 1, Piece, Moved, Victim),
    \+ worth_more(Piece, Victim),
    \+ worth_more(Victim, Piece),
    step(Position, Move, 2, _Taker, _There, Moved).

% trades_pawns(+Position, +Move)
%  The pawn that makes Move takes a pawn, now or next move, or is taken by one at once.
trades_pawns(Position, Move) :-
    Enemy = piece(_, pawn, _),
    step(Position, Move, 1, piece(_, pawn, _), Pawn, Victim),
    once((   Victim = Enemy
         ;   step(Position, Move, 2, Enemy, _Moved, Pawn)
         ;   step(Position, Move, 3, Pawn, _Moved, Enemy)
         )).

% takes_file(+Position, +Move, +File)
%  Move brings a rook to the File-file from another, and it stays there for a move.
takes_file(Position, Move, File) :-
    moves(Position, Move, rook, From, To),
    file(To, File),
    \+ file(From, File),
    \+ captures(Position, Move, _Victim),
    keeps_its_post(Position, Move).

% takes_open_line(+Position, +Move)
%  Move takes a rook to a file without a pawn of its own, or gives a bishop more squares.
takes_open_line(Position, Move) :-
    \+ game_stage(Position, ending),
    mover(Position, Move, Piece),
    (   Piece = piece(Side, rook, _),
        moves(Position, Move, rook, _From, Square),
        \+ file_state(Position, Side, Square, closed),
        file(Square, File),
        takes_file(Position, Move, File)
    ;   Piece = piece(_, bishop, _),
        stays_on_board(Position, Move, Moved, Next),
        scope(Position, Piece, Before),
        scope(Next, Moved, After),
        After > Before
    ).

% turns_to_king(+Position, +Move, -Piece)
%  Piece comes to bear on the shelter of a king that has castled short, with the queens on.
turns_to_king(Position, Move, Piece) :-
    their_king(Position, piece(Other, king, _)),
    sheltered(Position, Other, kingside),
    once(ours(Position, piece(_, queen, _))),
    maplist(seen_by(Other), [f2, g2, h2], Shelter),
    mover(Position, Move, Was),
    \+ ( member(Old, Shelter), controls(Position, Was, Old) ),
    once(( member(Square, Shelter), brings_to_bear(Position, Move, Piece, Square) )).

% plan_claim(+Position, +Move, +Idea, -Claim)
%  Claim is that of Move as a step of the plan Idea.
%  It has the form of the plainer reason that the plan replaces, so that the two are not both told.
plan_claim(Position, Move, Idea, Claim) :-
    (   attacks_pawn_with(Position, Move, Square)
    ->  Claim = aims_at(Square)
    ;   Claim = prepares(Idea)
    ).
