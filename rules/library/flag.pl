% flag/3 and gensym/2: counters that last from one query to the next, and names made with them.

:- module(flag, [
    flag/3, get_flag/2, set_flag/2, gensym/2, reset_gensym/0, reset_gensym/1, '$key'/3
]).

:- dynamic value/3, generated/2.

%! flag(+Key, -Old, +New)
%  The flag Key had the value Old, at first 0, and now has that of New, an atom or an expression.
flag(Key, Old, New) :-
    get_flag(Key, Old),
    ( atom(New) -> Value = New ; Value is New ),
    set_flag(Key, Value).

%! get_flag(+Key, -Value)
%  The flag Key has Value.
get_flag(Key, Value) :-
    '$key'(Key, Name, Arity),
    ( value(Name, Arity, Found) -> Value = Found ; Value = 0 ).

%! set_flag(+Key, +Value)
%  The flag Key now has Value, an atom or a number.
set_flag(Key, Value) :-
    '$key'(Key, Name, Arity),
    (   ( number(Value) ; atom(Value) )
    ->  true
    ;   must_be(nonvar, Value),
        type_error(flag_value, Value)
    ),
    ( retract(value(Name, Arity, _)) -> true ; true ),
    assertz(value(Name, Arity, Value)).

% Of a compound key, only the name and the arity count.
'$key'(Key, Name, Arity) :-
    (   ( callable(Key) ; integer(Key) ; Key == [] )
    ->  functor(Key, Name, Arity)
    ;   must_be(nonvar, Key),
        type_error(key, Key)
    ).

%! gensym(+Base, -Name)
%  Name is Base followed by the next number, starting from 1.
gensym(Base, Name) :-
    ( atomic(Base) -> true ; must_be(atomic, Base) ),
    ( retract(generated(Base, Last)) -> Number is Last + 1 ; Number = 1 ),
    assertz(generated(Base, Number)),
    atom_concat(Base, Number, Name).

%! reset_gensym
%! reset_gensym(+Base)
%  The numbers of gensym/2 start from 1 again.
reset_gensym :- retractall(generated(_, _)).
reset_gensym(Base) :- must_be(atomic, Base), retractall(generated(Base, _)).
