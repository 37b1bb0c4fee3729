% The interpreter for the rules that lead to an interview's questions or to certainty factors. Each
% answer is a result:
%
%     r(Certainty, Doubts, Steps)      Steps are as in recording.pl
%
% A result with Doubts holds only if some questions without an answer go its way. So a goal is true
% if it has a result with none, false if it has no result, and otherwise undecided. A doubt is
% d(Kind, Questions, Vague), where the variables of Vague stand for values that nobody knows. Its
% Kind is assumed if an answer was taken on trust, and shadow if one might have ruled this way out.
%
% The context is c(Shared, Chain, Voice, Trust, Pruning, Tables):
%
%     Shared    shared(Memo, Threshold, Recording), which lasts for the whole goal
%     Chain     the rules above, innermost first, with marks between them
%     Voice     asks while no answer is assumed, insists (inside a test), muted, or none
%     Trust     real, or supposed(Questions, Depth) below a doubt, where nothing has effects
%     Pruning   true if more proofs of a proved goal are of no use, else false or counting
%     Tables    those of the recursion that is being solved, or none

:- module(certainty_interpreter, [
    '$weigh'/3, '$weigh_rule'/6, '$resolve'/4, '$best_of'/3, '$tested'/4, '$within'/3,
    '$doubted'/2, '$passed_over'/4, '$has_cut'/1, '$below'/3
]).

% Result is an answer of Goal. A body runs with a gate(Cut, Shadow, Colour, Given), which is changed
% in place: the barrier of its cuts, the doubts of the cuts that could not be decided, and two
% values that '$resolve'/4 explains.
'$weigh'(Goal, Context, Result) :-
    '$body'(Goal, Module, Body),
    '$level'(Cut),
    Gate = gate(Cut, [], red, []),
    prove(Body, Module, Gate, Context, r(1.0, [], []), State),
    finish(Gate, State, Result).

% While a body runs, its steps stand latest first.
finish(gate(_, Shadow, _, _), r(Certainty, Doubts, Latest), r(Certainty, All, Steps)) :-
    append(Shadow, Doubts, All),
    onto(Latest, [], Steps).

join(r(Old, Doubts, Latest), r(New, More, Steps), r(Least, All, Later)) :-
    ( New < Old -> Least = New ; Least = Old ),
    ( More == [] -> All = Doubts ; append(More, Doubts, All) ),
    onto(Steps, Latest, Later).

onto([], Steps, Steps).
onto([Step|Steps], Others, All) :- onto(Steps, [Step|Others], All).

prove(true, _, _, _, State, State) :- !.
prove(!, _, Gate, _, Before, After) :- !,
    cut(Gate, Before, After).
prove((First, Second), Module, Gate, Context, Before, After) :- !,
    prove(First, Module, Gate, Context, Before, Middle),
    prove(Second, Module, Gate, Context, Middle, After).
prove((Either ; Or), Module, Gate, Context, Before, After) :- !,
    either(Either, Or, Module, Gate, Context, Before, After).
prove('|'(Either, Or), Module, Gate, Context, Before, After) :- !,
    either(Either, Or, Module, Gate, Context, Before, After).
prove((If -> Then), Module, Gate, Context, Before, After) :- !,
    either((If -> Then), fail, Module, Gate, Context, Before, After).
prove((If *-> Then), Module, Gate, Context, Before, After) :- !,
    prove((call(If), Then), Module, Gate, Context, Before, After).
prove(Inner:Goal, _, Gate, Context, Before, After) :- atom(Inner), !,
    '$body'(Inner:Goal, Module, Body),
    prove(Body, Module, Gate, Context, Before, After).
prove(fail, _, _, _, _, _) :- !,
    fail.
prove(Goal, Module, _, Context, Before, After) :-
    Before = r(_, Doubts, _),
    (   is_vague(Goal, Doubts)
    ->  '$passed_over'(Goal, Doubts, Context, Result)
    ;   '$within'(Doubts, Context, Inner),
        solve(Goal, Module, Inner, Result)
    ),
    join(Before, Result, After).

