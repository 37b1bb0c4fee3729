% King and queen against king.
%
% No king can come near a queen, so she drives the lone king to a corner by herself,
% always leaving it a move. Then her king walks up, and she mates.

plan(queen, queen_step, [mate, mating_net, confine, approach, wait]).

suggest(Position, Move, Idea, positional, Gain) :-
    planned(Position, queen, Idea, Move, Gain),
    queen_step(Idea, Position, Move, _Flaw).

%! queen_step(?Idea, +Position, ?Move, -Flaw)
%  Move is a step towards mate with the queen.

% @reason The lone king has run out of squares.
queen_step(mate, Position, Move, 0) :-
    checkmates(Position, Move).
% @reason The net closes: the lone king must step to where the queen mates it on the edge.
queen_step(mating_net, Position, Move, 0) :-
    closes_net(Position, Move, queen).
% @reason The queen confines the lone king to a box of Width by Height squares.
queen_step(confine, Position, Move, Smaller) :-
    queen_ending(Position, King, Queen, Enemy),
    queen_room(Queen, King, Enemy, Room),
    moves(Position, Move, queen, Queen, To),
    queen_room(To, King, Enemy, Smaller),
    Smaller @< Room,
    box(To, Enemy, Width, Height),
    Width * Height >= 3,
    spoils_nothing(Position, Move, _Next).
% @reason The king approaches: the queen cannot mate without it.
queen_step(approach, Position, Move, After) :-
    queen_ending(Position, King, Queen, Enemy),
    box_sides(Queen, Enemy, Room),
    way_to_post(King, Queen, Enemy, Before),
    moves(Position, Move, king, King, To),
    way_to_post(To, Queen, Enemy, After),
    After @< Before,
    spoils_nothing(Position, Move, Next),
    forall(flight(Next, Flight), box_sides(Queen, Flight, Room)).
% @reason A waiting move, which keeps the lone king shut in and leaves it a move.
queen_step(wait, Position, Move, Room-Outside) :-
    spoils_nothing(Position, Move, Next),
    kings(Next, Enemy, King),
    once(theirs(Next, piece(_, queen, Queen))),
    queen_room(Queen, King, Enemy, Room),
    Room @>= [1, 3],
    centrality(King, Steps),
    Outside is -Steps.

%! queen_ending(+Position, -King, -Queen, -Enemy)
%  Our king is on King, our queen on Queen and the lone king on Enemy.
queen_ending(Position, King, Queen, Enemy) :-
    kings(Position, King, Enemy),
    once(ours(Position, piece(_, queen, Queen))).

%! box_sides(+Queen, +Enemy, ?Sides)
%  The box that Queen makes around Enemy has Sides, the short one first.
box_sides(Queen, Enemy, Sides) :-
    box(Queen, Enemy, Width, Height),
    msort([Width, Height], Sides).

%! queen_room(+Queen, +King, +Enemy, -Room)
%  The lone king has Room: the sides of its box, or the whole board if there is no box or
%  our own king makes a gap in its wall.
queen_room(Queen, King, Enemy, Room) :-
    (   box_sides(Queen, Enemy, Sides),
        \+ in_the_wall(King, Queen, Enemy)
    ->  Room = Sides
    ;   Room = [8, 8]
    ).

%! in_the_wall(+King, +Queen, +Enemy)
%  King stands on a line of Queen, and hides a part of it from her.
in_the_wall(King, Queen, Enemy) :-
    seen_from(Edge, Queen, Along, QueenDepth),
    seen_from(Edge, King, Along, KingDepth),
    seen_from(Edge, Enemy, _, EnemyDepth),
    KingDepth < QueenDepth,
    KingDepth > 1,
    EnemyDepth < QueenDepth.

%! way_to_post(+King, +Queen, +Enemy, -Way)
%  King has Way to go to its post, which is a knight's move from the corner of the box,
%  on the far side of its long wall. Way is the king's moves, and then the walk.
way_to_post(King, Queen, Enemy, Way) :-
    findall(Moves-Steps,
            ( seen_from(Edge, Queen, QueenAlong, 1),
              seen_from(Edge, Enemy, EnemyAlong, 0),
              ( EnemyAlong < QueenAlong -> Post = 2 ; Post = 7 ),
              seen_from(Edge, King, Along, Depth),
              Moves is max(abs(Along - Post), abs(Depth - 2)),
              Steps is abs(Along - Post) + abs(Depth - 2)
            ),
            Ways),
    msort(Ways, [Way|_]).
