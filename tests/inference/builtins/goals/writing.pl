% Writing terms, characters and clauses, and messages.

t(write('A b')).
t(write("s")).
t(write([a,'B'|c])).
t(write(1+2*3)).
t(write('$VAR'(27))).
t(write(user_output, a)).
t(write(user, a)).
t(write(foo, a)).
t(write(_, a)).
t(write(1, a)).
t(write(f(x), a)).
t(write(user_input, a)).
t(writeln(f("s"))).
t(writeln(user_output, a)).
t(nl).
t(nl(user_output)).
t(nl(_)).
t(nl(user_input)).
t(writeq('A b')).
t(writeq("s")).
t(writeq(- 1)).
t(writeq(-(1))).
t(writeq('\e')).
t(writeq(user_output, [a,'B'])).
t(print('\e')).
t(print('$VAR'(1)+'a b')).
t(print(user_output, 'A')).
t(write_canonical([a,'B',1+2,"s"])).
t(write_canonical(f(X,_,X))).
t(write_canonical(user_output, '$VAR'(1))).
t(write_term('A', [])).
t(write_term('A', [quoted(true)])).
t(write_term('A', [quoted])).
t(write_term('A', [quoted=true])).
t(write_term(1+2, [ignore_ops(true)])).
t(write_term('$VAR'(1), [])).
t(write_term('$VAR'(1), [numbervars(true)])).
t(write_term([1,2,3,4,5,6], [max_depth(3)])).
t(write_term(f(g(h(i))), [max_depth(2)])).
t(write_term(f(a,b), [spacing(next_argument)])).
t(write_term((a,b), [priority(999)])).
t(write_term([a], [dotlists(true)])).
t(write_term(a, [fullstop(true),nl(true)])).
t(write_term(+, [fullstop(true)])).
t(write_term(f(X,Y), [variable_names(['X'=X,'Y'=Y])])).
t(write_term(X, [variable_names(['A'=X,'B'=X])])).
t(write_term(user_output, 'A', [quoted(true)])).
t(write_term(a, [foo(x)])).
t(write_term(a, [foo])).
t(write_term(a, [quoted(x)])).
t(write_term(a, [quoted(_)])).
t(write_term(a, [_])).
t(write_term(a, _)).
t(write_term(a, [quoted(true)|_])).
t(write_term(a, a)).
t(write_term(a, [spacing(x)])).
t(write_term(a, [max_depth(x)])).
t(write_term(a, [priority(2000)])).
t(write_term(a, [variable_names([a])])).
t(write_term(X, [variable_names([a=X])])).
t(write_term(X, [variable_names([1=X])])).
t(write_term(foo, a, [])).
t(put_char(a)).
t(put_char(user_output, 'λ')).
t(put_char(ab)).
t(put_char(_)).
t(put_char(foo, a)).
t(put_code(97)).
t(put_code(user_output, 955)).
t(put_code(-1)).
t(put_code(_)).
t(put(97)).
t(put(user_output, a)).
t(put("a")).
t(put_byte(65)).
t(put_byte(256)).
t(put_byte(_)).
t(tab(3)).
t(tab(1+1)).
t(tab(-1)).
t(tab(user_output, 2)).
t(tab(a)).
t(tab(1.0)).
t(tab(_)).
t(flush_output).
t(flush_output(user_output)).
t(flush_output(user_input)).
t(flush_output(_)).
t(flush).
t(ttyflush).
t(display([a])).
t(display(1+'A')).
% Clauses
t(portray_clause(foo)).
t(portray_clause(f(X,_,X,"s",'A'))).
t(portray_clause((a(X) :- b(X), (c -> d ; \+ e)))).
t(portray_clause(user_output, [1,2])).
t(portray_clause(user_output, f(X,X), [variable_names(['Name'=X])])).
:- dynamic stock/2, empty/1.
stock(apple, 3).
stock(Item, Count) :- spare(Item, Count).
stock(one).
likes(Person, _Anything) :- happy(Person, _).
greeting([hello|Rest], Rest).
t(listing(stock/2)).
t(listing(stock)).
t(listing(empty/1)).
t(listing(likes)).
t(listing([empty,likes/2])).
t(listing(greeting//0)).
t(listing(nothing)).
t(listing(nothing/3)).
t(listing(1)).
t(assertz(made(X,Y,X,Y,_)), listing(made/5)).
% Messages
t(print_message(silent, hello)).
t(print_message(informational, format("a", []))).
t(print_message_lines(user_output, '> ', ['a~w'-[b],nl,c])).
t(debugging(quiet)).
t(debug(quiet, "a", [])).
t(debug(topic), debugging(topic)).
t(debugging(topic, _)).
t(nodebug(topic), debugging(topic)).
t(assertion(true)).
t(assertion(member(_, [1,2]))).
t(assertion(fail)).
t(assertion(throw(a))).
portray(secret(_)) :- write('<hidden>').
t(print([a,secret(1),'B'])).
t(format("~p", [f(secret(1))])).
t(write_term(secret(1), [portray(true)])).
t(writeq(secret(1))).
