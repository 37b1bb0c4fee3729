% Loops that should need no more memory the longer they run.

:- dynamic state/2.

%! churn(+Steps)
%  Each of Steps steps builds a term, looks inside it and drops it.
churn(Steps) :- churn(Steps, none).

churn(0, _) :- !.
churn(Step, _) :-
    parcel(Step, Parcel),
    Parcel = parcel([Number|_], _),
    Next is Number - 1,
    churn(Next, Parcel).

parcel(Number, parcel([Number, Number], label(Number, _))).

%! flip(+Pairs)
%  A fact is asserted and retracted Pairs times.
flip(0) :- !.
flip(Number) :-
    assertz(state(Number, label(Number))),
    retract(state(Number, _)),
    Next is Number - 1,
    flip(Next).

%! flip_rules(+Pairs)
%  A rule is asserted, run and retracted Pairs times.
flip_rules(0) :- !.
flip_rules(Number) :-
    assertz((state(Number, Less) :- Less is Number - 1)),
    state(Number, Next),
    retract((state(Number, _) :- _)),
    !,
    flip_rules(Next).
