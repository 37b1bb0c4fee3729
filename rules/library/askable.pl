% How certainty_interpreter.pl solves a goal that a person can be asked about. The status of a
% question is one of:
%
%     yes(Fact, Certainty, Words)    Words are the question and its answer, for the proof
%     no(Certainty, Words)
%     unknown(Blank)                 it was asked, and the answer was `unknown`
%     open(Blank)                    it has not been asked
%     unbound                        it cannot be put, since its goal has a variable
%
% A question without an answer is an uncertain fact, just as a blank cell of a table is.

:- module(askable, ['$interview'/2, '$askable'/4, '$denial'/3]).

% The last step in the log of each answer has its certainty.
'$interview'(Goal, Voice) :-
    '$new_context'(Voice, Goal, Context),
    (   '$weigh'(Goal, Context, r(Certainty, _, _)),
        '$note'('$certainty'(Certainty))
    ;   '$end_of_search',
        fail
    ).

% What the sources say comes first, and a question that they answer is not asked.
'$askable'(Head, nothing, Context, Result) :- !,
    question(Head, General, Status),
    told(Status, Head, General, Context, Result).
'$askable'(Head, Stated, Outer, Result) :-
    arg(2, Outer, Chain),
    '$variant_hash'(Head, Hash),
    \+ memberchk(stating(Hash), Chain),
    '$below'(stating(Hash), Outer, Context),
    (   stated(Stated, Head, Context, Result)
    ;   question(Head, General, Status),
        '$condition'(Entry, Entry),
        \+ ( stated(Stated, General, Context, _), '$condition'(Now, Now), Now == Entry ),
        told(Status, Head, General, Context, Result)
    ).

stated(clauses, Head, Context, Result) :- '$resolve'(Head, Context, Result).
stated(factors, Head, Context, Result) :- '$believed'(Head, Context, Result).

question(Head, General, Status) :-
    '$questions'(Head, Questions),
    member(General-Status, Questions),
    \+ General \= Head.

told(yes(Fact, Certainty, Words), Fact, _, _, r(Certainty, none, exact)) :-
    '$note'('$step'(told(Fact, Words))).
told(unknown(Blank), Head, General, Context, r(1.0, assumed, exact)) :-
    (   arg(3, Context, ahead)
    ->  '$passed_over'(Head, _)
    ;   uncertain(General, Blank),
        Head = General
    ).
told(open(Blank), Head, General, Context, Result) :-
    Context = c(_, Chain, Voice, _, _, _),
    (   Voice == none
    ->  '$not_asked'(General),
        fail
    ;   ( Voice == muted ; Voice == ahead )
    ->  told(unknown(Blank), Head, General, Context, Result)
    ;   '$renew_budget',
        \+ lost_cause(Chain, Context),
        findall(by(Goal, About, rule, []), member(rule(Goal, About, _), Chain), Rules),
        '$ask'(Blank, Rules)
    ).
told(unbound, Head, _, Context, Result) :-
    Context = c(_, Chain, Voice, Depth, _, _),
    Voice \== none,
    (   Depth == 0,
        Voice \== muted,
        \+ '$has_unknown'(Head)
    ->  ( memberchk(rule(_, About, _), Chain) -> true ; About = none ),
        '$unbound_question'(Head, About)
    ;   '$passed_over'(Head, Result)
    ).

% Nobody knows whether the fact holds, nor the value that it has in place of its variable.
uncertain(Fact, Blank) :-
    ( term_variables(Fact, [Value]) -> Parts = [Blank, Blank-Value] ; Parts = [Blank] ),
    '$uncertain'(Parts),
    '$note'('$doubt').

% An enclosing rule cannot hold whatever is answered, so no more questions are asked for it.
lost_cause([Link|Chain], Context) :-
    Link \= wall(_),
    (   Link = rule(_, _, Outlook),
        Outlook = outlook(Body),
        ( Body == lost ; \+ may_hold(Body, [Link|Chain], Context) )
    ->  '$keep_arg'(1, Outlook, lost)
    ;   lost_cause(Chain, Context)
    ).

may_hold(Body, Chain, Context) :-
    '$supposition'(Context, Condition),
    '$condition'(_, Condition),
    '$log'(_, off),
    arg(1, Context, Shared),
    catch('$weigh'(Body, c(Shared, Chain, ahead, 0, true, none), _), Ball, '$unless_limit'(Ball)),
    '$condition'(_, 0).

% Goal has failed, under a condition that was Before. If an answer made it fail, that is the reason,
% and is as sure as the answer.
'$denial'(Goal, Before, r(Certainty, none, exact)) :-
    '$condition'(After, After),
    strip_module(Goal, Module, Plain),
    ( '$has_unknown'(Plain) -> copy_term(Plain, Copy) ; copy_term_nat(Plain, Copy) ),
    (   After == Before,
        callable(Plain),
        '$questions'(Module:Plain, [General-Status]),
        ( Status = no(Certainty, Words) ; Status = yes(_, Certainty, Words) ),
        \+ ( '$clause'(General, true, _), '$condition'(_, 0) )
    ->  '$note'('$step'(told(Module:(\+ Copy), Words)))
    ;   Certainty = 1.0,
        '$note'('$absent'(Module:Copy, Before, After))
    ).
