% Comparing terms by their shape, and naming their variables.

:- module(terms, [
    (=@=)/2, (\=@=)/2, variant/2, subsumes_term/2, subsumes_chk/2, subsumes/2,
    unify_with_occurs_check/2, cyclic_term/1, term_variables/3, numbervars/1, numbervars/3,
    term_hash/2, variant_hash/2, copy_term/3, same_functor/2, same_term/2
]).

%! =@=(@Left, @Right)
%! variant(@Left, @Right)
%  Left and Right are the same but for the names of their variables.
Left =@= Right :-
    (   Left == Right
    ->  true
    ;   \+ ground(Left),
        copy_term_nat(Left, One),
        copy_term_nat(Right, Other),
        term_variables(One, Variables),
        term_variables(Other, Variables),
        One == Other
    ).
variant(Left, Right) :- Left =@= Right.

%! \=@=(@Left, @Right)
%  Left and Right differ in more than the names of their variables.
Left \=@= Right :- \+ Left =@= Right.

%! subsumes_term(@General, @Specific)
%! subsumes_chk(@General, @Specific)
%  General can be made the same as Specific without binding anything in Specific.
subsumes_term(General, Specific) :- \+ \+ subsumes(General, Specific).
subsumes_chk(General, Specific) :- subsumes_term(General, Specific).

%! subsumes(?General, @Specific)
%  General is made the same as Specific without binding anything in Specific.
subsumes(General, Specific) :-
    term_variables(Specific, Before),
    General = Specific,
    term_variables(Before, After),
    Before == After.

%! unify_with_occurs_check(?Left, ?Right)
%  Left and Right are made the same term, unless it would have to contain itself.
unify_with_occurs_check(Left, Right) :-
    ( acyclic_term(Left-Right) -> Left = Right, acyclic_term(Left) ; Left = Right ).

%! cyclic_term(@Term)
%  Term contains itself.
cyclic_term(Term) :- \+ acyclic_term(Term).

%! term_variables(+Term, -Variables, ?Tail)
%  Variables has the variables of Term, followed by Tail.
term_variables(Term, Variables, Tail) :- term_variables(Term, Own), append(Own, Tail, Variables).

%! numbervars(+Term)
%  The variables of Term become terms that are written as A, B and so on.
numbervars(Term) :- numbervars(Term, 0, _).

%! numbervars(+Term, +Start, -End)
%  The variables of Term become '$VAR'(Number), numbered from Start up to just below End.
numbervars(Term, Start, End) :-
    ( integer(Start) -> true ; must_be(integer, Start) ),
    term_variables(Term, Variables),
    number_each(Variables, Start, End).

number_each([], End, End).
number_each(['$VAR'(Number)|Variables], Number, End) :-
    Next is Number + 1,
    number_each(Variables, Next, End).

%! term_hash(@Term, -Hash)
%  Hash is an integer that equal terms share within one engine, unless Term has variables.
term_hash(Term, Hash) :-
    ( ground(Term) -> '$variant_hash'(Term, Wide), Hash is Wide >> 8 /\ 0xffffff ; true ).

%! variant_hash(@Term, -Hash)
%  Hash is an integer that Term shares with its variants within one engine.
variant_hash(Term, Hash) :- '$variant_hash'(Term, Hash).

%! copy_term(+Term, -Copy, -Goals)
%  Copy is Term with new variables, on which nothing waits, and Goals are what waited on them.
copy_term(Term, Copy, Goals) :-
    frozen(Term, Waiting),
    ( Waiting == true -> Listed = [] ; conjuncts(Waiting, Listed) ),
    copy_term_nat(Term-Listed, Copy-Goals).

conjuncts(Conjunction, Goals) :-
    (   Conjunction = (First, Rest)
    ->  Goals = [First|More],
        conjuncts(Rest, More)
    ;   Goals = [Conjunction]
    ).

%! same_functor(?Left, ?Right)
%  Left and Right have the same name and the same number of arguments.
same_functor(Left, Right) :-
    (   nonvar(Left)
    ->  functor(Left, Name, Arity),
        functor(Right, Name, Arity)
    ;   functor(Right, Name, Arity),
        functor(Left, Name, Arity)
    ).

%! same_term(@Left, @Right)
%  Left and Right are one term, so that setarg/3 on either would change both.
same_term(Left, Right) :-
    Left == Right,
    (   compound(Left),
        arg(Place, Left, Old),
        nonvar(Old)
    ->  \+ \+ ( setarg(Place, Left, changed(Mark)), arg(Place, Right, New), New == changed(Mark) )
    ;   true
    ).
