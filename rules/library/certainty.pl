% Certainty factors: `Head cf Factor :- Body`. Such rules are stored as written, as clauses of cf/2,
% and certainty_interpreter.pl comes here to combine the evidence for a goal that they conclude. Its
% proof has two more kinds of step:
%
%     weighed(Goal, Threshold, Steps)
%     evidence(Goal, Factor, Premise, Steps)    one rule, and how sure its conditions are

:- module(certainty, [
    certainty/2, '$believed'/3, '$certainty'/4, '$evidence'/2, op(700, xfx, cf)
]).

:- meta_predicate certainty(0, ?).

:- '$expect_factors'.

%! certainty(:Goal, -Certainty)
%  The certainty of Goal is Certainty.
%  That is from -1 to 1. A goal with no variables always has one, which is 0 if nothing is known.
%  For any other goal, there is an answer for each instance that has some evidence.
certainty(Goal, Certainty) :- '$inside'('$certainty':certainty(Goal, Certainty)).

% The number is itself certain, however weak the belief that it measures. If a blank cell could
% change it, it is an unknown value.
'$certainty'(Goal, Certainty, Context, Result) :-
    (   ( arg(3, Context, ahead) ; '$has_unknown'(Goal) )
    ->  '$passed_over'('$certainty':certainty(Goal, Certainty), Result)
    ;   measured(Goal, Context, Sure, Unsettled),
        (   Unsettled == []
        ->  '$decimal'(Sure, Found),
            Number = Sure
        ;   '$guess'(Unsettled, Cause),
            '$vague'(Found, Cause),
            Number = Found
        ),
        ( number(Certainty) -> Certainty =:= Number ; Certainty = Found ),
        Result = r(1.0, none, exact)
    ).

% Unsettled has the conditions that could change the certainty.
measured(Goal, Context, Certainty, Unsettled) :-
    '$body'(Goal, _, _),
    '$route'(Goal, Module:Head, _),
    functor(Head, Name, Arity),
    (   '$nature'(Module, Name, Arity, weighed)
    ->  ( ground(Head) -> IsAsked = true ; IsAsked = false ),
        instance(Module:Head, all, Context),
        \+ '$has_unknown'(Head),
        weighed(Module:Head, all, Context, verdict(Certainty, _, _, Rules, _, Steps)),
        findall(Condition, member(rule(_, _, unsettled(Condition), _), Rules), Unsettled),
        (   ( IsAsked == true ; member(rule(_, Premise, _, _), Rules), Premise > 0 )
        ->  true
        ;   Unsettled \== [],
            '$guess'(Unsettled, HasEvidence),
            '$assume'(HasEvidence)
        ),
        '$note_each'(Steps)
    ;   ( ground(Goal) -> true ; distinct(Goal, is_instance(Goal, Context)) ),
        (   surest_proof(Goal, '$weigh'(Goal, Context), Context, Found, Doubt, Proof)
        ->  true
        ;   Found-Doubt = 0.0-none
        ),
        ( Doubt = unsettled(Condition) -> Unsettled = [Condition] ; Unsettled = [] ),
        unless_denied(Goal, Found, Proof, Certainty)
    ).

is_instance(Goal, Context) :-
    '$condition'(Entry, Entry),
    '$open_step'(Outer),
    '$weigh'(Goal, Context, _),
    '$log'(_, Outer),
    '$condition'(Now, Now),
    ( Now == Entry -> true ; \+ '$lacks'(Now, questions) ).

unless_denied(Goal, Found, Proof, Certainty) :-
    (   Found > 0
    ->  Certainty = Found,
        ( Proof = [Step] -> '$note'('$step'(Step)) ; true )
    ;   '$questions'(Goal, [_-no(Sureness, _)])
    ->  Certainty is -Sureness,
        '$condition'(Now, Now),
        '$denial'(Goal, Now, _)
    ;   Certainty = 0.0
    ).

% For a why-not: all the evidence for and against a goal without variables.
'$evidence'(Goal, Steps) :-
    '$voice'(Voice),
    '$new_context'(Voice, [], Context),
    '$log'(Outer, []),
    weighed(Goal, all, Context, verdict(_, _, _, _, _, Steps)),
    '$log'(_, Outer).

% A goal holds if its certainty is above the threshold. It is undecided if what is not known could
% take it to either side.
'$believed'(Head, Context, Result) :-
    Context = c(shared(_, Threshold, _, _), _, _, Depth, _, _),
    instance(Head, for, Context),
    (   '$has_unknown'(Head)
    ->  '$passed_over'(Head, Result)
    ;   weighed(Head, for, Context, verdict(_, Least, Most, Rules, Guess, Steps)),
        Most > Threshold,
        ( memberchk(rule(_, _, unsettled(Slack), _), Rules) -> true ; Slack = exact ),
        (   Least > Threshold
        ->  '$note_each'(Steps),
            Result = r(Least, none, Slack)
        ;   '$assume'(Guess),
            '$note_doubtful'(goal(Head, Steps)),
            ( Depth == 0 -> Doubt = assumed ; Doubt = none ),
            Result = r(Threshold, Doubt, Slack)
        )
    ).

