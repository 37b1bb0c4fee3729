% What the terms of a source stand for: your own term_expansion/2 first, then grammar rules and
% rules with `=>`.

:- module(expansion, [expand_term/2, '$expand'/2, '$translate'/2]).

%! expand_term(+Term, -Expanded)
%  Expanded is the clause, or the list of clauses, that Term stands for in a source.
expand_term(Term, Expanded) :-
    rewritten(user, Term, Rewritten),
    (   is_list(Rewritten)
    ->  maplist(without_grammar, Rewritten, Expanded)
    ;   without_grammar(Rewritten, Expanded)
    ).

'$expand'(Module:Term, Clauses) :-
    rewritten(Module, Term, Rewritten),
    ( is_list(Rewritten), Rewritten \== Term -> Terms = Rewritten ; Terms = [Rewritten] ),
    clauses(Terms, Module, Clauses).

'$translate'(Module:Term, Clauses) :- clauses([Term], Module, Clauses).

rewritten(Module, Term, Rewritten) :-
    (   nonvar(Term),
        '$is_defined'(Module, term_expansion, 2),
        Module:term_expansion(Term, Found)
    ->  Rewritten = Found
    ;   Rewritten = Term
    ).

without_grammar(Term, Clause) :-
    ( nonvar(Term), Term = (_ --> _) -> dcg_translate_rule(Term, Clause) ; Clause = Term ).

clauses([], _, []).
clauses([Term|Terms], Module, [Clause|Clauses]) :-
    (   nonvar(Term),
        Term = (_ => _)
    ->  '$matching_rule'(Module, Term, Clause, LastResort),
        clauses(Terms, Module, Later),
        (   member(Other, Later),
            Other =@= LastResort
        ->  Clauses = Later
        ;   Clauses = [LastResort|Later]
        )
    ;   without_grammar(Term, Clause),
        clauses(Terms, Module, Clauses)
    ).
