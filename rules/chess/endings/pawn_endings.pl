% Pawn endings: the opposition, the outside passed pawn and the breakthrough.
%
% With only kings and pawns left, one move decides the game. A king must give way because it is
% its turn, or is lured from its pawns, or is too far away when a pawn gets through.

:- discontiguous explain/5.

%! pawn_ending(+Position)
%  Only kings and pawns are left.
pawn_ending(Position) :-
    piece_count(Position, piece(_, pawn, _), Pawns),
    Men is Pawns + 2,
    piece_count(Position, _Any, Men).

% The opposition

explain(Position, Move, opposition, positional, 940) :-
    opposition(Position, Move, _Kind, _Other).

%! opposition(+Position, +Move, -Kind, -Other)
%  The king takes the Kind: Other has to move, and must give way.
%  Kings often face each other to no purpose. It counts only if the turn to move changes the result.
opposition(Position, Move, Kind, Other) :-
    pawn_ending(Position),
    quiet_move(Position, Move, piece(_, king, _), piece(_, king, To), Next),
    their_king(Position, piece(Other, king, Enemy)),
    apart(To, Enemy, Files, Ranks),
    msort([Files, Ranks], Gap),
    memberchk(Gap-Kind, [ [0, 2]-opposition, [2, 2]-diagonal_opposition,
                          [0, 4]-distant_opposition, [0, 6]-distant_opposition
                        ]),
    after_pass(Next, Passed),
    best_move(Passed, Forced),
    does_better(Position-Move, Passed-Forced).

criticise(Position, Move, loses_opposition, positional, 1100) :-
    loses_opposition(Position, Move, _Other, _Taking).

%! loses_opposition(+Position, +Move, -Other, -Taking)
%  It gives up the opposition, which Other takes with Taking.
loses_opposition(Position, Move, Other, later([Move], Reply)) :-
    pawn_ending(Position),
    best_move(Position, Best),
    does_better(Position-Best, Position-Move),
    along(Position, Move, 2, Next, Reply),
    turn(Next, Other),
    opposition(Next, Reply, _Kind, _Side).

% The outside passed pawn

% Whether the decoy wins is a matter of counting, so this is said only once the search agrees.
explain(Position, Move, outside_passer, positional, 1000) :-
    outside_passer(Position, Move, _Pawn),
    prospect(Position, Move, win).

%! outside_passer(+Position, ?Move, -Pawn)
%  Move makes use of the outside passed pawn.

% @reason The outside passed pawn is a decoy: their king has to go and stop it, and leaves the
%  pawns on the other wing.
outside_passer(Position, Move, Pawn) :-
    pawn_ending(Position),
    pawn_move(Position, Move, _Before, Pawn, Next),
    decoy(Next, Pawn).
% @reason Their king is tied to the outside passed pawn on Square, so this king goes for the pawns
%  on the other wing.
outside_passer(Position, Move, Pawn) :-
    pawn_ending(Position),
    Pawn = piece(_, pawn, Square),
    ours(Position, Pawn),
    moves(Position, Move, king, From, To),
    apart(From, Square, Before, _),
    apart(To, Square, After, _),
    After > Before,
    ranks_ahead(Pawn, From, Old),
    ranks_ahead(Pawn, To, New),
    New >= Old,
    kings(Position, _King, Enemy),
    apart(Enemy, Square, Chase, _),
    Chase < After,
    after(Position, Move, Next),
    decoy(Next, Pawn),
    once(( ours(Next, piece(_, pawn, Prey)), nearer(To, From, Prey), nearer(To, Enemy, Prey) )).

%! decoy(+Next, +Pawn)
%  Pawn is passed, near the edge and far from all their pawns. Their king, which is to move, can
%  catch it, and then there are still pawns to win with.
decoy(Next, piece(Side, pawn, Square)) :-
    passed(Next, piece(Side, pawn, Square)),
    file(Square, File),
    file_from_edge(File, Inland),
    Inland =< 2,
    forall(ours(Next, piece(_, pawn, Far)), ( apart(Square, Far, Files, _), Files >= 2 )),
    forall(( ours(Next, Rival), passed(Next, Rival), Rival = piece(_, _, Runner) ),
           ( file(Runner, RivalFile), file_from_edge(RivalFile, Further), Further > Inland )),
    once(( theirs(Next, piece(Side, pawn, Last)),
           apart(Square, Last, Wide, _),
           Wide >= 4,
           \+ passed(Next, piece(Side, pawn, Last))
         )),
    kings(Next, _Chaser, King),
    once(( flight(Next, Enemy), \+ outruns(piece(Side, pawn, Square), King, Enemy) )).

% The breakthrough

% The gain makes up for the pawns that are given.
suggest(Position, Move, breakthrough, textbook, 450) :-
    breakthrough(Position, Move, _Line).

explain(Position, Move, breakthrough, positional, 1200) :-
    breakthrough(Position, Move, _Line),
    prospect(Position, Move, win).

%! breakthrough(+Position, ?Move, -Line)
%  A breakthrough: if the pawn is taken, another gets through, and their king cannot catch it: Line.
breakthrough(Position, Move, line(Moves)) :-
    pawn_ending(Position),
    offers_pawn(Position, Move, 2, Moves),
    \+ runs_first(Position, _Run).

%! offers_pawn(+Position, ?Move, +Offers, -Moves)
%  Move offers a pawn to a pawn. However it is taken, another runs through, after Offers such
%  offers at most. Moves show how.
offers_pawn(Position, Move, Offers, [Move|Moves]) :-
    Offers > 0,
    moves(Position, Move, pawn, _From, Square),
    \+ captures(Position, Move, _Victim),
    after(Position, Move, Next),
    once(attacks(Next, piece(_, pawn, _), piece(_, pawn, Square))),
    findall(Capture, captures(Next, Capture, piece(_, pawn, Square)), Captures),
    Left is Offers - 1,
    maplist(gets_through(Next, Left), Captures, [Moves|_]).

%! gets_through(+Position, +Offers, +Capture, -Moves)
%  After Capture a pawn gets through by Moves, with Offers more offers at most.
gets_through(Position, Offers, Capture, [Capture|Moves]) :-
    after(Position, Capture, Next),
    once(( runs_first(Next, Run), Moves = [Run] ; offers_pawn(Next, _Offer, Offers, Moves) )).

%! runs_first(+Position, -Move)
%  Move starts a pawn that nothing can stop, and that queens before any of theirs.
runs_first(Position, Move) :-
    Pawn = piece(Side, pawn, Square),
    ours(Position, Pawn),
    kings(Position, King, Enemy),
    outruns(Pawn, King, Enemy),
    once(moves(Position, Move, pawn, Square, _To)),
    \+ ( theirs(Position, piece(_, pawn, Guard)),
         apart(Square, Guard, 1, _),
         ranks_ahead(Pawn, Guard, Ranks),
         Ranks >= 2
       ),
    \+ ( stands(Position, piece(_, _, Block)), in_pawns_way(Side, Square, Block) ),
    moves_to_queen(Pawn, Ours),
    forall(( theirs(Position, Rival), passed(Position, Rival) ),
           ( moves_to_queen(Rival, Theirs), Theirs > Ours )).
