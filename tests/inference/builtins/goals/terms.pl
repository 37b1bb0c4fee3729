% Taking terms apart, building them and comparing them.
up(a, b).
t(functor(f(a,b), N, A)).
t(functor(T, f, 2)).
t(functor(T, a, 0)).
t(functor(T, 1.5, 0)).
t(functor([a], N, A)).
t(functor(1, N, A)).
t(functor(T, _, 1)).
t(functor(T, f, _)).
t(functor(T, f, a)).
t(functor(T, f(a), 1)).
t(functor(T, f(a), 0)).
t(functor(T, 1.5, 1)).
t(functor(T, f, -1)).
t(functor([], N, A)).
t(arg(1, f(a), X)).
t(arg(N, f(a,b), X)).
t(arg(0, f(a), X)).
t(arg(2, f(a), X)).
t(arg(-1, f(a), X)).
t(arg(a, f(a), X)).
t(arg(1, a, X)).
t(arg(1, _, X)).
t(f(a) =.. L).
t(T =.. [f,a]).
t(T =.. [1]).
t(a =.. L).
t(T =.. _).
t(T =.. [f|_]).
t(T =.. [_,a]).
t(T =.. [1,a]).
t(T =.. [f(a),b]).
t(T =.. [f(a)]).
t(T =.. []).
t(T =.. foo).
t(f(a) =.. foo).
t(compound_name_arity(T, f, 0)).
t(compound_name_arity(a, N, A)).
t(compound_name_arguments(f(a), N, A)).
t(compound_name_arguments(T, f, [])).
t(copy_term(f(X,Y,X), C)).
t(copy_term_nat(f(X), C)).
t(duplicate_term(f(X), C)).
t(copy_term(f(X), C, G)).
t(\+ \+ (dif(X, a), copy_term(X, C, G), G == [dif(C, a)], C = a)).
t(term_variables(f(X,g(Y,X)), L)).
t(term_variables(f(X), L, T)).
t(term_variables(a, foo)).
t(ground(f(a))).
t(ground(f(_))).
t(is_list([a|_])).
t(is_list([])).
t(compare(O, 1, 1.0)).
t(compare(O, a, "a")).
t(compare(O, f(b), g(a))).
t(compare(O, g(a), f(a,b))).
t(compare(foo, a, b)).
t(compare(1, a, b)).
t(compare(<, 1, a)).
t((T = f(a), setarg(1, T, b))).
t((T = f(a), (setarg(1, T, b), fail ; true))).
t((T = f(a), (nb_setarg(1, T, g(b)), fail ; true))).
t(setarg(2, f(a), b)).
t(setarg(a, f(a), b)).
t((T = f(a), same_term(T, T))).
t((T = f(a), duplicate_term(T, U), same_term(T, U))).
t(same_term(a, a)).
t(f(A,B) =@= f(B,A)).
t(f(A,A) =@= f(A,B)).
t(f(A,B) =@= f(C,C)).
t(a =@= A).
t(A =@= B).
t(1 =@= 1.0).
t(f(A) \=@= f(a)).
t(f(A) \=@= f(B)).
t(variant(f(A), f(B))).
t(\+ \+ (A = f(A,_), B = f(B,_), A =@= B)).
t(subsumes_term(f(_), f(a))).
t(subsumes_term(f(a), f(_))).
t(subsumes_term(f(X,X), f(Y,Z))).
t(subsumes_term(f(X,Y), f(Z,Z))).
t(subsumes_term(X, f(X))).
t(subsumes_term(g(X), g(X))).
t(subsumes_chk(f(X), f(a))).
t(subsumes(f(X), f(a))).
t(unify_with_occurs_check(X, f(X))).
t(unify_with_occurs_check(f(X,Y), f(Y,a))).
t(unify_with_occurs_check(f(X,Y), f(Y,g(X)))).
t(unify_with_occurs_check(1, 1.0)).
t(cyclic_term(f(_))).
t(\+ \+ (X = f(X), cyclic_term(X))).
t(acyclic_term(f(_))).
t(unifiable(f(X), f(a), L)).
t(numbervars(f(X,Y,X), 0, E)).
t(numbervars(f(X), 27, E)).
t(numbervars(f(X,Y))).
t(numbervars(X, a, E)).
t(numbervars(X, _, E)).
t(term_hash(f(_), H)).
t(\+ \+ (term_hash(f(a), H), term_hash(f(a), H), integer(H))).
t(\+ \+ (variant_hash(f(_), H), variant_hash(f(_), H))).
t(same_functor(f(a), T)).
t(same_functor(f(a), g(a))).
t(sub_term(X, f(a,g(b)))).
t(contains_term(g(X), f(g(a)))).
t(contains_var(X, f(Y))).
t(sub_var(X, f(X))).
t(free_of_term(a, f(b))).
t(free_of_var(X, f(Y))).
t(occurrences_of_term(a, f(a,_,b), N)).
t(occurrences_of_var(a, f(a,_,a), N)).
t(mapargs(up, f(a,a), T)).
t(mapsubterms(up, f(a,[c,a]), T)).