instance(Head, _, _) :- ( ground(Head) ; '$has_unknown'(Head) ), !.
instance(Head, Sides, Outer) :-
    (   circle(Head, Outer, Goals)
    ->  '$refuse_circle'(open, Goals)
    ;   copy_term_nat(Head, Asked),
        '$below'(weighing(Asked, none), Outer, Context),
        '$new_memo'(Seen),
        candidate(Head, Sides, Context),
        ( '$has_unknown'(Head) -> true ; is_new(Head, Seen) )
    ).

is_new(Head, Seen) :- '$memo'(Seen, Head, Cell), arg(3, Cell, none), '$keep_arg'(3, Cell, seen).

% A rule whose head keeps a variable names no instance, but counts for those that others name.
candidate(Head, Sides, Context) :-
    rule_for(Head, Factor, Body, About),
    \+ ( Sides == for, number(Factor), Factor =< 0 ),
    (   ground(Head)
    ->  true
    ;   findall(Head, ( any_premise(Head, About, Body, Context, _), ground(Head) ), Heads),
        member(Head, Heads)
    ).

% An ordinary clause is a rule with the factor 1.
rule_for(Head, 1, Body, About) :- '$clause'(Head, Body, About).
rule_for(Module:Head, Factor, Body, About) :- '$clause'(Module:cf(Head, Factor), Body, About).

premise(Head, About, true, _, r(1.0, none, exact)) :- !,
    '$note'('$step'(by(Head, About, fact, []))).
premise(Head, About, Body, c(Shared, Chain, Voice, Depth, _, _), Result) :-
    '$weigh_rule'(Head, About, Body, c(Shared, Chain, Voice, Depth, true, none), Result).

any_premise(Head, About, Body, Context, IsFirm) :-
    '$condition'(Entry, Entry),
    premise(Head, About, Body, Context, _),
    '$condition'(Own, Entry),
    ( Own == Entry -> IsFirm = true ; IsFirm = false ).

% A verdict that is wanted under a condition is worked out under the supposition, to serve for all.
% A goal is no evidence for itself, so a verdict inside a circle depends on the way there, and is
% not remembered. Nor is one whose questions were dropped because a rule above it could not hold.
weighed(Head, _, Context, verdict(0.0, 0.0, 0.0, [], _, [])) :-
    circle(Head, Context, Goals),
    !,
    arg(2, Context, Chain),
    go_round(Chain, Head, Goals).
weighed(Head, Sides, Outer, Verdict) :-
    Outer = c(shared(Memo, _, _, _), _, _, _, _, _),
    '$condition'(Entry, Entry),
    ( Entry == 0 -> Base = 0 ; '$supposition'(Outer, Base) ),
    manner(Outer, Manner),
    '$generation'(Generation),
    '$memo'(Memo, key(Head, Sides, Manner, Base, Generation), Cell),
    (   arg(3, Cell, none)
    ->  duplicate_term(mark(straight), Mark),
        '$below'(weighing(Head, Mark), Outer, Context),
        ( Entry == 0 -> '$renew_budget' ; '$condition'(_, Base) ),
        verdict(Head, Sides, Context, Verdict),
        '$condition'(_, Entry),
        ( Mark = mark(straight), manner(Outer, Manner) -> '$keep_arg'(3, Cell, Verdict) ; true )
    ;   arg(3, Cell, Verdict)
    ).

manner(c(_, Chain, Voice, _, _, _), Manner) :-
    (   ( Voice == asks ; Voice == insists ),
        memberchk(rule(_, _, outlook(lost)), Chain)
    ->  Manner = lost
    ;   Manner = Voice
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
    ->  '$keep_arg'(1, Mark, circular),
        ( Other == Head -> '$count_circle'(Goals) ; go_round(Chain, Head, Goals) )
    ;   go_round(Chain, Head, Goals)
    ).

