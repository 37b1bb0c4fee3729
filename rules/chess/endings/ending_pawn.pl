% King and pawn against king, for both sides.
%
% A pawn queens if the lone king cannot catch it, or if its own king gets to one of its
% key squares. So the king goes first, and the pawn follows only when the king is sure
% of a key square after that too. The defender tries to deny it those squares.

plan(pawn, pawn_step, [promote, pawn_run, escort, outflank, opposition, key_square, advance]).
plan(stop_pawn, blockade_step, [win_target, opposition, blockade]).

suggest(Position, Move, Idea, positional, Gain) :-
    planned(Position, pawn, Idea, Move, Gain),
    pawn_step(Idea, Position, Move, _Flaw).
suggest(Position, Move, Idea, positional, Gain) :-
    planned(Position, stop_pawn, Idea, Move, Gain),
    blockade_step(Idea, Position, Move, _Flaw).

%! pawn_step(?Idea, +Position, ?Move, -Flaw)
%  Move is a step towards queening the pawn.

% @reason The pawn becomes a Kind, which cannot be taken and does not stalemate.
pawn_step(promote, Position, Move, Order) :-
    member(Order-Kind, [1-queen, 2-rook]),
    promotes(Position, Move, Kind),
    spoils_nothing(Position, Move, _Next).
% @reason The pawn runs: the lone king is outside its square and cannot catch it.
pawn_step(pawn_run, Position, Move, ToGo) :-
    pawn_push(Position, Move, Pawn, Next),
    kings(Position, King, _Enemy),
    forall(flight(Next, Enemy), outruns(Pawn, King, Enemy)),
    moves_to_queen(Pawn, ToGo).
% @reason The pawn advances under escort: its king is still sure of a key square.
pawn_step(escort, Position, Move, ToGo) :-
    pawn_push(Position, Move, Pawn, Next),
    kings(Position, King, _Enemy),
    forall(flight(Next, Enemy), wins_by(Pawn, King, Enemy, _Steps)),
    moves_to_queen(Pawn, ToGo).
% @reason The king crosses in front of its pawn, so as not to stalemate the lone king in the corner.
pawn_step(outflank, Position, Move, 0) :-
    kings(Position, _King, Enemy),
    foremost_pawn(Position, Pawn),
    cornered(Pawn, Enemy, 3),
    ahead_of(Pawn, 0, 1, Ahead),
    escort_step(Position, Move, Ahead, _Next).
% @reason The king takes the opposition: the lone king must give way.
pawn_step(opposition, Position, Move, 0) :-
    kings(Position, _King, Enemy),
    foremost_pawn(Position, Pawn),
    least_flawed_walks(Position, Pawn, Moves),
    member(Move, Moves),
    moves(Position, Move, king, _From, To),
    in_opposition(To, Enemy).
% @reason The king leads the pawn, by way of its key squares: Keys.
pawn_step(key_square, Position, Move, 0) :-
    foremost_pawn(Position, Pawn),
    findall(Key, key_square(Pawn, Key), Keys),
    Keys \== [],
    least_flawed_walks(Position, Pawn, Moves),
    member(Move, Moves).
% @reason The pawn moves on, as its king cannot protect it where it stands.
pawn_step(advance, Position, Move, ToGo) :-
    pawn_push(Position, Move, Pawn, _Next),
    moves_to_queen(Pawn, ToGo).

%! least_flawed_walks(+Position, +Pawn, -Moves)
%  Moves are the king's best ways to lead Pawn.
:- table least_flawed_walks/3.
least_flawed_walks(Position, Pawn, Moves) :-
    findall(Flaw-Move, walk_flaw(Position, Pawn, Move, Flaw), Rated),
    least_flawed(Rated, Moves).

