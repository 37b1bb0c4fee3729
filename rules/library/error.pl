% Checking arguments, and throwing the standard errors.

:- module(error, [
    must_be/2, is_of_type/2, type_error/2, domain_error/2, existence_error/2, existence_error/3,
    permission_error/3, instantiation_error/1, uninstantiation_error/1, resource_error/1,
    representation_error/1, syntax_error/1
]).

%! type_error(+Type, +Culprit)
%  An error says that Culprit is not of Type.
type_error(Type, Culprit) :- throw(error(type_error(Type, Culprit), _)).

%! domain_error(+Domain, +Culprit)
%  An error says that Culprit is outside Domain.
domain_error(Domain, Culprit) :- throw(error(domain_error(Domain, Culprit), _)).

%! existence_error(+Kind, +Culprit)
%! existence_error(+Kind, +Culprit, +Place)
%  An error says that there is no Kind called Culprit.
existence_error(Kind, Culprit) :- throw(error(existence_error(Kind, Culprit), _)).
existence_error(Kind, Culprit, Place) :- throw(error(existence_error(Kind, Culprit, Place), _)).

%! permission_error(+Action, +Kind, +Culprit)
%  An error says that Action is not allowed on the Kind called Culprit.
permission_error(Action, Kind, Culprit) :- throw(error(permission_error(Action, Kind, Culprit), _)).

%! instantiation_error(+Culprit)
%  An error says that too little of Culprit is known.
instantiation_error(_) :- throw(error(instantiation_error, _)).

%! uninstantiation_error(+Culprit)
%  An error says that Culprit should have been unbound.
uninstantiation_error(Culprit) :- throw(error(uninstantiation_error(Culprit), _)).

%! resource_error(+Resource)
%  An error says that Resource has run out.
resource_error(Resource) :- throw(error(resource_error(Resource), _)).

%! representation_error(+Limit)
%  An error says that a value is beyond Limit.
representation_error(Limit) :- throw(error(representation_error(Limit), _)).

%! syntax_error(+Mistake)
%  An error says that some text has Mistake.
syntax_error(Mistake) :- throw(error(syntax_error(Mistake), _)).

%! must_be(+Type, @Term)
%  Term is of Type, or else an error says why not.
must_be(Type, Term) :- ( is_of_type(Type, Term) -> true ; reject(Type, Term) ).

%! is_of_type(+Type, @Term)
%  Term is of Type, such as integer, positive_integer, list(atom), between(1, 9) or oneof([a, b]).
is_of_type(Type, Term) :-
    (   var(Type)
    ->  instantiation_error(Type)
    ;   test(Type, Term, Test)
    ->  \+ \+ Test
    ;   existence_error(type, Type)
    ).

test(any, _, true).
test(acyclic, Term, acyclic_term(Term)).
test(atom, Term, atom(Term)).
test(atomic, Term, atomic(Term)).
test(between(Low, High), Term, within(Low, High, Term)).
test(boolean, Term, one_of([true, false], Term)).
test(callable, Term, callable(Term)).
test(char, Term, is_char(Term)).
test(chars, Term, list_of(char, Term)).
test(code, Term, within(0, 0x10ffff, Term)).
test(codes, Term, list_of(code, Term)).
test(compound, Term, compound(Term)).
test(constant, Term, atomic(Term)).
test(cyclic, Term, cyclic_term(Term)).
test(float, Term, float(Term)).
test(ground, Term, ground(Term)).
test(integer, Term, integer(Term)).
test(list, Term, is_list(Term)).
test(list(Type), Term, list_of(Type, Term)).
test(list_or_partial_list, Term, may_be_list(Term)).
test(negative_integer, Term, (integer(Term), Term < 0)).
test(nonneg, Term, within(0, inf, Term)).
test(nonvar, Term, nonvar(Term)).
test(number, Term, number(Term)).
test(oneof(Choices), Term, one_of(Choices, Term)).
test(pair, Term, (nonvar(Term), Term = _-_)).
test(positive_integer, Term, within(1, inf, Term)).
test(proper_list, Term, is_list(Term)).
test(rational, Term, rational(Term)).
test(stream, Term, is_stream(Term)).
test(string, Term, string(Term)).
test(symbol, Term, atom(Term)).
test(text, Term, (atom(Term) ; string(Term) ; list_of(char, Term) ; list_of(code, Term))).
test(var, Term, var(Term)).

within(Low, High, Term) :-
    (   whole_bounds(Low, High)
    ->  integer(Term),
        between(Low, High, Term)
    ;   number(Term),
        Term >= Low,
        Term =< High
    ).

whole_bounds(Low, High) :- integer(Low), ( integer(High) ; High == inf ; High == infinite ).

one_of(Choices, Term) :- nonvar(Term), memberchk(Term, Choices).

is_char(Term) :- atom(Term), atom_length(Term, 1).

list_of(Type, Term) :- is_list(Term), forall(member(Element, Term), is_of_type(Type, Element)).

may_be_list(Term) :- '$skip_list'(_, Term, Tail), ( var(Tail) ; Tail == [] ).

% The error is the most specific that applies: too little known, the wrong type, the wrong value.
reject(var, Term) :- !, uninstantiation_error(Term).
reject(_, Term) :- var(Term), !, instantiation_error(Term).
reject(ground, Term) :- !, instantiation_error(Term).
reject(Type, Term) :- elements(Type, Element), !, reject_list(Type, Element, Term).
reject(cyclic, Term) :- !, domain_error(cyclic_term, Term).
reject(acyclic, Term) :- !, domain_error(acyclic_term, Term).
reject(Type, Term) :- type_error(Type, Term).

elements(list, any).
elements(proper_list, any).
elements(list_or_partial_list, any).
elements(list(Type), Type).
elements(chars, char).
elements(codes, code).

reject_list(Type, Element, Term) :-
    '$skip_list'(_, Term, Tail),
    (   var(Tail)
    ->  instantiation_error(Term)
    ;   Tail == []
    ->  maplist(must_be(Element), Term)
    ;   Element == any
    ->  type_error(list, Term)
    ;   type_error(Type, Term)
    ).
