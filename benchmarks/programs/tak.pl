% Takeuchi's function: small-integer arithmetic, deep recursion and choice points left behind.

rounds(80).

work(Value) :-
    tak(18, 12, 6, Value).

tak(X, Y, Z, Value) :-
    X =< Y,
    Value = Z.
tak(X, Y, Z, Value) :-
    X > Y,
    X1 is X - 1,
    Y1 is Y - 1,
    Z1 is Z - 1,
    tak(X1, Y, Z, A),
    tak(Y1, Z, X, B),
    tak(Z1, X, Y, C),
    tak(A, B, C, Value).
