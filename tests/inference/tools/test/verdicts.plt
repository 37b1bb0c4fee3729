% Tests whose verdicts are compared with SWI-Prolog's. Each name is used once.
:- use_module(library(plunit)).
:- dynamic seen/1.
test(own).
colour(red).
colour(green).
colour(red).

:- begin_tests(plain).
helper(1).
test(holds) :- colour(red), !.
test(no_answer) :- colour(blue).
test(choice_point) :- colour(_).
test(nondet, nondet) :- colour(_).
test(helper) :- helper(1).
test(users_own) :- test(own).
test(not_the_units_own) :- test(holds).
test(cut) :- colour(X), !, X == green.
test(unknown) :- nowhere(1).
test(bare_true, true) :- true.
test(empty_options, []) :- true.
test(same, X == red) :- once(colour(X)).
test(first_answer_only, [nondet, X == green]) :- colour(X).
test(unifies, X = f(_)) :- X = f(1).
test(unbound_is_not_same, _X == 1) :- true.
test(equal, X =:= 2) :- X = 1 + 1.
test(variant, X =@= f(A, A)) :- X = f(B, B).
test(no_variant, X =@= f(_, _)) :- X = f(B, B).
test(any_condition, true(X > 1)) :- X = 2.
test(false_condition, true(X > 2)) :- X = 2.
test(condition_throws, true(X > 2)) :- X = a.
test(string, X == "a") :- atom_string(a, X).
test(waiting, true(\+ X = a)) :- dif(X, a).
test(cyclic, true(cyclic_term(X))) :- X = f(X).
test(fails, fail) :- colour(blue).
test(should_fail, [fail]) :- colour(red).
test(throws_for_fail, fail) :- throw(up).
test(throws, throws(up)) :- throw(up).
test(throws_more_specific, throws(f(_))) :- throw(f(1)).
test(throws_less_specific, throws(f(1))) :- throw(f(_)).
test(throws_other, throws(up)) :- throw(down).
test(throws_nothing, throws(up)) :- true.
test(fails_for_throws, throws(_)) :- fail.
test(exception, exception(up)) :- throw(up).
test(error, error(type_error(evaluable, _))) :- atom_length(abc, _), _ is foo + 1.
test(error_with_context, error(instantiation_error, _)) :- atom_length(_, _).
test(other_error, error(type_error(_, _))) :- atom_length(_, _).
test(ball_is_no_error, error(_)) :- throw(up).
test(all, all(X == [red, green, red])) :- colour(X).
test(all_in_other_order, all(X == [red, red, green])) :- colour(X).
test(all_too_few, all(X == [red, green])) :- colour(X).
test(all_of_none, all(X == [])) :- colour(X), X == blue.
test(all_equal, all(X =:= [1.0, 2.0])) :- member(X, [1, 2]).
test(all_variants, all(X =@= [f(_)])) :- X = f(_).
test(all_throws, all(X == [])) :- throw(X-1).
test(all_with_cut, all(X == [red])) :- colour(X), !.
test(set, set(X == [green, red, green])) :- colour(X).
test(set_lacks, set(X == [green, red, blue])) :- colour(X).
test(set_has_more, set(X == [red])) :- colour(X).
test(forall, forall(member(X, [1, 2]))) :- X > 0.
test(forall_one_fails, forall(member(X, [1, 2]))) :- X > 1.
test(forall_expected, [forall(member(X-Y, [1-2, 2-3])), true(Z == Y)]) :- Z is X + 1.
test(forall_setup, [forall(member(X, [1, 2])), setup(Y is X * 2)]) :- Y > X.
test(setup_binds, setup(X = 1)) :- X == 1.
test(setup_throws, setup(throw(up))) :- true.
test(condition_binds, condition(X = 1)) :- X == 1.
test(skipped, condition(fail)) :- fail.
test(blocked, blocked(reason)) :- fail.
test(fixme_fails, fixme(reason)) :- fail.
test(fixme_passes, fixme(reason)) :- true.
test(assertion) :- assertion(colour(red)).
test(broken_assertion) :- assertion(colour(blue)).
test(caught_assertion) :- catch(assertion(fail), _, true).
test(assertion_throws) :- assertion(throw(up)).
:- end_tests(plain).

:- begin_tests(state, [setup(assertz(user:seen(unit))), cleanup(retractall(user:seen(_)))]).
helper(2).
test(own_helper, all(X == [2])) :- helper(X).
test(unit_setup) :- seen(unit).
test(leaves_a_fact) :- assertz(user:seen(left)).
test(sees_that_fact) :- seen(left).
test(cleans_after_failure, cleanup(assertz(user:seen(failure)))) :- fail.
test(cleans_after_error, cleanup(assertz(user:seen(error)))) :- throw(up).
test(cleans_with_bindings, [setup(X = bound), cleanup(assertz(user:seen(X)))]) :- true.
test(cleaned, all(X == [unit, left, failure, error, bound])) :- seen(X).
test(cleanup_fails, cleanup(fail)) :- true.
test(asserts_in_the_unit) :- assertz(mine(1)), mine(1), \+ catch(user:mine(_), _, fail).
:- end_tests(state).

:- begin_tests(later).
test(unit_cleanup, fail) :- seen(_).
:- end_tests(later).

:- begin_tests(off, [blocked(reason)]).
test(in_blocked_unit) :- fail.
:- end_tests(off).

:- begin_tests(unmet, [condition(fail)]).
test(in_skipped_unit) :- fail.
:- end_tests(unmet).