% A cut that rests on an unanswered question cuts nothing. What it would have cut gets its doubts.
cut(Gate, r(Certainty, Doubts, Steps), r(Certainty, All, Steps)) :-
    Gate = gate(Cut, Shadow, _, _),
    ( Doubts == [] -> '$cut'(Cut), All = Shadow ; overshadow(Gate, Doubts), All = Doubts ).

overshadow(Gate, Doubts) :-
    arg(2, Gate, Shadow),
    append(Shadow, Doubts, All),
    '$doubted'(All, Questions),
    nb_setarg(2, Gate, [d(shadow, Questions, [])]).

either(Either, Or, Module, Gate, Context, Before, After) :-
    ( Either = (If -> Then), Arrow = (->) ; Either = (If *-> Then), Arrow = (*->) ),
    !,
    branch(Arrow, Module:If, Or, Context, Before, Middle, Taken),
    ( Taken == then -> Next = Then ; Next = Or ),
    prove(Next, Module, Gate, Context, Middle, After).
either(Either, Or, Module, Gate, Context, Before, After) :-
    (   arg(5, Context, true),
        ground(Either-Or),
        \+ '$has_cut'((Either ; Or))
    ->  Before = r(_, Doubts, _),
        '$within'(Doubts, Context, Inner),
        '$best_of'('$certainty_interpreter':one_of(Either, Or, Module, Inner, Found), Found, Best),
        join(Before, Best, After)
    ;   (   prove(Either, Module, Gate, Context, Before, After)
        ;   prove(Or, Module, Gate, Context, Before, After)
        )
    ).

one_of(Either, Or, Module, Context, Result) :-
    ( '$weigh'(Module:Either, Context, Result) ; '$weigh'(Module:Or, Context, Result) ).

% If a condition rests on an unanswered question, both branches are taken.
branch(Arrow, If, Else, Context, Before, After, Taken) :-
    Before = r(_, Doubts, _),
    duplicate_term(gate(none, [], red, []), Gate),
    (   trial(If, Doubts, Context, r(Certainty, Own, Steps)),
        ( Arrow == (->) -> arg(2, Gate, Shadow) ; Shadow = [] ),
        (   Own \== []
        ->  overshadow(Gate, Own)
        ;   Arrow == (->)
        ->  !
        ;   nb_setarg(1, Gate, held)
        ),
        append(Own, Shadow, All),
        Result = r(Certainty, All, Steps),
        Taken = then
    ;   Else \== fail,
        Gate = gate(none, Shadow, _, _),
        ( Shadow == [] -> '$denial'(If, Context, Result) ; Result = r(1.0, Shadow, []) ),
        Taken = else
    ),
    join(Before, Result, After).

trial(Goal, Doubts, Context, Result) :-
    (   ( ground(Goal) ; is_vague(Goal, Doubts) )
    ->  '$tested'(Goal, Doubts, Context, Result)
    ;   testing(Doubts, Context, Inner),
        '$weigh'(Goal, Inner, Result)
    ).

% Result is the first that has no doubts, or else stands for all the others.
'$tested'(Goal, Doubts, Context, Result) :-
    (   is_vague(Goal, Doubts)
    ->  '$passed_over'(Goal, Doubts, Context, Result)
    ;   testing(Doubts, Context, Inner),
        best_of('$weigh'(Goal, Inner, Found), Found, 0.0, Result)
    ).

% In a test it matters whether a goal is false or undecided, so the questions go on.
testing(Doubts, Context, c(Shared, [test|Chain], Voice, Trust, Pruning, none)) :-
    '$within'(Doubts, Context, c(Shared, Chain, Outer, Trust, Counted, _)),
    insisting(Outer, Voice),
    ( Counted == counting -> Pruning = false ; Pruning = Counted ).

insisting(Outer, Voice) :- ( Outer == asks -> Voice = insists ; Voice = Outer ).

