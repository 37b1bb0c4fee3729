% Lists: finding elements, taking lists apart, lists as sets, and lists of numbers.

:- module(lists, [
    member/2, memberchk/2, append/3, select/3, length/2, nth0/3, nth1/3, reverse/2, last/2,
    append/2, prefix/2, nextto/3, selectchk/3, select/4, selectchk/4, nth0/4, nth1/4, same_length/2,
    proper_length/2, permutation/2, flatten/2, clumped/2, subseq/3,
    delete/3, subtract/3, intersection/3, union/3, subset/2, list_to_set/2, is_set/1,
    numlist/3, sum_list/2, sumlist/2, max_list/2, min_list/2, max_member/2, min_member/2,
    max_member/3, min_member/3
]).

:- meta_predicate max_member(2, -, +), min_member(2, -, +).

%! member(?Element, ?List)
%  Element is in List.
member(Element, [First|Rest]) :- member(Rest, First, Element).

% With the rest of the list first, the last element leaves no choice point.
member(_, Element, Element).
member([Next|Rest], _, Element) :- member(Rest, Next, Element).

%! memberchk(?Element, +List)
%  Element is in List, and only the first match counts.
memberchk(Element, List) :-
    (   List = [First|Rest]
    ->  ( Element = First -> true ; memberchk(Element, Rest) )
    ;   List \== [],
        throw(error(type_error(list, List), context(memberchk/2, _)))
    ).

%! append(?Front, ?Back, ?List)
%  List is Front followed by Back.
append([], List, List).
append([First|Front], Back, [First|List]) :- append(Front, Back, List).

%! select(?Element, ?List, ?Rest)
%  Rest is List without one Element.
select(Element, [First|List], Rest) :- pick(List, First, Element, Rest).

pick(Rest, Element, Element, Rest).
pick([Next|List], First, Element, [First|Rest]) :- pick(List, Next, Element, Rest).

%! length(?List, ?Length)
%  List has Length elements.
length(List, Length) :-
    '$skip_list'(Known, List, Tail),
    (   var(Length),
        Tail == []
    ->  Length = Known
    ;   measure(List, Known, Tail, Length)
    ).

measure(List, Known, Tail, Length) :-
    (   nonvar(Length), \+ integer(Length)
    ->  throw(error(type_error(integer, Length), context(length/2, _)))
    ;   integer(Length), Length < 0
    ->  throw(error(domain_error(not_less_than_zero, Length), context(length/2, _)))
    ;   Tail == []
    ->  Length = Known
    ;   nonvar(Tail)
    ->  throw(error(type_error(list, List), context(length/2, _)))
    ;   integer(Length)
    ->  Missing is Length - Known,
        blanks(Missing, Tail)
    ;   Tail \== Length,
        lengthen(Tail, Known, Length)
    ).

lengthen([], Length, Length).
lengthen([_|Tail], Known, Length) :- Next is Known + 1, lengthen(Tail, Next, Length).

blanks(Count, List) :-
    (   Count > 0
    ->  List = [_|Rest],
        Next is Count - 1,
        blanks(Next, Rest)
    ;   Count =:= 0,
        List = []
    ).

%! nth0(?Index, ?List, ?Element)
%  Element is at Index in List, counting from 0.
nth0(Index, List, Element) :- nth(0, Index, List, Element).

%! nth1(?Index, ?List, ?Element)
%  Element is at Index in List, counting from 1.
nth1(Index, List, Element) :- nth(1, Index, List, Element).

nth(Base, Index, List, Element) :-
    (   var(Index)
    ->  List = [First|Rest],
        numbered(Rest, First, Base, Index, Element)
    ;   integer(Index)
    ->  Index >= Base,
        Skipped is Index - Base,
        after(Skipped, List, Element)
    ;   type_error(integer, Index)
    ).

after(Count, [First|Rest], Element) :-
    (   Count =:= 0
    ->  Element = First
    ;   Next is Count - 1,
        after(Next, Rest, Element)
    ).

numbered(_, Element, Index, Index, Element).
numbered([Next|Rest], _, Here, Index, Element) :-
    There is Here + 1,
    numbered(Rest, Next, There, Index, Element).

