% Two rooks, or queen and rook, against king: the ladder.
%
% One piece is a fence between the kings. The other checks on the next line, which
% drives the lone king back and becomes the new fence. When the lone king comes too
% near, the pieces cross to the other wing. Our own king is not needed.

plan(two_rooks, ladder_step, [mate, drive_back, confine, keep_distance, wait]).
plan(queen_and_rook, ladder_step, [mate, drive_back, confine, keep_distance, wait]).

suggest(Position, Move, Idea, positional, Gain) :-
    member(Method, [queen_and_rook, two_rooks]),
    planned(Position, Method, Idea, Move, Gain),
    ladder_step(Idea, Position, Move, _Flaw).

%! ladder_step(?Idea, +Position, ?Move, -Flaw)
%  Move is a step towards mate with two heavy pieces.

% @reason The lone king has run out of squares.
ladder_step(mate, Position, Move, 0) :-
    checkmates(Position, Move).
% @reason The next rung of the ladder: one piece holds the line, and the other checks the king back.
ladder_step(drive_back, Position, Move, Fewer) :-
    lines_left(Position, Lines),
    checks(Position, Move),
    spoils_nothing(Position, Move, Next),
    aggregate_all(max(Left), ( after(Next, _Reply, Then), lines_left(Then, Left) ), Fewer),
    Fewer < Lines.
% @reason The Kind cuts the lone king off, and confines it nearer to the edge.
ladder_step(confine, Position, Move, Stance) :-
    lines_left(Position, Lines),
    ladder_move(Position, Move, Kind, Stance),
    heavy_kind(Kind),
    Stance = stance(Fewer, _, _, _),
    Fewer < Lines.
% @reason The Kind gets ready for the next check, at a safe distance from the lone king.
ladder_step(keep_distance, Position, Move, Stance) :-
    ladder_move(Position, Move, Kind, Stance),
    heavy_kind(Kind).
% @reason A waiting move, which keeps both pieces safe and looks for an open line.
ladder_step(wait, Position, Move, InLine-Nearness) :-
    kings(Position, King, Enemy),
    turn(Position, Side),
    ladder_piece(Position, Side, From),
    moves(Position, Move, _Kind, From, _To),
    spoils_nothing(Position, Move, Next),
    findall(Square, ladder_piece(Next, Side, Square), Squares),
    aggregate_all(count,
                  ( member(Square, Squares),
                    apart(Square, King, Files, Ranks),
                    Files * Ranks =:= 0
                  ),
                  InLine),
    aggregate_all(sum(-Steps),
                  ( member(Square, Squares), distance(Square, Enemy, Steps) ),
                  Nearness).

%! ladder_piece(+Position, +Side, -Square)
%  Side has a queen or a rook on Square.
ladder_piece(Position, Side, Square) :-
    stands(Position, piece(Side, Kind, Square)),
    heavy_kind(Kind).

%! heavy_kind(?Kind)
%  A Kind can hold a whole rank or file.
heavy_kind(queen).
heavy_kind(rook).

%! fence(+Square, +King, +Enemy, -Edge, -Lines)
%  The piece on Square keeps Enemy on the Lines lines next to Edge, and King is behind it.
fence(Square, King, Enemy, Edge, Lines) :-
    seen_from(Edge, Square, _, Lines),
    seen_from(Edge, Enemy, _, EnemyDepth),
    EnemyDepth < Lines,
    seen_from(Edge, King, _, KingDepth),
    KingDepth > Lines.

%! lines_left(+Position, -Lines)
%  The best fence leaves the lone king Lines ranks or files, of the eight.
lines_left(Position, Lines) :-
    kings(Position, King, Enemy),
    turn(Position, Side),
    findall(Left,
            ( ladder_piece(Position, Side, Square), fence(Square, King, Enemy, _Edge, Left) ),
            All),
    min_list([8|All], Lines).

%! ladder_move(+Position, ?Move, -Kind, -Stance)
%  Move is a quiet move of a Kind, after which there is a fence. The least Stance is the
%  best: few lines left, a free way for the other piece, and both far from the king.
ladder_move(Position, Move, Kind, stance(Lines, Hindrance, Nearest, Both)) :-
    kings(Position, King, Enemy),
    turn(Position, Side),
    ladder_piece(Position, Side, From),
    ladder_piece(Position, Side, Other),
    Other \== From,
    moves(Position, Move, Kind, From, To),
    once(( fence(To, King, Enemy, _, _) ; fence(Other, King, Enemy, _, _) )),
    spoils_nothing(Position, Move, Next),
    \+ in_check(Next),
    member(Fence-Runner, [To-Other, Other-To]),
    fence(Fence, King, Enemy, Edge, Lines),
    seen_from(Edge, Enemy, EnemyAlong, _),
    seen_from(Edge, Fence, FenceAlong, _),
    seen_from(Edge, Runner, RunnerAlong, _),
    Nearest is -min(abs(FenceAlong - EnemyAlong), abs(RunnerAlong - EnemyAlong)),
    Both is -abs(FenceAlong - EnemyAlong) - abs(RunnerAlong - EnemyAlong),
    hindrance(Runner, [Fence, King], Enemy, Edge, Hindrance).

%! hindrance(+Runner, +Friends, +Enemy, +Edge, -Level)
%  Runner is ready to check (0), must first cross to the far wing (1), or cannot even
%  do that because one of Friends is on its line (2).
hindrance(Runner, Friends, Enemy, Edge, Level) :-
    seen_from(Edge, Runner, Along, Depth),
    seen_from(Edge, Enemy, EnemyAlong, _),
    (   abs(Along - EnemyAlong) >= 3,
        \+ ( member(Friend, Friends), blocks_the_way(Friend, Runner, Edge) )
    ->  Level = 0
    ;   member(Friend, Friends),
        seen_from(Edge, Friend, _, Depth)
    ->  Level = 2
    ;   Level = 1
    ).

%! blocks_the_way(+Obstacle, +Runner, +Edge)
%  Obstacle stands between Runner and Edge.
blocks_the_way(Obstacle, Runner, Edge) :-
    seen_from(Edge, Runner, Along, RunnerDepth),
    seen_from(Edge, Obstacle, Along, Depth),
    Depth < RunnerDepth.
