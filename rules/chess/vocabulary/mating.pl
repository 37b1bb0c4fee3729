% The words for talking about mate, which several themes share.
%
% Several rules ask the same questions, so the answers are tabled. A table is always
% filled for all moves at once.

:- table forced_mates/2, mate_threats/2.

%! their_king(+Position, -King)
%  King belongs to the side that waits.
their_king(Position, piece(Side, king, Square)) :-
    theirs(Position, piece(Side, king, Square)).

%! can_mate(+Position)
%  The side to move has a mate in one.
can_mate(Position) :-
    once(checkmates(Position, _Move)).

%! forces_mate(+Position, ?Move, ?Moves)
%  Move mates in Moves, and no move mates sooner.
forces_mate(Position, Move, Moves) :-
    forced_mates(Position, Mates),
    member(Move-Moves, Mates).

%! forced_mates(+Position, -Mates)
%  All moves are tried for a mate in one or two. Mates has Move-Moves pairs.
forced_mates(Position, Mates) :-
    (   can_mate(Position)
    ->  findall(Move-1, checkmates(Position, Move), Mates)
    ;   findall(Move-2, ( presses(Position, Move), leaves_no_defence(Position, Move) ), Found),
        sort(Found, Mates)
    ).

%! presses(+Position, -Move)
%  Move gives check, threatens mate, or leaves the opponent next to no moves.

% @reason Move leaves few replies, as it is a check.
presses(Position, Move) :-
    checks(Position, Move).
% @reason Move must be answered, as it threatens mate.
presses(Position, Move) :-
    threatens_mate(Position, Move, _Mate).
% @reason The opponent has few moves.
presses(Position, Move) :-
    after_pass(Position, Waiting),
    move_count(Waiting, Replies),
    Replies =< 10,
    moves(Position, Move, _Kind, _From, _To).

%! leaves_no_defence(+Position, +Move)
%  Every reply to Move allows mate.
leaves_no_defence(Position, Move) :-
    after(Position, Move, Next),
    \+ stalemate(Next),
    \+ avoids_mate(Next, _Reply).

%! avoids_mate(+Position, ?Move)
%  Move does not allow mate in one.
avoids_mate(Position, Move) :-
    moves(Position, Move, _Kind, _From, _To),
    after(Position, Move, Next),
    \+ can_mate(Next).

%! threatens_mate(+Position, ?Move, -Mate)
%  Move is no check, but mate would follow if the opponent did nothing. Mate is that move.
threatens_mate(Position, Move, Mate) :-
    mate_threats(Position, Threats),
    member(Move-Mate, Threats).

%! mate_threats(+Position, -Threats)
%  All moves are tried for a threat of mate. Threats has Move-Mate pairs.
mate_threats(Position, Threats) :-
    findall(Move-Mate,
            ( after(Position, Move, Next),
              after_pass(Next, Again),
              once(checkmates(Again, Mate))
            ),
            Threats).

%! mating_line(+Position, ?Move, -Line, -Mated)
%  Move can be played out to mate. Line is one way, and ends in Mated.
mating_line(Position, Move, [Move], Mated) :-
    forces_mate(Position, Move, 1),
    after(Position, Move, Mated).
mating_line(Position, Move, [Move, Reply, Mate], Mated) :-
    forces_mate(Position, Move, 2),
    after(Position, Move, Next),
    natural_reply(Next, Reply),
    after(Next, Reply, Last),
    checkmates(Last, Mate),
    after(Last, Mate, Mated).

%! finish(+Position, +Move, -Finish, -Mated)
%  Move leads to this mate.
%  Where the reply is forced, the mating move alone tells which line is meant.
finish(Position, Move, Finish, Mated) :-
    mating_line(Position, Move, Line, Mated),
    (   Line = [Move, Reply, Mate],
        after(Position, Move, Next),
        move_count(Next, 1)
    ->  Finish = later([Move, Reply], Mate)
    ;   Finish = line(Line)
    ).

%! natural_reply(+Position, -Reply)
%  Reply is a legal move. Those that a player would try first come first.
natural_reply(Position, Reply) :-
    findall(Gain-Move, exchange(Position, Move, Gain), Rated),
    sort(1, @>=, Rated, BestFirst),
    member(_Gain-Reply, BestFirst).
