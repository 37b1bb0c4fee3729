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
%  Agent expects Gain. There is a gain(Move, Merit, Attack, Rescue, Prepares, Exposes) for each
%  legal move, where Merit is Attack + Rescue + Prepares - Exposes. Each aim is credited with what
%  its ideas add to the master's sum, so a mere preparation counts for a share of its worth.
agent_gain(agent(Position, Piece), gain(Move, Merit, Attack, Rescue, Prepares, Exposes)) :-
    mode(Position, Mode),
    mover(Position, Move, Piece),
    move_merit(Position, Mode, Move, Merit),
    aims_merit(Position, Mode, Move, [attack], Won),
    aims_merit(Position, Mode, Move, [attack, rescue], Urgent),
    aims_merit(Position, Mode, Move, [attack, rescue, prepares], Gross),
    aggregate_all(sum(Cost), warned(Position, Move, _Idea, Cost), Exposes),
    Rescue is Urgent - Won,
    Prepares is Gross - Urgent,
    Attack is Merit + Exposes - Rescue - Prepares.

%! aims_merit(+Position, +Mode, +Move, +Aims, -Merit)
%  The ideas for Move that serve Aims are worth Merit, before any caution.
aims_merit(Position, Mode, Move, Aims, Merit) :-
    findall(for(Idea, Claim, Gain),
            ( heard(Position, Move, Idea, Claim, Gain),
              claim_aim(Claim, Aim),
              memberchk(Aim, Aims)
            ),
            Gains),
    merit(Mode, Gains, [], Merit).

%! claim_aim(+Claim, -Aim)
%  An idea that claims Claim serves Aim. One that promises nothing yet prepares something.
claim_aim(Claim, Aim) :-
    (   is_tactical(Claim)
    ->  Aim = attack
    ;   memberchk(Claim, [saves(_), draws])
    ->  Aim = rescue
    ;   Aim = prepares
    ).

%! agent_report(+Position, -Piece, -Value, -Gains)
%  Piece is worth Value, and has Gains for its moves.
agent_report(Position, Piece, Value, Gains) :-
    ours(Position, Piece),
    slot(agent(Position, Piece), value, Value),
    findall(Gain, slot(agent(Position, Piece), gain, Gain), Gains).
