% Certainty factors: `Head cf Factor :- Body`. Such rules are stored as written, as clauses of cf/2,
% and certainty_interpreter.pl comes here to combine the evidence for a goal that they conclude. Its
% proof has two more kinds of step:
%
%     weighed(Goal, Threshold, Steps)
%     evidence(Goal, About, Factor, Premise, Steps)    one rule, and how sure its conditions are

:- module(certainty, [
    certainty/2, '$believed'/3, '$certainty'/4, '$evidence'/2, op(700, xfx, cf)
]).

:- meta_predicate certainty(0, ?).

:- '$expect_factors'.

%! certainty(:Goal, -Certainty)
%  The certainty of Goal is Certainty.
%  That is from -1 to 1. A goal with no variables always has one, which is 0 if nothing is known.
%  For any other goal, there is an answer for each instance that has some evidence.
certainty(Goal, Certainty) :-
    '$explained'('$entered'('$certainty':certainty(Goal, Certainty), false, _), _, []).

% The number is itself certain, however weak the belief that it measures.
'$certainty'(Goal, Certainty, Context, Result) :-
    (   arg(4, Context, real)
    ->  measured(Goal, Context, Found, Steps),
        ( number(Certainty) -> Certainty =:= Found ; '$decimal'(Found, Certainty) ),
        Result = r(1.0, [], Steps)
    ;   '$passed_over'(Goal-Certainty, [], Context, Result)
    ).

measured(Goal, Context, Certainty, Steps) :-
    '$body'(Goal, _, _),
    '$route'(Goal, Module:Head, _),
    functor(Head, Name, Arity),
    (   '$nature'(Module, Name, Arity, weighed)
    ->  ( ground(Head) -> Least = 0 ; Least = 1 ),
        instance(Module:Head, all, Context),
        weighed(Module:Head, all, Context, verdict(Certainty, Count, Steps, _, _)),
        Count >= Least
    ;   ground(Goal)
    ->  (   '$best_of'('$weigh'(Goal, Context, Each), Each, r(Certainty, [], Steps))
        ->  true
        ;   '$questions'(Goal, [_-no(Sureness, _)])
        ->  Certainty is -Sureness,
            '$denial'(Goal, Context, r(_, _, Steps))
        ;   Certainty = 0.0,
            Steps = []
        )
    ;   distinct(Goal, '$weigh'(Goal, Context, r(_, [], _))),
        '$best_of'('$weigh'(Goal, Context, Each), Each, r(Certainty, [], Steps))
    ).

% For a why-not: all the evidence for and against a goal without variables.
'$evidence'(Goal, Steps) :-
    '$voice'(Voice),
    '$new_context'(Voice, true, Context),
    weighed(Goal, all, Context, verdict(_, _, Steps, _, _)).

% A goal holds if its certainty is above the threshold. It is undecided if an answer that is
% missing could take it there.
'$believed'(Head, Context, Result) :-
    Context = c(shared(_, Threshold, _), _, _, Trust, _, _),
    instance(Head, for, Context),
    weighed(Head, for, Context, verdict(Certainty, _, Steps, Most, Questions)),
    (   Trust == real,
        Certainty > Threshold
    ->  Result = r(Certainty, [], Steps)
    ;   Most > Threshold,
        ( Trust == real -> Kind = assumed ; Kind = shadow ),
        Doubts = [d(Kind, Questions, [])],
        '$passed_over'([], Doubts, Context, r(_, [d(_, All, _)], _)),
        Result = r(Most, [d(Kind, All, [])], [])
    ).

instance(Head, _, _) :- ground(Head), !.
instance(Head, Sides, Outer) :-
    (   circle(Head, Outer, Goals)
    ->  '$refuse_circle'(open, Goals)
    ;   copy_term_nat(Head, Asked),
        '$below'(weighing(Asked, none), Outer, Context),
        '$new_memo'(Seen),
        candidate(Head, Sides, Context),
        '$memo'(Seen, Head, Cell),
        arg(3, Cell, none),
        nb_setarg(3, Cell, seen)
    ).

% A rule whose head keeps a variable names no instance, but counts for those that others name.
candidate(Head, Sides, Context) :-
    rule_for(Head, Factor, Body, About),
    \+ ( Sides == for, number(Factor), Factor =< 0 ),
    (   ground(Head)
    ->  true
    ;   findall(Head, ( premise(Head, About, Body, Context, _), ground(Head) ), Heads),
        member(Head, Heads)
    ).

% An ordinary clause is a rule with the factor 1.
rule_for(Head, 1, Body, About) :- '$clause'(Head, Body, About).
rule_for(Module:Head, Factor, Body, About) :- '$clause'(Module:cf(Head, Factor), Body, About).

premise(Head, About, true, _, r(1.0, [], [by(Head, About, fact, [])])) :- !.
premise(Head, About, Body, c(Shared, Chain, Voice, Trust, _, _), Result) :-
    '$level'(Cut),
    Context = c(Shared, Chain, Voice, Trust, true, none),
    '$weigh_rule'(Head, About, Body, gate(Cut, [], green, []), Context, Result).

% A verdict has the certainty, the number of rules that gave it and its steps, and then the most
% that it could be if some questions had answers. A goal is no evidence for itself, so a verdict
% inside a circle depends on the way there, and is not remembered.
weighed(Head, _, Context, verdict(0.0, 0, [], 0.0, [])) :-
    circle(Head, Context, Goals),
    !,
    arg(2, Context, Chain),
    go_round(Chain, Head, Goals).
