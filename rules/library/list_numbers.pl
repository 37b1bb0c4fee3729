% Lists of numbers, and the extremes of any list.

:- module(list_numbers, [
    numlist/3, sum_list/2, sumlist/2, max_list/2, min_list/2,
    max_member/2, min_member/2, max_member/3, min_member/3
]).

:- meta_predicate max_member(2, -, +), min_member(2, -, +).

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
