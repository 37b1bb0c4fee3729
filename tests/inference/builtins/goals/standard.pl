% The built-in predicates of ISO 13211-1 and its corrigenda, in the order of its sections.
:- dynamic pet/1, legs/2, none/0.
pet(cat). pet(dog).
legs(A, 4) :- pet(A), A \== fish.
legs(A, 2) :- A, call(A).
two(1). two(2).
pair(1, a). pair(1, b). pair(2, a). pair(_, c).
file(Text) :- open(scratch, write, S), write(S, Text), close(S).
reading(Text, Options, Goal) :- file(Text), setup_call_cleanup(open(scratch, read, S, [alias(in)|Options]), Goal, close(S)).
writing(Options, Goal) :- setup_call_cleanup(open(scratch, write, S, [alias(out)|Options]), Goal, close(S)).

% 7.8 Control constructs.
t(call((fail, call(1)))).
t(G = !, call((two(X), G))).
t(call((G = !, two(X), G))).
t(two(X), call(!)).
t(two(X), \+ \+ !).
t(( !, fail -> true ; X = else )).
t(call((two(X), ( true -> ! ; true )))).
t(call(( ( two(X), ! ) ; X = 3 ))).
t(call((fail -> 1 ; true))).
t(call(\+ 1)).
t(\+ (fail, 1)).
t(once((fail, 1))).
t(call(',', two(X), !)).
t(call(;, X = 1, X = 2)).
t(call(;(true -> fail), true)).
t(call(1, a)).
t(call(call, call, call, call, call, call, two, X)).
t(call(',', C = !, (two(X), C))).
t(catch(throw(_), error(E, _), true)).
t(\+ \+ catch(1, error(type_error(callable, 1), _), true)).
t(catch(throw(a), a, 1)).
t(catch((X = 1, throw(f(X))), f(Y), true)).
t(catch(two(X), _, fail), throw(X)).
t(catch(catch(throw(a), b, true), a, X = outer)).
t(catch(throw(f(X, X)), f(1, Y), true)).
t(catch((two(X), !), _, true)).

% 8.2 to 8.5 Unification, order and the parts of terms.
t(unify_with_occurs_check(f(X, 1), f(a(X), 2))).
t(f(X, 1) \= f(a(X), 2)).
t(subsumes_term(f(Z, Z), f(X, Y))).
t(subsumes_term(g(X), g(Y)), subsumes_term(g(Y), g(X))).
t(compare(less, a, b)).
t(compare(O, 0.0, -0.0)).
t(compare(O, g(a), f(a, a))).
t(compare(O, [], '[]')).
t(sort([a|_], L)).
t(sort([a|b], L)).
t(sort([b, a], x)).
t(sort([X, 1], [1, 1])).
t(keysort([_], L)).
t(keysort([a], L)).
t(keysort([a-1|_], L)).
t(keysort([a-1|b], L)).
t(keysort([a-1], [x])).
t(keysort([b-2, a-9, b-1, a-9], L)).
t(functor(T, N, 3)).
t(functor(T, f, N)).
t(functor(f(a), f, a)).
t(functor(T, f, 1.0)).
t(functor(T, "s", 1)).
t(arg(0, f(a), A)).
t(arg(-1, f(a), A)).
t(arg(a, f(a), A)).
t(arg(1, _, A)).
t(arg(1, a, A)).
t(arg(1, 3, A)).
t(arg(1.0, f(a), A)).
t(arg(100000000000000000000, f(a), A)).
t(T =.. [f|a]).
t(T =.. 4).
t(T =.. [1.5]).
t(f(a) =.. b).
t(f(a) =.. [f|b]).
t(1 =.. [A|B]).
t(f(a) =.. []).
t(T =.. [_]).
t(a =.. b).
t(copy_term(f(X, Y, X), T)).
t(copy_term(a+X, X+b)).
t(term_variables(f(_), a)).
t(term_variables(f(_), [a|b])).
t(term_variables(A+B+B, [B|L])).
t(callable([])).
t(atom([])).
t(callable((1, 2))).

