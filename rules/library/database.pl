% Changing the program as it runs.

:- module(database, [retractall/1]).

:- meta_predicate retractall(:).

%! retractall(:Head)
%  Every clause for Head is removed. The predicate then exists, even if it did not before.
retractall(Head) :-
    (   \+ '$retract'(Head, _, [])
    ->  strip_module(Head, Module, Plain),
        ( compound(Plain) -> compound_name_arity(Plain, Name, Arity) ; Name = Plain, Arity = 0 ),
        functor(Any, Name, Arity),
        ( '$clause'(Module:Any, _, []) -> true ; '$ensure_dynamic'(Module, Name, Arity) )
    ;   \+ ( '$retract'(Head, _, []), fail )
    ).
