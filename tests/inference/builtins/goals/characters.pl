% The classes of characters.
of_type(Type, Codes) :- findall(Code, ( between(1, 255, Code), code_type(Code, Type) ), Codes).
t(of_type(alnum, X)).
t(of_type(alpha, X)).
t(of_type(csym, X)).
t(of_type(csymf, X)).
t(of_type(ascii, X)).
t(of_type(white, X)).
t(of_type(cntrl, X)).
t(of_type(digit, X)).
t(of_type(space, X)).
t(of_type(lower, X)).
t(of_type(upper, X)).
t(of_type(punct, X)).
t(of_type(graph, X)).
t(of_type(print, X)).
t(of_type(end_of_line, X)).
t(of_type(newline, X)).
t(of_type(period, X)).
t(of_type(quote, X)).
t(of_type(prolog_var_start, X)).
t(of_type(prolog_atom_start, X)).
t(of_type(prolog_identifier_continue, X)).
t(of_type(prolog_symbol, X)).
t(char_type(X, digit)).
t(char_type(X, digit(W))).
t(char_type(X, digit(5))).
t(char_type('7', digit(W))).
t(char_type(a, digit(_))).
t(char_type(f, xdigit(W))).
t(char_type(X, xdigit(11))).
t(char_type(X, upper)).
t(char_type(X, lower)).
t(code_type(X, alpha)).
t(char_type('д', lower(U))).
t(char_type('Д', alpha)).
t(char_type(X, upper(a))).
t(char_type(X, upper('A'))).
t(char_type('A', upper(X))).
t(char_type(a, upper(_))).
t(char_type(X, lower('A'))).
t(char_type(a, lower(X))).
t(char_type('A', upper(a))).
t(char_type('A', upper(b))).
t(code_type(0'A, upper(X))).
t(code_type(X, upper(0'a))).
t(code_type(a, lower(X))).
t(char_type(0'a, lower(X))).
t(char_type(X, to_lower(a))).
t(char_type(X, to_lower('A'))).
t(char_type(X, to_upper(a))).
t(char_type(X, to_upper('A'))).
t(char_type(a, to_lower(X))).
t(char_type('A', to_lower(X))).
t(char_type(a, to_upper(X))).
t(char_type('A', to_upper(X))).
t(char_type('1', to_lower(X))).
t(char_type(a, to_lower('A'))).
t(char_type('A', to_lower(a))).
t(char_type(a, to_lower(a))).
t(code_type(X, to_lower(0'A))).
t(char_type('(', paren(X))).
t(char_type(X, paren(']'))).
t(code_type(-1, end_of_file)).
t(code_type(-1, alpha)).
t(char_type(a, end_of_file)).
t(char_type("a", alpha)).
t(char_type(_, _)).
t(char_type(a, foo)).
t(char_type(a, foo(_))).
t(char_type(ab, alpha)).
t(char_type(f(a), alpha)).
t(char_type(a, 1)).
t(is_alnum(0'1)).
t(is_alpha(0'a)).
t(is_alpha(0'_)).
t(is_ascii(200)).
t(is_cntrl(7)).
t(is_csym(0'_)).
t(is_csymf(0'1)).
t(is_digit(0'1)).
t(is_digit(a)).
t(is_graph(32)).
t(is_print(0'a)).
t(is_lower(0'a)).
t(is_upper(0'a)).
t(is_punct(0'!)).
t(is_space(10)).
t(is_white(10)).
t(is_endline(10)).
t(is_newline(13)).
t(is_period(0'.)).
t(is_quote(34)).
t(to_lower(0'A, X)).
t(to_lower(0'a, X)).
t(to_upper(0'a, X)).
t(to_upper(0'1, X)).
t(upper_lower(0'A, X)).
t(upper_lower(X, 0'a)).