% 8.8 and 8.9 Clauses.
t(clause(4, B)).
t(clause(legs(A, N), B)).
t(clause(none, B)).
t(clause(missing, B)).
t(clause(atom_length(_, _), B)).
t(current_predicate(pet/A)).
t(current_predicate(4)).
t(current_predicate(pet)).
t(current_predicate(0/0)).
t(current_predicate(pet/a)).
t(current_predicate(pet/(-1))).
t(current_predicate(none/0)).
t(current_predicate(f(a)/1)).
t(asserta(_)).
t(asserta(4)).
t(asserta((_ :- true))).
t(asserta((4 :- true))).
t(asserta((z :- 4))).
t(assertz((z :- a, 4))).
t(assertz((z :- (a ; 4)))).
t(assertz((z :- \+ 4))).
t(asserta((atom(_) :- true))).
t(assertz((a, b))).
t(assertz(!)).
t(assertz((call(_) :- true))).
t(assertz((z2(X) :- X)), clause(z2(A), B)).
t(assertz((z3(X) :- (X -> a ; X))), retract((z3(A) :- B))).
t(assertz("s")).
t(retract((4 :- _))).
t(retract((atom(_) :- _))).
t(retract(atom(_))).
t(retract(missing)).
t(retract((pet(_) :- 4))).
t(retractall(3)).
t(retractall(retractall(_))).
t(retractall(fresh(_)), fresh(_)).
t(assertz(n(1)), assertz(n(2)), retract(n(X)), write(X), retract(n(2)), fail).
t(assertz(m(1)), m(X), assertz(m(2))).
t(abolish(f/_)).
t(abolish(f/a)).
t(abolish(f/(-1))).
t(abolish(5/2)).
t(abolish(f)).
t(abolish(abolish/1)).
t(abolish(f/100000)).
t(abolish(missing/3)).
t(assertz(gone(1)), abolish(gone/1), gone(_)).
t(assertz(k(1)), assertz(k(2)), k(X), abolish(k/1)).
t(abolish(f(a)/1)).
t(abolish(f/1.5)).

% 8.10 All solutions.
t(findall(X, two(X), a)).
t(findall(X, two(X), [A|b])).
t(findall(X, two(X), [X, Y])).
t(findall(X+Y, two(X), L)).
t(findall(X, (fail, 4), L)).
t(bagof(X, Y^1, L)).
t(bagof(X, two(X), a)).
t(setof(X, two(X), [A|b])).
t(bagof(Y, pair(X, Y), L)).
t(setof(Y, X^pair(X, Y), L)).
t(setof(X-L, setof(Y, pair(X, Y), L), M)).
t(setof(X, member(X, [f(U, b), f(V, c)]), [f(a, b), f(a, c)])).
t(setof(X, two(X), [2, 1])).
t(bagof(X, (two(X), !), L)).
t(setof(1, (Y = 2 ; Y = 1), L)).
t(bagof(X, member(X-Y, [1-f(_), 2-f(_)]), L)).

% 8.11 Streams.
t(current_input(a)).
t(current_output(1)).
t(set_input(_)).
t(set_input(1)).
t(set_input(nowhere)).
t(set_output(f(x))).
t(open(f, _, _)).
t(open(f, 1, _)).
t(open(f, red, _)).
t(open(f, write, s)).
t(open(f(1, 2), read, _)).
t(open(f, write, _, _)).
t(open(f, write, _, [_])).
t(open(f, write, _, [type(text)|_])).
t(open(f, write, _, a)).
t(open(f, write, _, [bar])).
t(open(f, write, _, [type(_)])).
t(open(f, write, _, [type(a)])).
t(open(f, write, _, [alias(_)])).
t(open(f, write, _, [alias(1)])).
t(close(nowhere)).
t(close(1.5)).
t(close(user_output, _)).
t(close(user_output, [_])).
t(close(user_output, a)).
t(close(user_output, [foo])).
t(close(user_output, [force(a)])).
t(close(user_input)).
t(flush_output(nowhere)).
t(stream_property(nowhere, _)).
t(reading(a, [], (stream_property(S, alias(in)), stream_property(S, mode(M)), stream_property(S, eof_action(E)), stream_property(S, type(T)), writeq(M-E-T), fail))).
t(at_end_of_stream(_)).
t(at_end_of_stream(nowhere)).
t(reading('', [], at_end_of_stream(in))).
t(set_stream_position(_, _)).
t(reading(a, [], set_stream_position(in, _))).
t(reading(a, [], set_stream_position(in, a))).

