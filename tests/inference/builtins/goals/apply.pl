% Higher-order predicates, lambdas and type checks.
det(Goal) :- call_cleanup(Goal, Done = true), ( Done == true -> write(det) ; write(open) ).
add(A, B, C) :- C is A + B.
add(A, B, C, D) :- D is A + B + C.
add(A, B, C, D, E) :- E is A + B + C + D.
add(A, B, C, D, E, F) :- F is A + B + C + D + E.
half(A, B) :- A mod 2 =:= 0, B is A // 2.
side(X, Order) :- compare(Order, X, 2).
t(det(maplist(atom, [a,b]))).
t(maplist(atom, [a,1])).
t(maplist(=(x), L)).
t(maplist(member, [X,Y], [[1,2],[a,b]])).
t(det(maplist(half, [2,4], L))).
t(det(maplist(=, L, [a]))).
t(maplist(add, [1], [2], L)).
t(maplist(add, [1], [2], [3], L)).
t(maplist(_, [a])).
t(maplist(1, [a])).
t(maplist(atom, foo)).
t(maplist(add, [1], [], L)).
t(include(atom, [a,1,b], L)).
t(exclude(atom, [a,1,b], L)).
t(det(partition(atom, [a,1], I, E))).
t(partition(side, [1,2,3,0], L, E, G)).
t(partition(=, [a], L, E, G)).
t(convlist(half, [1,2,4], L)).
t(det(foldl(add, [1,2], 0, S))).
t(foldl(add, [1], [2], 0, S)).
t(foldl(add, [1], [2], [3], 0, S)).
t(foldl(add, [1], [2], [3], [4], 0, S)).
t(scanl(add, [1,2], 0, S)).
t(scanl(add, [1], [2], 0, S)).
t(scanl(add, [1], [2], [3], 0, S)).
t(scanl(add, [1], [2], [3], [4], 0, S)).
t(apply(add(1), [2,X])).
t(apply(true, [])).
t(apply(true, foo)).
t(maplist([X,Y]>>(Y is 2*X), [1,2], L)).
t(maplist([X]>>(X = Y), [1,2])).
t(maplist({Y}/[X]>>(X = Y), [1,1])).
t(maplist({Y}/[X]>>(X = Y), [1,2])).
t(foldl([X,A,B]>>(B is A+X), [1,2], 0, S)).
t(call([X]>>add(X), 1, 2, S)).
t(call([X,Y]>>true, 1)).
t(call([]>>true)).
t(call(foo>>true, 1)).
t(call(_>>true, 1)).
t(call([X]>>member(X, [1,2]), Y)).
t(call([A,B,C,D,E,F,G]>>(G = A), 1, 2, 3, 4, 5, 6, Z)).
t((N = 2, maplist([X,Y]>>(Y is X*N), [1], L))).
t(call({Y}/[X]>>(Y = X), 1)).
t(call({X}/add(1, 2), S)).
t(is_lambda([X]>>true)).
t(is_lambda(foo)).
t(call([X]>>_, 1)).
t(call([f(X)]>>true, g)).
t(must_be(integer, 1)).
t(must_be(integer, a)).
t(must_be(integer, _)).
t(must_be(atom, 1)).
t(must_be(atomic, f(x))).
t(must_be(callable, 1)).
t(must_be(var, a)).
t(must_be(nonvar, _)).
t(must_be(ground, f(_))).
t(must_be(positive_integer, 0)).
t(must_be(positive_integer, a)).
t(must_be(nonneg, -1)).
t(must_be(nonneg, 1.0)).
t(must_be(negative_integer, 1)).
t(must_be(boolean, 1)).
t(must_be(boolean, true)).
t(must_be(oneof([a]), b)).
t(must_be(oneof([a]), _)).
t(must_be(between(1,3), 4)).
t(must_be(between(1,3), a)).
t(must_be(between(1,3), 2.0)).
t(must_be(between(1.0,3), 2)).
t(must_be(between(1,inf), 2)).
t(must_be(list, [a|_])).
t(must_be(list, [a|b])).
t(must_be(list(integer), [1,a])).
t(must_be(list(integer), foo)).
t(must_be(list(integer), [_])).
t(must_be(list_or_partial_list, [a|_])).
t(must_be(list_or_partial_list, a)).
t(must_be(pair, a)).
t(must_be(chars, [a,1])).
t(must_be(codes, [a])).
t(must_be(text, 1)).
t(must_be(string, a)).
t(must_be(float, 1)).
t(must_be(number, a)).
t(must_be(compound, a)).
t(must_be(nonsense, a)).
t(must_be(any, _)).
t(must_be(char, ab)).
t(must_be(cyclic, a)).
t(is_of_type(list(atom), [a])).
t(is_of_type(nonneg, -1)).
t(is_of_type(text, "a")).
t(is_of_type(pair, _)).
t(type_error(a, b)).
t(domain_error(a, b)).
t(existence_error(a, b)).
t(existence_error(a, b, c)).
t(permission_error(a, b, c)).
t(instantiation_error(a)).
t(uninstantiation_error(a)).
t(resource_error(a)).
t(representation_error(a)).
t(syntax_error(a)).
