% Sorting by a key, or by an order of your own.

:- module(sort, [sort/4, predsort/3]).

:- meta_predicate predsort(3, +, -).

%! sort(+Key, +Order, +List, -Sorted)
%  Sorted is List in Order of argument Key, or of the whole element if Key is 0. The orders `@<` and
%  `@>` drop repeats, and `@=<` and `@>=` keep them. A list of numbers as Key leads further inside.
sort(Key, Order, List, Sorted) :-
    (   integer(Key),
        Key >= 0
    ->  direction(Order, Descending, Distinct),
        '$sort'(Key, Descending, Distinct, List, Sorted)
    ;   is_list(Key)
    ->  must_be(list, List),
        map_list_to_pairs(foldl(inner, Key), List, Keyed),
        sort(1, Order, Keyed, InOrder),
        pairs_values(InOrder, Sorted)
    ;   integer(Key)
    ->  domain_error(not_less_than_one, Key)
    ;   must_be(nonvar, Key),
        type_error(sort_key, Key)
    ).

inner(Number, Term, Argument) :-
    must_be(positive_integer, Number),
    ( arg(Number, Term, Argument) -> true ; existence_error(argument, Number, Term) ).

direction(Order, Descending, Distinct) :-
    (   atom(Order),
        order(Order, Descending, Distinct)
    ->  true
    ;   must_be(atom, Order),
        domain_error(order, Order)
    ).

order(@<, false, true).
order(@=<, false, false).
order(@>, true, true).
order(@>=, true, false).
order(<, false, true).
order(=<, false, false).
order(>, true, true).
order(>=, true, false).

%! predsort(:Compare, +List, -Sorted)
%  Sorted is List in the order that Compare gives as `<`, `>` or `=`. Repeats are dropped.
predsort(Compare, List, Sorted) :-
    length(List, Length),
    ( Length =:= 0 -> Found = [] ; sort_front(Length, Compare, List, Found, _) ),
    !,
    Sorted = Found.

sort_front(Count, Compare, List, Sorted, Rest) :-
    (   Count =:= 1
    ->  List = [Only|Rest],
        Sorted = [Only]
    ;   Half is Count // 2,
        Remaining is Count - Half,
        sort_front(Half, Compare, List, Left, Middle),
        sort_front(Remaining, Compare, Middle, Right, Rest),
        merge(Left, Right, Compare, Sorted)
    ).

merge([], Rights, _, Rights).
merge([Left|Lefts], Rights, Compare, Merged) :-
    (   Rights = [Right|Others]
    ->  call(Compare, Order, Left, Right),
        merge(Order, Left, Lefts, Right, Others, Compare, Merged)
    ;   Merged = [Left|Lefts]
    ).

merge(<, Left, Lefts, Right, Rights, Compare, [Left|Merged]) :-
    merge(Lefts, [Right|Rights], Compare, Merged).
merge(=, Left, Lefts, _, Rights, Compare, [Left|Merged]) :-
    merge(Lefts, Rights, Compare, Merged).
merge(>, Left, Lefts, Right, Rights, Compare, [Right|Merged]) :-
    merge([Left|Lefts], Rights, Compare, Merged).