% 8.12 and 8.13 Characters and bytes.
t(reading(a, [], get_char(in, 1))).
t(reading(a, [], get_char(in, ab))).
t(reading(a, [], peek_char(in, 1))).
t(reading(a, [], get_code(in, p))).
t(reading(a, [], get_code(in, -2))).
t(reading(a, [], peek_code(in, p))).
t(reading(ab, [], (\+ get_char(in, b), get_char(in, C)))).
t(reading('', [], (get_char(in, A), get_code(in, B)))).
t(reading('', [eof_action(error)], (get_char(in, A), \+ catch(get_char(in, _), error(permission_error(input, past_end_of_stream, _), _), fail)))).
t(reading('', [eof_action(error)], (peek_char(in, A), peek_code(in, B)))).
t(reading(a, [type(binary)], get_char(in, C))).
t(reading(a, [], get_byte(in, C))).
t(reading(a, [type(binary)], get_byte(in, a))).
t(reading(a, [type(binary)], get_byte(in, 256))).
t(reading(a, [type(binary)], (peek_byte(in, A), get_byte(in, B), get_byte(in, C)))).
t(put_char(1)).
t(put_char(user_input, a)).
t(put_char(_, a)).
t(put_code(ab)).
t(writing([type(binary)], put_byte(out, 256))).
t(writing([type(binary)], put_byte(out, _))).
t(writing([type(binary)], put_byte(out, a))).
t(writing([type(binary)], put_char(out, a))).
t(writing([], put_byte(out, 65))).

