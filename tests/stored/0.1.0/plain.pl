% Saved by Hornbook, format 1
:- op(100, yf, twice).
:- op(200, xfy, and).
:- op(700, xfx, likes).

:- dynamic visited/1.

:- table path/2.
path(From, To) :-
    path(From, Via),
    edge(Via, To).
path(From, To) :-
    edge(From, To).

zoë likes tea and 'crème brûlée'.
'Ann Lee'likes knock twice.

edge(a, b).
edge(b, c).
edge(c, a).

motto("Grüße, \"世界\"\n", 'it\'s \\ 🙂', [97, 98], '', "", [], '[]', {x, y}).

number_of(half, 0.5).
number_of(tenth, 0.1).
number_of(whole, 2.0).
number_of(tiny, 1.5e-10).
number_of(below, -7).
number_of(large, 123456789012345678901234567890).
number_of(third, 1r3).

shape(- 1, -a, 1-(2-3), (a:-b, c), [x, y|z], date(2026, 12, 31), 'hello world'(1)).

same(X, X, _).

size(N, small) :-
    N<10,
    !.
size(N, Size) :-
    (   N<100
    ->  Size=medium
    ;   \+ N>1000,
        Size=large
    ).

greeting(A, B) :-
    A=[hello|C],
    name(C, B).

name(A, B) :-
    A=[world|B].

:- dynamic stock/2.
stock(first, 1).
stock(second, 2).

raining.
