% The interpreter for the rules that lead to an interview's questions or to certainty factors. It
% adds two things to the machine's search: how certain each answer is, and which questions are worth
% asking. It runs each cut, branch and negation as that same construct of the machine, which takes
% care of unknown values. The tables and the proof's log are the machine's too, and so is every goal
% that leads to no question and no factor.
%
% A result is r(Certainty, Doubt, Slack). Doubt is assumed if it takes something unknown to go its
% way, and otherwise none. Slack is exact, or a condition whose blank cells could make it surer.
% The context is c(Shared, Chain, Voice, Depth, Pruning, Tables):
%
%     Shared    shared(Memo, Threshold, Supposition, Reported), which lasts for the whole goal
%     Chain     the rules above, innermost first, with marks between them
%     Voice     asks until something is assumed, insists (inside a test), muted, ahead (to see
%               whether a rule may still hold), or none outside an interview
%     Depth     the number of rules above that were called under a condition
%     Pruning   true if more proofs of a proved goal are of no use, else false or counting
%     Tables    those of the recursion that is being solved, or none

:- module(certainty_interpreter, [
    '$new_context'/3, '$below'/3, '$supposition'/2, '$insisting'/2, '$doubt_since'/2,
    '$weigh'/3, '$weigh_call'/5, '$weigh_rule'/5, '$resolve'/3
]).

:- table tabled_answer/4.

% Reported is the goal whose answers an interview lists.
'$new_context'(Voice, Reported, c(Shared, [], Voice, 0, true, none)) :-
    '$begin_weighing'(Threshold),
    '$new_memo'(Memo),
    Shared = shared(Memo, Threshold, none, Reported).

'$below'(Link, c(Shared, Chain, Voice, Depth, Pruning, Tables), Context) :-
    Context = c(Shared, [Link|Chain], Voice, Depth, Pruning, Tables).

% A condition that rests on no cell. What is found under it holds under any other.
'$supposition'(c(Shared, _, _, _, _, _), Condition) :-
    ( arg(3, Shared, none) -> '$guess'([], New), '$keep_arg'(3, Shared, New) ; true ),
    arg(3, Shared, Condition).


% The certainty of a body.

'$weigh'(Goal, Context, Result) :-
    '$body'(Goal, Module, Body),
    '$level'(Cut),
    prove(Body, Module, Cut, Context, Result).

prove(true, _, _, _, r(1.0, none, exact)) :- !.
prove(fail, _, _, _, _) :- !,
    fail.
prove(!, _, Cut, _, r(1.0, none, exact)) :- !,
    '$cut'(Cut).
prove((First, Second), Module, Cut, Context, Result) :- !,
    prove(First, Module, Cut, Context, Earlier),
    then(Earlier, Second, Module, Cut, Context, Result).
prove((Either ; Or), Module, Cut, Context, Result) :- !,
    Choice = (Either ; Or),
    (   has_cut(Choice)
    ->  either(Either, Or, Module, Cut, Context, Result)
    ;   \+ deeper(Context, _)
    ->  '$passed_over'(Module:Choice, Result)
    ;   Or \== fail,
        needs_one_proof(Choice, Context)
    ->  Search = '$certainty_interpreter':either(Either, Or, Module, Cut, Context),
        '$surest'(Module:Choice, Search, Result)
    ;   either(Either, Or, Module, Cut, Context, Result)
    ).
prove(\+ Goal, Module, _, Context, r(Certainty, Doubt, exact)) :- !,
    '$condition'(Before, Before),
    \+ tested(Module:Goal, Context, _),
    '$denial'(Module:Goal, Before, r(Certainty, _, _)),
    '$doubt_since'(Before, Doubt).
prove(catch(Goal, Ball, Recovery), Module, _, Context, Result) :- !,
    catch('$weigh'(Module:Goal, Context, Result), Ball, '$weigh'(Module:Recovery, Context, Result)).
prove(Inner:Goal, _, Cut, Context, Result) :- atom(Inner), !,
    '$body'(Inner:Goal, Module, Body),
    prove(Body, Module, Cut, Context, Result).
prove(Goal, Module, Cut, Context, Result) :-
    (   spelt_out(Goal, Body)
    ->  prove(Body, Module, Cut, Context, Result)
    ;   '$weigh_call'(Goal, Module, new, Context, Result)
    ).

spelt_out('|'(Either, Or), (Either ; Or)).
spelt_out((If -> Then), (If -> Then ; fail)).
spelt_out((If *-> Then), (call(If), Then)).
spelt_out(once(Goal), (Goal -> true ; fail)).

