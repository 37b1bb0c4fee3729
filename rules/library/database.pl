% Changing the program as it runs: retractall/1, references to single clauses, and the recorded
% database, which keeps terms under keys. The kernel has assert/1, retract/1 and clause/2.
%
% A reference is '$clause'(Module, Name, Arity, Rank) or '$record'(Number).

:- module(database, [
    retractall/1, assert/2, asserta/2, assertz/2, clause/3, nth_clause/3, erase/1, instance/2,
    recorda/2, recorda/3, recordz/2, recordz/3, recorded/2, recorded/3, current_key/1
]).

:- meta_predicate
    retractall(:), assert(:, -), asserta(:, -), assertz(:, -), clause(:, ?, ?), nth_clause(:, ?, ?).

:- dynamic record/4.

%! retractall(:Head)
%  Every clause for Head is removed. The predicate then exists, even if it did not before.
retractall(Head) :-
    (   '$may_be_unknown'  % whether one clause is there must not decide whether the others go
    ->  \+ \+ ensure_exists(Head),
        \+ ( '$retract'(Head, _, []), fail )
    ;   \+ '$retract'(Head, _, [])
    ->  ensure_exists(Head)
    ;   \+ ( '$retract'(Head, _, []), fail )
    ).

ensure_exists(Head) :-
    strip_module(Head, Module, Plain),
    ( compound(Plain) -> compound_name_arity(Plain, Name, Arity) ; Name = Plain, Arity = 0 ),
    functor(Any, Name, Arity),
    '$condition'(Now, Now),
    (   '$clause'(Module:Any, _, []),
        '$condition'(_, Now)
    ->  true
    ;   '$ensure_dynamic'(Module, Name, Arity)
    ).

%! assert(:Clause, -Reference)
%! assertz(:Clause, -Reference)
%  Clause is added after the others, and Reference stands for it.
assert(Clause, Reference) :- add(Clause, false, Reference).
assertz(Clause, Reference) :- add(Clause, false, Reference).

%! asserta(:Clause, -Reference)
%  Clause is added before the others, and Reference stands for it.
asserta(Clause, Reference) :- add(Clause, true, Reference).

add(Clause, Front, Reference) :-
    must_be(var, Reference),
    '$assert'(Clause, Front, Rank),
    strip_module(Clause, Module, Plain),
    ( Plain = (Head :- _) -> true ; Head = Plain ),
    reference(Module:Head, Rank, Reference).

reference(Qualified, Rank, '$clause'(Module, Name, Arity, Rank)) :-
    strip_module(Qualified, Module, Head),
    functor(Head, Name, Arity).

referent(Reference, Module:Head, Rank) :-
    must_be(nonvar, Reference),
    (   Reference = '$clause'(Module, Name, Arity, Rank),
        ground(Reference)
    ->  functor(Head, Name, Arity)
    ;   type_error(db_reference, Reference)
    ).

%! clause(:Head, ?Body, ?Reference)
%  Reference stands for the clause Head :- Body.
clause(Head, Body, Reference) :-
    (   var(Reference)
    ->  '$clause'(Head, Body, Rank-_-_),
        reference(Head, Rank, Reference)
    ;   referent(Reference, Module:Found, Rank),
        once('$clause'(Module:Found, Body, Rank-_-_)),
        strip_module(Head, Asker, Plain),
        ( var(Plain), Asker \== Module -> Plain = Module:Found ; Plain = Found )
    ).

%! nth_clause(:Head, ?Number, ?Reference)
%  Reference stands for clause Number of the predicate of Head.
nth_clause(Head, Number, Reference) :-
    strip_module(Head, Module, Plain),
    (   var(Reference)
    ->  functor(Plain, Name, Arity),
        functor(General, Name, Arity),
        findall(Each, clause(Module:General, _, Each), References),
        nth1(Number, References, Reference)
    ;   referent(Reference, Owner:Plain, _),
        once(( nth_clause(Owner:Plain, Number, Each), Each == Reference ))
    ).

%! erase(+Reference)
%  The clause or the record that Reference stands for is removed.
erase(Reference) :-
    (   (   is_record(Reference, Number)
        ->  retract(record(Number, _, _, _))
        ;   referent(Reference, Head, Rank),
            '$retract'(Head, _, Rank-_-_)
        )
    ->  true
    ;   existence_error(db_reference, Reference)
    ).

is_record(Reference, Number) :- nonvar(Reference), Reference = '$record'(Number), integer(Number).

%! instance(+Reference, -Term)
%  Term is the clause or the record that Reference stands for.
instance(Reference, Term) :-
    (   is_record(Reference, _)
    ->  recorded(_, Term, Reference)
    ;   referent(Reference, _, _),
        clause(user:Head, Body, Reference),
        ( Body == true -> Term = Head ; Term = (Head :- Body) )
    ).

%! recorda(+Key, +Term)
%! recorda(+Key, +Term, -Reference)
%  Term is recorded under Key, before the others.
recorda(Key, Term) :- recorda(Key, Term, _).
recorda(Key, Term, Reference) :- new_record(Key, Term, Reference, Record), asserta(Record).

%! recordz(+Key, +Term)
%! recordz(+Key, +Term, -Reference)
%  Term is recorded under Key, after the others.
recordz(Key, Term) :- recordz(Key, Term, _).
recordz(Key, Term, Reference) :- new_record(Key, Term, Reference, Record), assertz(Record).

new_record(Key, Term, Reference, record(Number, Name, Arity, Term)) :-
    must_be(var, Reference),
    '$key'(Key, Name, Arity),
    flag('$records', Number, Number + 1),
    Reference = '$record'(Number).

%! recorded(?Key, ?Term)
%! recorded(?Key, ?Term, ?Reference)
%  Term is recorded under Key.
recorded(Key, Term) :- recorded(Key, Term, _).
recorded(Key, Term, Reference) :-
    ( var(Key) -> true ; '$key'(Key, Name, Arity) ),
    ( ( var(Reference) ; is_record(Reference, _) ) -> true ; type_error(db_reference, Reference) ),
    Reference = '$record'(Number),
    record(Number, Name, Arity, Term),
    ( var(Key) -> functor(Key, Name, Arity) ; true ).

%! current_key(?Key)
%  Something is recorded under Key.
current_key(Key) :- distinct(Key, recorded(Key, _)).
