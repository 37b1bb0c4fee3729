% Grammar rules, rules with =>, and term expansion.
:- use_module(library(dcg/basics)).
:- use_module(library(dcg/high_order)).
greeting --> [hello], name.
name --> [world].
name --> [prolog].
ab --> "a", ( "b" -> [] ; "c" | "d" ).
peek(X), [X] --> [X].
not_a --> \+ [a], [_].
first(X) --> [X], !.
first(none) --> [].
twice(G) --> G, G.
item(X, Y) --> [X, Y].
called(X) --> call(item, a, X).
count(N) --> [_], count(M), { N is M + 1 }.
count(0) --> [].
size([], N) => N = 0.
size([_|T], N) => size(T, M), N is M + 1.
sign(X, S), X > 0 => S = plus.
sign(0, S) => S = zero.
same(X, X) => true.
same(_, _) => fail.
inner(X, Y), X = f(Z) => Y = Z.
inner(_, Y) => Y = none.
term_expansion(double(X), [once_more(X), once_more(X)]).
term_expansion(dropped, []).
term_expansion(word(W), (word --> [W])).
double(1).
dropped.
word(hi).
on(Text, Body, Left) :- atom_codes(Text, Codes), phrase(Body, Codes, Rest), atom_codes(Left, Rest).
t(phrase(greeting, L)).
t(phrase(greeting, [hello,world,x], R)).
t(phrase(ab, L)).
t(phrase(ab, `ad`)).
t(phrase(peek(X), [a,b], R)).
t(phrase(not_a, [a])).
t(phrase(not_a, [b])).
t(phrase(first(X), [a], R)).
t(phrase(first(X), [a], [a])).
t(phrase(twice(name), L)).
t(phrase(called(X), [a,b])).
t(phrase(count(N), [a,b], R)).
t(phrase([], L)).
t(phrase([a], L, R)).
t(phrase("ab", L)).
t(phrase(([a] ; [b]), L)).
t(phrase((name, !), L)).
t(phrase({fail}, L)).
t(phrase({X = 1}, [])).
t(phrase(_, [])).
t(phrase(1, [])).
t(phrase(name, foo)).
t(phrase(name, [world], foo)).
t(phrase(([a], 1), L)).
t(phrase([a|b], L)).
t(phrase(user:name, L)).
t(phrase(\+ [a], [b], R)).
t(phrase(([a] *-> [b] ; [c]), L)).
t(phrase(missing, [])).
t(phrase(([a] -> [b]), L)).
t(dcg_translate_rule((a --> b, c), C)).
t(dcg_translate_rule((a(X) --> X), C)).
t(dcg_translate_rule((a, [p] --> b), C)).
t(dcg_translate_rule((_ --> b), C)).
t(dcg_translate_rule((1 --> b), C)).
t(dcg_translate_rule((a --> 1), C)).
t(dcg_translate_rule((a, b --> c), C)).
t(dcg_translate_rule(([a] --> b), C)).
t(dcg_translate_rule((! --> b), C)).
t(dcg_translate_rule(a, C)).
t(dcg_translate_rule((m:a --> b), C)).
t(expand_term(a, C)).
t(expand_term(X, C)).
t(expand_term(double(2), C)).
t(once_more(X)).
t(phrase(word, L)).
t(dropped).
t(size([a,b], N)).
t(size(L, N)).
t(size(foo, N)).
t(size([a], 2)).
t(sign(1, S)).
t(sign(0, S)).
t(sign(-1, S)).
t(same(X, X)).
t(same(X, Y)).
t(same(a, a)).
t(inner(f(1), Y)).
t(inner(X, Y)).
t(on('12 a', integer(X), R)).
t(on('-12', integer(X), R)).
t(on('+1', integer(X), R)).
t(on(a, integer(X), R)).
t(on('1.5e2x', number(X), R)).
t(on('1.x', number(X), R)).
t(on('-2', float(X), R)).
t(on('1e3', number(X), R)).
t(on('12a', digits(X), R)).
t(on('1', digit(X), R)).
t(on('fFx', xinteger(X), R)).
t(on(a1, xdigits(X), R)).
t(on(a, xdigit(X), R)).
t(on(ab, string(X), R)).
t(on('a,b', string_without(",", X), R)).
t(on('a,b', string_without(`,`, X), R)).
t(on(' \n a', blanks, R)).
t(on(' a', blank, R)).
t(on(' \t\na', whites, R)).
t(on('\n', white, R)).
t(on('  \na', blanks_to_nl, R)).
t(on(' a', blanks_to_nl, R)).
t(on('ab c', nonblanks(X), R)).
t(on(a, nonblank(X), R)).
t(on('', eos, R)).
t(on('\r\na', eol, R)).
t(on(ab, remainder(X), R)).
t(on('Ab', alpha_to_lower(X), R)).
t(on('Ab_1 c', prolog_var_name(X), R)).
t(phrase(atom(ab), L)).
t(phrase(integer(12), L)).
t(phrase(number(1.5), L)).
t(phrase(xinteger(255), L)).
t(on('12', sequence(digit, L), R)).
t(on('1,2', sequence(digit, ",", L), R)).
t(on('1,', sequence(digit, ",", L), R)).
t(on('[1,2]', sequence("[", digit, ",", "]", L), R)).
t(phrase(sequence(integer, ",", [1,2]), L)).
t(on(a, optional("a", {X = no}), R)).
t(on(b, optional("a", {X = no}), R)).
t(phrase(foreach(member(X, [1,2]), integer(X)), L)).
t(phrase(foreach(member(X, [1,2]), integer(X), ","), L)).
