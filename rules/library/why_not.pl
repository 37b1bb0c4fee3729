% The search behind a why-not: it finds how far the body of a failed rule can get. The body is given
% as a list of these items:
%
%     goal(Number, Role, Goal)    Role is gives if Goal can bind its variables, else tests
%     if(Number, Arrow, Condition, Then, Else)
%     cut
%
% Each has an outcome: held(Steps), failed(Number, Goal, AsCalled), unchecked(Number),
% effect(Number) or cut. In the mode first, a try ends at its first failure. In the mode every it
% goes on as if that goal had held, so that later goals say what the missing fact would have to be.
%
% Row is row(Values) or []. Where there is one, a goal that needs a missing value is not tried,
% since it would only go through the values of all the other rows. Unless Proving is true, a goal
% that held has the bare outcome held.

:- module(why_not, ['$attempt'/7]).

% Each answer is a better try than the one before: it has fewer failures, or else more that held.
'$attempt'(Goal, Goal, Items, Mode, Row, Proving, Goal-Outcomes) :-
    duplicate_term(best(none), Best),
    '$level'(Cut),
    walk(Items, try(Mode, Row, Best, Cut), [], 0, 0, Score, Tried),
    arg(1, Best, Record),
    ( Record == none -> true ; Score @< Record ),
    nb_setarg(1, Best, Score),
    ( Proving == true -> justify(Tried, Row, Outcomes) ; abridge(Tried, Outcomes) ).

% Assumed lists the goals that failed or were passed over. Their variables have no real values.
walk([], _, _, Failures, Held, Failures-Held, []).
walk([cut|Items], Try, Assumed, Failures, Held, Score, Outcomes) :-
    (   Assumed == []
    ->  Try = try(_, _, Best, Cut),
        '$cut'(Cut),
        nb_setarg(1, Best, none),
        Outcomes = [cut|Later]
    ;   Outcomes = Later
    ),
    walk(Items, Try, Assumed, Failures, Held, Score, Later).
walk([goal(Number, Role, Goal)|Items], Try, Assumed, Failures, Held, Score, Outcomes) :-
    result(Role, Goal, Try, Assumed, Result),
    go_on(Result, Number, Goal, Items, Try, Assumed, Failures, Held, Score, Outcomes).
walk([if(Number, Arrow, Test, Then, Else)|Items], Try, Assumed, Failures, Held, Score, Outcomes) :-
    (   Arrow == (->)
    ->  once(result(tests, Test, Try, Assumed, Result))
    ;   result(tests, Test, Try, Assumed, Result)
    ),
    (   Result == failed,
        Else \= [goal(_, _, _:fail)]
    ->  append(Else, Items, Rest),
        go_on(held, Number, system:(\+ Test), Rest, Try, Assumed, Failures, Held, Score, Outcomes)
    ;   ( ( Result == held ; Result == failed ) -> append(Then, Items, Rest) ; Rest = Items ),
        go_on(Result, Number, Test, Rest, Try, Assumed, Failures, Held, Score, Outcomes)
    ).

go_on(held, _, Goal, Items, Try, Assumed, Failures, Held, Score, [held(Goal)|Later]) :-
    More is Held - 1,
    walk(Items, Try, Assumed, Failures, More, Score, Later).
go_on(failed, Number, Goal, Items, Try, Assumed, Failures, Held, Score, [Outcome|Later]) :-
    Outcome = failed(Number, Goal, Called),
    More is Failures + 1,
    Try = try(Mode, _, best(Record), _),
    (   Mode == first
    ->  ( Record == none -> true ; More-Held @< Record ),
        Rest = []
    ;   ( Record = Fewest-_ -> More =< Fewest ; true ),
        Rest = Items
    ),
    copy_term_nat(Goal, Called),
    walk(Rest, Try, [Goal|Assumed], More, Held, Score, Later).
go_on(unchecked, Number, Goal, Items, Try, Assumed, Failures, Held, Score, [Outcome|Later]) :-
    Outcome = unchecked(Number),
    walk(Items, Try, [Goal|Assumed], Failures, Held, Score, Later).
go_on(effect, Number, _, _, _, _, Failures, Held, Least-Held, [effect(Number)]) :-
    Least is max(Failures, 1).

result(Role, Goal, try(_, Row, _, _), Assumed, Result) :-
    (   Assumed \== [],
        shares_variable(Goal, Assumed)
    ->  (   Role == gives,
            Row == []
        ->  outcome(limit(1000, Goal), Result)  % guesses at a missing value
        ;   Result = unchecked
        )
    ;   outcome(Goal, Result)
    ).

outcome(Goal, Result) :-
    (   '$truth'(catch(Goal, Ball, true), _)
    *-> ( var(Ball) -> Result = held ; interrupted(Ball, Result) )
    ;   Result = failed
    ).

interrupted(error(resource_error(Limit), Context), _) :- !,
    throw(error(resource_error(Limit), Context)).
interrupted(error(has_effect, _), effect) :- !.
interrupted(_, unchecked).

shares_variable(Goal, Assumed) :-
    term_variables(Assumed, Unknown),
    term_variables(Goal, Own),
    member(Variable, Own),
    member(Other, Unknown),
    Variable == Other,
    !.

justify([], _, []).
justify([Outcome|Tried], Row, [Justified|Outcomes]) :-
    (   Outcome = held(Goal)
    ->  copy_term_nat(Goal, Copy),
        (   catch('$truth'('$record'(Copy, Proof), _), error(_, _), fail)
        ->  Justified = held([Proof])
        ;   Justified = held([builtin(Copy)])
        )
    ;   Justified = Outcome
    ),
    justify(Tried, Row, Outcomes).

abridge([], []).
abridge([Outcome|Tried], [Abridged|Outcomes]) :-
    ( Outcome = held(_) -> Abridged = held ; Abridged = Outcome ),
    abridge(Tried, Outcomes).
