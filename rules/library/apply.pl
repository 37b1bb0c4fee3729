% Calling a goal on each element of a list. The rarer forms are in apply_more.pl.

:- module(apply, [maplist/2, maplist/3, include/3, exclude/3, partition/4, foldl/4]).

:- meta_predicate
    maplist(1, ?), maplist(2, ?, ?), include(1, +, -), exclude(1, +, -),
    partition(1, +, -, -), foldl(3, +, +, -).

%! maplist(:Goal, ?List)
%! maplist(:Goal, ?List, ?Results)
%  Goal holds for each element of List.
maplist(Goal, List) :- map(List, Goal).
maplist(Goal, List, Results) :- map(List, Results, Goal).

map([], _).
map([Element|List], Goal) :- call(Goal, Element), map(List, Goal).

map([], [], _).
map([Element|List], [Result|Results], Goal) :-
    call(Goal, Element, Result),
    map(List, Results, Goal).

%! include(:Test, +List, -Included)
%  Included has the elements of List that pass Test.
include(Test, List, Included) :- divide(List, Test, Included, _).

%! exclude(:Test, +List, -Excluded)
%  Excluded has the elements of List that fail Test.
exclude(Test, List, Excluded) :- divide(List, Test, _, Excluded).

%! partition(:Test, +List, -Included, -Excluded)
%  Included has the elements of List that pass Test, and Excluded has the others.
partition(Test, List, Included, Excluded) :- divide(List, Test, Included, Excluded).

divide([], _, [], []).
divide([Element|List], Test, Passed, Failed) :-
    (   call(Test, Element)
    ->  Passed = [Element|MorePassed],
        divide(List, Test, MorePassed, Failed)
    ;   Failed = [Element|MoreFailed],
        divide(List, Test, Passed, MoreFailed)
    ).

%! foldl(:Goal, +List, +Start, -End)
%  Goal takes Start to End, one element of List at a time.
foldl(Goal, List, Start, End) :- fold(List, Goal, Start, End).

fold([], _, End, End).
fold([Element|List], Goal, Start, End) :-
    call(Goal, Element, Start, Next),
    fold(List, Goal, Next, End).