% The lesser of two certainties. Once something is assumed, no answer could make the whole sure.
then(r(Earlier, Doubt, Loose), Goal, Module, Cut, Outer, r(Least, Joint, Slack)) :-
    (   Doubt == assumed,
        Outer = c(Shared, Chain, asks, Depth, Pruning, Tables)
    ->  Context = c(Shared, Chain, muted, Depth, Pruning, Tables)
    ;   Context = Outer
    ),
    prove(Goal, Module, Cut, Context, r(Later, Own, Rest)),
    ( Later < Earlier -> Least = Later ; Least = Earlier ),
    ( Doubt == assumed -> Joint = assumed ; Joint = Own ),
    ( Loose == exact -> Slack = Rest ; Slack = Loose ).

either((If -> Then), Else, Module, Cut, Context, Result) :- !,
    '$condition'(Before, Before),
    (   tested(Module:If, Context, Earlier)
    ->  Branch = Then
    ;   Branch = Else,
        '$denial'(Module:If, Before, Earlier)
    ),
    then(Earlier, Branch, Module, Cut, Context, Result).
either((If *-> Then), Else, Module, Cut, Context, Result) :- !,
    '$condition'(Before, Before),
    (   tested(Module:If, Context, Earlier)
    *-> Branch = Then
    ;   Branch = Else,
        '$denial'(Module:If, Before, Earlier)
    ),
    then(Earlier, Branch, Module, Cut, Context, Result).
either(Either, Or, Module, Cut, Context, Result) :-
    ( Branch = Either ; Branch = Or ),
    prove(Branch, Module, Cut, Context, Result).

needs_one_proof(Goal, c(_, _, _, _, true, none)) :- is_known(Goal).

is_known(Term) :- ground(Term), \+ '$has_unknown'(Term).

% In a test it matters whether a goal is false or undecided, so the questions go on.
tested(Goal, c(Shared, Chain, Outer, Depth, Counted, _), Result) :-
    '$insisting'(Outer, Voice),
    ( Counted == counting -> Pruning = false ; Pruning = Counted ),
    Context = c(Shared, [test|Chain], Voice, Depth, Pruning, none),
    (   is_known(Goal)
    ->  '$first_firm'(Goal, '$weigh'(Goal, Context), Result)
    ;   '$weigh'(Goal, Context, Result)
    ).

'$insisting'(Outer, Voice) :- ( Outer == asks -> Voice = insists ; Voice = Outer ).

'$doubt_since'(Before, Doubt) :-
    '$condition'(Now, Now),
    ( Now == Before -> Doubt = none ; Doubt = assumed ).

has_cut(Body) :- nonvar(Body), cuts(Body), !.

cuts(!).
cuts((First, Second)) :- ( has_cut(First) ; has_cut(Second) ).
cuts((Either ; Or)) :- ( has_cut(Either) ; has_cut(Or) ).
cuts('|'(Either, Or)) :- ( has_cut(Either) ; has_cut(Or) ).
cuts((_ -> Then)) :- has_cut(Then).
cuts((_ *-> Then)) :- has_cut(Then).
cuts(_:Goal) :- has_cut(Goal).


% One goal, as its nature requires (see expert/dependency_analysis.py). Its Ports are new, or have
% been reported to the tracer already.

'$weigh_call'(Goal, Module, Ports, Outer, Result) :-
    '$route'(Module:Goal, Home:Head, Way),
    functor(Head, Name, Arity),
    '$nature'(Home, Name, Arity, Nature),
    (   deeper(Outer, Context)
    ->  (   Nature == plain
        ->  '$run_plain'(Way, Module:Goal, Context, Result)
        ;   Nature = meta(Marks)
        ->  '$run_meta'(Goal, Module, Marks, Context, Result)
        ;   Ports == new,
            '$log'(Depth, Depth),
            integer(Depth)
        ->  Run = '$certainty_interpreter':run(Nature, Way, Home:Head, Context, Result),
            '$traced'(Module:Goal, Run)
        ;   run(Nature, Way, Home:Head, Context, Result)
        )
    ;   '$passed_over'(Module:Goal, Result)
    ).

% Under a condition a search may never end, so there it has a budget.
deeper(Outer, Context) :-
    Outer = c(Shared, Chain, Voice, Depth, Pruning, Tables),
    '$condition'(Now, Now),
    (   Now + Depth =:= 0
    ->  Context = Outer
    ;   '$may_suppose'(Depth),
        Next is Depth + 1,
        Context = c(Shared, Chain, Voice, Next, Pruning, Tables)
    ).

run(askable(Quiet, Stated), _, Head, Outer, Result) :-
    pruning(Quiet, Outer, Context),
    (   needs_one_proof(Head, Context)
    ->  '$surest'(Head, '$askable'(Head, Stated, Context), Result)
    ;   '$askable'(Head, Stated, Context, Result)
    ).
run(certainty, _, Module:certainty(Goal, Certainty), Context, Result) :-
    '$certainty'(Module:Goal, Certainty, Context, Result).
