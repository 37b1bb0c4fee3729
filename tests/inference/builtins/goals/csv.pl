% Comma-separated values, and each option.
:- use_module(library(csv)).
r(Text, Options, Rows) :- string_codes(Text, Codes), phrase(csv(Rows, Options), Codes).
w(Rows, Options, Text) :- phrase(csv(Rows, Options), Codes), string_codes(Text, Codes).
t(r("\" a \", b \n", [strip(true)], R)).
t(r(" \" a \" , b \n", [strip(true)], R)).
t(r("\" a \" , b \n", [strip(true)], R)).
t(r(" \" a \", b \n", [], R)).
t(r("\"a\"b,c\n", [], R)).
t(r("a\"b,c\n", [], R)).
t(r("\"a,c\n", [], R)).
t(r("\"12\",\"1.5\",12,0x1A,1e3,1_000, 7,+5,-5,0'a,1r2,inf,007,7 \n", [], R)).
t(r("\"12\",12\n", [convert(false)], R)).
t(r("\"Ab\",Cd,1E3,1e3\n", [case(down)], R)).
t(r("\"Ab\",Cd,1e3\n", [case(up),convert(false)], R)).
t(r("\"Ab\",Cd,1e3\n", [case(up)], R)).
t(r("Ab\n", [case(odd)], R)).
t(r("Ab\n", [strip(odd)], R)).
t(r("Ab\n", [separator(;)], R)).
t(r("\"a,b\",c\n", [ignore_quotes(true)], R)).
t(r(" \"a\" ,c\n", [ignore_quotes(true),strip(true)], R)).
t(r("# x\n#y\n\n\na,b\n#c,d\n", [skip_header(#)], R)).
t(r("// x\r\n\r\na\r\n", [skip_header('//')], R)).
t(r("# x", [skip_header(#)], R)).
t(r("# x\n \na", [skip_header(#)], R)).
t(r("a\n\nb\n\n", [], R)).
t(r("a,b\n\n", [], R)).
t(r("", [], R)).
t(r("a,", [], R)).
t(r("a\rb\r\nc", [], R)).
t(r("a\t\t b \n", [separator(9),strip(true)], R)).
t(r("a  b\n", [separator(32),strip(true)], R)).
t(r("\ta b\t, \n", [strip(true)], R)).
t(r("a,b\n", [arity(3)], R)).
t(r("a,b\nc\n", [match_arity(true),match_arity(false)], R)).
t(r(" a\n", [strip(false),strip(true)], R)).
t(r(" a\n", [nonsense(1)], R)).
t(r("a,1\n", [], [row(a,X)])).
t(r("a,1\n", [], [row(a,1)])).
t(r("\"a\r\nb\"\"\",1\n", [], R)).
t(w([row(a,'b c',"d,e",1.5,'x"y','l\nm',' s ',''),f(1,2,3,4,5,6,7,8)], [], T)).
t(w([row(a,b),row(c)], [], T)).
t(w([row(a,'b;c','d,e')], [separator(0';)], T)).
t(w([row([])], [], T)).
t(w([row('a"b','A')], [ignore_quotes(true),case(down),functor(g),arity(3)], T)).
t(w([row], [], T)).
t(w([], [], T)).
t(r("\n\na\n", [skip_header(#)], R)).
t(r("\n# x\na\n", [skip_header(#)], R)).
t((csv_write_file('f.tsv', [row(a, 'b c'), row(1, 2)]), csv_read_file('f.tsv', R, [functor(f), encoding(utf8)]))).
t(csv_read_file_row('f.tsv', R, [line(N)])).
t(\+ \+ (open_string("a;b", S), csv_read_stream(S, R, [separator(0';)]), writeq(R))).
t(with_output_to(string(S), csv_write_stream(current_output, [row(a, 'b,c')], []))).
