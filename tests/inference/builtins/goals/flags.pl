% Flags, advice, dates, and what is certain about random choices.
with(Flag, Value, Goal) :-
    current_prolog_flag(Flag, Old),
    setup_call_cleanup(set_prolog_flag(Flag, Value), once(Goal), set_prolog_flag(Flag, Old)).
value(Expression, Value) :- Value is Expression.
t(current_prolog_flag(bounded, X)).
t(current_prolog_flag(integer_rounding_function, X)).
t(current_prolog_flag(max_arity, X)).
t(current_prolog_flag(char_conversion, X)).
t(current_prolog_flag(debug, X)).
t(current_prolog_flag(unknown, X)).
t(current_prolog_flag(double_quotes, X)).
t(current_prolog_flag(back_quotes, X)).
t(current_prolog_flag(dialect, X)).
t(current_prolog_flag(occurs_check, X)).
t(current_prolog_flag(iso, X)).
t(current_prolog_flag(prefer_rationals, X)).
t(current_prolog_flag(float_max, X)).
t(current_prolog_flag(max_tagged_integer, X)).
t(current_prolog_flag(no_such_flag, X)).
t(current_prolog_flag(1, X)).
t(current_prolog_flag(f(a), X)).
t(once((current_prolog_flag(F, toward_zero)))).
t(set_prolog_flag(_, a)).
t(set_prolog_flag(unknown, _)).
t(set_prolog_flag(1, a)).
t(set_prolog_flag(bounded, true)).
t(set_prolog_flag(max_arity, 4)).
t(set_prolog_flag(unknown, foo)).
t(set_prolog_flag(double_quotes, foo)).
t(set_prolog_flag(optimise, foo)).
t(set_prolog_flag(stack_limit, foo)).
t(set_prolog_flag(occurs_check, false)).
t(set_prolog_flag(encoding, utf8)).
t(set_prolog_flag(answer_write_options, [max_depth(0)])).
t(set_prolog_flag(verbose, silent)).
t((set_prolog_flag(mine, 1), current_prolog_flag(mine, X))).
t((create_prolog_flag(made, f(a), []), current_prolog_flag(made, X))).
t((create_prolog_flag(made, b, [keep(true)]), current_prolog_flag(made, X))).
t((create_prolog_flag(switch, true, []), set_prolog_flag(switch, off), current_prolog_flag(switch, X))).
t(create_prolog_flag(_, a, [])).
t(with(double_quotes, codes, term_to_atom(X, '"ab"'))).
t(with(double_quotes, chars, term_to_atom(X, '"ab"'))).
t(with(double_quotes, atom, term_to_atom(X, '"ab"'))).
t(with(back_quotes, string, term_to_atom(X, '`ab`'))).
t(with(unknown, fail, no_such_predicate)).
t(with(prefer_rationals, true, value(2 / 6, X))).
t(with(prefer_rationals, true, value(2 ** -2, X))).
t(with(prefer_rationals, true, value(2 / 0, X))).
t(with(iso, true, value(2 ^ -1, X))).
t(with(iso, true, value(2 ^ 3, X))).
t(with(float_overflow, infinity, value(-1.0e308 * 10, X))).
t(with(float_overflow, infinity, value(inf + 1, X))).
t(with(float_overflow, infinity, value(exp(1000), X))).
t(with(float_zero_div, infinity, value(-1 / 0.0, X))).
t(with(float_zero_div, infinity, value(1 / 0, X))).
t(with(float_undefined, nan, value(0 / 0.0, X))).
t(with(float_undefined, nan, value(sqrt(-1), X))).
t(style_check(-singleton)).
t(garbage_collect).
t(garbage_collect_atoms).
t(garbage_collect_clauses).
t(trim_stacks).
t(nodebug).
t(notrace).
t(license(gpl)).
t(set_prolog_stack(global, min_free(4096))).
t(stamp_date_time(0, D, 'UTC')).
t(stamp_date_time(1000000000.5, D, 0)).
t(stamp_date_time(-1.5, D, -3600)).
t(stamp_date_time(a, _, 0)).
t(stamp_date_time(0, _, foo)).
t(date_time_stamp(date(2000, 2, 29, 12, 0, 0.5, 0, -, -), S)).
t(date_time_stamp(date(2000, 14, 35, 25, 0, 0, 3600, -, -), S)).
t(date_time_stamp(foo, _)).
t(date_time_stamp(date(a, 1, 1), _)).
t(day_of_the_week(date(2024, 2, 29), D)).
t(day_of_the_week(date(2023, 1, 1), D)).
t(date_time_value(K, date(2000, 1, 2, 3, 4, 5.0, 0, 'UTC', -), V)).
t(format_time(atom(X), '%Y-%m-%d %H:%M:%S', date(2001, 2, 3, 16, 5, 6.0, 0, -, -))).
t(format_time(atom(X), '%a %A %b %B %e %j %y %I%p %l%P %u %V %%', date(2001, 2, 3, 16, 5, 6.0, 0, -, -))).
t(format_time(string(X), "%FT%T.%3f%:z %z %D %R", date(2001, 2, 3, 16, 5, 6.25, -3600, -, -), posix)).
t(format_time(atom(X), '%d %B %Y', date(2001, 2, 3))).
t(format_time(atom(X), '%Z', date(2001, 2, 3, 16, 5, 6.0, -3600, 'CET', -))).
t(format_time(atom(_), '%Y', _)).
t(\+ \+ (get_time(T), float(T))).
t(\+ \+ (date(date(Y, _, _)), integer(Y))).
t(\+ \+ (statistics(runtime, [T, S]), integer(T), integer(S))).
t(\+ \+ (statistics(walltime, [T, _]), integer(T))).
t(\+ \+ (statistics(cputime, T), float(T))).
t(\+ \+ (statistics(inferences, N), integer(N))).
t(statistics(foo, _)).
t(statistics(_, _)).
t(time(between(1, 3, X))).
t(time(fail)).
t(time(throw(ball))).
t(sleep(0)).
t(sleep(-1)).
t(sleep(a)).
t(sleep(_)).
t(\+ \+ (random(X), X > 0, X < 1)).
t(random_between(3, 3, X)).
t(random_between(3, 2, _)).
t(random_between(a, 2, _)).
t(random_between(1, _, _)).
t(random(3, 4, X)).
t(random(3, 3, _)).
t(random(_, 3, _)).
t(random_member(X, [a])).
t(random_member(_, [])).
t(random_member(_, _)).
t(random_member(_, foo)).
t(random_select(X, [a], R)).
t(random_select(a, L, [])).
t(random_select(_, [], _)).
t(random_permutation([], X)).
t(random_permutation([a, a], X)).
t(random_permutation(X, [a])).
t(random_permutation(_, _)).
t(random_subseq([], X, Y)).
t(randset(3, 3, X)).
t(randset(0, 3, X)).
t(randset(4, 3, _)).
t(randseq(1, 1, X)).
t(randseq(a, 1, _)).
t(random_numlist(1.0, 1, 3, X)).
t(random_numlist(0.0, 1, 3, X)).
t(maybe(1.0)).
t(maybe(0.0)).
t(maybe(2.0)).
t(maybe(3, 3)).
t(maybe(0, 3)).
t((maybe -> true ; true)).
t(set_random(seed(1))).
t(set_random(seed(random))).
t(set_random(foo(1))).
t(set_random(_)).
t(\+ \+ (getrand(S), random(X), setrand(S), random(X))).
