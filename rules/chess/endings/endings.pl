% The words that the endgame plans are written in.
%
% A plan is a list of ideas, the most ambitious first, and a predicate
% Step(Idea, Position, Move, Flaw) with a clause for each. The first idea that can be
% carried out is the one to follow, by the moves with the least Flaw. A plan needs no memory
% of the game: each step leads to a position where the same step or an earlier one applies.
% No step looks further than its move and the reply.

%! plan(?Method, ?Step, ?Ideas)
%  The advice for playing by Method is Ideas, in that order. Step has a clause for each.
:- dynamic plan/3.

idea(Idea) :-
    plan(_Method, _Step, Ideas),
    member(Idea, Ideas).

%! called_for(+Position, ?Method, -Gain)
%  A known case says that it is time to play by Method, and is trusted by Gain.
:- dynamic called_for/3.

%! planned(+Position, ?Method, ?Idea, ?Move, -Gain)
%  Move is the next step of the plan, which is worth Gain.
planned(Position, Method, Idea, Move, Gain) :-
    called_for(Position, Method, Gain),
    next_step(Position, Method, Step, Moves),
    Idea = Step,
    member(Move, Moves).

%! next_step(+Position, +Method, -Idea, -Moves)
%  Idea is the first advice of Method that can be followed, and Moves do it best.
:- table next_step/4.
next_step(Position, Method, Idea, Moves) :-
    plan(Method, Step, Ideas),
    once(( member(Idea, Ideas),
           findall(Flaw-Move, call(Step, Idea, Position, Move, Flaw), Rated),
           least_flawed(Rated, Moves)
         )).

%! least_flawed(+Rated, -Moves)
%  Moves are those of the Flaw-Move pairs Rated that have the least flaw.
least_flawed(Rated, Moves) :-
    sort(Rated, Sorted),
    Sorted = [Least-_|_],
    findall(Move, member(Least-Move, Sorted), Moves).

%! kings(+Position, -King, -Enemy)
%  The king of the side to move is on King, and the other on Enemy.
kings(Position, King, Enemy) :-
    ours(Position, piece(_, king, King)),
    theirs(Position, piece(_, king, Enemy)).

%! spoils_nothing(+Position, +Move, -Next)
%  Move neither stalemates nor leaves anything to be taken.
spoils_nothing(Position, Move, Next) :-
    after(Position, Move, Next),
    \+ captures(Next, _Capture, _Victim),
    \+ stalemate(Next).

%! flight(+Position, -Square)
%  The king of the side to move can go to Square.
flight(Position, Square) :-
    moves(Position, _Move, king, _From, Square).

%! seen_from(?Edge, +Square, -Along, -Depth)
%  Square is Along squares along Edge, and Depth lines away from it.
seen_from(south, Square, Column, Depth) :- square(Square, Column, Rank), Depth is Rank - 1.
seen_from(north, Square, Column, Depth) :- square(Square, Column, Rank), Depth is 8 - Rank.
seen_from(west, Square, Rank, Depth) :- square(Square, Column, Rank), Depth is Column - 1.
seen_from(east, Square, Rank, Depth) :- square(Square, Column, Rank), Depth is 8 - Column.

%! apart(+First, +Second, -Files, -Ranks)
%  First and Second are Files files and Ranks ranks apart.
apart(First, Second, Files, Ranks) :-
    square(First, Column, Rank),
    square(Second, OtherColumn, OtherRank),
    Files is abs(Column - OtherColumn),
    Ranks is abs(Rank - OtherRank).

%! walk(+First, +Second, -Steps)
%  It is Steps steps from First to Second along files and ranks.
walk(First, Second, Steps) :-
    apart(First, Second, Files, Ranks),
    Steps is Files + Ranks.

%! in_opposition(+King, +Enemy)
%  The kings on King and Enemy face each other with one square between them.
in_opposition(King, Enemy) :-
    apart(King, Enemy, Files, Ranks),
    memberchk(Files-Ranks, [0-2, 2-0]).

