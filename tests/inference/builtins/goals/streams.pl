% Reading, streams and files. Streams have no portable name, so `in` and `out` are aliases.

with(Stream, Alias, Goal) :-
    set_stream(Stream, alias(Alias)),
    catch(Goal, error(Formal, _), true),
    !,
    close(Stream),
    ( var(Formal) -> true ; functor(Formal, Name, _), arg(1, Formal, First), write(Name-First) ).
with(Stream, _, _) :- close(Stream), fail.
from(Text, Goal) :- open_string(Text, Stream), with(Stream, in, Goal).
current(Text, Goal) :- from(Text, (set_input(in), Goal)).
to(Options, Goal) :- open(data, write, Stream, Options), with(Stream, out, Goal).
back(Options, Goal) :- open(data, read, Stream, Options), with(Stream, in, Goal).
saved(Text) :- to([], write(out, Text)).
text(Text) :- read_file_to_string(data, Text, []).
bytes(Bytes) :- read_file_to_codes(data, Bytes, [type(binary)]).
rewound(Goal) :- stream_property(in, position(Start)), Goal, set_stream_position(in, Start).
refused(Goal) :- catch((Goal, fail), error(syntax_error(_), _), true).
% Terms
t(from("foo(X, Y, X).", read(in, _))).
t(from("a. b.", (read(in, _), read(in, _), read(in, _)))).
t(from("", read(in, _))).
t(from("% only\n", read(in, _))).
t(from("'a. b'. c.", read(in, _))).
t(from("f(\n1.5,\n\"s\").", read(in, _))).
t(from("a. b", (read(in, _), get_char(in, _)))).
t(from("a.%c", (read(in, _), get_char(in, _)))).
t(from("a.", read(in, b))).
t(from("X = 0'. .", read(in, _))).
t(current("a.", read(_))).
t(read(_)).
t(read(foo, _)).
t(read(_, _)).
t(read(user_output, _)).
t(from("a b. c.", read(in, _))).
t(from("a", read(in, _))).
t(from("/* a", read(in, _))).
t(from("1 = 2 = 3.", read(in, _))).
t(from("[a|b,c].", read(in, _))).
t(from("f(a,).", read(in, _))).
t(from("a b. c.", (refused(read(in, _)), read(in, _)))).
t(from("f(a. c.", (refused(read(in, _)), read(in, _)))).
t(from("a). c.", (refused(read(in, _)), read(in, _)))).
t(from("'a. c.", (refused(read(in, _)), read(in, _)))).
t(from("f(X,Y,_,X).", read_term(in, _, [variable_names(_)]))).
t(from("f(X,Y,_,X).", read_term(in, _, [variables(_)]))).
t(from("f(X,Y,_Z,X).", read_term(in, _, [singletons(_)]))).
t(from("", read_term(in, _, [variable_names(_)]))).
t(from("\n  a.", read_term(in, _, [term_position(_)]))).
t(from("\"a\".", read_term(in, _, [double_quotes(codes)]))).
t(from("a b. c.", read_term(in, _, [syntax_errors(quiet)]))).
t(from("a b. c.", read_term(in, _, [syntax_errors(dec10)]))).
t(from("a.", read_term(in, _, [foo]))).
t(from("a.", read_term(in, _, [foo(a)]))).
t(current("f(A).", read_term(_, [variable_names(_)]))).
t(read_term(_, _)).
t(read_term(_, [_])).
t(read_term(_, a)).
t(from("a :- b.", read_clause(in, _, []))).
t(current_char_conversion(a, _)).
t(char_conversion(ab, a)).
t(char_conversion(_, a)).
t(current_char_conversion(ab, _)).
t(char_conversion('&', x), current_char_conversion('&', _), char_conversion('&', '&')).
% Characters
t(from("aλ", (get_char(in, _), get_char(in, _), get_char(in, _)))).
t(from("a", (peek_char(in, _), get_char(in, _), peek_char(in, _)))).
t(from("a", (peek_code(in, _), get_code(in, _), get_code(in, _)))).
t(from("a", get_char(in, b))).
t(from("a", get_char(in, ab))).
t(from("a", get_code(in, -2))).
t(from("a", peek_char(in, f(x)))).
t(from(" \n a", (get(in, _), get(in, _)))).
t(from(" a", get0(in, _))).
t(from("ab,c", (skip(in, ','), get_char(in, _)))).
t(from("ab", (skip(in, 120), get_char(in, _)))).
t(current("ab cd", (peek_char(_), get_char(_), peek_code(_), get_code(_), get(_), get0(_)))).
t(current("a\nb", (skip(10), get_char(_)))).
t(current("ab", (peek_byte(_), get_byte(_)))).
t(get_char(user_output, _)).
t(get_char(_, _)).
t(peek_code(foo, _)).
t(get_char(_)).
t(get_single_char(_)).
t(from("", at_end_of_stream(in))).
t(from("a", at_end_of_stream(in))).
t(current("a", (get_char(_), at_end_of_stream))).
t(at_end_of_stream(user_output)).
% Lines and strings
t(from("a b\n\nc", (read_line_to_string(in, _), read_line_to_string(in, _), read_line_to_string(in, _), read_line_to_string(in, _)))).
t(from("a\r\n", (read_line_to_codes(in, _), read_line_to_codes(in, _)))).
t(from("a\nb", (read_line_to_codes(in, _, _), read_line_to_codes(in, _, _)))).
t(from("abc", read_string(in, _, _))).
t(from("abc", (read_string(in, 2, _), read_string(in, 2, _)))).
t(from("abc", read_string(in, -1, _))).
t(from(" a , b ", (read_string(in, ",", " ", _, _), read_string(in, ",", " ", _, _)))).
t(from("a]b", read_string(in, "]^", "", _, _))).
t(from("\n\na\n", read_string(in, "\n", "\n", _, _))).
t(from("abc", (peek_string(in, 2, _), get_char(in, _)))).
t(from("ab", read_stream_to_codes(in, _))).
t(from("ab", read_stream_to_codes(in, _, _))).
t(current("Hello, big_world 12 3.5.\nnext", readln(_))).
t(prompt(Old, Old)).
t(prompt1('')).
% Files
t(saved("a.\nb(X, X).\n"), read_file_to_terms(data, _, [])).
t(saved("a."), read_file_to_terms(data, _, [tail(_)])).
t(saved("é"), bytes(_)).
t(saved(ab), read_file_to_codes(data, _, [])).
t(read_file_to_string(absent, _, [])).
t(to([encoding(iso_latin_1)], write(out, 'é')), bytes(_), back([encoding(iso_latin_1)], get_char(in, _))).
t(to([encoding(utf16le),bom(true)], write(out, a)), bytes(_), text(_)).
t(to([bom(true)], write(out, a)), bytes(_), text(_)).
t(saved(a), \+ \+ (open(data, append, S, [bom(true)]), with(S, out, write(out, b))), bytes(_)).
t(to([type(binary)], (put_byte(out, 0), put_byte(out, 255), put_byte(out, 13))), back([type(binary)], (get_byte(in, _), peek_byte(in, _), get_byte(in, _), get_byte(in, _), get_byte(in, _)))).
t(to([], put_byte(out, 1))).
t(saved(a), back([], get_byte(in, _))).
t(saved(a), \+ \+ open(data, append, _, [alias(more)]), write(more, b), close(more), text(_)).
t(saved(abc), \+ \+ open(data, update, _, [alias(over)]), write(over, x), close(over), text(_)).
t(to([], (set_stream(out, newline(dos)), nl(out))), bytes(_)).
t(to([], (write(out, a), flush_output(out), text(_)))).
t(saved(""), back([eof_action(error)], (get_char(in, _), get_char(in, _)))).
t(saved(""), back([eof_action(eof_code)], (get_char(in, _), get_char(in, _)))).
t(saved(""), back([eof_action(error)], (read(in, _), read(in, _)))).
t(saved(""), back([eof_action(error)], (peek_char(in, _), get_char(in, _)))).
t(open(_, read, _)).
t(open(data, _, _)).
t(open(data, 1, _)).
t(open(data, red, _)).
t(open(f(x), read, _)).
t(open(absent, read, _)).
t(open('absent/file', write, _)).
t(open('.', write, _)).
t(open(data, write, f(x))).
t(open(data, write, _, _)).
t(open(data, write, _, [_])).
t(open(data, write, _, [bar])).
t(open(data, write, _, [type(x)])).
t(open(data, write, _, [encoding(x)])).
t(open(data, write, _, [alias(user_input)])).
t(close(foo)).
t(close(_)).
t(close(user_output), write(a)).
t(close(user_output, [force(x)])).
t(open(data, write, named)).
t(\+ \+ open(data, write, _, [alias(named)]), close(named, [force(true)]), write(named, a)).
t(saved(a), back([], (stream_property(in, mode(_)), stream_property(in, input), stream_property(in, type(_)), stream_property(in, eof_action(_)), stream_property(in, reposition(_)), stream_property(in, alias(_))))).
t(to([type(binary)], (stream_property(out, output), stream_property(out, type(_)), stream_property(out, encoding(_))))).
t(saved(a), back([], (stream_property(in, end_of_stream(_)), get_char(in, _), get_char(in, _), stream_property(in, end_of_stream(_))))).
t(stream_property(user_input, eof_action(_))).
t(stream_property(user_output, mode(_))).
t(stream_property(user_error, file_no(_))).
t(stream_property(foo, _)).
t(stream_property(1, _)).
t(stream_property(_, foo)).
t(is_stream(user_input)).
t(is_stream(foo)).
t(is_stream(_)).
t(set_stream(user_output, foo(x))).
t(saved("a. b."), back([], (read(in, _), \+ \+ rewound(read(in, b)), read(in, _)))).
t(set_stream_position(user_input, foo)).
t(set_stream_position(user_input, _)).
t(saved(abcd), back([], (seek(in, -1, eof, _), get_char(in, _), seek(in, 1, bof, _), get_char(in, _)))).
t(to([], (write(out, abc), seek(out, -2, current, _), write(out, x))), text(_)).
t(stream_position_data(line_count, '$stream_position'(5,2,1,5), _)).
t(to([], (write(out, 'ab\nc\t'), line_count(out, _), line_position(out, _), character_count(out, _)))).
t(from("ab\ncd", (read_string(in, 4, _), line_count(in, _), line_position(in, _), character_count(in, _)))).
t(\+ \+ (open_null_stream(Null), write(Null, abc), character_count(Null, 3), close(Null))).
t(current_output(user_output)).
t(current_input(user_input)).
t(current_output(foo)).
t(current_input(1)).
t(set_input(user_output)).
t(set_output(user_input)).
t(set_output(_)).
t(to([], (set_output(out), write(a))), write(b), text(_)).
t(tell(data), write('a.'), told, see(data), read(_), seen).
t(tell(data), write(a), tell(user), write(b), tell(data), write(c), told, text(_)).
t(saved(a), append(data), write(b), told, text(_)).
t(seeing(_), telling(_)).
t(seen, told).
t(see(absent)).
t(see(_)).
t(tell(1)).
t(saved(abc), exists_file(data), size_file(data, _)).
t(exists_file(absent)).
t(exists_file('.')).
t(exists_file(_)).
t(exists_file(1)).
t(exists_directory('.')).
t(exists_directory(data)).
t(access_file(data, read)).
t(access_file(absent, write)).
t(access_file(absent, exist)).
t(access_file(data, foo)).
t(\+ \+ (time_file(data, Time), float(Time))).
t(size_file(absent, _)).
t(rename_file(data, other), expand_file_name('o*', _), delete_file(other), \+ exists_file(other)).
t(delete_file(absent)).
t(rename_file(absent, other)).
t(make_directory(box), \+ \+ (directory_files(box, Names), msort(Names, Sorted), write(Sorted)), delete_directory(box)).
t(delete_directory(absent)).
t(directory_files(absent, _)).
t(\+ \+ (working_directory(Here, Here), atom_concat(Here, b, Path), absolute_file_name('a/../b', Path))).
t(absolute_file_name(absent, _, [access(read)])).
t(absolute_file_name(absent, _, [access(read),file_errors(fail)])).
t(absolute_file_name(b, _, [relative_to('/'),extensions([pl])])).
t(\+ \+ (tmp_file(a, File), \+ exists_file(File))).
t(file_base_name('/a/b.pl', _)).
t(file_base_name('a/b/', _)).
t(file_base_name(_, _)).
t(file_directory_name('/a/b.pl', _)).
t(file_directory_name(a, _)).
t(file_directory_name('/a', _)).
t(file_name_extension(_, _, 'a.tar.gz')).
t(file_name_extension(_, _, 'a.b/c')).
t(file_name_extension(a, pl, _)).
t(file_name_extension('a.pl', '.pl', _)).
t(file_name_extension(_, pl, 'a.pl')).
t(file_name_extension(_, txt, 'a.pl')).
t(file_name_extension(_, pl, _)).
t(directory_file_path(a, b, _)).
t(directory_file_path(_, _, 'a/b')).
t(directory_file_path(a, _, 'a/b/c')).
t(directory_file_path(a, _, 'ab/c')).
t(directory_file_path(_, 'b/c', 'a/b/c')).
t(is_absolute_file_name('/a')).
t(is_absolute_file_name(a)).
t(working_directory(_, no_such_folder)).
t(\+ \+ (make_directory(inner), working_directory(Old, inner), tell('w.pl'), write('w(1).'), told, expand_file_name('*.pl', Fs), print(Fs), consult(w), w(1), rename_file('w.pl', v), working_directory(_, Old), exists_file('inner/v'))).
