% Atoms, strings, and the conversions between kinds of text.
t(atom_length(abc, X)).
t(atom_length('', X)).
t(atom_length('дом', X)).
t(atom_length(12.5, X)).
t(atom_length("ab", X)).
t(atom_length(abc, 3)).
t(atom_length(abc, 2)).
t(atom_length(_, _)).
t(atom_length(f(x), _)).
t(atom_length(abc, a)).
t(atom_length(abc, -1)).
t(atom_length([], X)).
t(string_length("abc", X)).
t(string_length(12, X)).
t(string_length(_, _)).
t(string_length([a, 1], _)).
t(atom_chars(abc, X)).
t(atom_chars(X, [a, b])).
t(atom_chars(X, ['1'])).
t(atom_chars(X, [])).
t(atom_chars(12, X)).
t(atom_chars(abc, [a|X])).
t(atom_chars(abc, [a, b])).
t(atom_chars(abc, [a, X, c])).
t(atom_chars(_, _)).
t(atom_chars(_, [a|_])).
t(atom_chars(_, [a, _])).
t(atom_chars(_, [a, f(b)])).
t(atom_chars(_, [ab])).
t(atom_chars(_, [a|b])).
t(atom_chars(_, foo)).
t(atom_chars(f(a), _)).
t(atom_chars(X, "ab")).
t(atom_chars(X, [97])).
t(atom_chars(ab, [97, 98])).
t(atom_chars(ab, foo)).
t(atom_chars(ab, "ab")).
t(atom_codes(abc, X)).
t(atom_codes(X, [0'a, 0x430])).
t(atom_codes(X, [0])).
t(atom_codes(1r2, X)).
t(atom_codes(_, [-1])).
t(atom_codes(_, [97, -1])).
t(atom_codes(_, [97, a])).
t(atom_codes(_, [0x110000])).
t(atom_codes(_, [1.0])).
t(atom_codes(_, _)).
t(atom_codes(X, [a])).
t(atom_codes(f(a), _)).
t(char_code(a, X)).
t(char_code(X, 0x430)).
t(char_code(a, 97)).
t(char_code(a, 98)).
t(char_code(_, _)).
t(char_code(ab, _)).
t(char_code(1, _)).
t(char_code(_, a)).
t(char_code(a, a)).
t(char_code(_, -1)).
t(char_code(_, 0x110000)).
t(atom_number('12', X)).
t(atom_number('-1.5e3', X)).
t(atom_number('+3', X)).
t(atom_number('0x1A', X)).
t(atom_number('0''a', X)).
t(atom_number('1r3', X)).
t(atom_number('1e10', X)).
t(atom_number('1_000', X)).
t(atom_number(' 1', _)).
t(atom_number('1 ', _)).
t(atom_number('- 1', _)).
t(atom_number('1.', _)).
t(atom_number('', _)).
t(atom_number('-', _)).
t(atom_number(abc, _)).
t(atom_number(inf, X)).
t(atom_number("12", X)).
t(atom_number(X, 12)).
t(atom_number(_, _)).
t(atom_number(12, _)).
t(atom_number(_, a)).
t(atom_number('1', a)).
t(number_codes(X, "12")).
t(number_codes(X, ` 12`)).
t(number_codes(X, `\n -12`)).
t(number_codes(_, `12 `)).
t(number_codes(_, `a`)).
t(number_codes(_, [])).
t(number_codes(12.5, X)).
t(number_codes(1, `01`)).
t(number_codes(X, `0b11`)).
t(number_codes(X, `/* c */ 1`)).
t(number_codes(_, _)).
t(number_codes(a, _)).
t(number_codes(_, [0'1|_])).
t(number_codes(_, foo)).
t(number_codes(1, `a`)).
t(number_codes(a, `1`)).
t(number_chars(X, ['1', '.', '5'])).
t(number_chars(-1, X)).
t(number_chars(12, ['1', X])).
t(number_chars(X, ['0', '\'', a])).
t(number_chars(3.3, ['3', '.', '3', 'E', +, '0'])).
t(number_chars(_, ['1', 2])).
t(number_chars(_, ['1', _])).
t(number_chars(_, [-, ' ', '1'])).
t(number_chars(_, ['1'|a])).
t(number_chars(_, ['3', ' '])).
t(number_string(X, "12")).
t(number_string(X, "-1.5")).
t(number_string(_, "12a")).
t(number_string(_, "")).
t(number_string(12, X)).
t(number_string(_, _)).
t(number_string(X, `12`)).
t(number_string(a, _)).
t(name(X, `12`)).
t(name(X, `ab`)).
t(name(X, `1a`)).
t(name(X, `-1.5`)).
t(name(X, [])).
t(name(ab, X)).
t(name(12, X)).
t(name(_, _)).
t(name(f(a), _)).
t(atom_string(abc, X)).
t(atom_string(12, X)).
t(atom_string(X, "12")).
t(atom_string(abc, "abc")).
t(atom_string(abc, abc)).
t(atom_string(_, _)).
t(atom_string(f(a), _)).
t(atom_string(_, f(a))).
t(string_to_atom("abc", X)).
t(string_to_atom(X, abc)).
t(string_to_atom("12", 12)).
t(string_to_atom(`ab`, X)).
t(string_to_atom(_, _)).
t(string_to_atom(f(a), _)).
t(string_chars("ab", X)).
t(string_chars(X, [a, b])).
t(string_chars(12, X)).
t(string_chars(_, _)).
t(string_chars(f(a), _)).
t(string_codes("ab", X)).
t(string_codes(X, `ab`)).
t(string_codes(ab, X)).
t(string_codes(_, f(a))).
t(text_to_string(abc, X)).
t(text_to_string([a, b], X)).
t(text_to_string([], X)).
t(text_to_string(12, _)).
t(text_to_string(_, _)).
t(string_code(1, "abc", X)).
t(string_code(3, abc, X)).
t(string_code(0, "abc", _)).
t(string_code(4, "abc", _)).
t(string_code(-1, "abc", _)).
t(string_code(a, "abc", _)).
t(string_code(_, "abc", _)).
t(upcase_atom('hello wörld', X)).
t(upcase_atom('straße', X)).
t(upcase_atom(12, X)).
t(upcase_atom(_, _)).
t(upcase_atom(f(a), _)).
t(upcase_atom(a, 'A')).
t(upcase_atom(a, "A")).
t(downcase_atom('ÀB', X)).
t(downcase_atom("ΟΔΟΣ", X)).
t(string_upper("ab", X)).
t(string_lower('AB', X)).
t(string_lower("AB", "ab")).
t(string_lower(_, _)).
t(atom_concat(a, b, X)).
t(atom_concat(1, 2.5, X)).
t(atom_concat("a", b, X)).
t(atom_concat(a, X, abc)).
t(atom_concat(X, c, abc)).
t(atom_concat(X, '', abc)).
t(atom_concat(X, Y, abc)).
t(atom_concat(X, X, abab)).
t(atom_concat(X, Y, '')).
t(atom_concat(b, _, abc)).
t(atom_concat(_, abcd, abc)).
t(atom_concat(a, b, ab)).
t(atom_concat(1, 2, 12)).
t(atom_concat(X, 2, 12)).
t(atom_concat(a, _, _)).
t(atom_concat(_, _, _)).
t(atom_concat(f(a), b, _)).
t(atom_concat(_, _, f(a))).
t(atom_concat(f(a), _, _)).
t(string_concat("a", "b", X)).
t(string_concat(a, 1, X)).
t(string_concat(X, Y, "ab")).
t(string_concat("a", X, abc)).
t(string_concat(X, "c", "abc")).
t(string_concat(a, b, ab)).
t(string_concat(_, "a", _)).
t(string_concat(f(a), "a", _)).
t(sub_atom(abc, B, L, A, S)).
t(sub_atom(abcde, 1, 2, A, S)).
t(sub_atom(abcde, B, 2, 0, S)).
t(sub_atom(abcde, 1, L, 1, S)).
t(sub_atom(abc, 1, L, A, S)).
t(sub_atom(abc, B, 2, A, S)).
t(sub_atom(abc, B, 0, A, S)).
t(sub_atom(abc, B, L, 1, S)).
t(sub_atom(abracadabra, B, L, A, abra)).
t(sub_atom(aaa, B, L, A, aa)).
t(sub_atom(ab, B, L, A, '')).
t(sub_atom(abc, B, L, 0, bc)).
t(sub_atom(abc, 0, L, A, ab)).
t(sub_atom(abc, 1, _, _, a)).
t(sub_atom(abc, _, 1, _, ab)).
t(sub_atom(abc, _, _, _, x)).
t(sub_atom(abc, _, _, 0, abcd)).
t(sub_atom(abc, 4, _, _, _)).
t(sub_atom(abc, 4, _, _, '')).
t(sub_atom(abc, _, 4, _, _)).
t(sub_atom(abc, _, _, 4, _)).
t(sub_atom(abc, 2, _, 2, _)).
t(sub_atom(abc, 1, 1, 0, _)).
t(sub_atom('', B, L, A, S)).
t(sub_atom(123, B, L, A, 2)).
t(sub_atom('дом', 1, 1, A, S)).
t(sub_atom(_, _, _, _, _)).
t(sub_atom(f(a), _, _, _, _)).
t(sub_atom(abc, a, _, _, _)).
t(sub_atom(abc, _, a, _, _)).
t(sub_atom(abc, _, _, a, _)).
t(sub_atom(abc, _, _, _, f(a))).
t(sub_atom(abc, -1, _, _, _)).
t(sub_atom(abc, _, -1, _, _)).
t(sub_atom(abc, _, _, -1, _)).
t(sub_string("hello world", 6, 5, A, S)).
t(sub_string("a=b", B, _, A, "=")).
t(sub_string(abc, B, 1, A, S)).
t(sub_string("abc", B, L, A, b)).
t(sub_string(_, _, _, _, _)).
t(sub_string(f(a), _, _, _, _)).
t(sub_atom_icasechk('Hello', S, ell)).
t(sub_atom_icasechk('Hello', 0, he)).
t(sub_atom_icasechk('Hello', _, x)).
t(atom_prefix(abc, ab)).
t(atom_prefix(abc, b)).
t(atomic_list_concat([a, "b", 1, 2.5], X)).
t(atomic_list_concat([], X)).
t(atomic_list_concat([1, 2], X)).
t(atomic_list_concat([a, b], ab)).
t(atomic_list_concat([a, b], "ab")).
t(atomic_list_concat([1, 2], 12)).
t(atomic_list_concat([a, _], _)).
t(atomic_list_concat([a, _], ab)).
t(atomic_list_concat([a|_], _)).
t(atomic_list_concat([f(a)], _)).
t(atomic_list_concat(foo, _)).
t(atomic_list_concat([a, b], ', ', X)).
t(atomic_list_concat([a, b], "", X)).
t(atomic_list_concat([], -, X)).
t(atomic_list_concat(X, ',', 'a,b,,1')).
t(atomic_list_concat(X, ab, xabyab)).
t(atomic_list_concat(X, ',', '')).
t(atomic_list_concat(X, " ", "a b")).
t(atomic_list_concat([a, X], -, 'a-b')).
t(atomic_list_concat([1, X], -, '1-b')).
t(atomic_list_concat([a|X], -, 'a-b-c')).
t(atomic_list_concat([_], -, 'a-b')).
t(atomic_list_concat(_, '', abc)).
t(atomic_list_concat(_, -, _)).
t(atomic_list_concat([a], _, _)).
t(atomic_list_concat([a], f(a), _)).
t(atomic_list_concat(_, -, f(a))).
t(concat_atom([a, b], X)).
t(concat_atom(X, -, 'a-b')).
t(atomics_to_string([a, 1, "b"], X)).
t(split_string("a,b,,c", ",", "", X)).
t(split_string("a, b ; c", ",;", " ", X)).
t(split_string("  a b  ", "", " ", X)).
t(split_string("/a//b/", "/", "", X)).
t(split_string("//a//b//", "/", "/", X)).
t(split_string(" a   b ", " ", " ", X)).
t(split_string("a, ,b", ",", ", ", X)).
t(split_string("a, b  c", ", ", " ", X)).
t(split_string("a, ;b", ",;", " ;", X)).
t(split_string("", ",", "", X)).
t(split_string("   ", " ", " ", X)).
t(split_string("a]b^c-d\\e", "]^-\\", "", X)).
t(split_string('a.b', '.', '', X)).
t(split_string(_, "", "", _)).
t(split_string(12, "", "", _)).
t(split_string("a", _, "", _)).
t(normalize_space(atom(X), '  a   b \n c ')).
t(normalize_space(string(X), "")).
t(normalize_space(chars(X), " a  b")).
t(normalize_space(atom(_), _)).
t(normalize_space(codes(X), ' a ')).
t(\+ \+ (term_to_atom(f(X, Y, X), A), term_to_atom(T, A), T = f(1, 2, Z), Z == 1)).
t(term_to_atom(f('A b', "s", [1, 2]), A)).
t(term_to_atom(1 + 2 * 3, A)).
t(term_to_atom((a :- b, c), A)).
t(term_to_atom('$VAR'(1), A)).
t(term_to_atom(T, 'f(X, Y, X)')).
t(term_to_atom(T, 'a + b.')).
t(term_to_atom(T, "[1|T]")).
t(term_to_atom(f(X), 'f(1)')).
t(term_to_atom(T, '')).
t(term_to_atom(T, 'a. b')).
t(term_to_atom(_, 'a b')).
t(term_to_atom(_, 'f(')).
t(term_to_atom(_, f(a))).
t((op(700, xfx, likes), term_to_atom(T, 'a likes b'), term_to_atom(T, A))).
t(term_string(f('A', "b"), S)).
t(term_string(T, "f(X, X)")).
t(term_string(T, "f(X, Y)", [variable_names(V)])).
t(term_string(f('A'), S, [quoted(false)])).
t(term_string(f('A'), S, [])).
t(atom_to_term('p(X, Y, X, _)', T, B)).
t(atom_to_term("1 + 2", T, B)).
t(atom_to_term(_, _, _)).
t(atom_to_term('a b', _, _)).
t(read_term_from_atom('f(X)', T, [])).
t(read_term_from_atom('f(X)', T, [variable_names(V)])).