%! box(+Corner, +Enemy, -Width, -Height)
%  The lines through Corner shut the king on Enemy into Width by Height squares.
box(Corner, Enemy, Width, Height) :-
    square(Corner, Column, Rank),
    square(Enemy, EnemyColumn, EnemyRank),
    lines_beyond(Column, EnemyColumn, Width),
    lines_beyond(Rank, EnemyRank, Height).

%! lines_beyond(+Line, +EnemyLine, -Count)
%  There are Count lines on that side of Line where EnemyLine is.
lines_beyond(Line, EnemyLine, Count) :- EnemyLine < Line, Count is Line - 1.
lines_beyond(Line, EnemyLine, Count) :- EnemyLine > Line, Count is 8 - Line.

%! divides(+Square, +King, +Enemy)
%  The file or the rank of Square runs between King and Enemy.
divides(Square, King, Enemy) :-
    square(Square, Column, Rank),
    square(King, KingColumn, KingRank),
    square(Enemy, EnemyColumn, EnemyRank),
    min((KingColumn - Column) * (EnemyColumn - Column), (KingRank - Rank) * (EnemyRank - Rank)) < 0.

%! within_reach(+Square, +King, +Enemy)
%  King can guard Square by the time that Enemy attacks it.
within_reach(Square, King, Enemy) :-
    distance(King, Square, Ours),
    distance(Enemy, Square, Theirs),
    Ours =< Theirs.

%! at_the_edge(+Square)
%  Square is on the edge of the board.
at_the_edge(Square) :-
    once(seen_from(_Edge, Square, _Along, 0)).

%! closes_net(+Position, ?Move, +Kind)
%  After Move the lone king can only step to where the Kind mates it.
closes_net(Position, Move, Kind) :-
    kings(Position, _King, Enemy),
    once(ours(Position, piece(_, Kind, _))),
    at_the_edge(Enemy),
    spoils_nothing(Position, Move, Next),
    theirs(Next, piece(_, king, King)),
    theirs(Next, piece(_, Kind, Piece)),
    mating_net(Next, King, Piece).

%! mating_net(+Next, +King, +Piece)
%  Wherever the lone king goes, it is on an edge with King barring the way out, and
%  the rook or queen on Piece is far enough to one side to check along that edge.
mating_net(Next, King, Piece) :-
    forall(flight(Next, Enemy),
           ( seen_from(Edge, Enemy, Along, 0),
             seen_from(Edge, King, KingAlong, 2),
             memberchk(Along-KingAlong, [Same-Same, 1-2, 8-7]),
             seen_from(Edge, Piece, PieceAlong, _Depth),
             abs(PieceAlong - Along) >= 2
           )).

%! nearer(+First, +Second, +Goal)
%  First is nearer to Goal than Second is.
nearer(First, Second, Goal) :-
    distance(First, Goal, Near),
    distance(Second, Goal, Far),
    Near < Far.

%! armies(+Position, ?Ours, ?Theirs)
%  Beside the kings, the side to move has Ours and the other side Theirs, the dearest first.
:- table armies/3.
armies(Position, Ours, Theirs) :-
    both_counts(Position, OurCounts, TheirCounts),
    men(OurCounts, Ours),
    men(TheirCounts, Theirs).

%! prospect(+Position, +Move, ?Prospect)
%  By the search's score, the prospect after Move is a Prospect.
%  That is win, draw, loss or unclear. Only an explaining rule may ask.
prospect(Position, Move, Prospect) :-
    score(Position, Move, Score),
    (   Score >= 200
    ->  Prospect = win
    ;   Score =< -200
    ->  Prospect = loss
    ;   abs(Score) =< 50
    ->  Prospect = draw
    ;   Prospect = unclear
    ).

%! does_better(+First, +Second)
%  First has a better result in prospect than Second. Both are Position-Move pairs.
does_better(Position-Move, Elsewhere-Other) :-
    prospect(Position, Move, Better),
    prospect(Elsewhere, Other, Worse),
    memberchk(Better-Worse, [win-draw, win-loss, draw-loss]).
