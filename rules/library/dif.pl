% Coroutining: goals that are suspended until their variables are bound.

:- module(dif, [dif/2, freeze/2, frozen/2, when/2, (?=)/2]).

:- meta_predicate freeze(?, 0), when(+, 0).

%! dif(?Left, ?Right)
%  Left and Right are different, and stay so whatever is bound later.
dif(Left, Right) :-
    (   unifiable(Left, Right, Bindings)
    ->  Bindings = [Variable = Value|_],
        Check = '$dif':again(_, dif(Left, Right)),
        wait_for_equality(Variable, Value, Check)
    ;   true
    ).

% Two terms become equal only when all their bindings are made, so it is enough to wait for one.
wait_for_equality(Variable, Value, Goal) :-
    '$wait'(Variable, Goal),
    ( var(Value) -> '$wait'(Value, Goal) ; true ).

% A goal that waits on several variables runs for the first of them only.
again(Done, Goal) :- ( var(Done) -> Done = true, Goal ; true ).

%! freeze(?Variable, :Goal)
%  Goal runs as soon as Variable is bound.
freeze(Variable, Goal) :-
    (   var(Variable)
    ->  '$wait'(Variable, '$dif':again(_, freeze(Variable, Goal)))
    ;   Goal
    ).

%! frozen(@Term, -Goal)
%  Goal is the conjunction of the goals that wait on the variables of Term.
frozen(Term, Goal) :-
    term_variables(Term, Variables),
    pending(Variables, Goals),
    conjunction(Goals, Goal).

pending(Variables, Goals) :-
    findall(Variables-Found, collect(Variables, [], Found), [Copy-Goals0]),
    copy_term_nat(Copy-Goals0, Variables-Goals).

collect([], Found, Found).
collect([Variable|Variables], Later, Found) :-
    collect(Variables, Later, Middle),
    '$waiting'(Variable, Waiting),
    unfinished(Waiting, Middle, Found).

unfinished([], Found, Found).
unfinished([_:again(Done, Goal)|Older], Later, Found) :-
    (   var(Done)
    ->  Done = true,
        unfinished(Older, [Goal|Later], Found)
    ;   unfinished(Older, Later, Found)
    ).

conjunction([], true).
conjunction([First|Rest], Goal) :-
    (   Rest == []
    ->  Goal = First
    ;   Goal = (First, More),
        conjunction(Rest, More)
    ).

%! ?=(@Left, @Right)
%  Whether Left equals Right is settled: they are the same, or can never be.
?=(Left, Right) :- \+ unifiable(Left, Right, [_|_]).

%! when(+Condition, :Goal)
%  Goal runs as soon as Condition holds, which is made of nonvar/1, ground/1, ?=/2, `,` and `;`.
when(Condition, Goal) :-
    awaited(Condition, Variables),
    (   Variables == []
    ->  Goal
    ;   wait_on_each(Variables, '$dif':again(_, when(Condition, Goal)))
    ).

% Condition cannot hold before one of Variables is bound. With none, it holds now.
awaited(Condition, _) :- var(Condition), !, throw(error(instantiation_error, context(when/2, _))).
awaited(nonvar(Term), Variables) :- !,
    ( var(Term) -> Variables = [Term] ; Variables = [] ).
awaited(ground(Term), Variables) :- !,
    ( term_variables(Term, [First|_]) -> Variables = [First] ; Variables = [] ).
awaited(?=(Left, Right), Variables) :- !,
    ( unifiable(Left, Right, Bindings) -> term_variables(Bindings, Variables) ; Variables = [] ).
awaited((First, Second), Variables) :- !,
    awaited(First, Early),
    awaited(Second, Late),
    ( Early == [] -> Variables = Late ; Variables = Early ).
awaited((Either ; Or), Variables) :- !,
    awaited(Either, Left),
    awaited(Or, Right),
    ( ( Left == [] ; Right == [] ) -> Variables = [] ; term_variables(Left-Right, Variables) ).
awaited(Condition, _) :-
    throw(error(domain_error(when_condition, Condition), context(when/2, _))).

wait_on_each([], _).
wait_on_each([Variable|Variables], Goal) :- '$wait'(Variable, Goal), wait_on_each(Variables, Goal).
