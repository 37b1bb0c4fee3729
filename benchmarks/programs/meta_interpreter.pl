% An interpreter that counts its steps, running an insertion sort: clause/2 and call/1.

:- dynamic countdown/2, sorted/2, insert/3.

rounds(12).
size(150).

work(Size, Steps-Least) :-
    solve(( countdown(Size, Numbers), sorted(Numbers, [Least|_]) ), 0, Steps).

solve(true, Steps, Steps) :- !.
solve((First, Second), Before, Steps) :- !,
    solve(First, Before, Middle),
    solve(Second, Middle, Steps).
solve(Goal, Steps, Steps) :-
    predicate_property(Goal, built_in),
    !,
    call(Goal).
solve(Goal, Before, Steps) :-
    clause(Goal, Body),
    Next is Before + 1,
    solve(Body, Next, Steps).

countdown(0, []).
countdown(Number, [Number|Numbers]) :-
    Number > 0,
    Next is Number - 1,
    countdown(Next, Numbers).

sorted([], []).
sorted([Number|Numbers], Sorted) :-
    sorted(Numbers, Rest),
    insert(Number, Rest, Sorted).

insert(Number, [], [Number]).
insert(Number, [First|Rest], [Number, First|Rest]) :-
    Number =< First.
insert(Number, [First|Rest], [First|Later]) :-
    Number > First,
    insert(Number, Rest, Later).
