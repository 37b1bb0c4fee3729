% Global variables. Those set by nb_setval/2 last from one query to the next.
%
% A lasting value is a fact, with a version that advances whenever it is set. Each query also has a
% chain of slot(Name, Version-Value, Next) for what b_setval/2 has set, and for its own copy of each
% compound value, which is thus made only once. A slot counts while its version is the latest.

:- module(globals, [nb_setval/2, nb_getval/2, b_setval/2, b_getval/2, nb_current/2, nb_delete/1]).

:- dynamic latest/4, compound_value/2.

%! nb_setval(+Name, +Value)
%  The global variable Name holds a copy of Value, and still does after backtracking.
nb_setval(Name, Value) :-
    (   '$may_be_unknown',
        '$lasting_value'(Value, Unknown)
    ->  set_firmly(Name-Unknown)
    ;   set(Name, Value)
    ).

set_firmly(Name-Unknown) :-
    '$condition'(Outer, 0),
    next_version(Name, Version),
    assertz(latest(Name, Version, atomic, Unknown)),
    '$condition'(_, Outer).

set(Name, Value) :-
    next_version(Name, Version),
    (   atomic(Value)
    ->  assertz(latest(Name, Version, atomic, Value))
    ;   assertz(compound_value(Name, Value)),
        assertz(latest(Name, Version, compound, []))
    ).

%! nb_delete(+Name)
%  There is no longer a global variable Name.
nb_delete(Name) :- next_version(Name, Version), assertz(latest(Name, Version, none, [])).

next_version(Name, Version) :-
    ( atom(Name) -> true ; must_be(atom, Name) ),
    (   retract(latest(Name, Old, Kind, _))
    ->  Version is Old + 1,
        ( Kind == compound -> retractall(compound_value(Name, _)) ; true )
    ;   Version = 1
    ).

%! b_setval(+Name, +Value)
%  The global variable Name holds Value, until backtracking undoes that or the query ends.
b_setval(Name, Value) :-
    ( atom(Name) -> true ; must_be(atom, Name) ),
    ( latest(Name, Version, _, _) -> true ; Version = 0 ),
    slot(Name, Slot),
    setarg(2, Slot, Version-Value),
    '$query_globals'(Holder),
    '$new_stamp'(Stamp),
    setarg(2, Holder, Stamp).

%! nb_getval(+Name, -Value)
%! b_getval(+Name, -Value)
%  The global variable Name holds Value.
nb_getval(Name, Value) :-
    (   atom(Name),
        value(Name, Found)
    ->  Value = Found
    ;   must_be(atom, Name),
        existence_error(variable, Name)
    ).
b_getval(Name, Value) :- nb_getval(Name, Value).

%! nb_current(?Name, ?Value)
%  There is a global variable Name, which holds Value.
nb_current(Name, Value) :-
    (   var(Name)
    ->  '$query_globals'(Holder),
        arg(1, Holder, Chain),
        setof(Each, known(Chain, Each), Names),
        member(Name, Names)
    ;   atom(Name)
    ),
    value(Name, Found),
    Value = Found.

known(_, Name) :- latest(Name, _, _, _).
known(Chain, Name) :- chained(Chain, Name, _).

value(Name, Value) :-
    ( latest(Name, Version, Kind, Atomic) -> true ; Version = 0, Kind = none ),
    '$query_globals'(Holder),
    arg(1, Holder, Chain),
    (   nonvar(Chain),
        chained(Chain, Name, Version-Own)
    ->  Value = Own
    ;   Kind == atomic
    ->  Value = Atomic
    ;   Kind == compound,
        once(compound_value(Name, Stored)),
        slot(Name, Slot),
        nb_setarg(2, Slot, Version-Stored),
        arg(2, Slot, _-Value)
    ).

chained(slot(Name, Content, _), Name, Content).
chained(slot(_, _, Next), Name, Content) :- chained(Next, Name, Content).

% A new slot joins the end of the chain, where nb_setarg/3 copies no other, under any condition.
slot(Name, Slot) :- '$query_globals'(Holder), slot(Holder, 1, Name, Slot).

slot(Holder, Link, Name, Slot) :-
    arg(Link, Holder, Next),
    (   \+ compound(Next)
    ->  '$truth'(nb_setarg(Link, Holder, slot(Name, empty, [])), _),
        arg(Link, Holder, Slot)
    ;   arg(1, Next, Name)
    ->  Slot = Next
    ;   slot(Next, 3, Name, Slot)
    ).