% A verdict has the certainty by the firm rules, the least and the most that it could be, the rules
% that gave evidence or might, and the steps of its proof. An undecided goal holds under Guess. The
% evidence against a goal is asked for only once there is enough for it.
verdict(Head, Sides, Context, verdict(Certainty, Least, Most, Rules, Guess, Steps)) :-
    Context = c(Shared, Chain, Voice, Depth, Pruning, Tables),
    arg(2, Shared, Threshold),
    findall(Each, evidence(for, Head, Context, Each), For),
    totals(For, Belief, Fear, Hope),
    (   ( Voice == ahead ; Sides == for, Hope =< Threshold )
    ->  Against = []
    ;   ( Sides == all ; Belief > Threshold ; Voice == none )
    ->  findall(Each, evidence(against, Head, Context, Each), Against)
    ;   Muted = c(Shared, Chain, muted, Depth, Pruning, Tables),
        findall(Each, evidence(against, Head, Muted, Each), Against)
    ),
    append(For, Against, Rules),
    (   Against == []
    ->  Certainty-Least-Most = Belief-Fear-Hope
    ;   totals(Rules, Certainty, Least, Most)
    ),
    (   ( Sides == all ; Least > Threshold )
    ->  findall(Each, firm_evidence(Head, Rules, Each), Evidence),
        '$open_step'(Outer),
        '$note'('$step'(weighed(Head, Threshold, Evidence))),
        '$close_step'(Outer, Steps)
    ;   Most > Threshold
    ->  findall(Condition-Proof, doubt(Rules, Condition, Proof), Pairs),
        pairs_keys_values(Pairs, Conditions, Proofs),
        '$guess'(Conditions, Guess),
        append(Proofs, Steps)
    ;   Steps = []
    ).

totals([], 0.0, 0.0, 0.0) :- !.
totals(Rules, Certainty, Least, Most) :- '$totals'(Rules, Certainty, Least, Most).

firm_evidence(Head, Rules, evidence(Head, Factor, Premise, Proof)) :-
    member(rule(Factor, Premise, _, Proof), Rules),
    Premise > 0.

doubt(Rules, Condition, Proof) :-
    member(rule(Factor, _, Doubt, Proof), Rules),
    ( Doubt = unsettled(Condition) ; Doubt = waived(Condition), Factor > 0 ).

% Each rule counts once, with its surest proof. Nothing can add to one that is certain.
evidence(Side, Head, Context, rule(Weight, Premise, Doubt, Proof)) :-
    '$condition'(Entry, Entry),
    rule_for(Head, Factor, Body, About),
    '$condition'(Own, Entry),
    (   ( var(Factor) ; '$has_unknown'(Factor) )
    ->  findall(Each, factor(Head, Factor, About, Body, Context, Each), Found),
        sort(Found, Factors),
        member(Weight, Factors)
    ;   Weight = Factor
    ),
    must_be_factor(Weight, About),
    ( Side == for -> Weight > 0 ; Weight < 0 ),
    Search = '$certainty':premise_under(Own, Factor = Weight, Head, About, Body, Context),
    surest_proof(Head, Search, Context, Premise, Doubt, Proof),
    ( Premise =:= 1, abs(Weight) =:= 1 -> ! ; true ).

% Certainty is that of the surest firm proof, or 0. Doubt is none, or has the condition that could
% raise it. One that hangs only on answers that nobody could give is waived: it is no evidence,
% either way. Looking ahead, any proof could turn out to be certain.
surest_proof(Goal, Search, c(_, _, Voice, Depth, _, _), Certainty, Doubt, Proof) :-
    '$best_cases'(Search, Best),
    (   Voice == ahead
    ->  Best \== best(none, none),
        Certainty-Doubt-Proof = 0.0-unsettled(0)-[]
    ;   '$firm_case'(Best, r(Certainty, _, Slack), Steps)
    ->  ( Slack == exact -> Doubt = none ; Doubt = unsettled(Slack) ),
        ( Steps = [_, _|_] -> Proof = [cases(Goal, Steps)] ; Proof = Steps )
    ;   Best = best(_, case(Condition, _, Steps)),
        Certainty = 0.0,
        ( Depth == 0 -> Lacking = questions ; Lacking = answers ),
        (   '$lacks'(Condition, Lacking)
        ->  Doubt = waived(Condition)
        ;   Doubt = unsettled(Condition)
        ),
        ( Steps = [First|_] -> Proof = [First] ; Proof = [] )
    ).

premise_under(Condition, Factor = Factor, Head, About, Body, Context, Result) :-
    '$condition'(_, Condition),
    premise(Head, About, Body, Context, Result).

must_be_factor(Factor, About) :-
    ( number(Factor), Factor >= -1, Factor =< 1 -> true ; '$refuse_factor'(Factor, About) ).

% A factor that is not known could be as much as 1, either way.
factor(Head, Factor, About, Body, Context, Weight) :-
    any_premise(Head, About, Body, Context, IsFirm),
    (   ( '$has_unknown'(Factor) ; var(Factor), IsFirm == false )
    ->  ( Weight = 1 ; Weight = -1 )
    ;   Weight = Factor
    ).
