% Control constructs, exceptions, clean-up, unification and comparison.
n(1). n(2). n(3).
twice(!) :- write(c).
twice(true) :- write(m).
soft(X, Y) :- ( n(X), X > 1 *-> Y = yes ; Y = no ).
first(X) :- n(X), !.
t(true).
t(otherwise).
t(fail).
t(false).
t(!).
t((n(X), !)).
t((n(X), call(!))).
t((n(X), G = !, G)).
t((G = !, call((n(X), G)))).
t((twice(A), call(A), write(f), fail)).
t((first(X) ; X = 9)).
t((n(X) ; !, fail ; X = 9)).
t('|'(n(X), X = 9)).
t((n(X) -> true)).
t((fail -> true)).
t((n(X), ! -> Y = 1 ; Y = 2)).
t(((!, fail) -> Y = 1 ; Y = 2)).
t((n(X) *-> true)).
t((fail *-> Y = 1 ; Y = 2)).
t(soft(X, Y)).
t(soft(1, Y)).
t(\+ n(4)).
t(\+ (!, fail)).
t((n(X), \+ \+ X = 2)).
t(\+ _).
t(\+ 3).
t(not(n(_))).
t(call(_)).
t(call(1)).
t(call("text")).
t(call((fail, 1))).
t(call((write(a), 1))).
t(call((write(a), _))).
t(call((1 ; true))).
t(call(n, X)).
t(call(=(1), X)).
t(call(call, call, n, X)).
t(call(',', n(X), X > 1)).
t(call(user:n, X)).
t(call(_, a)).
t(call(nothing_here, a)).
t(call(_:n(_))).
t(once(n(X))).
t(once(_)).
t(ignore(n(X))).
t(ignore(fail)).
t(repeat).
t(forall(n(X), X > 0)).
t(forall(n(X), X > 1)).
t(findall(X, n(X), L)).
t(findall(X-_, n(X), L)).
t(findall(X, fail, L)).
t(findall(X, n(X), [A|B])).
t(findall(X, n(X), L, T)).
t(findall(X, _, L)).
t(findall(X, 4, L)).
t(findall(L, (n(X), findall(Y, (n(Y), Y < X), L)), Ls)).
t(catch(true, _, fail)).
t(catch(n(X), _, fail)).
t(catch(throw(a), a, true)).
t(catch(throw(a), b, true)).
t(catch((X = 1, throw(f(X, Y))), f(A, B), true)).
t(catch(catch(throw(a), b, write(in)), a, write(out))).
t(catch(catch(throw(a), a, throw(b)), b, true)).
t((catch(n(X), _, write(caught)), X > 1, throw(late))).
t(catch((n(X), X > 1, throw(X)), Y, true)).
t(catch((n(X), !), _, true)).
t(throw(_)).
t(setup_call_cleanup(write(s), write(g), write(c))).
t((setup_call_cleanup(true, n(X), write(c)), write(X))).
t((setup_call_cleanup(true, n(X), write(c)), write(X), !, write(z))).
t(setup_call_cleanup(true, fail, write(c))).
t(setup_call_cleanup(fail, true, write(c))).
t(setup_call_cleanup(true, throw(a), write(c))).
t(setup_call_cleanup(true, true, throw(c))).
t(setup_call_cleanup(true, throw(a), throw(c))).
t(setup_call_cleanup(true, true, fail)).
t(setup_call_cleanup(true, true, _)).
t((setup_call_cleanup(true, n(_), write(c)), throw(a))).
t((call_cleanup(n(X), write(a)), call_cleanup(n(Y), write(b)), !)).
t(\+ call_cleanup(n(_), write(c))).
t(call_cleanup(true, Done = yes)).
t(f(X, b) = f(a, Y)).
t(f(X, X) = f(a, b)).
t(1 = 1.0).
t("a" = a).
t([] = '[]').
t(100000000000000000000 = 100000000000000000000).
t(f(X) \= f(a)).
t(f(X, X) \= f(a, b)).
t(X == Y).
t(f(X) == f(X)).
t(1 \== 1.0).
t(1.0 @< 1).
t(2 @> 1.5).
t(a @=< a).
t(f(b) @>= g(a)).
t(f(a, a) @> g(a)).
t(compare(O, 1, a)).
t(compare(O, "a", a)).
t(compare(O, _, 1)).
t(compare(O, 1r2, 0.5)).
t(compare(a, 1, 2)).
t(compare(1, 1, 2)).
t(unifiable(f(X, Y), f(a, b), L)).
t((member(X, [_, a, [], 1, 1.5, 1r3, "s", f(a), [a]]), var(X))).
t((member(X, [_, a, [], 1, 1.5, 1r3, "s", f(a), [a]]), nonvar(X))).
t((member(X, [_, a, [], 1, 1.5, 1r3, "s", f(a), [a]]), atom(X))).
t((member(X, [_, a, [], 1, 1.5, 1r3, "s", f(a), [a]]), number(X))).
t((member(X, [_, a, [], 1, 1.5, 1r3, "s", f(a), [a]]), atomic(X))).
t((member(X, [_, a, [], 1, 1.5, 1r3, "s", f(a), [a]]), compound(X))).
t((member(X, [_, a, [], 1, 1.5, 1r3, "s", f(a), [a]]), callable(X))).
t((member(X, [_, a, 1, 1.0, 100000000000000000000]), integer(X))).
t((member(X, [_, a, [], 1, 1.5, 1r3, "s", f(a), [a]]), float(X))).
t((member(X, [_, a, [], 1, 1.5, 1r3, "s", f(a), [a]]), rational(X))).
t((member(X, [_, a, [], 1, 1.5, 1r3, "s", f(a), [a]]), string(X))).
t((member(X, [_, a, [], [a|_], [a|b], [_]]), is_list(X))).
t((member(X, [_, a, f(_), f(a)]), ground(X))).
t(between(1, 3, X)).
t(between(3, 1, X)).
t(between(1, inf, X)).
t(between(1, 3, 3)).
t(between(100000000000000000000, 100000000000000000001, X)).
t(between(_, 3, X)).
t(between(1, a, X)).
t(between(1, 3, a)).
t(strip_module(a:b:c, M, G)).
