% Gathering the answers of a goal.

:- module(aggregate, [bagof/3, setof/3, (^)/2, aggregate_all/3]).

:- meta_predicate bagof(?, ^, -), setof(?, ^, -), ^(?, 0), aggregate_all(?, 0, -).

%! ^(?Variables, :Goal)
%  Goal holds for some value of Variables.
_ ^ Goal :- Goal.

%! bagof(?Template, :Goal, -List)
%  List has a Template for each answer of Goal, once for each value of its other variables.
bagof(Template, Goal, List) :-
    unquantified(Goal, user, Plain, Template, Bound),
    term_variables(Bound, Quantified),
    term_variables(Quantified-Plain, All),
    append(Quantified, Free, All),
    (   Free == []
    ->  findall(Template, Plain, [First|Rest]),
        List = [First|Rest]
    ;   findall(Free-Template, Plain, Pairs),
        share_variables(Pairs, _),
        keysort(Pairs, Sorted),
        groups(Sorted, Groups),
        member(Free-List, Groups)
    ).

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

groups([], []).
groups([Witness-First|Pairs], [Witness-[First|Rest]|Groups]) :-
    same_witness(Pairs, Witness, Rest, Others),
    groups(Others, Groups).

same_witness([Other-Value|Pairs], Witness, [Value|Values], Others) :-
    Other == Witness,
    !,
    same_witness(Pairs, Witness, Values, Others).
same_witness(Pairs, _, [], Pairs).

%! setof(?Template, :Goal, -Set)
%  Set is the sorted list that bagof/3 would give.
setof(Template, Goal, Set) :- bagof(Template, Goal, List), sort(List, Set).

%! aggregate_all(+Operation, :Goal, -Result)
%  Result is the count, sum, max, min, bag or set of the answers of Goal.
aggregate_all(count, Goal, Count) :- findall(x, Goal, List), length(List, Count).
aggregate_all(sum(Value), Goal, Sum) :- findall(Value, Goal, List), sum_list(List, Sum).
aggregate_all(max(Value), Goal, Max) :- findall(Value, Goal, List), max_list(List, Max).
aggregate_all(min(Value), Goal, Min) :- findall(Value, Goal, List), min_list(List, Min).
aggregate_all(bag(Value), Goal, Bag) :- findall(Value, Goal, Bag).
aggregate_all(set(Value), Goal, Set) :- findall(Value, Goal, List), sort(List, Set).