'$within'([], Context, Context) :- !.
'$within'(Doubts, c(Shared, Chain, Outer, Trust, Pruning, Tables), Context) :-
    Context = c(Shared, Chain, Voice, supposed(Questions, Depth), Pruning, Tables),
    ( Outer == asks, memberchk(d(assumed, _, _), Doubts) -> Voice = muted ; Voice = Outer ),
    ( Trust = supposed(Earlier, Depth) -> true ; Earlier = [], Depth = 0 ),
    '$doubted'([d(shadow, Earlier, [])|Doubts], Questions).

'$below'(Link, c(Shared, Chain, Voice, Trust, Pruning, Tables), Context) :-
    Context = c(Shared, [Link|Chain], Voice, Deeper, Pruning, Tables),
    (   Trust = supposed(Questions, Depth)
    ->  Next is Depth + 1,
        Deeper = supposed(Questions, Next)
    ;   Deeper = real
    ).

'$doubted'(Doubts, Questions) :-
    findall(Question, ( member(d(_, Some, _), Doubts), member(Question, Some) ), All),
    sort(All, Questions).

is_vague(Goal, [Doubt|Doubts]) :-
    term_variables([Doubt|Doubts], Vague),
    term_variables(Goal, Own),
    member(Variable, Vague),
    member(Other, Own),
    Variable == Other,
    !.

% A goal that cannot be run may hold, for values that nobody knows.
'$passed_over'(Goal, Doubts, Context, r(1.0, [d(shadow, Questions, Goal)], [])) :-
    ( arg(4, Context, supposed(Earlier, _)) -> true ; Earlier = [] ),
    '$doubted'([d(shadow, Earlier, [])|Doubts], Questions).

% Best is the surest result of Goal. The search ends at one that is certain.
'$best_of'(Goal, Found, Best) :- best_of(Goal, Found, 1.0, Best).

best_of(Goal, Found, Enough, Best) :-
    duplicate_term(kept(none), Kept),
    (   call(Goal),
        Found = r(Certainty, Doubts, _),
        (   Doubts == [],
            Certainty >= Enough
        ->  true
        ;   arg(1, Kept, Old),
            better(Old, Found, New),
            nb_setarg(1, Kept, New),
            fail
        )
    ->  Best = Found
    ;   arg(1, Kept, Best),
        Best \== none
    ).

better(Old, r(Certainty, [], Steps), r(Certainty, [], Steps)) :- !,
    \+ ( Old = r(Known, [], _), Known >= Certainty ).
better(Old, r(Certainty, Doubts, _), r(Most, [d(Kind, Questions, [])], [])) :-
    ( Old = r(Known, Earlier, _) -> Earlier \== [] ; Known = 0.0, Earlier = [] ),
    Most is max(Known, Certainty),
    append(Earlier, Doubts, All),
    ( memberchk(d(assumed, _, _), All) -> Kind = assumed ; Kind = shadow ),
    '$doubted'(All, Questions).

solve(Goal, _, Context, Result) :-
    arg(4, Context, supposed(_, Depth)),
    \+ '$may_suppose'(Depth),
    !,
    '$passed_over'(Goal, [], Context, Result).
solve(Goal, Module, Context, Result) :-
    '$route'(Module:Goal, Home:Head, Way),
    functor(Head, Name, Arity),
    '$nature'(Home, Name, Arity, Nature),
    solve(Nature, Way, Home:Head, Context, Result).

solve(plain, Way, Goal, Context, Result) :- '$run_plain'(Way, Goal, Context, Result).
solve(meta(Marks), _, Module:Goal, Context, Result) :-
    '$run_meta'(Goal, Module, Marks, Context, Result).
solve(askable(Quiet, Stated), _, Head, Outer, Result) :-
    pruning(Quiet, Outer, Context),
    (   arg(5, Context, true),
        ground(Head)
    ->  '$best_of'('$askable'(Head, Stated, Context, Found), Found, Result)
    ;   '$askable'(Head, Stated, Context, Result)
    ).
