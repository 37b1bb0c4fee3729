% The translation of rules written `Head, Guard => Body`. The first rule whose head matches the goal
% without binding it, and whose guard holds, is the only one to run. It is an error if there is
% none.

:- module(single_sided_unification, ['$matching_rule'/4]).

% LastResort throws that error. It follows each rule in turn, so the one before is taken away.
'$matching_rule'(Outer, (Left => Body), (Rule :- Goals), LastResort) :-
    must_be(callable, Left),
    ( Left = (Qualified, Guard) -> true ; Qualified = Left, Guard = true ),
    strip_module(Outer:Qualified, Module, Head),
    must_be(callable, Head),
    Head =.. [Name|Patterns],
    phrase(arguments(Patterns, Arguments, [], Seen), Tests, Guards),
    phrase(guard(Guard, Arguments, Seen), Guards),
    General =.. [Name|Arguments],
    conjunction(Tests, (!, Body), Goals),
    same_functor(General, Any),
    Complaint = throw(error(existence_error(matching_rule, Any), _)),
    (   Module == Outer
    ->  Rule = General, Fallback = Any
    ;   Rule = Module:General, Fallback = Module:Any
    ),
    LastResort = (Fallback :- Complaint),
    \+ ( '$retract'(Module:Any, Complaint, []), fail ).

% Seen has the variables that already stand for a part of the goal.
arguments([], [], Seen, Seen) --> [].
arguments([Pattern|Patterns], [Term|Terms], Before, Seen) -->
    match(Pattern, Term, Before, Middle),
    arguments(Patterns, Terms, Middle, Seen).

match(Pattern, Term, Before, Seen) -->
    (   { var(Pattern), \+ among(Pattern, Before) }
    ->  { Term = Pattern, Seen = [Pattern|Before] }
    ;   { compound(Pattern) }
    ->  { compound_name_arguments(Pattern, Name, Patterns),
          same_length(Patterns, Terms),
          compound_name_arguments(Shape, Name, Terms)
        },
        [nonvar(Term), Term = Shape],
        arguments(Patterns, Terms, Before, Seen)
    ;   [Term == Pattern],
        { Seen = Before }
    ).

% `Argument = Pattern` at the start of a guard matches as if it stood in the head.
guard(Guard, Arguments, Seen) -->
    { nonvar(Guard), Guard = (First, Rest) -> true ; First = Guard, Rest = true },
    (   { Guard == true }
    ->  []
    ;   { nonvar(First), First = (Term = Pattern), nonvar(Pattern), among(Term, Arguments) }
    ->  match(Pattern, Term, Seen, More),
        guard(Rest, Arguments, More)
    ;   [Guard]
    ).

among(Variable, Variables) :- member(Other, Variables), Other == Variable, !.

conjunction([], Last, Last).
conjunction([Goal|Goals], Last, (Goal, Rest)) :- conjunction(Goals, Last, Rest).
