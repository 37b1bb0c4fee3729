% King and rook against king.
%
% The rook shuts the lone king into a box. It makes the box smaller whenever it can
% do so under its own king's protection; otherwise the king comes closer, or loses a
% move so that the lone king must give way. The method is Ivan Bratko's, with the
% amendments of Maliković and Janičić.

plan(rook, rook_step, [mate, mating_net, confine, approach, wait, regroup, keep_distance]).

suggest(Position, Move, Idea, positional, Gain) :-
    planned(Position, rook, Idea, Move, Gain),
    rook_step(Idea, Position, Move, _Flaw).

%! rook_step(?Idea, +Position, ?Move, -Flaw)
%  Move is a step towards mate with the rook.

% @reason The lone king has run out of squares.
rook_step(mate, Position, Move, 0) :-
    checkmates(Position, Move).
% @reason The net closes: the lone king must step to where the rook mates it on the edge.
rook_step(mating_net, Position, Move, 0) :-
    closes_net(Position, Move, rook).
% @reason The rook confines the lone king to a box of Width by Height squares.
rook_step(confine, Position, Move, Smaller) :-
    rook_ending(Position, King, Rook, Enemy),
    rook_room(Rook, Enemy, Room),
    moves(Position, Move, rook, Rook, To),
    box(To, Enemy, Width, Height),
    Smaller is Width + Height,
    Smaller < Room,
    divides(To, King, Enemy),
    within_reach(To, King, Enemy),
    spoils_nothing(Position, Move, _Next).
% @reason The king approaches, to help the rook drive the lone king back.
rook_step(approach, Position, Move, Straight) :-
    rook_ending(Position, King, Rook, Enemy),
    inside_corner(Rook, Enemy, Goal),
    walk(King, Goal, Before),
    useful_king_move(Position, Move, To, Straight),
    walk(To, Goal, After),
    After < Before,
    once(( divides(Rook, To, Enemy)
         ; in_opposition(To, Enemy), walk(To, Rook, 1), walk(Rook, Enemy, 3)
         )).
% @reason A waiting move: the king stays by the rook, and the lone king has to move.
rook_step(wait, Position, Move, Straight) :-
    rook_ending(Position, King, Rook, Enemy),
    distance(King, Rook, Before),
    useful_king_move(Position, Move, To, Straight),
    distance(To, Rook, After),
    After =< Before,
    divides(Rook, To, Enemy).
% @reason The rook comes to the line next to its king, where the two can work together.
rook_step(regroup, Position, Move, Steps) :-
    rook_ending(Position, King, Rook, Enemy),
    moves(Position, Move, rook, Rook, To),
    seen_from(Edge, King, _, KingDepth),
    seen_from(Edge, Enemy, _, EnemyDepth),
    EnemyDepth < KingDepth,
    seen_from(Edge, To, _, Depth),
    Depth =:= KingDepth - 1,
    \+ seen_from(Edge, Rook, _, Depth),
    spoils_nothing(Position, Move, _Next),
    walk(To, King, Steps).
% @reason The rook goes far from the lone king, where it cannot be harried.
rook_step(keep_distance, Position, Move, Nearness) :-
    rook_ending(Position, _King, Rook, Enemy),
    moves(Position, Move, rook, Rook, To),
    spoils_nothing(Position, Move, _Next),
    distance(To, Enemy, Steps),
    Nearness is -Steps.

%! rook_ending(+Position, -King, -Rook, -Enemy)
%  Our king is on King, our rook on Rook and the lone king on Enemy.
rook_ending(Position, King, Rook, Enemy) :-
    kings(Position, King, Enemy),
    once(ours(Position, piece(_, rook, Rook))).

%! rook_room(+Rook, +Enemy, -Room)
%  The sides of the lone king's box add up to Room, which is 15 if there is no box.
rook_room(Rook, Enemy, Room) :-
    (   box(Rook, Enemy, Width, Height)
    ->  Room is Width + Height
    ;   Room = 15
    ).

%! inside_corner(+Rook, +Enemy, -Square)
%  Square is next to Rook, on the way to Enemy.
inside_corner(Rook, Enemy, Square) :-
    square(Rook, Column, Rank),
    square(Enemy, EnemyColumn, EnemyRank),
    NextColumn is Column + sign(EnemyColumn - Column),
    NextRank is Rank + sign(EnemyRank - Rank),
    once(square(Square, NextColumn, NextRank)).

%! useful_king_move(+Position, ?Move, -To, -Straight)
%  The king goes to To, within reach of the rook, and off the edge once the box is
%  small. Straight is 0 for a diagonal step, which is better, and else 1.
useful_king_move(Position, Move, To, Straight) :-
    rook_ending(Position, King, Rook, Enemy),
    rook_room(Rook, Enemy, Room),
    moves(Position, Move, king, King, To),
    within_reach(Rook, To, Enemy),
    \+ ( Room =< 3, at_the_edge(To) ),
    spoils_nothing(Position, Move, _Next),
    walk(King, To, Steps),
    Straight is 2 - Steps.
