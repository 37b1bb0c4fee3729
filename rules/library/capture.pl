% Collecting what a goal writes.

:- module(capture, [with_output_to/2]).

:- meta_predicate with_output_to(?, 0).

%! with_output_to(?Sink, :Goal)
%  Goal runs once, and what it writes goes to Sink.
%  That is atom(Atom), string(String), codes(Codes), chars(Chars), or one of the last two with a
%  tail as its second argument.
with_output_to(Sink, Goal) :-
    setup_call_cleanup(
        '$capture'(Sink, Stream),
        ( once(Goal), '$captured'(Stream, Sink) ),
        '$release'(Stream)).