%! walk_flaw(+Position, +Pawn, -Move, -Flaw)
%  The king's Move has Flaw. Best is the shortest sure way to a key square. Failing that
%  comes the opposition in front of Pawn, and then losing least ground in the race.
walk_flaw(Position, Pawn, Move, Flaw) :-
    kings(Position, _King, Enemy),
    escort_step(Position, Move, To, Next),
    findall(Flight, flight(Next, Flight), Flights),
    lead(Pawn, To, Lead),
    (   maplist(shortest_win(Pawn, To), Flights, Ways)
    ->  max_list(Ways, Longest),
        file(To, File),
        file_from_edge(File, Inland),
        Flaw = [1, Longest, Lead, Inland]
    ;   ranks_ahead(Pawn, To, Ahead),
        Ahead > 0,
        faces(Pawn, To, Enemy),
        maplist(looks_after(Pawn, To), Flights)
    ->  Flaw = [2]
    ;   maplist(lag(Pawn, To), Flights, Lags),
        max_member(Worst, Lags),
        Flaw = [3, Worst, Lead]
    ).

%! blockade_step(?Idea, +Position, ?Move, -Flaw)
%  Move is the lone king's best try against the pawn.

% @reason The king takes the last pawn, and the game is drawn.
blockade_step(win_target, Position, Move, 0) :-
    captures(Position, Move, piece(_, pawn, _)).
% @reason The king takes the opposition, which keeps the other king from the key squares.
blockade_step(opposition, Position, Move, 0) :-
    kings(Position, _King, Enemy),
    theirs(Position, piece(Side, pawn, Square)),
    moves(Position, Move, king, _From, To),
    apart(To, Enemy, 0, 2),
    own_rank(Side, Square, PawnRank),
    own_rank(Side, Enemy, EnemyRank),
    own_rank(Side, To, Rank),
    PawnRank =< EnemyRank,
    EnemyRank < Rank,
    apart(Square, Enemy, Files, _),
    Files =< 1,
    pawn_danger(Position, Move, 0).
% @reason The king does best to get in the pawn's way, and to contest its key squares.
blockade_step(blockade, Position, Move, way(Danger, Steps, Files)) :-
    theirs(Position, piece(Side, pawn, Square)),
    moves_to_queen(piece(Side, pawn, Square), ToGo),
    ( at_the_edge(Square) -> Ranks = ToGo ; Ranks is min(2, ToGo) ),
    ahead_of(piece(Side, pawn, Square), 0, Ranks, Stop),
    moves(Position, Move, king, _From, To),
    pawn_danger(Position, Move, Danger),
    distance(To, Stop, Steps),
    apart(To, Stop, Files, _Ranks).

%! pawn_danger(+Position, +Move, -Level)
%  After the lone king's Move the pawn can run (2), a key square falls (1), or neither (0).
pawn_danger(Position, Move, Level) :-
    after(Position, Move, Next),
    kings(Next, King, Enemy),
    foremost_pawn(Next, Pawn),
    (   outruns(Pawn, King, Enemy)
    ->  Level = 2
    ;   wins_by(Pawn, King, Enemy, _Steps)
    ->  Level = 1
    ;   Level = 0
    ).

%! foremost_pawn(+Position, -Pawn)
%  Pawn is the one of ours that is nearest to queening.
foremost_pawn(Position, Pawn) :-
    findall(ToGo-piece(Side, pawn, Square),
            ( ours(Position, piece(Side, pawn, Square)),
              moves_to_queen(piece(Side, pawn, Square), ToGo)
            ),
            Pawns),
    msort(Pawns, [_-Pawn|_]).

%! pawn_push(+Position, ?Move, -Pawn, -Next)
%  Move safely advances Pawn, short of the last rank.
pawn_push(Position, Move, piece(Side, pawn, To), Next) :-
    foremost_pawn(Position, piece(Side, pawn, From)),
    moves(Position, Move, pawn, From, To),
    \+ promotes(Position, Move, _Kind),
    spoils_nothing(Position, Move, Next).

%! escort_step(+Position, ?Move, -To, -Next)
%  The king goes to To without losing the pawn or giving stalemate.
escort_step(Position, Move, To, Next) :-
    moves(Position, Move, king, _From, To),
    spoils_nothing(Position, Move, Next).

%! lead(+Pawn, +King, -Flaw)
%  King is Flaw from its best place: ahead of Pawn, and on the next file, out of its way.
lead(piece(Side, pawn, Square), King, Flaw) :-
    own_rank(Side, Square, PawnRank),
    own_rank(Side, King, Rank),
    apart(Square, King, Files, _),
    Flaw is 2 * abs(min(7, PawnRank + 3) - Rank) + abs(Files - 1).
