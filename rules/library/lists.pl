% Lists.

:- module(lists, [
    member/2, memberchk/2, append/3, select/3, length/2, nth0/3, nth1/3, reverse/2, last/2,
    sum_list/2, max_list/2, min_list/2, numlist/3
]).

%! member(?Element, ?List)
%  Element is in List.
member(Element, [First|Rest]) :- member(Rest, First, Element).

% With the rest of the list first, the last element leaves no choice point.
member(_, Element, Element).
member([Next|Rest], _, Element) :- member(Rest, Next, Element).

%! memberchk(?Element, +List)
%  Element is in List, and only the first match counts.
memberchk(Element, [First|Rest]) :-
    (   Element = First
    ->  true
    ;   memberchk(Element, Rest)
    ).

%! append(?Front, ?Back, ?List)
%  List is Front followed by Back.
append([], List, List).
append([First|Front], Back, [First|List]) :- append(Front, Back, List).

%! select(?Element, ?List, ?Rest)
%  Rest is List without one Element.
select(Element, [Element|Rest], Rest).
select(Element, [First|List], [First|Rest]) :- select(Element, List, Rest).

%! length(?List, ?Length)
%  List has Length elements.
length(List, Length) :-
    '$skip_list'(Known, List, Tail),
    (   nonvar(Length), \+ integer(Length)
    ->  throw(error(type_error(integer, Length), context(length/2, _)))
    ;   integer(Length), Length < 0
    ->  throw(error(domain_error(not_less_than_zero, Length), context(length/2, _)))
    ;   Tail == []
    ->  Length = Known
    ;   nonvar(Tail)
    ->  throw(error(type_error(list, List), context(length/2, _)))
    ;   var(Length)
    ->  lengthen(Tail, Known, Length)
    ;   Missing is Length - Known,
        blanks(Missing, Tail)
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
nth0(Index, List, Element) :- nth(List, 0, Index, Element).

%! nth1(?Index, ?List, ?Element)
%  Element is at Index in List, counting from 1.
nth1(Index, List, Element) :- nth(List, 1, Index, Element).

nth([First|Rest], Here, Index, Element) :-
    (   Here == Index
    ->  Element = First
    ;   var(Index), Index = Here, Element = First
    ;   Next is Here + 1,
        nth(Rest, Next, Index, Element)
    ).

%! reverse(?List, ?Reversed)
%  Reversed is List backwards.
reverse(List, Reversed) :- reverse(List, [], Reversed).

reverse([], Reversed, Reversed).
reverse([First|Rest], Done, Reversed) :- reverse(Rest, [First|Done], Reversed).

%! last(?List, ?Last)
%  Last is the last element of List.
last([First|Rest], Last) :- last(Rest, First, Last).

last([], Last, Last).
last([Next|Rest], _, Last) :- last(Rest, Next, Last).

%! sum_list(+Numbers, -Sum)
%  Numbers add up to Sum.
sum_list(Numbers, Sum) :- foldl(add, Numbers, 0, Sum).

%! max_list(+Numbers, -Largest)
%  Largest is the largest of Numbers.
max_list([First|Rest], Largest) :- foldl(larger, Rest, First, Largest).

%! min_list(+Numbers, -Smallest)
%  Smallest is the smallest of Numbers.
min_list([First|Rest], Smallest) :- foldl(smaller, Rest, First, Smallest).

add(Number, Before, After) :- After is Before + Number.
larger(Number, Before, After) :- After is max(Before, Number).
smaller(Number, Before, After) :- After is min(Before, Number).

%! numlist(+Low, +High, -List)
%  List has the integers from Low to High.
numlist(Low, High, List) :- Low =< High, findall(Number, between(Low, High, Number), List).
