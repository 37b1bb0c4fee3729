% How certainty_interpreter.pl solves a goal that a person can be asked about. The status of a
% question is one of:
%
%     yes(Fact, Certainty, Words)    Words are the question and its answer, for the proof
%     no(Certainty, Words)
%     unknown(Number)                it was asked, and the answer was `unknown`
%     open(Number)                   it has not been asked
%     unbound                        it cannot be put, since its goal has a variable

:- module(askable, ['$interview'/3, '$askable'/4, '$denial'/3]).

'$interview'(Goal, Voice, outcome(Goal, Certainty, Questions, Steps)) :-
    '$new_context'(Voice, true, Context),
    '$weigh'(Goal, Context, r(Certainty, Doubts, Steps)),
    (   Doubts == []
    ->  '$spoiled'(Questions)
    ;   '$doubted'(Doubts, Questions)
    ).

% What the sources say comes first, and a question that they answer is not asked.
'$askable'(Head, nothing, Context, Result) :- !,
    question(Head, General, Status),
    told(Status, Head, General, Context, Result).
'$askable'(Head, Stated, Outer, Result) :-
    arg(2, Outer, Chain),
    \+ ( member(stating(Other), Chain), Other =@= Head ),
    copy_term_nat(Head, Asked),
    '$below'(stating(Asked), Outer, Context),
    (   stated(Stated, Head, Context, Result)
    ;   question(Head, General, Status),
        \+ stated(Stated, General, Context, r(_, [], _)),
        told(Status, Head, General, Context, Result)
    ).

stated(clauses, Head, Context, Result) :- '$resolve'(Head, red, Context, Result).
stated(factors, Head, Context, Result) :- '$believed'(Head, Context, Result).

question(Head, General, Status) :-
    '$questions'(Head, Questions),
    member(General-Status, Questions),
    \+ General \= Head.

told(yes(Fact, Certainty, Words), Fact, _, _, r(Certainty, [], [told(Fact, Words)])).
told(unknown(Number), Head, _, _, r(1.0, [d(assumed, [Number], Head)], [])).
told(open(Number), Head, General, Context, r(1.0, [d(assumed, [Number], Head)], [])) :-
    Context = c(_, Chain, Voice, _, _, _),
    (   Voice == muted
    ->  true
    ;   Voice == none
    ->  '$not_asked'(General),
        fail
    ;   lost_cause(Chain, Context, Cut)
    ->  '$cut'(Cut),
        fail
    ;   findall(by(Goal, About, rule, []), member(rule(Goal, About, _), Chain), Rules),
        '$ask'(Number, Rules)
    ).
told(unbound, Head, _, Context, Result) :-
    Context = c(_, Chain, Voice, Trust, _, _),
    Voice \== none,
    (   Trust == real,
        Voice \== muted
    ->  ( memberchk(rule(_, About, _), Chain) -> true ; About = none ),
        '$unbound_question'(Head, About)
    ;   '$passed_over'(Head, [], Context, Result)
    ).

% An enclosing rule cannot hold whatever is answered, so no more questions are asked for it.
lost_cause([Link|Chain], Context, Cut) :-
    Link \= wall(_),
    (   Link = rule(_, _, exit(Own, Body)),
        arg(1, Context, Shared),
        '$refuel',
        \+ may_hold(Body, c(Shared, [Link|Chain], muted, supposed([], 0), true, none))
    ->  Cut = Own
    ;   lost_cause(Chain, Context, Cut)
    ).

may_hold(Body, Context) :-
    catch(
        '$weigh'(Body, Context, _),
        error(Formal, Culprit),
        ( Formal = resource_error(_) -> throw(error(Formal, Culprit)) ; true )
    ).

% Goal has failed. If an answer made it fail, that is the reason, and is as sure as the answer.
'$denial'(Goal, _, r(Certainty, [], [told(Module:(\+ Copy), Words)])) :-
    strip_module(Goal, Module, Plain),
    callable(Plain),
    '$questions'(Module:Plain, [General-Status]),
    ( Status = no(Certainty, Words) ; Status = yes(_, Certainty, Words) ),
    \+ '$clause'(General, true, _),
    !,
    copy_term_nat(Plain, Copy).
'$denial'(Goal, _, r(1.0, [], [absent(Copy)])) :- copy_term_nat(Goal, Copy).
