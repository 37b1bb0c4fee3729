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
    tail(Options, Tail),
    reading(File, Options, Stream, read_stream_to_codes(Stream, Codes, Tail)).

%! read_file_to_terms(+File, -Terms, +Options)
%  Terms are those in File, opened with Options, among which may be tail(Tail).
read_file_to_terms(File, Terms, Options) :-
    tail(Options, Tail),
    reading(File, Options, Stream, terms(Stream, Found, Tail)),
    Terms = Found.

reading(File, Options, Stream, Goal) :-
    setup_call_cleanup(open(File, read, Stream, Options), Goal, close(Stream)).

tail(Options, Tail) :-
    (   memberchk(tail(Given), Options)
    ->  Tail = Given
    ;   Tail = []
    ).

terms(Stream, Terms, Tail) :-
    read(Stream, Term),
    (   Term == end_of_file
    ->  Terms = Tail
    ;   Terms = [Term|Rest],
        terms(Stream, Rest, Tail)
    ).
