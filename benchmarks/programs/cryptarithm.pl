% CROSS + ROADS = DANGER, column by column to the end: choosing from a list, and arithmetic.

rounds(60).

work(Solutions) :-
    findall(Letters, puzzle(Letters), Solutions).

puzzle([C, R, O, S, A, D, N, G, E]) :-
    Digits = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9],
    take(S, Digits, Left1), take(R, Left1, Left2),
    column(0, S, S, R, Carry1),
    take(D, Left2, Left3), take(E, Left3, Left4), take(O, Left4, Left5),
    take(A, Left5, Left6), take(G, Left6, Left7),
    column(Carry1, S, D, E, Carry2),
    column(Carry2, O, A, G, Carry3),
    take(N, Left7, Left8), take(C, Left8, _),
    column(Carry3, R, O, N, Carry4),
    column(Carry4, C, R, A, D),
    C > 0, R > 0, D > 0.

column(Before, Upper, Lower, Digit, After) :-
    Sum is Before + Upper + Lower,
    Digit =:= Sum mod 10,
    After is Sum // 10.

take(Digit, [Digit|Digits], Digits).
take(Digit, [Other|Digits], [Other|Left]) :-
    take(Digit, Digits, Left).
