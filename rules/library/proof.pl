% Running a goal while recording why it holds. The search is the machine's own, with real cuts, so
% the answers and the effects are those of an ordinary query. A step is one of:
%
%     by(Head, About, Shape, Steps)    a clause gave Head; its Shape is fact or rule
%     builtin(Goal)
%     absent(Goal)                     Goal has no proof
%     lemma(Number)                    the step that first gave a tabled answer

:- module(proof, ['$explain'/2]).

'$explain'(Module:Goal, Goal-Steps) :-
    prove_opaque(Module:Goal, [], Steps, []).

% Active lists the watched calls above this one, as Depth-Hash.
prove_opaque(Goal, Active, Steps, Rest) :-
    '$body'(Goal, Module, Body),
    '$level'(Cut),
    prove(Body, Module, Cut, Active, Steps, Rest).

prove(true, _, _, _, Steps, Steps) :- !.
prove(!, _, Cut, _, Steps, Steps) :- !,
    '$cut'(Cut).
prove((First, Second), Module, Cut, Active, Steps, Rest) :- !,
    prove(First, Module, Cut, Active, Steps, Middle),
    prove(Second, Module, Cut, Active, Middle, Rest).
prove((Either ; Or), Module, Cut, Active, Steps, Rest) :- !,
    either(Either, Or, Module, Cut, Active, Steps, Rest).
prove('|'(Either, Or), Module, Cut, Active, Steps, Rest) :- !,
    either(Either, Or, Module, Cut, Active, Steps, Rest).
prove((If -> Then), Module, Cut, Active, Steps, Rest) :- !,
    prove_opaque(Module:If, Active, Steps, Middle),
    !,
    prove(Then, Module, Cut, Active, Middle, Rest).
prove((If *-> Then), Module, Cut, Active, Steps, Rest) :- !,
    prove_opaque(Module:If, Active, Steps, Middle),
    prove(Then, Module, Cut, Active, Middle, Rest).
prove(Inner:Goal, _, Cut, Active, Steps, Rest) :- atom(Inner), !,
    '$body'(Inner:Goal, Module, Body),
    prove(Body, Module, Cut, Active, Steps, Rest).
prove(Goal, Module, _, Active, Steps, Rest) :-
    '$route'(Module:Goal, Head, Way),
    solve(Way, Head, Active, Steps, Rest).

either((If -> Then), Else, Module, Cut, Active, Steps, Rest) :- !,
    (   prove_opaque(Module:If, Active, Steps, Middle)
    ->  prove(Then, Module, Cut, Active, Middle, Rest)
    ;   absent(Module:If, Steps, Middle),
        prove(Else, Module, Cut, Active, Middle, Rest)
    ).
either((If *-> Then), Else, Module, Cut, Active, Steps, Rest) :- !,
    (   prove_opaque(Module:If, Active, Steps, Middle)
    *-> prove(Then, Module, Cut, Active, Middle, Rest)
    ;   absent(Module:If, Steps, Middle),
        prove(Else, Module, Cut, Active, Middle, Rest)
    ).
either(Either, Or, Module, Cut, Active, Steps, Rest) :-
    (   prove(Either, Module, Cut, Active, Steps, Rest)
    ;   prove(Or, Module, Cut, Active, Steps, Rest)
    ).

% The goal is kept as it is now: what is bound later was not part of the question.
absent(Goal, [absent(Copy)|Rest], Rest) :- copy_term_nat(Goal, Copy).

solve(clauses, Head, Active, [Step|Rest], Rest) :-
    resolve(Head, Active, Step).
solve(builtin, Module:Goal, Active, Steps, Rest) :-
    builtin(Goal, Module, Active, Steps, Rest).
solve(tabled, Head, _, [lemma(Number)|Rest], Rest) :-
    '$table'([], Head, '$proof':justify(Head, Number), Number).
solve(best, Module:Goal, _, [lemma(Number)|Rest], Rest) :-
    '$generalised'(Module:Goal, General, Key, Moded, Wanted),
    functor(Goal, Name, Arity),
    Producer = '$proof':justify_best(Module:General, Moded, Best-Number),
    '$table'([], Module:Name/Arity-Key, Producer, Best-Number),
    Best = Wanted.
solve(watched, Head, Active, Steps, Rest) :-
    (   Active == tabled
    ->  solve(tabled, Head, Active, Steps, Rest)
    ;   '$variant_hash'(Head, Hash),
        ( Active = [Above-_|_] -> Depth is Above + 1 ; Depth = 1 ),
        (   ( Depth < 200 ; Depth /\ (Depth - 1) =:= 0 ),
            memberchk(_-Hash, Active),
            '$can_table'(Head)
        ->  solve(tabled, Head, Active, Steps, Rest)
        ;   solve(clauses, Head, [Depth-Hash|Active], Steps, Rest)
        )
    ).

resolve(Module:Head, Active, by(Module:Head, About, Shape, Steps)) :-
    '$level'(Cut),
    '$clause'(Module:Head, Body, About),
    ( Body == true -> Shape = fact ; Shape = rule ),
    prove(Body, Module, Cut, Active, Steps, []).

% The first proof of an answer rests only on earlier answers, so a proof never goes in a circle.
justify(Head, Number, Table, Key) :-
    resolve(Head, tabled, Step),
    \+ '$answer_value'(Table, Key, _),
    '$keep_lemma'(Step, Number).

justify_best(Head, Modes-Found, Best-Number, Table, Key) :-
    resolve(Head, tabled, Step),
    (   '$answer_value'(Table, Key, Old-_)
    ->  '$improved'(Modes, Old, Found, Best)
    ;   Best = Found
    ),
    '$keep_lemma'(Step, Number).

builtin(Goal, Module, _, Steps, Rest) :-
    negation(Goal, Negated),
    !,
    \+ Module:Negated,
    absent(Module:Negated, Steps, Rest).
builtin(once(Goal), Module, Active, Steps, Rest) :- !,
    once(prove_opaque(Module:Goal, Active, Steps, Rest)).
builtin(ignore(Goal), Module, Active, Steps, Rest) :- !,
    prove_opaque(Module:(Goal -> true ; true), Active, Steps, Rest).
builtin(catch(Goal, Catcher, Recovery), Module, Active, Steps, Rest) :- !,
    catch(
        prove_opaque(Module:Goal, Active, Steps, Rest),
        Catcher,
        prove_opaque(Module:Recovery, Active, Steps, Rest)
    ).
builtin(Call, Outer, Active, Steps, Rest) :-
    compound(Call),
    compound_name_arguments(Call, call, [Closure|Extra]),
    strip_module(Outer:Closure, Module, Plain),
    callable(Plain),
    Plain \= _:_,
    !,
    ( atom(Plain) -> Name = Plain, Given = [] ; compound_name_arguments(Plain, Name, Given) ),
    append(Given, Extra, Arguments),
    Goal =.. [Name|Arguments],
    prove_opaque(Module:Goal, Active, Steps, Rest).
builtin(Goal, Module, _, [builtin(Module:Goal)|Rest], Rest) :-
    call(Module:Goal).

negation(\+ Goal, Goal).
negation(not(Goal), Goal).
negation(tnot(Goal), Goal).