weighed(Head, Sides, Outer, Verdict) :-
    Outer = c(shared(Memo, _, _), _, Voice, Trust, _, _),
    functor(Trust, Kind, _),
    '$generation'(Generation),
    '$memo'(Memo, key(Head, Sides, Voice, Kind, Generation), Cell),
    (   arg(3, Cell, none)
    ->  duplicate_term(mark(straight), Mark),
        '$below'(weighing(Head, Mark), Outer, Context),
        verdict(Head, Sides, Context, Verdict),
        ( Mark = mark(straight) -> nb_setarg(3, Cell, Verdict) ; true )
    ;   arg(3, Cell, Verdict)
    ).

circle(Head, Context, [Head|Goals]) :-
    arg(2, Context, Chain),
    append(Inner, [weighing(Other, _)|_], Chain),
    Other =@= Head,
    !,
    findall(Goal, member(rule(Goal, _, _), Inner), Goals).

go_round([Link|Chain], Head, Goals) :-
    (   ( Link == test ; Link == wall(gathering) )
    ->  '$refuse_circle'(denied, Goals)
    ;   Link = weighing(Other, Mark),
        Mark \== none
    ->  nb_setarg(1, Mark, circular),
        ( Other == Head -> '$count_circle'(Goals) ; go_round(Chain, Head, Goals) )
    ;   go_round(Chain, Head, Goals)
    ).

% The evidence against a goal is gathered only once there is evidence for it.
verdict(Head, Sides, Context, verdict(Certainty, Count, Steps, Most, Questions)) :-
    Context = c(shared(_, Threshold, _), _, _, Trust, _, _),
    findall(Each, evidence(for, Head, Context, Each), For),
    totals(For, Trust, Belief, Hope),
    (   Trust == real,
        ( Sides == all ; Belief > Threshold )
    ->  findall(Each, evidence(against, Head, Context, Each), Against)
    ;   Trust == real,
        Hope > Threshold
    ->  Context = c(Shared, Chain, _, _, Pruning, Tables),
        Muted = c(Shared, Chain, muted, Trust, Pruning, Tables),
        findall(Each, evidence(against, Head, Muted, Each), Against)
    ;   Against = []
    ),
    append(For, Against, All),
    ( Against == [] -> Certainty-Most = Belief-Hope ; totals(All, Trust, Certainty, Most) ),
    sort_out(All, Head, Evidence, Doubts),
    length(Evidence, Count),
    '$doubted'(Doubts, Questions),
    (   ( Sides == all ; Certainty > Threshold )
    ->  '$lasting'(Context, [weighed(Head, Threshold, Evidence)], Steps)
    ;   Steps = []
    ).

% Each rule counts once, with its surest proof. Nothing can add to one that is certain.
evidence(Side, Head, Context, rule(Factor, Result)) :-
    rule_for(Head, Factor, Body, About),
    (   var(Factor)
    ->  findall(Factor, factor(Head, Factor, About, Body, Context), Found),
        sort(Found, Factors),
        member(Factor, Factors)
    ;   true
    ),
    must_be_factor(Factor, About),
    ( Side == for -> Factor > 0 ; Factor < 0 ),
    '$best_of'('$certainty':premise(Head, About, Body, Context, Each), Each, Result),
    ( Result = r(1.0, [], _), abs(Factor) =:= 1 -> ! ; true ).

must_be_factor(Factor, About) :-
    ( number(Factor), Factor >= -1, Factor =< 1 -> true ; '$refuse_factor'(Factor, About) ).

% A factor that depends on a missing answer could be as much as 1.
factor(Head, Factor, About, Body, Context) :-
    premise(Head, About, Body, Context, r(_, Doubts, _)),
    ( var(Factor), Doubts \== [] -> Factor = 1 ; true ).

% While a question is unanswered, any premise that holds at all could turn out to be certain.
totals(Rules, Trust, Certainty, Most) :-
    weights(Rules, Trust, Sure, Hoped),
    ( Sure == [] -> Certainty = 0.0 ; '$combine'(Sure, Certainty) ),
    ( Hoped == Sure -> Most = Certainty ; '$combine'(Hoped, Most) ).

weights([], _, [], []).
weights([rule(Factor, r(Premise, Doubts, _))|Rules], Trust, Sure, Hoped) :-
    (   Trust == real,
        Doubts == []
    ->  Sure = [Factor-Premise|MoreSure],
        Hoped = [Factor-Premise|MoreHoped]
    ;   Sure = MoreSure,
        ( Factor > 0 -> Hoped = [Factor-1.0|MoreHoped] ; Hoped = MoreHoped )
    ),
    weights(Rules, Trust, MoreSure, MoreHoped).

sort_out([], _, [], []).
sort_out([rule(Factor, r(Premise, Own, Proof))|Rules], Head, Evidence, Doubts) :-
    (   Own == []
    ->  Proof = [by(_, About, _, Steps)],
        Evidence = [evidence(Head, About, Factor, Premise, Steps)|More],
        Doubts = Later
    ;   Evidence = More,
        ( Factor > 0 -> append(Own, Later, Doubts) ; Doubts = Later )
    ),
    sort_out(Rules, Head, More, Later).