solve(certainty, _, Module:certainty(Goal, Certainty), Context, Result) :-
    '$certainty'(Module:Goal, Certainty, Context, Result).
solve(weighed, _, Head, Context, Result) :- '$believed'(Head, Context, Result).
solve(rules(Quiet), Way, Head, Outer, Result) :-
    pruning(Quiet, Outer, Context),
    (   ( Way == tabled ; Way == watched )
    ->  '$recursive'(Head, Context, Result)
    ;   arg(5, Context, true),
        ground(Head)
    ->  '$best_of'('$resolve'(Head, green, Context, Found), Found, Result)
    ;   '$resolve'(Head, red, Context, Result)
    ).

pruning(Quiet, c(Shared, Chain, Voice, Trust, Outer, Tables), Context) :-
    Context = c(Shared, Chain, Voice, Trust, Pruning, Tables),
    ( Outer == counting -> Pruning = counting ; Pruning = Quiet ).

% Colour is green if only one proof is wanted, so that a cut which ends a rule changes no answer.
% The gate's last argument lists the heads that rules have given for certain.
'$resolve'(Head, Colour, Outer, Result) :-
    '$level'(Cut),
    Gate = gate(Cut, [], Colour, []),
    '$clause'(Head, Body, About),
    Gate = gate(_, Shadow, _, Given),
    (   Body == true
    ->  '$fact_step'(Head, About, Step),
        Result = r(1.0, Shadow, [Step])
    ;   '$within'(Shadow, Outer, Context),
        (   Colour == red,
            arg(5, Context, true),
            ground(Head),
            \+ '$has_cut'(Body)
        ->  \+ memberchk(Head, Given),
            '$best_of'('$weigh_rule'(Head, About, Body, Gate, Context, Each), Each, Result),
            ( Result = r(1.0, [], _) -> nb_setarg(4, Gate, [Head|Given]) ; true )
        ;   '$weigh_rule'(Head, About, Body, Gate, Context, Result)
        )
    ).

% The link in the chain lets a question find out that this rule can no longer hold, and leave it.
'$weigh_rule'(Module:Head, About, Body, Gate, Outer, Result) :-
    Outer = c(Shared, Chain, Before, Trust, Pruning, Tables),
    (   '$has_cut'(Body)
    ->  insisting(Before, Voice),
        Exit = none
    ;   Voice = Before,
        (   Pruning == true,
            ( Voice == asks ; Voice == insists )
        ->  copy_term_nat(Module:Body, Copy),
            '$level'(Cut),
            Exit = exit(Cut, Copy)
        ;   Exit = none
        )
    ),
    Link = rule(Module:Head, About, Exit),
    '$below'(Link, c(Shared, Chain, Voice, Trust, Pruning, Tables), Context),
    body(Body, Module, Gate, Context, r(1.0, [], []), State),
    finish(Gate, State, r(Certainty, Doubts, Steps)),
    Result = r(Certainty, Doubts, [by(Module:Head, About, rule, Steps)]),
    About = Rank-_-_,
    '$rule_used'(Rank).

body((First, Rest), Module, Gate, Context, Before, After) :- !,
    prove(First, Module, Gate, Context, Before, Middle),
    body(Rest, Module, Gate, Context, Middle, After).
body(!, _, gate(_, _, green, _), _, State, State) :- State = r(_, [_|_], _), !.
body(Last, Module, Gate, Context, Before, After) :-
    prove(Last, Module, Gate, Context, Before, After).

'$has_cut'(Body) :- nonvar(Body), cuts(Body), !.

cuts(!).
cuts((First, Second)) :- ( '$has_cut'(First) ; '$has_cut'(Second) ).
cuts((Either ; Or)) :- ( '$has_cut'(Either) ; '$has_cut'(Or) ).
cuts('|'(Either, Or)) :- ( '$has_cut'(Either) ; '$has_cut'(Or) ).
cuts((_ -> Then)) :- '$has_cut'(Then).
cuts((_ *-> Then)) :- '$has_cut'(Then).
cuts(_:Goal) :- '$has_cut'(Goal).
