% Clauses, predicates, records, flags, global variables and declarations.
:- dynamic d/1, e/2, empty/0.
s(1).
s(X) :- X = 2.
:- table tab/1.
tab(1).
t((assertz(d(1)), asserta(d(0)), assert(d(2)), findall(X, d(X), L))).
t((d(X), assertz(d(9)))).
t(retract(d(9))).
t((retractall(d(1)), findall(X, d(X), L))).
t((retractall(d(_)), \+ d(_))).
t((retractall(new(_)), \+ new(_))).
t(retractall(_)).
t(retractall(1)).
t(assertz(_)).
t(assertz(1)).
t(assertz((a :- 1))).
t(assertz((_ :- true))).
t(assertz((1 :- true))).
t(assertz(atom(_))).
t(asserta((a, b))).
t((assertz((e(X, Y) :- X, Y)), clause(e(A, B), Body))).
t(retract((e(_, _) :- B))).
t(retract(_)).
t(retract((_ :- true))).
t(retract(1)).
t(retract(unknown(_))).
t(clause(_, B)).
t(clause(1, B)).
t(clause(atom(_), B)).
t(clause(unknown, B)).
t(clause(s(1), true)).
t((assertz(gone(1)), abolish(gone/1), gone(_))).
t((assertz(gone(1, 2)), abolish(gone, 2), gone(_, _))).
t(abolish(never/3)).
t(abolish(_)).
t(abolish(a/_)).
t(abolish(_/1)).
t(abolish(a/b)).
t(abolish(1/1)).
t(abolish(a/(-1))).
t(abolish(foo)).
t(abolish(atom/1)).
t((assertz(gone(3)), gone(X))).
t((\+ \+ (assertz(d(a), R), assertz(d(b), _), erase(R)), findall(X, d(X), L))).
t(\+ \+ (asserta(d(c), R), clause(H, B, R), print(H-B))).
t(\+ \+ (assert((e(1, X) :- d(X)), R), instance(R, (H :- _)), H = e(N, _), print(N))).
t((\+ \+ (clause(d(b), true, R), erase(R)), findall(X, d(X), L))).
t(forall((nth_clause(d(_), N, R), clause(H, _, R)), print(N-H))).
t(\+ \+ (clause(d(c), _, R), nth_clause(_, N, R), print(N))).
t(erase(_)).
t(erase(foo)).
t(assertz(d(1), foo)).
t(current_predicate(s/N)).
t(current_predicate(s/1)).
t(current_predicate(s/2)).
t(current_predicate(empty/N)).
t(current_predicate(foo)).
t(current_predicate(1/1)).
t(current_predicate(s/a)).
t(current_predicate(s/(-1))).
t(current_predicate(user:s/N)).
t(current_predicate(e//N)).
t((assertz(m:only(1)), current_predicate(M:only/N))).
t(current_predicate(m:only/N)).
t(current_predicate(only/N)).
t(current_predicate(s, H)).
t(current_predicate(N, s(_))).
t(current_predicate(only, M:H)).
t(once((current_predicate(P), P == s/1))).
t(current_module(user)).
t(current_module(m)).
t(current_module(nowhere)).
t(predicate_property(d(_), dynamic)).
t(predicate_property(s(_), dynamic)).
t(predicate_property(new(_), dynamic)).
t(predicate_property(gone(_), dynamic)).
t(predicate_property(s(_), static)).
t(predicate_property(s(_), defined)).
t(predicate_property(s(X), number_of_clauses(N))).
t(predicate_property(s(_), number_of_rules(N))).
t(predicate_property(empty, number_of_clauses(N))).
t(predicate_property(atom(_), built_in)).
t(predicate_property((a, b), built_in)).
t(predicate_property(s(_), built_in)).
t(predicate_property(nothing, P)).
t(predicate_property(tab(_), tabled)).
t(predicate_property(append(_, _, _), defined)).
t(predicate_property(findall(_, _, _), meta_predicate(M))).
t(predicate_property(m:s(_), imported_from(M))).
t(predicate_property(1, P)).
t(predicate_property(m:H, dynamic)).
t((recordz(k, 1), recorda(k, 0), recordz(k, f(_)), findall(X, recorded(k, X), L))).
t((\+ \+ (recorded(k, 1, R), erase(R)), findall(X, recorded(k, X), L))).
t((recordz(f(a), x), recorded(f(b), X))).
t(recorded(K, x)).
t(\+ \+ (recorda(7, y, R), instance(R, T), recorded(K, _, R), print(K-T))).
t((\+ \+ (recordz(j, z, R), erase(R)), \+ recorded(j, _))).
t(recorda(_, a)).
t(recorda(1.5, a)).
t(current_key(k)).
t((flag(c, O, O+1), flag(c, P, P*5), get_flag(c, V))).
t((set_flag(c, a), flag(c, O, 1.5))).
t(flag(_, O, 1)).
t(flag(c, O, f(x))).
t(set_flag(c, f(x))).
t((gensym(g, A), gensym(g, B))).
t((reset_gensym(g), gensym(g, A))).
t((reset_gensym, gensym(g, A))).
t((nb_setval(v, 1), nb_getval(v, X))).
t(nb_getval(v, X)).
t((nb_setval(v, f(_)), fail ; nb_getval(v, X))).
t((nb_getval(v, A), nb_getval(v, B), A == B)).
t((nb_setval(v, c(0)), nb_getval(v, C), nb_setarg(1, C, 5), nb_getval(v, X))).
t(nb_getval(unset, X)).
t(nb_getval(_, X)).
t(nb_setval(f(x), 1)).
t(nb_setval(_, 1)).
t((b_setval(w, X), X = 1, b_getval(w, Y))).
t((b_setval(w, 1), (b_setval(w, 2), fail ; b_getval(w, X)))).
t((nb_setval(v, 1), (b_setval(v, 2), nb_getval(v, X) ; nb_getval(v, X)))).
t((b_setval(v, 1), nb_setval(v, 2), b_getval(v, X))).
t((b_setval(p, 1), b_setval(q, 2), b_getval(p, X), b_getval(q, Y))).
t(nb_current(v, X)).
t(nb_current(unset, X)).
t((nb_setval(z, rare), nb_current(K, V), V == rare)).
t((nb_delete(v), nb_current(v, X))).
t(dynamic(foo)).
t(dynamic(a/b)).
t(dynamic(1/1)).
t(dynamic(atom/1)).
t((dynamic([l/1, l/2]), \+ l(_))).
t((dynamic(g//1), \+ g(_, _, _))).
t(discontiguous(dis/1)).
t((multifile(mul/1), \+ mul(_))).
t((op(700, xfx, ===>), current_op(P, T, ===>))).
t((op(0, xfx, ===>), current_op(P, T, ===>))).
t((op(200, xfy, [aa, bb]), current_op(P, T, bb))).
t(op(_, xfx, a)).
t(op(1, _, a)).
t(op(1, xfx, _)).
t(op(a, xfx, a)).
t(op(1201, xfx, a)).
t(op(-1, xfx, a)).
t(op(1, yfy, a)).
t(op(1, 1, a)).
t(op(1, xfx, [_])).
t(op(1, xfx, [1])).
t(op(1, xfx, ',')).
t(op(1, xfx, '|')).
t(op(1, xfx, [])).
t(op(1, xfx, {})).
t(current_op(P, xfx, is)).
t(setof(P-T, current_op(P, T, -), L)).
t(current_op(1201, T, N)).
t(current_op(a, T, N)).
t(current_op(P, foo, N)).
t(current_op(P, 1, N)).
t(current_op(P, T, 1)).