run(weighed, _, Head, Context, Result) :- '$believed'(Head, Context, Result).
run(recursive, _, Head, Context, Result) :- recursive(Head, Context, Result).
run(rules(Quiet), Way, Head, Outer, Result) :-
    (   ( Way == tabled ; Way == watched )
    ->  recursive(Head, Outer, Result)
    ;   pruning(Quiet, Outer, Context),
        (   needs_one_proof(Head, Context)
        ->  '$surest'(Head, '$resolve'(Head, Context), Result)
        ;   '$resolve'(Head, Context, Result)
        )
    ).

pruning(Quiet, c(Shared, Chain, Voice, Depth, Outer, Above), Context) :-
    Context = c(Shared, Chain, Voice, Depth, Pruning, Tables),
    ( Outer == counting -> Pruning = counting ; Pruning = Quiet ),
    ( Quiet == true -> Tables = none ; Tables = Above ).


% The program's own rules.

% A rule that can give only one head is not tried if an earlier one gave that for certain.
'$resolve'(Head, Context, Result) :-
    duplicate_term(given([]), Given),
    '$condition'(Entry, Entry),
    '$level'(Cut),
    '$open_step'(Outer),
    '$clause'(Head, Body, About),
    '$close_step'(Outer, Blanks),
    (   Body == true
    ->  fact(Head, About, Blanks, Entry),
        Result = r(1.0, none, exact)
    ;   arg(5, Context, true),
        is_known(Head),
        \+ has_cut(Body)
    ->  \+ ( arg(1, Given, Heads), memberchk(Head, Heads) ),
        one_head(Head, About, Body, Context, Result),
        remember_if_certain(Result, Entry, Head, Given)
    ;   rule(Head, About, Body, Cut, Context, Result)
    ).

% A fact of origin 1 was derived by forward rules.
fact(Head, About, Blanks, Entry) :-
    (   Blanks \== [],
        '$doubt_since'(Entry, assumed)
    ->  '$note_doubtful'(by(Head, About, fact, Blanks))
    ;   About = Rank-1-_,
        '$log'(Log, Log),
        is_list(Log)
    ->  '$derived'(Head, Rank)
    ;   '$note'('$step'(by(Head, About, fact, [])))
    ).

one_head(Head, About, Body, Context, Result) :-
    (   arg(6, Context, none)
    ->  '$surest'(Head, '$certainty_interpreter':rule(Head, About, Body, none, Context), Result)
    ;   rule(Head, About, Body, none, Context, Result)
    ).

remember_if_certain(Result, Entry, Head, Given) :-
    (   Result = r(1.0, _, _),
        '$doubt_since'(Entry, none)
    ->  arg(1, Given, Heads),
        '$keep_arg'(1, Given, [Head|Heads])
    ;   true
    ).

'$weigh_rule'(Head, About, Body, Context, Result) :-
    '$level'(Cut),
    rule(Head, About, Body, Cut, Context, Result).

% The link in the chain has a copy of the body, by which a question can tell that it is of no use.
rule(Module:Head, About, Body, Cut, c(Shared, Chain, Outer, Depth, Pruning, Tables), Result) :-
    (   has_cut(Body)
    ->  '$insisting'(Outer, Voice),
        Outlook = none
    ;   Voice = Outer,
        (   Pruning == true,
            ( Voice == asks ; Voice == insists )
        ->  copy_term(Module:Body, Copy),
            Outlook = outlook(Copy)
        ;   Outlook = none
        )
    ),
    Context = c(Shared, [rule(Module:Head, About, Outlook)|Chain], Voice, Depth, Pruning, Tables),
    '$condition'(Before, Before),
    '$open_step'(Log),
    prove(Body, Module, Cut, Context, Result),
    '$close_step'(Log, Steps),
    Step = by(Module:Head, About, rule, Steps),
    ( '$doubt_since'(Before, none) -> '$note'('$step'(Step)) ; '$note_doubtful'(Step) ),
    About = Rank-_-_,
    '$rule_used'(Rank).

% The machine's tables keep each answer with each of its certainties, and the outermost call picks
% the surest. A table starts under no condition, so it takes up that of the outermost call.
recursive(Head, c(Shared, Chain, Voice, Depth, _, Above), Result) :-
    Context = c(Shared, [wall(recursion)|Chain], Voice, Depth, true, Tables),
    (   Above == none
    ->  '$new_stamp'(Stamp),
        '$condition'(Entry, Entry),
        Tables = Stamp-Entry,
        '$surest_of_each'(Head, '$certainty_interpreter':from_table(Head, Context), Result)
    ;   Tables = Above,
        from_table(Head, Context, Result)
    ).

from_table(Head, Context, Result) :-
    Context = c(_, _, Voice, _, _, Tables),
    b_setval('$recursion', Context),
    tabled_answer(Head, Voice, Tables, Result).

tabled_answer(Head, _, _-Entry, Result) :-
    b_getval('$recursion', Context),
    '$condition'(_, Entry),
    ( is_known(Head) -> IsOnly = true ; IsOnly = false ),
    '$resolve'(Head, Context, Result),
    ( IsOnly == true, Result = r(1.0, _, _), '$doubt_since'(Entry, none) -> ! ; true ).