% 8.14 Reading, writing and operators.
t(reading('f(A, _B, A, C). ', [], read_term(in, T, [variables(V), variable_names(N)]))).
t(reading('a. b.', [], (\+ read(in, b), read(in, T), read(in, E)))).
t(reading('a b. c.', [], (\+ catch(read(in, _), error(syntax_error(_), _), fail), read(in, T)))).
t(reading('a. ', [], read_term(in, _, _))).
t(reading('a. ', [], read_term(in, _, [_]))).
t(reading('a. ', [], read_term(in, _, bar))).
t(reading('a. ', [], read_term(in, _, [bar]))).
t(reading('a.%b', [], (read(in, T), get_char(in, C)))).
t(write_term(a, 2)).
t(write_term(a, [quoted(no_way)])).
t(write_term([1+2, {a}], [ignore_ops(true)])).
t(write_term('$VAR'(51), [numbervars(true)])).
t(write_canonical(['$VAR'(1), 'a b', X, Y, X])).
t(write_term(f(X), [variable_names(['N' = X])])).
t(write_term(a, [variable_names([1 = _])])).
t(writeq([-(1), -(-(1)), -(-1), -(a), -(-(a)), 1-(-1), -(1)^2, -1^2, -(1^2), - (-), \+ (a, b), 1 = :-, [-], -(3)*4, -[1]])).
t(writeq(f(;, '|', ',', (:-), (a :- b), (a, b), '', {}, '{}'(a, b), '\t', '/*', //*, 1.0e100, a- - -b, 1*(2+3), 2-(3-4), a mod b, (a=b)=c))).
t(op(1, xfx, 1)).
t(op(1, xfx, f(a))).
t(op(1, xfx, [o1|_])).
t(op(1, xfx, [o2, _])).
t(op(1, xfx, [o3, 1])).
t(op(1000, xfy, ',')).
t(op(1000, xfy, [','])).
t(op(999, xfy, '|')).
t(op(1100, fx, '|')).
t(op(200, xfy, [])).
t(op(200, xfy, {})).
t(op(30, xfy, o4), op(40, xfx, o4), current_op(P, T, o4)).
t(op(30, xfy, o5), op(0, xfy, o5), current_op(P, T, o5)).
t(op(30, xfy, o6), op(50, yf, o6)).
t(current_op(1201, _, _)).
t(current_op(a, _, _)).
t(current_op(_, yfy, _)).
t(current_op(_, 0, _)).
t(current_op(_, _, 5)).
t(current_op(-1, _, _)).
t(char_conversion(a, 1)).
t(current_char_conversion(a, C)).
t(current_char_conversion(1, _)).
t(char_conversion(q, r), current_char_conversion(q, C), char_conversion(q, q)).

% 8.16 Atoms.
t(atom_length(1.5, N)).
t(atom_length(f(a), _)).
t(atom_length(a, '1')).
t(atom_length(a, -1)).
t(atom_length([], N)).
t(atom_length([a], N)).
t(atom_concat(_, a, _)).
t(atom_concat(f(a), a, _)).
t(atom_concat(A, B, ab)).
t(atom_concat(A, A, abab)).
t(atom_concat(1, 2, A)).
t(atom_concat(A, 2, 12)).
t(atom_concat(a, b, f(a))).
t(sub_atom(_, _, _, _, a)).
t(sub_atom(ab, _, _, _, f(a))).
t(sub_atom(a1, B, _, _, 1)).
t(sub_atom(ab, a, _, _, _)).
t(sub_atom(ab, _, a, _, _)).
t(sub_atom(ab, _, _, a, _)).
t(sub_atom(ab, -1, _, _, _)).
t(sub_atom(ab, _, -1, _, _)).
t(sub_atom(ab, _, _, -1, _)).
t(sub_atom(ab, B, L, A, S)).
t(sub_atom(abc, N, N, N, S)).
t(atom_chars(_, [a, bc])).
t(atom_chars(_, iso)).
t(atom_chars(A, ['1'])).
t(atom_chars(ab, [a|T])).
t(atom_chars(A, [a, 1])).
t(atom_codes(_, 1)).
t(atom_codes(_, [97, 1114112])).
t(atom_codes(A, [0])).
t(char_code(_, 1114112)).
t(number_chars(_, _)).
t(number_chars(_, ['1'|_])).
t(number_chars(a, _)).
t(number_chars(_, 4)).
t(number_chars(_, ['4', 2])).
t(number_chars(_, [])).
t(number_chars(N, ['\n', ' ', '3'])).
t(number_chars(N, [-, ' ', '1'])).
t(number_chars(N, [+, '1'])).
t(number_chars(N, ['/', '*', '*', '/', '1'])).
t(number_chars(N, ['0', '\'', a])).
t(number_chars(N, ['0', '\'', '\'', '\''])).
t(number_chars(N, ['0', '\''])).
t(number_chars(N, ['0', x, f])).
t(number_chars(N, ['1', '.'])).
t(number_chars(N, ['1', e, '2'])).
t(number_chars(1, ['0', '1'])).
t(number_chars(1, [a])).
t(number_chars(12, [A, B])).
t(number_chars(1, [[]])).
t(number_codes(_, [-1])).
t(number_codes(N, "0b11")).
t(number_codes(N, "--1")).

% 8.17 Flags.
t(set_prolog_flag(debug, _)).
t(set_prolog_flag(5, a)).
t(set_prolog_flag(debug, trace)).
t(set_prolog_flag(unknown, maybe)).
t(set_prolog_flag(double_quotes, a)).
t(current_prolog_flag(5, _)).
t(current_prolog_flag(f(a), _)).
t(current_prolog_flag(warning, _)).
t(current_prolog_flag(integer_rounding_function, V)).
t(current_prolog_flag(char_conversion, V)).
t(current_prolog_flag(max_arity, V)).
t(halt(_)).
t(halt(a)).
t(halt(1.0)).

% 9 Arithmetic.
t(X is a + 1).
t(X is f(1)).
t(1 < _).
t(X is -7 div 2).
t(X is -7 rem 2).
t(X is 1 mod 0).
t(X is 1 rem 0).
t(X is 1 div 0).
t(X is 1 // 2.0).
t(X is round(0.49999999999999994)).
t(X is floor(-0.4)).
t(X is float_integer_part(2)).
t(X is 1.0e-308 / 1.0e100).
t(X is 5 ** -1).
t(X is 0 ** 0).
t(X is 0 ** -1).
t(X is -5 ** 3.0).
t(X is 1 ^ -1).
t(X is -1 ^ -3).
t(X is 2 ^ -1.5).
t(X is atan2(0.0, 0.0)).
t(X is atan(1, 0)).
t(X is tan(pi / 2)).
t(X is -16 >> 2).
t(X is 1 << -1).
t(X is 1 << 64).
t(X is 1 >> 64).
t(X is 1.0 >> 2).
t(X is \ 2.5).
t(X is -10 /\ 12).
t(X is -10 \/ 12).
t(X is xor(-1, 5)).
t(X is + 1).
t(X is abs(-9223372036854775808)).
t(X is -9223372036854775808 // -1).
t(9007199254740993 =:= 9007199254740992.0).
t(10 ** 400 > 1.0).
t(1r3 =:= 1 / 3.0).
t(10 ** 30 + 1 > 1.0e30).
