% Facts that cannot all be true. In a large family they are mostly two people given one name.

:- table inconsistent/1.

%! inconsistent(?Problem)
%  The facts cannot all be true. Problem says what is wrong.
%  @not The facts have no such mistake.
inconsistent(Problem) :- kin_found(Problem, Mistake), kin_mistake(Mistake).

%! kin_found(?Problem, -Mistake)
%  A search of the family finds such a mistake. The search is hidden, since its near misses would
%  tell a reader nothing, and only the Mistake that it finds is gone through again.
%  @not A search of the family finds none.
%  @hidden
kin_found(Problem, Problem) :- kin_mistake(Problem).

%! kin_mistake(+Problem)
%  The facts have the mistake Problem.

% @reason Person is their own ancestor.
kin_mistake(own_ancestor(Person)) :-
    parent(Parent, Person),
    ancestor(Ancestor, Parent),
    kin_same(Ancestor, Person).
% @reason Child has two fathers, One and Other.
kin_mistake(two_fathers(Child, One, Other)) :-
    father(One, Child),
    father(Other, Child),
    kin_in_order(One, Other).
% @reason Child has two mothers, One and Other.
kin_mistake(two_mothers(Child, One, Other)) :-
    mother(One, Child),
    mother(Other, Child),
    kin_in_order(One, Other).
% @reason {Child} has more than two parents: {Parents:list}.
kin_mistake(too_many_parents(Child, Parents)) :-
    setof(Parent, parent(Parent, Child), Parents),
    length(Parents, Count),
    Count > 2.
% @reason Person is both male and female.
kin_mistake(both_sexes(Person)) :-
    male(Person),
    female(Person).
% @reason Person is married to themselves.
kin_mistake(own_spouse(Person)) :-
    married(Person, Partner),
    kin_same(Partner, Person).

%! kin_same(+One, +Other)
%  One is Other. Testing this afterwards lets everyone share the table of the goal before it.
%  @hidden
kin_same(One, Other) :- One == Other.

%! kin_in_order(+One, +Other)
%  One comes before Other, so that a pair is given once.
%  @hidden
kin_in_order(One, Other) :- One @< Other.
