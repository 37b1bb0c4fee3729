% A body that was not compiled is run by '$solve'/3. Its cuts cut back to the barrier Cut.

:- module(body_interpreter, ['$solve'/3, '$interpret'/3]).

'$interpret'(Goal, Outer, Cut) :-
    (   var(Goal)
    ->  call(Outer:Goal)
    ;   '$body'(Outer:Goal, Module, Body),
        '$solve'(Body, Module, Cut)
    ).

'$solve'((First, Second), Module, Cut) :- !,
    '$solve'(First, Module, Cut),
    '$solve'(Second, Module, Cut).
'$solve'(!, _, Cut) :- !,
    '$cut'(Cut).
'$solve'((Either ; Or), Module, Cut) :- !,
    either(Either, Or, Module, Cut).
'$solve'('|'(Either, Or), Module, Cut) :- !,
    either(Either, Or, Module, Cut).
'$solve'((If -> Then), Module, Cut) :- !,
    call(Module:If),
    !,
    '$solve'(Then, Module, Cut).
'$solve'((If *-> Then), Module, Cut) :- !,
    call(Module:If),
    '$solve'(Then, Module, Cut).
'$solve'(\+ Goal, Module, _) :- !,
    \+ Module:Goal.
'$solve'(Goal, Module, Cut) :-
    (   Goal \= _:_
    ->  call(Module:Goal)
    ;   '$body'(Module:Goal, Inner, Body),
        (   Body = _:_
        ->  call(Inner:Body)
        ;   '$solve'(Body, Inner, Cut)
        )
    ).

either((If -> Then), Else, Module, Cut) :- !,
    (   call(Module:If)
    ->  '$solve'(Then, Module, Cut)
    ;   '$solve'(Else, Module, Cut)
    ).
either((If *-> Then), Else, Module, Cut) :- !,
    (   call(Module:If)
    *-> '$solve'(Then, Module, Cut)
    ;   '$solve'(Else, Module, Cut)
    ).
either(Either, Or, Module, Cut) :-
    (   '$solve'(Either, Module, Cut)
    ;   '$solve'(Or, Module, Cut)
    ).
