% Writing to an atom, a string or a list of characters instead of to a stream.

:- module(text_output, [with_output_to/2, term_string/3, normalize_space/2]).

:- meta_predicate with_output_to(?, 0).

%! with_output_to(?Sink, :Goal)
%  Goal runs once, and what it writes goes to Sink.
%  That is atom(Atom), string(String), codes(Codes), chars(Chars), or one of the last two with a
%  tail as its second argument.
with_output_to(Sink, Goal) :-
    setup_call_cleanup(
        '$capture'(Sink, Stream),
        capture(Goal, Stream, Sink),
        '$release'(Stream)).

% The text is not known if some of it was left out, or was an unknown value.
capture(Goal, Stream, Sink) :-
    ( '$may_be_unknown' -> '$unsure_output'(Mark, _) ; true ),
    once(Goal),
    (   nonvar(Mark),
        '$unsure_output'(Mark, [First|Rest])
    ->  '$guess'([First|Rest], Cause),
        '$vague'(Text, Cause),
        arg(1, Sink, Text)
    ;   '$captured'(Stream, Sink)
    ).

%! term_string(?Term, ?String, +Options)
%  Term is what String reads as, with the Options of read_term_from_atom/3 or of write_term/2.
term_string(Term, String, Options) :-
    (   var(String)
    ->  format(string(String), '~W', [Term, [quoted(true)|Options]])
    ;   read_term_from_atom(String, Term, Options)
    ).

%! normalize_space(+Output, +Text)
%  Text goes to Output, such as `atom(Atom)`, with single spaces between its words and none around.
normalize_space(Output, Text) :-
    '$normalized'(Text, Words),
    format(Output, '~w', [Words]).
