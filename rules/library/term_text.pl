% Terms to and from text, with options.

:- module(term_text, [term_string/3, read_term_from_atom/3]).

:- meta_predicate term_string(?, :, +), read_term_from_atom(:, -, +).

%! term_string(?Term, ?String, +Options)
%  Term is what String reads as, with the Options of read_term_from_atom/3 or of write_term/2.
term_string(Term, Qualified, Options) :-
    strip_module(Qualified, _, String),
    (   var(String)
    ->  format(string(String), '~W', [Term, [quoted(true)|Options]])
    ;   read_term_from_atom(Qualified, Term, Options)
    ).

%! read_term_from_atom(+Atom, -Term, +Options)
%  Atom reads as Term. Options may ask for `variable_names(Names)` and `variables(Variables)`.
read_term_from_atom(Atom, Term, Options) :-
    must_be(list, Options),
    atom_to_term(Atom, Read, Names),
    answer(Options, Read, Names),
    Term = Read.

answer([], _, _).
answer([Option|Options], Term, Names) :-
    must_be(nonvar, Option),
    (   Option = variable_names(Wanted)
    ->  Wanted = Names
    ;   Option = variables(Variables)
    ->  term_variables(Term, Variables)
    ;   true
    ),
    answer(Options, Term, Names).
