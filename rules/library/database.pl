% Changing the program as it runs.

:- module(database, [retractall/1]).

:- meta_predicate retractall(:).

%! retractall(:Head)
%  Every clause for Head is removed. The predicate then exists, even if it did not before.
retractall(Head) :-
    (   '$retract'(Head, _, []),
        fail
    ;   strip_module(Head, Module, Plain),
        functor(Plain, Name, Arity),
        '$ensure_dynamic'(Module, Name, Arity)
    ).
