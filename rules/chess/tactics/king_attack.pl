% Attacking the king when no mate is forced yet.
%
% A threat of mate must be answered, so it gains time. Checks that leave few replies
% often end in a mate that lies further off than a rule may look, so they promise
% nothing and leave it to the search.

:- discontiguous suggest/5.

suggest(Position, Move, mate_threat, positional, 60) :-
    mate_threat(Position, Move, _Mate).

%! mate_threat(+Position, ?Move, -Mate)
%  Move threatens Mate.
mate_threat(Position, Move, later([Move, pass], Mate)) :-
    \+ forces_mate(Position, _Any, _Moves),
    threatens_mate(Position, Move, Mate),
    safe(Position, Move),
    after(Position, Move, Next),
    \+ can_mate(Next).

suggest(Position, Move, mating_attack, positional, Gain) :-
    mating_attack(Position, Move, Replies),
    Gain is 400 // Replies.

%! mating_attack(+Position, ?Move, -Replies)
%  Move starts a hunt for the king.

% @reason The check has only one answer, and then another check keeps the king on the run.
mating_attack(Position, Move, 1) :-
    hunts(Position, Move, 1).
% @reason The check has only two answers, and after either the checks go on.
mating_attack(Position, Move, 2) :-
    hunts(Position, Move, 2).

%! hunts(+Position, ?Move, +Replies)
%  Move is a check with Replies answers, each of which runs into a tight check.
hunts(Position, Move, Replies) :-
    \+ forces_mate(Position, _Any, _Moves),
    checks(Position, Move),
    after(Position, Move, Next),
    move_count(Next, Replies),
    forall(after(Next, _Reply, Then), has_tight_check(Then)).

%! has_tight_check(+Position)
%  There is a safe check that leaves one answer at most.
has_tight_check(Position) :-
    checks(Position, Check),
    after(Position, Check, Next),
    move_count(Next, Replies),
    Replies =< 1,
    safe(Position, Check).