%! reverse(?List, ?Reversed)
%  Reversed is List backwards.
reverse(List, Reversed) :- reverse(List, Reversed, [], Reversed).

% Reversed is walked in step with List, so the search ends if either has a known length.
reverse([], [], Reversed, Reversed).
reverse([First|Rest], [_|Room], Done, Reversed) :- reverse(Rest, Room, [First|Done], Reversed).

%! last(?List, ?Last)
%  Last is the last element of List.
last([First|Rest], Last) :- last(Rest, First, Last).

last([], Last, Last).
last([Next|Rest], _, Last) :- last(Rest, Next, Last).


% Taking lists apart and rearranging them.

%! append(+Lists, ?List)
%  List is all of Lists, one after another.
append(Lists, List) :- ( is_list(Lists) -> join(Lists, List) ; must_be(list, Lists) ).

join([], []).
join([Front|Lists], List) :- append(Front, Back, List), join(Lists, Back).

%! prefix(?Front, ?List)
%  List starts with Front.
prefix(Front, List) :- append(Front, _, List).

%! nextto(?Left, ?Right, ?List)
%  Right comes straight after Left in List.
nextto(Left, Right, [Left, Right|_]).
nextto(Left, Right, [_|Rest]) :- nextto(Left, Right, Rest).

%! selectchk(?Element, ?List, ?Rest)
%  Rest is List without its first Element.
selectchk(Element, List, Rest) :- once(select(Element, List, Found)), Rest = Found.

%! select(?Old, ?List, ?New, ?Changed)
%  Changed is List with one Old replaced by New.
select(Old, [Old|Rest], New, [New|Rest]).
select(Old, [First|List], New, [First|Changed]) :- select(Old, List, New, Changed).

%! selectchk(?Old, ?List, ?New, ?Changed)
%  Changed is List with its first Old replaced by New.
selectchk(Old, List, New, Changed) :- once(select(Old, List, New, Changed)).

%! nth0(?Index, ?List, ?Element, ?Rest)
%  Element is at Index in List, counting from 0, and Rest has the others.
nth0(Index, List, Element, Rest) :-
    (   var(Index)
    ->  take_any(List, 0, Index, Element, Rest)
    ;   must_be(nonneg, Index),
        take(Index, List, Element, Rest)
    ).

%! nth1(?Index, ?List, ?Element, ?Rest)
%  Element is at Index in List, counting from 1, and Rest has the others.
nth1(Index, List, Element, Rest) :-
    (   var(Index)
    ->  take_any(List, 1, Index, Element, Rest)
    ;   must_be(positive_integer, Index),
        Skipped is Index - 1,
        take(Skipped, List, Element, Rest)
    ).

take(Skipped, [First|List], Element, Rest) :-
    (   Skipped =:= 0
    ->  Element = First,
        Rest = List
    ;   Rest = [First|Others],
        Next is Skipped - 1,
        take(Next, List, Element, Others)
    ).

take_any([Element|Rest], Index, Index, Element, Rest).
take_any([First|List], Here, Index, Element, [First|Rest]) :-
    There is Here + 1,
    take_any(List, There, Index, Element, Rest).

%! same_length(?Left, ?Right)
%  Left and Right are lists of the same length.
same_length([], []).
same_length([_|Left], [_|Right]) :- same_length(Left, Right).

%! proper_length(@List, -Length)
%  List is a complete list of Length elements.
proper_length(List, Length) :- '$skip_list'(Known, List, Tail), Tail == [], Length = Known.

%! permutation(?List, ?Permuted)
%  Permuted has the elements of List in some order.
permutation(List, Permuted) :-
    (   is_list(Permuted)
    ->  length(Permuted, Length),
        length(List, Length)
    ;   length(List, Length),
        length(Permuted, Length)
    ),
    permute(List, Permuted).

permute([], []).
permute([Element|List], [First|Permuted]) :-
    select(First, [Element|List], Rest),
    permute(Rest, Permuted).

%! flatten(+Nested, -Flat)
%  Flat has the elements of Nested and of every list inside it.
flatten(Nested, Flat) :- leaves(Nested, Found, []), Flat = Found.

