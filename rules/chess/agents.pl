% Each piece is an agent. It has a frame, from which the master reads what it wants to do.
%
% A knight on f3 is a knight, and a knight is a piece, so its square is its own, its value comes
% from its kind, and its moves and their gains are worked out as for every piece:
%
%     ?- slot(agent(Position, piece(white, knight, f3)), gain, Gain).

:- use_module(library(frames)).

%! frame(?Frame, ?Entries)
%  Frame is described by Entries.
frame(piece, [ computed(moves, agent_moves),
               computed(wants, agent_wants),
               computed(gain, agent_gain)
             ]).
frame(Kind, [is_a(piece), value(Worth)]) :-
    worth(Kind, Worth).
frame(agent(Position, piece(Side, Kind, Square)), [is_a(Kind), side(Side), square(Square)]) :-
    nonvar(Position),
    ours(Position, piece(Side, Kind, Square)).

%! puts_forward(+Position, ?Piece, ?Move)
%  Piece asks the master for Move.
puts_forward(Position, Piece, Move) :-
    ours(Position, Piece),
    slot(agent(Position, Piece), wants, Move).

%! agent_moves(+Agent, -Moves)
%  Agent can play Moves.
agent_moves(agent(Position, Piece), Moves) :-
    findall(Move, mover(Position, Move, Piece), Moves).

%! agent_wants(+Agent, ?Move)
%  Agent has an idea for Move.
agent_wants(agent(Position, Piece), Move) :-
    mover(Position, Move, Piece),
    once(heard(Position, Move, _Idea, _Claim, _Gain)).

%! agent_gain(+Agent, -Gain)
%  Agent expects Gain. It is gain(Move, Merit, Attack, Rescue, Prepares, Exposes), one for each
%  legal move, where Merit is Attack + Rescue + Prepares - Exposes. Ideas count for less together
%  than apart, so the three aims share what is left of them in proportion.
agent_gain(agent(Position, Piece), gain(Move, Merit, Attack, Rescue, Prepares, Exposes)) :-
    mode(Position, Mode),
    mover(Position, Move, Piece),
    move_merit(Position, Mode, Move, Merit),
    aggregate_all(sum(Cost), warned(Position, Move, _Idea, Cost), Costs),
    Exposes is max(Costs, -Merit),
    Gross is Merit + Exposes,
    maplist(aim_weight(Position, Move), [attack, rescue, prepares], Weights),
    shared_out(Gross, Weights, [Attack, Rescue, Prepares]).

%! aim_weight(+Position, +Move, +Aim, -Weight)
%  The best idea for Move that serves Aim is worth Weight.
aim_weight(Position, Move, Aim, Weight) :-
    findall(Gain, ( heard(Position, Move, _Idea, Claim, Gain), claim_aim(Claim, Aim) ), Gains),
    max_list([0|Gains], Weight).

%! claim_aim(+Claim, ?Aim)
%  An idea that claims Claim serves Aim. One that promises nothing yet prepares something.
claim_aim(Claim, Aim) :-
    functor(Claim, Promise, _),
    (   memberchk(Promise, [mates, wins, wins_one_of, wins_material, promotes])
    ->  Aim = attack
    ;   Promise == positional
    ->  Aim = prepares
    ;   Aim = rescue
    ).

%! shared_out(+Amount, +Weights, -Shares)
%  Amount falls into Shares in proportion to Weights. The last gets whatever the others leave.
shared_out(Amount, [_Weight], [Amount]).
shared_out(Amount, [Weight, Next|Weights], [Share|Shares]) :-
    sum_list([Weight, Next|Weights], Total),
    Share is Amount * Weight // max(Total, 1),
    Rest is Amount - Share,
    shared_out(Rest, [Next|Weights], Shares).

%! agent_report(+Position, -Piece, -Value, -Gains)
%  Piece is worth Value, and has Gains for its moves.
agent_report(Position, Piece, Value, Gains) :-
    ours(Position, Piece),
    slot(agent(Position, Piece), value, Value),
    findall(Gain, slot(agent(Position, Piece), gain, Gain), Gains).
