% Reading the whole of a stream or a file.

:- module(readutil, [
    read_stream_to_codes/2, read_stream_to_codes/3,
    read_file_to_string/3, read_file_to_codes/3, read_file_to_terms/3
]).

%! read_stream_to_codes(+Stream, -Codes)
%  Codes are all that is left of Stream.
read_stream_to_codes(Stream, Codes) :-
    read_string(Stream, _, String),
    string_codes(String, Codes).

%! read_stream_to_codes(+Stream, -Codes, ?Tail)
%  Codes are all that is left of Stream, and then Tail.
read_stream_to_codes(Stream, Codes, Tail) :-
    read_stream_to_codes(Stream, Front),
    append(Front, Tail, Codes).

%! read_file_to_string(+File, -String, +Options)
%  String is the text of File, opened with Options.
read_file_to_string(File, String, Options) :-
    reading(File, Options, Stream, read_string(Stream, _, String)).

%! read_file_to_codes(+File, -Codes, +Options)
%  Codes are the text of File, opened with Options, among which may be tail(Tail).
read_file_to_codes(File, Codes, Options) :-
    select_option(tail(Tail), Options, Others, []),
    reading(File, Others, Stream, read_stream_to_codes(Stream, Codes, Tail)).

%! read_file_to_terms(+File, -Terms, +Options)
%  Terms are those in File, opened and read with Options, among which may be tail(Tail).
read_file_to_terms(File, Terms, Options) :-
    select_option(tail(Tail), Options, Rest, []),
    '$options'(read, Rest, Reading, Others),
    reading(File, Others, Stream, terms(Stream, Reading, Found, Tail)),
    Terms = Found.

reading(File, Options, Stream, Goal) :-
    '$options'(find, Options, Finding, Opening),
    ( Finding == [] -> Path = File ; absolute_file_name(File, Path, [access(read)|Finding]) ),
    setup_call_cleanup(open(Path, read, Stream, Opening), Goal, close(Stream)).

terms(Stream, Options, Terms, Tail) :-
    copy_term(Options, Fresh),
    read_term(Stream, Term, Fresh),
    (   Term == end_of_file
    ->  Terms = Tail
    ;   Terms = [Term|Rest],
        terms(Stream, Options, Rest, Tail)
    ).
