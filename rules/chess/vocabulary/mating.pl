% The words for talking about mate, which several themes share.
%
% The board itself finds the mates in one or two, as forces_mate/3 and threatens_mate/3.

%! their_king(+Position, -King)
%  King belongs to the side that waits.
%  @working
their_king(Position, piece(Side, king, Square)) :-
    theirs(Position, piece(Side, king, Square)).

%! can_mate(+Position)
%  The side to move has a mate in one.
can_mate(Position) :-
    once(checkmates(Position, _Move)).

%! avoids_mate(+Position, ?Move)
%  Move does not allow mate in one.
avoids_mate(Position, Move) :-
    moves(Position, Move, _Kind, _From, _To),
    after(Position, Move, Next),
    \+ can_mate(Next).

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
