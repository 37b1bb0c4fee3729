% Goals that wait on variables, and tables.
:- table conn/2, best(_, max), odd/1, even/1.
conn(X, Y) :- conn(Y, X).
conn(a, b).
best(a, 1). best(a, 3). best(b, 2).
even(0).
even(N) :- between(1, 6, N), M is N - 1, odd(M).
odd(N) :- between(1, 6, N), M is N - 1, even(M).
guarded(X, Y) :- X = 1, Y > 0.
committed(a) :- !.
committed(b).
t((dif(X, a), X = b)).
t((dif(X, a), X = a)).
t((dif(X, Y), X = Y)).
t((dif(X, Y), X = Z, Y = Z)).
t((dif(f(X, Y), f(1, 2)), X = 1, member(Y, [1, 2, 3]))).
t((dif(f(X, X), f(1, 2)), X = 1)).
t(dif(a, a)).
t(dif(a, b)).
t((dif(X, a), committed(X))).
t((dif(X, a), X \= a)).
t((dif(X, a), ( X = a -> R = same ; R = other ))).
t((dif(X, a), copy_term(X, Y), Y = a)).
t((dif(X, a), copy_term_nat(X, Y), Y = a)).
t((findall(X, dif(X, a), [Y]), Y = a)).
t((dif(X, 2), between(1, 3, X))).
t((freeze(X, write(X)), X = Y, write(before), Y = 1, write(after))).
t((freeze(X, Y = 2), guarded(X, Y))).
t((freeze(X, write(1)), freeze(X, write(2)), X = a)).
t((freeze(X, member(Y, [1, 2])), X = a)).
t((freeze(X, throw(woken)), X = a)).
t(freeze(a, fail)).
t((frozen(X, G))).
t((when(ground(X + Y), Z is X + Y), X = 1, Y = 2)).
t((when((nonvar(X) ; nonvar(Y)), write(once)), X = 1, Y = 2)).
t((when(?=(X, Y), write(known)), X = a, write(between), Y = b)).
t(when(_, true)).
t(when(odd, true)).
t(?=(a, b)).
t(?=(X, X)).
t(?=(X, a)).
t(setof(X-Y, conn(X, Y), L)).
t(setof(X-Y, best(X, Y), L)).
t(setof(X, even(X), L)).
t(tnot(odd(2))).
t(tnot(odd(3))).
t((abolish_all_tables, conn(b, X))).
