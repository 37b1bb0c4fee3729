% Term and goal expansion, as a source is loaded. Your own term_expansion/2 comes first, then the
% translation of grammar rules and of rules with `=>`, and last your goal_expansion/2. A module's
% own hooks come before those of user.

:- module(expansion, [expand_term/2, expand_goal/2, '$expand'/2, '$translate'/2]).

%! expand_term(+Term, -Expanded)
%  Expanded is the clause, or the list of clauses, that Term stands for in a source.
expand_term(Term, Expanded) :-
    source_module(Module),
    rewritten(Module, Term, Rewritten),
    (   is_list(Rewritten)
    ->  maplist(plain_clause(Module), Rewritten, Expanded)
    ;   plain_clause(Module, Rewritten, Expanded)
    ).

%! expand_goal(+Goal, -Expanded)
%  Expanded is what your goal_expansion/2 makes of Goal, and of the goals inside it.
expand_goal(Goal, Expanded) :-
    source_module(Module),
    body(Module, [], Goal, Expanded).

source_module(Module) :- ( prolog_load_context(module, Module) -> true ; Module = user ).

plain_clause(Module, Term, Expanded) :-
    without_grammar(Term, Clause),
    with_goals(Module, Clause, Expanded).

'$expand'(Module:Term, Expanded) :-
    rewritten(Module, Term, Rewritten),
    ( is_list(Rewritten), Rewritten \== Term -> Terms = Rewritten ; Terms = [Rewritten] ),
    clauses(Terms, Module, Clauses),
    each_with_goals(Clauses, Module, Expanded).

'$translate'(Module:Term, Clauses) :- clauses([Term], Module, Clauses).

rewritten(Module, Term, Rewritten) :-
    (   Module == user
    ->  rewritten_by(user, Term, Rewritten)
    ;   rewritten_by(Module, Term, Local),
        (   is_list(Local), Local \== Term
        ->  maplist(rewritten_by(user), Local, Nested),
            flatten(Nested, Rewritten)
        ;   rewritten_by(user, Local, Rewritten)
        )
    ).

rewritten_by(Module, Term, Rewritten) :-
    (   nonvar(Term),
        hook(Module, term_expansion, Term, Found)
    ->  Rewritten = Found
    ;   Rewritten = Term
    ).

hook(Module, Name, Old, New) :- has_own(Module, Name, 4), call(Module:Name, Old, _, New, _).
hook(Module, Name, Old, New) :- has_own(Module, Name, 2), call(Module:Name, Old, New).

has_own(Module, Name, Arity) :-
    '$is_defined'(Module, Name, Arity),
    functor(Head, Name, Arity),
    \+ predicate_property(Module:Head, imported_from(user)).

each_with_goals([], _, []).
each_with_goals([Clause|Clauses], Module, [Expanded|Others]) :-
    with_goals(Module, Clause, Expanded),
    each_with_goals(Clauses, Module, Others).

with_goals(Module, Clause, Expanded) :-
    (   nonvar(Clause),
        ( '$is_defined'(Module, goal_expansion, 2) ; '$is_defined'(Module, goal_expansion, 4) ),
        with_body(Clause, Body, Expanded, NewBody)
    ->  body(Module, [], Body, NewBody)
    ;   Expanded = Clause
    ).

with_body((Head :- Body), Body, (Head :- New), New).
with_body((:- Body), Body, (:- New), New).
with_body((?- Body), Body, (?- New), New).

% Seen has the goals that this one came from, which are not expanded again.
body(Module, Seen, Goal, Expanded) :-
    (   \+ callable(Goal)
    ->  Expanded = Goal
    ;   \+ ( member(Earlier, Seen), Earlier == Goal ),
        (   hook(Module, goal_expansion, Goal, New)
        ;   Module \== user,
            hook(user, goal_expansion, Goal, New)
        )
    ->  body(Module, [Goal|Seen], New, Expanded)
    ;   Goal = Other:Inner, atom(Other)
    ->  Expanded = Other:NewInner,
        body(Other, Seen, Inner, NewInner)
    ;   compound(Goal),
        predicate_property(Module:Goal, meta_predicate(Declared))
    ->  Goal =.. [Name|Arguments],
        Declared =.. [_|Marks],
        maplist(argument(Module, Seen), Marks, Arguments, NewArguments),
        Expanded =.. [Name|NewArguments]
    ;   Expanded = Goal
    ).

argument(Module, Seen, Mark, Argument, Expanded) :-
    (   Mark == (^), nonvar(Argument), Argument = Bound^Inner
    ->  Expanded = Bound^NewInner,
        argument(Module, Seen, ^, Inner, NewInner)
    ;   ( Mark == 0 ; Mark == (^) )
    ->  body(Module, Seen, Argument, Expanded)
    ;   integer(Mark), callable(Argument), Argument \= _:_
    ->  closure(Module, Seen, Mark, Argument, Expanded)
    ;   Expanded = Argument
    ).

% A goal that lacks its last arguments is expanded with them, and then made a closure again.
closure(Module, Seen, Count, Closure, Expanded) :-
    length(Extra, Count),
    Closure =.. Given,
    append(Given, Extra, All),
    Goal =.. All,
    body(Module, Seen, Goal, New),
    (   New == Goal
    ->  Expanded = Closure
    ;   term_variables(Closure, Shared),
        Free =.. [free|Shared],
        Expanded = Free/Extra>>New
    ).

without_grammar(Term, Clause) :-
    ( nonvar(Term), Term = (_ --> _) -> dcg_translate_rule(Term, Clause) ; Clause = Term ).

clauses([], _, []).
clauses([Term|Terms], Module, [Clause|Clauses]) :-
    (   nonvar(Term),
        Term = (_ => _)
    ->  '$matching_rule'(Module, Term, Clause, LastResort),
        clauses(Terms, Module, Later),
        (   member(Other, Later),
            Other =@= LastResort
        ->  Clauses = Later
        ;   Clauses = [LastResort|Later]
        )
    ;   without_grammar(Term, Clause),
        clauses(Terms, Module, Clauses)
    ).
