% Lists as sets, in any order. For large sets, ordsets.pl is faster.

:- module(list_sets, [
    delete/3, subtract/3, intersection/3, union/3, subset/2, list_to_set/2, is_set/1
]).

%! delete(+List, @Element, -Rest)
%  Rest is List without everything that matches Element.
delete([], _, []).
delete([First|List], Element, Rest) :-
    ( First \= Element -> Rest = [First|Others] ; Rest = Others ),
    delete(List, Element, Others).

%! subtract(+Set, +Unwanted, -Rest)
%  Rest has the elements of Set that are not in Unwanted.
subtract([], _, []).
subtract([Element|Set], Unwanted, Rest) :-
    ( memberchk(Element, Unwanted) -> Rest = Others ; Rest = [Element|Others] ),
    subtract(Set, Unwanted, Others).

%! intersection(+Left, +Right, -Common)
%  Common has the elements of Left that are also in Right.
intersection([], _, []).
intersection([Element|Left], Right, Common) :-
    ( memberchk(Element, Right) -> Common = [Element|Others] ; Common = Others ),
    intersection(Left, Right, Others).

%! union(+Left, +Right, -Union)
%  Union has the elements that only Left has, and then those of Right.
union([], Right, Right).
union([Element|Left], Right, Union) :-
    ( memberchk(Element, Right) -> Union = Others ; Union = [Element|Others] ),
    union(Left, Right, Others).

%! subset(+Subset, +Set)
%  Every element of Subset is in Set.
subset([], _) :- !.
subset([Element|Subset], Set) :- memberchk(Element, Set), subset(Subset, Set).

%! list_to_set(+List, -Set)
%  Set is List without repeats, each element standing where it first did.
list_to_set(List, Set) :-
    ( is_list(List) -> true ; must_be(list, List) ),
    with_places(List, 0, Placed),
    '$sort'(1, false, true, Placed, Firsts),
    '$sort'(2, false, false, Firsts, InOrder),
    pairs_keys(InOrder, Set).

with_places([], _, []).
with_places([Element|List], Place, [Element-Place|Placed]) :-
    Next is Place + 1,
    with_places(List, Next, Placed).

%! is_set(@Term)
%  Term is a list without repeats.
is_set(Term) :- is_list(Term), sort(Term, Sorted), length(Term, Length), length(Sorted, Length).
