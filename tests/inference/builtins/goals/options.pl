% Options, and what is known of the built-in predicates.
t(current_predicate(succ/2)).
t(current_predicate(succ/3)).
t(current_predicate(format/Arity)).
t(current_predicate(system:atom_length/2)).
t(current_predicate((',')/2)).
t(current_predicate(phrase//0)).
t(current_predicate(sumlist/2)).
t(current_predicate(slot/3)).
t(current_predicate(succ, Head)).
t(current_predicate(Name, succ(_, _))).
t(current_predicate(Name, pairs_keys(_, _))).
t(current_predicate(Name, today(_))).
t((use_module(library(ordsets)), current_predicate(ord_union/3))).
t((use_module(library(lists), [sum_list/2 as total]), total([1, 2], Sum))).
t(write_term('a\e', [quoted(true), character_escapes_unicode(false)])).
t(read_term_from_atom('f("a", `b`, X)', T, [double_quotes(chars), variable_names(Names)])).
t(term_string(T, "f(X, Y, X)", [singletons(Names)])).
t(term_string(T, "a b", [syntax_errors(quiet)])).
t(\+ \+ (open_string("a b. c. ", S), read_clause(S, T, []), writeq(T))).
t(\+ \+ (open_string("f(X). ", S), read_term(S, f(_), [singletons(warning), quasi_quotations([])]))).
t((tell('t.pl'), write('f("a").'), told, read_file_to_terms(t, Terms, [extensions([pl]), double_quotes(atom)]))).
t(\+ \+ (absolute_file_name('t.p*', P, [expand(true)]), file_base_name(P, B), writeq(B))).
t(load_files(absent, [if(exists)])).
t((create_prolog_flag(fixed, 1, [access(read_only)]), set_prolog_flag(fixed, 2))).
t((create_prolog_flag(any, 1, [type(term)]), set_prolog_flag(any, f(x)), current_prolog_flag(any, V))).
t((create_prolog_flag(word, a, [type(atom)]), set_prolog_flag(word, f(x)))).
t(setup_call_cleanup(set_prolog_flag(iso, true), (X is 4 / 2, Y is 2 ** 3, Z is 2 ^ 3), set_prolog_flag(iso, false))).
:- dynamic message_hook/3.
message_hook(mine(X), Kind, _) :- writeq(Kind-X).
t(print_message(informational, mine(1))).
goal_expansion(old(X), new(X)).
t((Old =.. [old, 1], expand_goal((Old, \+ Old), Goal))).
