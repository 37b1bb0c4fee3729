% Symbolic derivatives: indexing on structures, cuts and term building.

rounds(25000).

work([Product, Quotient, Logarithm, Second]) :-
    d(x * x * x * x * x * x * x * x, x, Product),
    d(x / x / x / x / x / x / x / x, x, Quotient),
    d(log(log(log(log(log(log(x)))))), x, Logarithm),
    d((x + 1) * (x ^ 2 - 2) * exp(sin(x) + cos(3 * x)), x, First),
    d(First, x, Second).

d(U + V, X, DU + DV) :- !, d(U, X, DU), d(V, X, DV).
d(U - V, X, DU - DV) :- !, d(U, X, DU), d(V, X, DV).
d(U * V, X, DU * V + U * DV) :- !, d(U, X, DU), d(V, X, DV).
d(U / V, X, (DU * V - U * DV) / V ^ 2) :- !, d(U, X, DU), d(V, X, DV).
d(U ^ N, X, N * U ^ M * DU) :- !, integer(N), M is N - 1, d(U, X, DU).
d(-U, X, -DU) :- !, d(U, X, DU).
d(exp(U), X, exp(U) * DU) :- !, d(U, X, DU).
d(log(U), X, DU / U) :- !, d(U, X, DU).
d(sin(U), X, cos(U) * DU) :- !, d(U, X, DU).
d(cos(U), X, -sin(U) * DU) :- !, d(U, X, DU).
d(X, X, 1) :- !.
d(_, _, 0).