leaves(Term, Leaves, Tail) :-
    (   Term == []
    ->  Leaves = Tail
    ;   nonvar(Term),
        Term = [First|Rest]
    ->  leaves(First, Leaves, Middle),
        leaves(Rest, Middle, Tail)
    ;   Leaves = [Term|Tail]
    ).

%! clumped(+Items, -Counts)
%  Counts has a pair Item-Count for each run of equal Items.
clumped([], []).
clumped([Item|Items], [Item-Count|Counts]) :-
    run(Items, Item, 1, Count, Others),
    clumped(Others, Counts).

run(Items, Item, Seen, Count, Others) :-
    (   Items = [Next|Rest],
        Next == Item
    ->  More is Seen + 1,
        run(Rest, Item, More, Count, Others)
    ;   Count = Seen,
        Others = Items
    ).

%! subseq(?List, ?Chosen, ?Rest)
%  Chosen and Rest share out the elements of List, keeping their order.
subseq([], [], []).
subseq([Element|List], Chosen, [Element|Rest]) :- subseq(List, Chosen, Rest).
subseq([Element|List], [Element|Chosen], Rest) :- subseq(List, Chosen, Rest).


% Lists as sets, in any order. For large sets, ordsets.pl is faster.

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


% Lists of numbers, and the extremes of any list.

%! numlist(+Low, +High, -List)
%  List has the integers from Low to High.
numlist(Low, High, List) :-
    (   integer(Low),
        integer(High)
    ->  Low =< High,
        count_up(Low, High, List)
    ;   must_be(integer, Low),
        must_be(integer, High)
    ).

count_up(Low, High, [Low|Rest]) :-
    (   Low < High
    ->  Next is Low + 1,
        count_up(Next, High, Rest)
    ;   Rest = []
    ).

%! sum_list(+Numbers, -Sum)
%! sumlist(+Numbers, -Sum)
%  Numbers add up to Sum.
sum_list(Numbers, Sum) :- sum(Numbers, 0, Sum).
sumlist(Numbers, Sum) :- sum(Numbers, 0, Sum).

sum([], Sum, Sum).
sum([Number|Rest], Before, Sum) :- After is Before + Number, sum(Rest, After, Sum).

%! max_list(+Numbers, -Largest)
%  Largest is the largest of Numbers.
max_list([First|Rest], Largest) :- largest(Rest, First, Largest).

largest([], Largest, Largest).
largest([Number|Rest], Before, Largest) :-
    After is max(Before, Number),
    largest(Rest, After, Largest).

%! min_list(+Numbers, -Smallest)
%  Smallest is the smallest of Numbers.
min_list([First|Rest], Smallest) :- smallest(Rest, First, Smallest).

smallest([], Smallest, Smallest).
smallest([Number|Rest], Before, Smallest) :-
    After is min(Before, Number),
    smallest(Rest, After, Smallest).

%! max_member(-Greatest, +List)
%  Greatest is the element of List that comes last in the standard order of terms.
max_member(Greatest, List) :- max_member(@=<, Greatest, List).

%! min_member(-Least, +List)
%  Least is the element of List that comes first in the standard order of terms.
min_member(Least, List) :- min_member(@=<, Least, List).

%! max_member(:AtMost, -Greatest, +List)
%  Greatest is the greatest element of List, as compared by AtMost.
max_member(AtMost, Greatest, [First|Rest]) :- greatest(Rest, AtMost, First, Greatest).

greatest([], _, Greatest, Greatest).
greatest([Element|Rest], AtMost, Best, Greatest) :-
    (   call(AtMost, Element, Best)
    ->  greatest(Rest, AtMost, Best, Greatest)
    ;   greatest(Rest, AtMost, Element, Greatest)
    ).

%! min_member(:AtMost, -Least, +List)
%  Least is the least element of List, as compared by AtMost.
min_member(AtMost, Least, [First|Rest]) :- least(Rest, AtMost, First, Least).

least([], _, Least, Least).
least([Element|Rest], AtMost, Best, Least) :-
    (   call(AtMost, Best, Element)
    ->  least(Rest, AtMost, Best, Least)
    ;   least(Rest, AtMost, Element, Least)
    ).
