% Grammar rules, written with `-->`. Each nonterminal gets two more arguments: the list before it
% has been read, and what is left after.

:- module(grammar, [phrase/2, phrase/3, dcg_translate_rule/2]).

:- meta_predicate phrase(//, ?), phrase(//, ?, ?).

%! phrase(:Body, ?List)
%  The grammar Body describes List.
phrase(Body, List) :- phrase(Body, List, []).

%! phrase(:Body, ?List, ?Rest)
%  The grammar Body describes the part of List before Rest.
phrase(Body, List, Rest) :-
    list_like(List),
    list_like(Rest),
    strip_module(Body, Module, Plain),
    (   var(Plain)
    ->  throw(error(instantiation_error, context(phrase/3, _)))
    ;   body(Plain, Before, After, Goal),
        Before = List,
        After = Rest,
        call(Module:Goal)
    ).

list_like(Term) :-
    (   ( var(Term) ; Term == [] ; Term = [_|_] )
    ->  true
    ;   throw(error(type_error(list, Term), context(phrase/3, _)))
    ).

%! dcg_translate_rule(+Rule, -Clause)
%  Clause is what the grammar Rule stands for.
dcg_translate_rule((Left --> Body), (Head :- Goal)) :-
    (   nonvar(Left),
        Left = (Nonterminal, Pushback)
    ->  head(Nonterminal, Before, After, Head),
        body(Body, Before, Middle, Reading),
        body(Pushback, After, Middle, Pushing),
        Goal = (Reading, Pushing)
    ;   head(Left, Before, After, Head),
        body(Body, Before, After, Goal)
    ).

head(Nonterminal, Before, After, Head) :-
    (   nonvar(Nonterminal),
        Nonterminal = Module:Plain
    ->  Head = Module:Inner,
        head(Plain, Before, After, Inner)
    ;   callable(Nonterminal),
        reserved(Nonterminal)
    ->  permission_error(define, dcg_nonterminal, Nonterminal)
    ;   extended(Nonterminal, Before, After, Head)
    ).

reserved((_, _)).
reserved((_ ; _)).
reserved('|'(_, _)).
reserved((_ -> _)).
reserved((_ *-> _)).
reserved((_ --> _)).
reserved(\+ _).
reserved({_}).
reserved(!).
reserved([_|_]).

extended(Nonterminal, Before, After, Goal) :-
    (   atom(Nonterminal)
    ->  Goal =.. [Nonterminal, Before, After]
    ;   compound(Nonterminal)
    ->  compound_name_arguments(Nonterminal, Name, Own),
        append(Own, [Before, After], Arguments),
        Goal =.. [Name|Arguments]
    ;   must_be(callable, Nonterminal)
    ).

% After is unified only once a cut or a goal in braces has run, so knowing it changes no choice.
body(Body, Before, After, phrase(Body, Before, After)) :- var(Body), !.
body((First, Second), Before, After, (Early, Late)) :- !,
    body(First, Before, Middle, Early),
    body(Second, Middle, After, Late).
body((Either ; Or), Before, After, (Left ; Right)) :- !,
    body(Either, Before, After, Left),
    body(Or, Before, After, Right).
body('|'(Either, Or), Before, After, Goal) :- !,
    body((Either ; Or), Before, After, Goal).
body((If -> Then), Before, After, (Test -> Goal)) :- !,
    body((If, Then), Before, After, (Test, Goal)).
body((If *-> Then), Before, After, (Test *-> Goal)) :- !,
    body((If, Then), Before, After, (Test, Goal)).
body(\+ Body, Before, After, (\+ Goal, After = Before)) :- !,
    body(Body, Before, _, Goal).
body(Module:Body, Before, After, Module:Goal) :- !,
    body(Body, Before, After, Goal).
body(!, Before, After, (!, After = Before)) :- !.
body({}, Before, After, Before = After) :- !.
body({Goal}, Before, After, (Goal, After = Before)) :- !.
body(Body, Before, After, Goal) :-
    (   ( Body == [] ; Body = [_|_] ; string(Body) )
    ->  terminals(Body, Before, After, Goal)
    ;   extended(Body, Before, After, Goal)
    ).

terminals(Terminals, Before, After, Goal) :-
    (   string(Terminals)
    ->  string_codes(Terminals, Codes),
        terminals(Codes, Before, After, Goal)
    ;   is_list(Terminals)
    ->  append(Terminals, After, List),
        Goal = (Before = List)
    ;   is_of_type(list_or_partial_list, Terminals)
    ->  Goal = system:append(Terminals, After, Before)
    ;   type_error(list_or_partial_list, Terminals)
    ).
