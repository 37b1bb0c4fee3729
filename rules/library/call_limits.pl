% Calling a goal with a limit on its time, its inferences or its depth.

:- module(call_limits, [
    call_with_time_limit/2, call_with_inference_limit/3, call_with_depth_limit/3,
    catch_with_backtrace/3
]).

:- meta_predicate
    call_with_time_limit(+, 0), call_with_inference_limit(0, +, -), call_with_depth_limit(0, +, -),
    catch_with_backtrace(0, ?, 0).

%! catch_with_backtrace(:Goal, ?Catcher, :Recovery)
%  Recovery runs if Goal throws Catcher, just as with catch/3.
catch_with_backtrace(Goal, Catcher, Recovery) :- catch(Goal, Catcher, Recovery).

%! call_with_time_limit(+Seconds, :Goal)
%  Goal gives its first answer within Seconds, or else time_limit_exceeded is thrown.
call_with_time_limit(Seconds, Goal) :-
    (   Seconds > 0
    ->  Amount is float(min(Seconds, 1.0e12)),
        setup_call_cleanup(
            '$set_alarm'(time, Amount, time_limit_exceeded, Alarm),
            once(Goal),
            '$clear_alarm'(Alarm)
        )
    ;   throw(time_limit_exceeded)
    ).

%! call_with_inference_limit(:Goal, +Limit, -Result)
%  Goal gets Limit inferences for each answer. Result is `!` for its last answer, `true` for
%  another, and inference_limit_exceeded if it needed more.
call_with_inference_limit(Goal, Limit, Result) :-
    must_be(integer, Limit),
    flag('$inference_limits', Number, Number + 1),
    Ball = inference_limit_exceeded(Number),
    Amount is max(0, min(Limit, 1 << 58)) + 4,  % watching Goal takes a few inferences itself
    duplicate_term(alarm(0), Alarm),
    catch(counted(Goal, Amount, Ball, Alarm, Outcome), Thrown, disarm(Alarm)),
    (   var(Thrown)
    ->  Result = Outcome
    ;   Thrown == Ball
    ->  Result = inference_limit_exceeded
    ;   throw(Thrown)
    ).

% The alarm is set only while Goal runs, and anew whenever it is retried.
counted(Goal, Amount, Ball, Alarm, Outcome) :-
    (   call_cleanup(( arm(Amount, Ball, Alarm), Goal ), Finished = true),
        disarm(Alarm),
        (   Finished == true
        ->  !,
            Outcome = !
        ;   ( Outcome = true ; arm(Amount, Ball, Alarm), fail )
        )
    ;   disarm(Alarm),
        fail
    ).

arm(Amount, Ball, Alarm) :- '$set_alarm'(inferences, Amount, Ball, Set), nb_setarg(1, Alarm, Set).

disarm(alarm(Set)) :- '$clear_alarm'(Set).

%! call_with_depth_limit(:Goal, +Limit, -Result)
%  Goal holds with calls nested at most Limit deep, and Result is the depth that was reached. If it
%  has no more answers because of Limit, Result is depth_limit_exceeded.
call_with_depth_limit(Goal, Limit, Result) :-
    must_be(integer, Limit),
    duplicate_term(depth(Limit, 0), Gauge),
    (   descend(Goal, 1, Gauge),
        arg(2, Gauge, Deepest),
        nb_setarg(2, Gauge, 0),
        Result is max(1, min(Deepest, Limit))
    ;   arg(2, Gauge, Deepest),
        Deepest > Limit,
        Result = depth_limit_exceeded
    ).

descend(Goal, Depth, Gauge) :-
    '$body'(Goal, Module, Body),
    '$level'(Cut),
    solve(Body, Module, Cut, Depth, Gauge).

solve(true, _, _, _, _) :- !.
solve(!, _, Cut, _, _) :- !,
    '$cut'(Cut).
solve((First, Second), Module, Cut, Depth, Gauge) :- !,
    solve(First, Module, Cut, Depth, Gauge),
    solve(Second, Module, Cut, Depth, Gauge).
solve((If -> Then ; Else), Module, Cut, Depth, Gauge) :- !,
    ( descend(Module:If, Depth, Gauge) -> Branch = Then ; Branch = Else ),
    solve(Branch, Module, Cut, Depth, Gauge).
solve((If *-> Then ; Else), Module, Cut, Depth, Gauge) :- !,
    ( descend(Module:If, Depth, Gauge) *-> Branch = Then ; Branch = Else ),
    solve(Branch, Module, Cut, Depth, Gauge).
solve((Either ; Or), Module, Cut, Depth, Gauge) :- !,
    ( Branch = Either ; Branch = Or ),
    solve(Branch, Module, Cut, Depth, Gauge).
solve((If -> Then), Module, Cut, Depth, Gauge) :- !,
    solve((If -> Then ; fail), Module, Cut, Depth, Gauge).
solve(\+ Goal, Module, _, Depth, Gauge) :- !,
    \+ descend(Module:Goal, Depth, Gauge).
solve(call(Goal), Module, _, Depth, Gauge) :- !,
    descend(Module:Goal, Depth, Gauge).
solve(Goal, Module, _, Depth, Gauge) :-
    Gauge = depth(Limit, Deepest),
    ( Depth > Deepest -> nb_setarg(2, Gauge, Depth) ; true ),
    Depth =< Limit,
    '$route'(Module:Goal, Owner:Head, Way),
    (   ( Way == clauses ; Way == watched )
    ->  Deeper is Depth + 1,
        '$level'(Cut),
        clause(Owner:Head, Body),
        solve(Body, Owner, Cut, Deeper, Gauge)
    ;   call(Module:Goal)
    ).
