% Calling a goal on each element of a list, or of several lists in step.

:- module(apply, [
    maplist/2, maplist/3, include/3, exclude/3, partition/4, foldl/4,
    maplist/4, maplist/5, maplist/6, maplist/7, foldl/5, foldl/6, foldl/7, scanl/4, scanl/5,
    scanl/6, scanl/7, partition/5, convlist/3, apply/2
]).

:- meta_predicate
    maplist(1, ?), maplist(2, ?, ?), include(1, +, -), exclude(1, +, -),
    partition(1, +, -, -), foldl(3, +, +, -),
    maplist(3, ?, ?, ?), maplist(4, ?, ?, ?, ?), maplist(5, ?, ?, ?, ?, ?),
    maplist(6, ?, ?, ?, ?, ?, ?),
    foldl(4, ?, ?, +, -), foldl(5, ?, ?, ?, +, -), foldl(6, ?, ?, ?, ?, +, -),
    scanl(3, ?, +, -), scanl(4, ?, ?, +, -), scanl(5, ?, ?, ?, +, -), scanl(6, ?, ?, ?, ?, +, -),
    partition(2, +, -, -, -), convlist(2, +, -), apply(//, +).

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


% Several lists in step, and the less common ways through one.

%! maplist(:Goal, ?As, ?Bs, ?Cs)
%! maplist(:Goal, ?As, ?Bs, ?Cs, ?Ds)
%! maplist(:Goal, ?As, ?Bs, ?Cs, ?Ds, ?Es)
%! maplist(:Goal, ?As, ?Bs, ?Cs, ?Ds, ?Es, ?Fs)
%  Goal holds for the elements at each place of As, Bs and the other lists.
maplist(Goal, As, Bs, Cs) :- map(As, Bs, Cs, Goal).
maplist(Goal, As, Bs, Cs, Ds) :- map(As, Bs, Cs, Ds, Goal).
maplist(Goal, As, Bs, Cs, Ds, Es) :- map(As, Bs, Cs, Ds, Es, Goal).
maplist(Goal, As, Bs, Cs, Ds, Es, Fs) :- map(As, Bs, Cs, Ds, Es, Fs, Goal).

map([], [], [], _).
map([A|As], [B|Bs], [C|Cs], Goal) :-
    call(Goal, A, B, C),
    map(As, Bs, Cs, Goal).

map([], [], [], [], _).
map([A|As], [B|Bs], [C|Cs], [D|Ds], Goal) :-
    call(Goal, A, B, C, D),
    map(As, Bs, Cs, Ds, Goal).

map([], [], [], [], [], _).
map([A|As], [B|Bs], [C|Cs], [D|Ds], [E|Es], Goal) :-
    call(Goal, A, B, C, D, E),
    map(As, Bs, Cs, Ds, Es, Goal).

map([], [], [], [], [], [], _).
map([A|As], [B|Bs], [C|Cs], [D|Ds], [E|Es], [F|Fs], Goal) :-
    call(Goal, A, B, C, D, E, F),
    map(As, Bs, Cs, Ds, Es, Fs, Goal).

%! foldl(:Goal, ?As, ?Bs, +Start, -End)
%! foldl(:Goal, ?As, ?Bs, ?Cs, +Start, -End)
%! foldl(:Goal, ?As, ?Bs, ?Cs, ?Ds, +Start, -End)
%  Goal takes Start to End, one place of As, Bs and the other lists at a time.
foldl(Goal, As, Bs, Start, End) :- fold(As, Bs, Goal, Start, End).
foldl(Goal, As, Bs, Cs, Start, End) :- fold(As, Bs, Cs, Goal, Start, End).
foldl(Goal, As, Bs, Cs, Ds, Start, End) :- fold(As, Bs, Cs, Ds, Goal, Start, End).

fold([], [], _, End, End).
fold([A|As], [B|Bs], Goal, Start, End) :-
    call(Goal, A, B, Start, Next),
    fold(As, Bs, Goal, Next, End).

fold([], [], [], _, End, End).
fold([A|As], [B|Bs], [C|Cs], Goal, Start, End) :-
    call(Goal, A, B, C, Start, Next),
    fold(As, Bs, Cs, Goal, Next, End).

fold([], [], [], [], _, End, End).
fold([A|As], [B|Bs], [C|Cs], [D|Ds], Goal, Start, End) :-
    call(Goal, A, B, C, D, Start, Next),
    fold(As, Bs, Cs, Ds, Goal, Next, End).

%! scanl(:Goal, ?As, +Start, -Values)
%! scanl(:Goal, ?As, ?Bs, +Start, -Values)
%! scanl(:Goal, ?As, ?Bs, ?Cs, +Start, -Values)
%! scanl(:Goal, ?As, ?Bs, ?Cs, ?Ds, +Start, -Values)
%  Values has Start and each value that foldl would reach with Goal.
scanl(Goal, As, Start, [Start|Values]) :- scan(As, Goal, Start, Values).
scanl(Goal, As, Bs, Start, [Start|Values]) :- scan(As, Bs, Goal, Start, Values).
scanl(Goal, As, Bs, Cs, Start, [Start|Values]) :- scan(As, Bs, Cs, Goal, Start, Values).
scanl(Goal, As, Bs, Cs, Ds, Start, [Start|Values]) :- scan(As, Bs, Cs, Ds, Goal, Start, Values).

scan([], _, _, []).
scan([A|As], Goal, Start, [Next|Values]) :-
    call(Goal, A, Start, Next),
    scan(As, Goal, Next, Values).

scan([], [], _, _, []).
scan([A|As], [B|Bs], Goal, Start, [Next|Values]) :-
    call(Goal, A, B, Start, Next),
    scan(As, Bs, Goal, Next, Values).

scan([], [], [], _, _, []).
scan([A|As], [B|Bs], [C|Cs], Goal, Start, [Next|Values]) :-
    call(Goal, A, B, C, Start, Next),
    scan(As, Bs, Cs, Goal, Next, Values).

scan([], [], [], [], _, _, []).
scan([A|As], [B|Bs], [C|Cs], [D|Ds], Goal, Start, [Next|Values]) :-
    call(Goal, A, B, C, D, Start, Next),
    scan(As, Bs, Cs, Ds, Goal, Next, Values).

%! partition(:Compare, +List, -Less, -Equal, -Greater)
%  Less, Equal and Greater have the elements of List for which Compare gives `<`, `=` and `>`.
partition(Compare, List, Less, Equal, Greater) :- divide(List, Compare, Less, Equal, Greater).

divide([], _, [], [], []).
divide([Element|List], Compare, Less, Equal, Greater) :-
    call(Compare, Element, Order),
    (   Order = (<)
    ->  Less = [Element|More],
        divide(List, Compare, More, Equal, Greater)
    ;   Order = (=)
    ->  Equal = [Element|More],
        divide(List, Compare, Less, More, Greater)
    ;   must_be(oneof([<, =, >]), Order),
        Greater = [Element|More],
        divide(List, Compare, Less, Equal, More)
    ).

%! convlist(:Goal, +List, -Results)
%  Results has what Goal gives for each element of List on which it holds.
convlist(Goal, List, Results) :- convert(List, Goal, Results).

convert([], _, []).
convert([Element|List], Goal, Results) :-
    ( call(Goal, Element, Result) -> Results = [Result|More] ; Results = More ),
    convert(List, Goal, More).

%! apply(:Goal, +Arguments)
%  Goal holds with Arguments added to its own.
apply(Goal, Arguments) :-
    ( is_list(Arguments) -> true ; type_error(list, Arguments) ),
    Call =.. [call, Goal|Arguments],
    Call.
