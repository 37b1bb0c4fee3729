% Sets as lists in the standard order of terms, without repeats, as sort/2 gives them.

:- module(ordsets, [
    is_ordset/1, list_to_ord_set/2, ord_empty/1, ord_memberchk/2, ord_add_element/3,
    ord_del_element/3, ord_selectchk/3, ord_subset/2, ord_seteq/2, ord_disjoint/2,
    ord_intersect/2, ord_intersect/3, ord_intersection/2, ord_intersection/3, ord_intersection/4,
    ord_subtract/3, ord_symdiff/3, ord_union/2, ord_union/3, ord_union/4
]).

%! is_ordset(@Term)
%  Term is an ordered set.
is_ordset(Term) :- is_list(Term), sort(Term, Sorted), Term == Sorted.

%! list_to_ord_set(+List, -Set)
%  Set is the ordered set of the elements of List.
list_to_ord_set(List, Set) :- sort(List, Set).

%! ord_empty(?Set)
%  Set is empty.
ord_empty([]).

%! ord_seteq(+Left, +Right)
%  Left and Right are the same set.
ord_seteq(Left, Right) :- Left == Right.

%! ord_memberchk(@Element, +Set)
%  Element is in Set.
ord_memberchk(Element, [First|Rest]) :-
    ( Element @> First -> ord_memberchk(Element, Rest) ; Element == First ).

%! ord_add_element(+Set, @Element, -Larger)
%  Larger is Set with Element.
ord_add_element(Set, Element, Larger) :- ord_union(Set, [Element], Larger).

%! ord_del_element(+Set, @Element, -Smaller)
%  Smaller is Set without Element.
ord_del_element(Set, Element, Smaller) :- ord_subtract(Set, [Element], Smaller).

%! ord_selectchk(@Element, ?Set, ?Rest)
%  Set has Element, and Rest has its other elements.
ord_selectchk(Element, Set, Rest) :-
    (   is_list(Set)
    ->  ord_memberchk(Element, Set),
        ord_del_element(Set, Element, Rest)
    ;   \+ ord_memberchk(Element, Rest),
        ord_add_element(Rest, Element, Set)
    ).

%! ord_subset(+Subset, +Set)
%  Every element of Subset is in Set.
ord_subset([], _).
ord_subset([Element|Subset], [First|Set]) :-
    (   Element == First
    ->  ord_subset(Subset, Set)
    ;   Element @> First,
        ord_subset([Element|Subset], Set)
    ).

%! ord_intersect(+Left, +Right)
%  Left and Right have an element in common.
ord_intersect([Left|Lefts], [Right|Rights]) :-
    (   Left @< Right
    ->  ord_intersect(Lefts, [Right|Rights])
    ;   Left @> Right
    ->  ord_intersect([Left|Lefts], Rights)
    ;   true
    ).

%! ord_disjoint(+Left, +Right)
%  Left and Right have no element in common.
ord_disjoint(Left, Right) :- \+ ord_intersect(Left, Right).

%! ord_intersection(+Sets, -Common)
%  Common has the elements that are in all of Sets.
ord_intersection([], []).
ord_intersection([First|Sets], Common) :- foldl(ord_intersection, Sets, First, Common).

%! ord_intersection(+Left, +Right, -Common)
%! ord_intersect(+Left, +Right, -Common)
%  Common has the elements that are in both Left and Right.
ord_intersection(Left, Right, Common) :- divide(Left, Right, Common, _).
ord_intersect(Left, Right, Common) :- divide(Left, Right, Common, _).

%! ord_intersection(+Left, +Right, -Common, -New)
%  Common has the elements of Right that are in Left, and New has the others.
ord_intersection(Left, Right, Common, New) :- divide(Right, Left, Common, New).

%! ord_subtract(+Set, +Unwanted, -Rest)
%  Rest has the elements of Set that are not in Unwanted.
ord_subtract(Set, Unwanted, Rest) :- divide(Set, Unwanted, _, Rest).

divide([], _, [], []).
divide([Left|Lefts], Others, Common, Own) :-
    (   Others = [Right|Rights]
    ->  (   Left @< Right
        ->  Own = [Left|More],
            divide(Lefts, Others, Common, More)
        ;   Left == Right
        ->  Common = [Left|More],
            divide(Lefts, Rights, More, Own)
        ;   divide([Left|Lefts], Rights, Common, Own)
        )
    ;   Common = [],
        Own = [Left|Lefts]
    ).

%! ord_symdiff(+Left, +Right, -Difference)
%  Difference has the elements that are in just one of Left and Right.
ord_symdiff(Left, Right, Difference) :-
    ord_subtract(Left, Right, OnlyLeft),
    ord_subtract(Right, Left, OnlyRight),
    ord_union(OnlyLeft, OnlyRight, Difference).

%! ord_union(+Sets, -Union)
%  Union has the elements of all of Sets.
ord_union(Sets, Union) :- append(Sets, Elements), sort(Elements, Union).

%! ord_union(+Left, +Right, -Union)
%  Union has the elements of Left and of Right.
ord_union([], Union, Union).
ord_union([Left|Lefts], Others, Union) :-
    (   Others = [Right|Rights]
    ->  (   Left @< Right
        ->  Union = [Left|More],
            ord_union(Lefts, Others, More)
        ;   Left == Right
        ->  Union = [Left|More],
            ord_union(Lefts, Rights, More)
        ;   Union = [Right|More],
            ord_union(Rights, [Left|Lefts], More)
        )
    ;   Union = [Left|Lefts]
    ).

%! ord_union(+Left, +Right, -Union, -New)
%  Union has the elements of Left and of Right, and New has those that only Right has.
ord_union(Left, Right, Union, New) :- ord_union(Left, Right, Union), ord_subtract(Right, Left, New).
