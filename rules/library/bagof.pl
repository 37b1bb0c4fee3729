% bagof/3 and setof/3: the answers of a goal, in a group for each value of its free variables.

:- module(bagof, [bagof/3, setof/3, (^)/2, '$gather'/4]).

:- meta_predicate bagof(?, ^, -), setof(?, ^, -), ^(?, 0).

%! ^(?Variables, :Goal)
%  Goal holds for some value of Variables.
_ ^ Goal :- Goal.

%! bagof(?Template, :Goal, -List)
%  List has a Template for each answer of Goal, once for each value of its other variables.
bagof(Template, Goal, List) :- group(bag, Template, Goal, List).

group(Kind, Template, Goal, List) :-
    unquantified(Goal, user, Plain, Template, Bound),
    term_variables(Bound, Quantified),
    term_variables(Quantified-Plain, All),
    append(Quantified, Free, All),
    (   Free == []
    ->  '$gather'(Kind, Template, Plain, [First|Rest]),
        List = [First|Rest]
    ;   '$gather'(Kind, Free-Template, Plain, Pairs),
        ( ground(Pairs) -> true ; share_variables(Pairs, _) ),
        keysort(Pairs, Sorted),
        group_pairs_by_key(Sorted, Groups),
        member(Free-List, Groups)
    ).

% As findall/3. For a set, a ground answer need not come more than once. Each clause holds a barrier
% while Goal runs, by which the loop check knows Goal for a search of its own.
'$gather'(bag, Template, Goal, List) :- findall(Template, Goal, List, []).
'$gather'(set, Template, Goal, List) :-
    '$level'(Start),
    findall(Template, ( Goal, '$ignore_repeats'(Start, Template) ), List).

unquantified(Goal, Outer, Plain, Bound, AllBound) :-
    strip_module(Outer:Goal, Module, Inner),
    (   nonvar(Inner),
        Inner = Variables^Rest
    ->  unquantified(Rest, Module, Plain, Bound-Variables, AllBound)
    ;   Plain = Module:Inner,
        AllBound = Bound
    ).

% Witnesses that are variants of each other become the same term, and so sort together.
share_variables([], _).
share_variables([Witness-_|Pairs], Shared) :-
    term_variables(Witness, Variables),
    append(Variables, _, Shared),
    share_variables(Pairs, Shared).

%! setof(?Template, :Goal, -Set)
%  Set is the sorted list that bagof/3 would give.
setof(Template, Goal, Set) :- group(set, Template, Goal, List), sort(List, Set).
