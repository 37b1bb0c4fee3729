% Finding and replacing the parts of a term.

:- module(occurs, [
    sub_term/2, sub_var/2, contains_term/2, contains_var/2, free_of_term/2, free_of_var/2,
    occurrences_of_term/3, occurrences_of_var/3, mapargs/3, mapsubterms/3
]).

:- meta_predicate mapargs(2, ?, ?), mapsubterms(2, ?, ?).

%! sub_term(?Part, +Term)
%  Part is Term, or is somewhere inside it.
sub_term(Term, Term).
sub_term(Part, Term) :- compound(Term), arg(_, Term, Argument), sub_term(Part, Argument).

%! contains_term(?Part, +Term)
%  Something in Term matches Part.
contains_term(Part, Term) :- once(sub_term(Part, Term)).

%! sub_var(@Part, +Term)
%! contains_var(@Part, +Term)
%  Something in Term is the same term as Part.
sub_var(Part, Term) :- sub_term(Found, Term), Found == Part, !.
contains_var(Part, Term) :- sub_var(Part, Term).

%! free_of_term(@Part, +Term)
%  Nothing in Term matches Part.
free_of_term(Part, Term) :- \+ sub_term(Part, Term).

%! free_of_var(@Part, +Term)
%  Nothing in Term is the same term as Part.
free_of_var(Part, Term) :- \+ sub_var(Part, Term).

%! occurrences_of_term(@Part, +Term, -Count)
%  Count parts of Term match Part.
occurrences_of_term(Part, Term, Count) :- aggregate_all(count, sub_term(Part, Term), Count).

%! occurrences_of_var(@Part, +Term, -Count)
%  Count parts of Term are the same term as Part.
occurrences_of_var(Part, Term, Count) :-
    aggregate_all(count, ( sub_term(Found, Term), Found == Part ), Count).

%! mapargs(:Goal, ?Term, ?Mapped)
%  Mapped is Term with each argument replaced by what Goal gives for it.
mapargs(Goal, Term, Mapped) :-
    same_functor(Term, Mapped),
    Term =.. [_|Arguments],
    Mapped =.. [_|Results],
    maplist(Goal, Arguments, Results).

%! mapsubterms(:Goal, +Term, -Mapped)
%  Mapped is Term with each outermost part on which Goal holds replaced by what Goal gives.
mapsubterms(Goal, Term, Mapped) :-
    (   nonvar(Term),
        call(Goal, Term, Result)
    ->  Mapped = Result
    ;   compound(Term)
    ->  mapargs(mapsubterms(Goal), Term, Mapped)
    ;   Mapped = Term
    ).
