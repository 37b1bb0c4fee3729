% Quicksort of scrambled numbers: shallow backtracking, cuts and difference lists.

rounds(40).
size(10000).

work(Size, Checksum) :-
    scrambled(Size, 1, Numbers),
    quicksort(Numbers, Sorted, []),
    checksum(Sorted, 0, Checksum).

quicksort([], Rest, Rest).
quicksort([Pivot|Numbers], Sorted, Rest) :-
    divide(Numbers, Pivot, Smaller, Larger),
    quicksort(Smaller, Sorted, [Pivot|Middle]),
    quicksort(Larger, Middle, Rest).

divide([], _, [], []).
divide([Number|Numbers], Pivot, [Number|Smaller], Larger) :-
    Number =< Pivot,
    !,
    divide(Numbers, Pivot, Smaller, Larger).
divide([Number|Numbers], Pivot, Smaller, [Number|Larger]) :-
    divide(Numbers, Pivot, Smaller, Larger).

scrambled(0, _, []) :- !.
scrambled(Count, Seed, [Next|Numbers]) :-
    Next is Seed * 48271 mod 2147483647,
    Fewer is Count - 1,
    scrambled(Fewer, Next, Numbers).

checksum([], Sum, Sum).
checksum([Number|Numbers], Before, Sum) :-
    After is (Before * 33 + Number) mod 1000003,
    checksum(Numbers, After, Sum).
