% Grammars that read files. The text is read whole.

:- module(pure_input, [phrase_from_file/2, phrase_from_file/3, phrase_from_stream/2]).

:- meta_predicate
    phrase_from_file(//, +), phrase_from_file(//, +, +), phrase_from_stream(//, +).

%! phrase_from_file(:Grammar, +File)
%! phrase_from_file(:Grammar, +File, +Options)
%  Grammar describes the codes of File, which is opened as by open/4.
phrase_from_file(Grammar, File) :- phrase_from_file(Grammar, File, []).
phrase_from_file(Grammar, File, Options) :-
    read_file_to_codes(File, Codes, Options),
    phrase(Grammar, Codes).

%! phrase_from_stream(:Grammar, +Stream)
%  Grammar describes the codes that are left in Stream.
phrase_from_stream(Grammar, Stream) :-
    read_stream_to_codes(Stream, Codes),
    phrase(Grammar, Codes).
