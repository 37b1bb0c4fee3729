% Terms to and from text, with options.

:- module(term_text, [term_string/3, read_term_from_atom/3]).

%! term_string(?Term, ?String, +Options)
%  Term is what String reads as, with the Options of read_term_from_atom/3 or of write_term/2.
term_string(Term, String, Options) :-
    (   var(String)
    ->  format(string(String), '~W', [Term, [quoted(true)|Options]])
    ;   read_term_from_atom(String, Term, Options)
    ).

%! read_term_from_atom(+Atom, -Term, +Options)
%  Atom reads as Term. Options may ask for `variable_names(Names)` and `variables(Variables)`.
read_term_from_atom(Atom, Term, Options) :-
    atom_to_term(Atom, Read, Names),
    answer(Options, Read, Names),
    Term = Read.

answer(Options, _, _) :- Options == [], !.
answer([Option|Options], Term, Names) :-
    !,
    (   var(Option)
    ->  throw(error(instantiation_error, _))
    ;   Option = variable_names(Wanted)
    ->  Wanted = Names
    ;   Option = variables(Variables)
    ->  term_variables(Term, Variables)
    ;   true
    ),
    answer(Options, Term, Names).
answer(Options, _, _) :- throw(error(type_error(list, Options), _)).
