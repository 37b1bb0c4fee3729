% Some positions offer no plan: there is one move, or no piece can be made better. A player
% must move all the same, and chooses the move that gives least away.

:- discontiguous suggest/5.

% @reason Move is the only legal move.
suggest(Position, Move, only_move, positional, 20) :-
    move_count(Position, 1),
    \+ checkmates(Position, _Mate),
    moves(Position, Move, _Kind, _From, _To).

suggest(Position, Move, waiting_move, positional, 1) :-
    at_a_loss(Position),
    waiting_move(Position, Move).

%! at_a_loss(+Position)
%  Mate cannot be stopped, or there is no check to answer, nothing to win and nothing to improve.
at_a_loss(Position) :-
    \+ move_count(Position, 1),
    \+ avoids_mate(Position, _Move),
    !.
at_a_loss(Position) :-
    \+ move_count(Position, 1),
    \+ in_check(Position),
    \+ checkmates(Position, _Mate),
    \+ profits(Position, _Capture, _Victim, _Gain),
    \+ king_walk(Position, _Step, _Steps),
    \+ wider_scope(Position, _Move, _Piece, _Before, _After).

%! waiting_move(+Position, ?Move)
%  Move gives least away.

% @reason Move leaves nothing to be taken for free.
waiting_move(Position, Move) :-
    least_risk(Position, Move, Risk),
    Risk =< 0.
% @reason Every move leaves something to be taken, and none leaves less than Move.
waiting_move(Position, Move) :-
    least_risk(Position, Move, Risk),
    Risk > 0,
    Risk < 10000.
% @reason Every move allows mate, Move as well as the others.
waiting_move(Position, Move) :-
    least_risk(Position, Move, 10000).

%! least_risk(+Position, ?Move, -Risk)
%  No move risks less than Move, which risks Risk. Of equals, it is the most central.
least_risk(Position, Move, Risk) :-
    risks(Position, [risk(Risk, _Outwards, Move)|_]).

%! risks(+Position, -Risks)
%  Risks has every move, the safest first.
:- table risks/2.
risks(Position, Risks) :-
    findall(risk(Risk, Outwards, Move),
            ( moves(Position, Move, _Kind, From, To),
              move_risk(Position, Move, Risk),
              inwards(To, From, Outwards)
            ),
            Unsorted),
    msort(Unsorted, Risks).

%! move_risk(+Position, +Move, -Risk)
%  The best capture after Move wins Risk more than Move took. A mate counts as 10000.
move_risk(Position, Move, Risk) :-
    after(Position, Move, Next),
    (   checkmates(Next, _Mate)
    ->  Risk = 10000
    ;   profits(Next, _Reply, _Victim, Loss)
    ->  (   captures(Position, Move, piece(_, Kind, _))
        ->  worth(Kind, Worth), Risk is Loss - Worth
        ;   Risk = Loss
        )
    ;   Risk = 0
    ).
