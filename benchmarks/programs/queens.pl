% Every way to place nine queens: backtracking with arithmetic tests.

rounds(60).

work(Count-First) :-
    findall(Queens, queens([1, 2, 3, 4, 5, 6, 7, 8, 9], [], Queens), Solutions),
    length(Solutions, Count),
    Solutions = [First|_].

queens([], Queens, Queens).
queens(Rows, Placed, Queens) :-
    pick(Row, Rows, Others),
    safe(Placed, Row, 1),
    queens(Others, [Row|Placed], Queens).

pick(Item, [Item|Rest], Rest).
pick(Item, [Other|Items], [Other|Rest]) :-
    pick(Item, Items, Rest).

safe([], _, _).
safe([Queen|Queens], Row, Distance) :-
    Row =\= Queen + Distance,
    Row =\= Queen - Distance,
    Further is Distance + 1,
    safe(Queens, Row, Further).
