% Terms to and from text, with options.

:- module(term_text, [term_string/3]).

%! term_string(?Term, ?String, +Options)
%  Term is what String reads as, with the Options of read_term_from_atom/3 or of write_term/2.
term_string(Term, String, Options) :-
    (   var(String)
    ->  format(string(String), '~W', [Term, [quoted(true)|Options]])
    ;   read_term_from_atom(String, Term, Options)
    ).
