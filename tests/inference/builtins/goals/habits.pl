% What scripts, puzzle solvers and older books rely on.
saved(File, Text) :- tell(File), write(Text), told.
numbers([N|Ns]) --> integer(N), blanks, !, numbers(Ns).
numbers([]) --> [].
:- use_module(library(dcg/basics)), use_module(library(pio)), use_module(library(csv)).
t(\+ \+ (saved('c.pl', ':- prolog_load_context(source, F), prolog_load_context(directory, D), directory_file_path(D, N, F), write(N).'), reconsult(c))).
t(prolog_load_context(module, M)).
t(prolog_load_context(nothing, _)).
t((saved(n, '1 2\n3\n'), phrase_from_file(numbers(Ns), n))).
t(phrase_from_file("1", n, [])).
t(phrase_from_file(numbers(_), missing)).
t(\+ \+ (open(n, read, S), phrase_from_stream(numbers(Ns), S), close(S), print(Ns))).
t(string_lines("a\nb\n\n", Lines)).
t(string_lines("a\nb", Lines)).
t(string_lines("", Lines)).
t(string_lines(String, ["a", b])).
t(tokenize_atom('It\'s -3.5e2, a_b x1 2nd 1.x +4!', Tokens)).
t(concat(Start, End, ab)).
t(string_to_list(String, `ab`)).
t(write_ln('A b')).
t((sformat(A, "x~n"), sformat(B, "~w-~a", [f(1), b]))).
t(checklist(atom, [a, b])).
t(checklist(atom, [a, 1])).
t(unknown(Old, Old)).
t((unknown(Old, fail), \+ not_defined_here, unknown(New, Old))).
t(phrase(csv(Rows), `a, b ,"c""d",1,"2"\r\n,x,,"e\nf",2.5\n`)).
t(phrase(csv(Rows), `a,b\nc`)).
t(phrase(csv(Rows), `"a`)).
t(phrase(csv(Rows, [match_arity(false), functor(p), convert(false)]), `a,1\nc`)).
t(phrase(csv(Rows, [case(down), strip(true), separator(0';)]), ` A ; 2`)).
t(phrase(csv([r(a, 'b,c', 1, 'd"', "s")]), Codes)).
t((csv_write_file('r.csv', [r(a, 1), r('b, c', 2.5)]), csv_read_file('r.csv', Rows))).
t((csv_write_file('r.tsv', [r(a, 1)], [separator(9)]), csv_read_file('r.tsv', Rows, [arity(2)]))).
t((det(saved/2), leash(-all), debug, nodebug)).
t(\+ \+ (random_property(state(S)), X is random(1000000), set_random(state(S)), X is random(1000000))).
