% Facts that cannot all be true. In a large family they are mostly two people given one name.

:- table inconsistent/1.

%! inconsistent(?Problem)
%  Problem shows that the facts cannot all be true.

% @reason Person is their own ancestor.
inconsistent(own_ancestor(Person)) :-
    parent(Parent, Person),
    ancestor(Ancestor, Parent),
    Ancestor == Person.
% @reason Child has two fathers, One and Other.
inconsistent(two_fathers(Child, One, Other)) :-
    father(One, Child),
    father(Other, Child),
    One @< Other.
% @reason Child has two mothers, One and Other.
inconsistent(two_mothers(Child, One, Other)) :-
    mother(One, Child),
    mother(Other, Child),
    One @< Other.
% @reason Child has more than two parents.
inconsistent(too_many_parents(Child, Parents)) :-
    setof(Parent, parent(Parent, Child), Parents),
    length(Parents, Count),
    Count > 2.
% @reason Person is both male and female.
inconsistent(both_sexes(Person)) :-
    male(Person),
    female(Person).
% @reason Person is married to themselves.
inconsistent(own_spouse(Person)) :-
    married(Person, Partner),
    Partner == Person.
